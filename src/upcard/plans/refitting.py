"""Answers a slider, or a bet typed over, from the tally that the page kept."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

import numpy as np

from upcard.arguments import number_within
from upcard.codec import from_json
from upcard.errors import IllegalError, UnreadableError, located
from upcard.plans.fitter import Fitter, appraise, at_table, hands_by_count, steps_of
from upcard.plans.model import MOST_RISK, MOST_SPREAD, Appraisal, check_bankroll, with_limits
from upcard.plans.queries import saved_plan
from upcard.plans.replies import ShownPlan, shown
from upcard.plans.samples import Sample
from upcard.plans.sliders import CutTally
from upcard.sim.fitting import CountTable
from upcard.solver import cached
from upcard.strategy.counting import count_text
from upcard.strategy.plan import BetStep, Plan, check_step
from upcard.strategy.plays import play_lines
from upcard.strategy.ramp import COUNTS, MAX_COUNT
from upcard.table.words.forms import FormFields, labelled, read_form
from upcard.text.numbers import read_money, read_risk, read_spread, read_whole

_FIELDS: FormFields = {
    "spread": ("Spread", read_spread),
    "bankroll": ("Bankroll", read_money),
    "risk": ("Risk", read_risk),
    "min_bet": ("Table minimum", read_money),
    "max_bet": ("Table maximum", read_money),
}
_SPOILT = "What this browser kept of the plan cannot be read. Make the plan again."
# No mean square of a round comes near this.
_LARGEST_SUM = 1e4


def refit(
    file: str, kept: str, typed: Mapping[str, str], bets: Mapping[str, str], is_whole: bool
) -> ShownPlan:
    """`bets` are by count, and replace the fitted ones. Only a whole answer has a file and a card."""
    made = saved_plan(file)
    found = refitted(made, kept, typed, bets)
    if not is_whole:
        return shown(found, None)
    chart = cached.best_chart(made.rules)
    return shown(replace(found, plays=tuple(play_lines(made.rules, made.strategy(chart)))), chart)


def refitted(made: Plan, kept: str, typed: Mapping[str, str], bets: Mapping[str, str]) -> Appraisal:
    given, tally = read_form(typed, _FIELDS), _read_tally(kept)
    if missing := [label for name, (label, _) in _FIELDS.items() if name not in given]:
        raise UnreadableError(f"{missing[0]} is empty. Give it a value.")
    spread = number_within("The spread", given["spread"], 1, MOST_SPREAD)
    if not 0 < (risk := given["risk"]) <= MOST_RISK:
        raise IllegalError(f"The risk must be over 0, and {MOST_RISK:.0%} at most.")
    changes = {"min_bet": given["min_bet"], "max_bet": given["max_bet"]}
    if tally.reshuffle_at != made.rules.reshuffle_point:
        changes["reshuffle_at"] = tally.reshuffle_at
    with labelled({name: label for name, (label, _) in _FIELDS.items()}):
        rules = with_limits(made.rules, changes)
    check_bankroll(rules, given["bankroll"])

    draft = at_table(made, rules, given["bankroll"])
    fitting, table = (_table(draft, tally.lowest, rows) for rows in (tally.fitting, tally.scoring))
    sample, fitter = Sample(table, tally.rounds, tally.error_for_a_deviation), Fitter(draft, fitting, spread)
    found = appraise(_typed_over(draft, bets, table), sample, risk) if bets else fitter.appraise(sample, risk)
    return fitter.with_ladder(found, sample)


def _read_tally(kept: str) -> CutTally:
    with suppress(ValueError, TypeError, RecursionError):
        tally = from_json(CutTally, json.loads(kept))
        if tally.rounds > 0 and 0 <= tally.error_for_a_deviation <= 1:
            return tally
    raise UnreadableError(_SPOILT)


def _table(draft: Plan, lowest: int, rows: list[list[float]]) -> CountTable:
    whole, start = np.zeros((3, len(COUNTS))), lowest + MAX_COUNT
    if (
        len(rows) != len(whole)
        or len(set(map(len, rows))) > 1
        or not 0 <= start <= len(COUNTS) - len(rows[0])
    ):
        raise UnreadableError(_SPOILT)
    if not all(abs(each) < _LARGEST_SUM for row in rows for each in row):
        raise UnreadableError(_SPOILT)
    whole[:, start : start + len(rows[0])] = rows
    played, won, squares = whole
    if min(played.min(), squares.min()) < 0 or not (played @ squares):
        raise UnreadableError(_SPOILT)
    return CountTable(played, hands_by_count(draft).astype(np.int64), won, squares)


def _typed_over(draft: Plan, typed: Mapping[str, str], table: CountTable) -> Plan:
    """The lowest count's bet is made at all those below it too, and each other from its count up."""
    bets = np.zeros(len(COUNTS))
    for place, (count, text) in enumerate(sorted((read_whole(count), text) for count, text in typed.items())):
        with located(f"The bet at {count_text(count)}"):
            if not text.strip():
                raise UnreadableError("it is empty. Type an amount, or 0 to sit out.")
            check_step(draft.rules, draft.seats, step := BetStep(count, read_money(text)))
        bets[count + MAX_COUNT if place else 0 :] = step.bet
    if not bets @ table.squares:
        raise IllegalError("No round would have a bet. Bet something at some count.")
    return replace(draft, steps=steps_of(bets, hands_by_count(draft)))
