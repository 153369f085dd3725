"""A game plan in words, for the command line, the browser and the printed card."""

from collections.abc import Sequence
from typing import NamedTuple, assert_never

from upcard.plans.model import Appraisal, Outlook
from upcard.rules import DECK_SIZE
from upcard.rules.keys import MAX_CHIPS
from upcard.sim.risk import SCORE_MEANING
from upcard.strategy.counting import count_text
from upcard.strategy.plan import BetStep, Figures, Plan
from upcard.strategy.ramp import MAX_COUNT
from upcard.table.words.guide import rules_line
from upcard.text.grammar import plural

COMPARISON_HEADINGS = ("Table", "Count", "Bets", "Win/hour", "Swing", "Risk", "SCORE")
_ROUNDINGS = {"floor": "round down", "nearest": "round to the nearest", "truncate": "drop the fraction"}
_ESTIMATES = {"exact": "", "half": ", judged to half a deck", "whole": ", judged to a whole deck"}
_BETTER_GAME = "Try a wider spread, a deeper cut, back-counting or better rules."


class Figure(NamedTuple):
    name: str
    value: str
    meaning: str


class BetLine(NamedTuple):
    counts: str
    bet: str
    how_often: str
    edge: str


def money(amount: float, *, signed: bool = False) -> str:
    """Small amounts to the cent, and large ones whole."""
    return format(amount, f"{'+' if signed else ''},.{2 if abs(amount) < 100 else 0}f")


def chance(share: float) -> str:
    if 0.001 <= share <= 0.999 or share == 1:
        return f"{share:.1%}".replace("100.0", "100")
    return "under 0.1%" if share < 0.001 else "over 99.9%"


def heading(plan: Plan) -> str:
    return f"{plan.rules.title}, {plan.counting.system.name}: a plan for a bankroll of {plan.bankroll:,}"


def table_line(plan: Plan) -> str:
    rules, others = plan.rules, plan.seats - 1
    dealt = f"{1 - rules.reshuffle_point / rules.shoe_size:.0%} dealt"
    company = plural(others, "other player") if others else "playing alone"
    return ", ".join([*rules_line(rules), dealt, f"bets {rules.min_bet:,} to {rules.max_bet:,}", company])


def verdict(found: Appraisal) -> str:
    plan, figures, fitted = found.plan, figures_of(found), found.spread is not None
    win, risk = money(abs(figures.win_per_hour)), chance(figures.risk_of_ruin)
    within = f" with a spread of {found.spread:g}" if fitted else ""
    match found.verdict:
        case Outlook.SOUND:
            return f"This plan wins about {win} an hour. The risk of ever going broke is {risk}."
        case Outlook.BANKROLL_TOO_SMALL:
            assert found.bankroll_needed
            mend = f"A bankroll of {found.bankroll_needed:,} would do."
            return (
                f"The bankroll is too small. With {plan.bankroll:,}, the risk of going broke is {risk} "
                f"{'even by the safest winning bets' if fitted else 'by these bets'}, where you asked for "
                f"{100 * found.risk_asked:g}%. {mend if found.bankroll_needed <= MAX_CHIPS else 'Bet less.'}"
            )
        case Outlook.TOO_CLOSE:
            subject = (
                "This game cannot be beaten for any sum worth having" if fitted else "This plan wins nothing"
            )
            return f"{subject}{within}: it about breaks even. {_BETTER_GAME}"
        case Outlook.UNBEATABLE:
            if not fitted:
                return f"This plan loses about {win} an hour, so no bankroll is large enough."
            return (
                f"This game cannot be beaten{within}. Even the best bets lose about {win} an hour, "
                f"so no bankroll is large enough. {_BETTER_GAME}"
            )
    assert_never(found.verdict)


def figures_of(found: Appraisal) -> Figures:
    assert found.plan.figures
    return found.plan.figures


def figure_lines(found: Appraisal) -> list[Figure]:
    plan, figures = found.plan, figures_of(found)
    pace = f"{plan.rounds_per_hour:,} rounds{', those watched included' if _watches(plan) else ''}"
    lines = [
        Figure(
            "Win an hour",
            money(figures.win_per_hour, signed=True),
            f"give or take {money(figures.win_margin)}, over {pace}",
        ),
        Figure(
            "Swing an hour",
            money(figures.sd_per_hour),
            "in two hours out of three, your result is within this much of the average win",
        ),
        Figure("Average bet", money(figures.average_bet), "a round played"),
        Figure("Lifetime risk", chance(figures.risk_of_ruin), f"of ever losing all {plan.bankroll:,}"),
        Figure("Trip risk", chance(figures.trip_risk), f"of losing it all within {plan.hours:,g} hours"),
    ]
    if figures.hours_to_skill and found.wins:
        hours = f"{figures.hours_to_skill:,.{0 if figures.hours_to_skill >= 10 else 1}f} hours"
        lines.append(Figure("Skill outweighs luck", hours, "by then five players in six are ahead"))
    if figures.score and found.wins:
        whose = f"with the best bets for a spread of {found.spread:g}" if found.spread else "for these bets"
        lines.append(
            Figure(
                "SCORE",
                score_words(found),
                f"{whose}: {SCORE_MEANING}",
            )
        )
    return lines


def score_words(found: Appraisal) -> str:
    figures = figures_of(found)
    return f"{figures.score:,.1f} ± {figures.score_margin:,.1f}" if figures.score and found.wins else "none"


def count_heading(plan: Plan) -> str:
    return "Running count" if plan.counting.system.imbalance else "True count"


def bet_headings(plan: Plan) -> tuple[str, ...]:
    return count_heading(plan), "Bet", "How often", "Your edge"


def how_to_count(plan: Plan) -> list[str]:
    counting = plan.counting
    tags, start = (
        counting.system.tags_text().replace("  ", " "),
        count_text(counting.after_a_shuffle(plan.rules)),
    )
    lines = [f"Count {tags}.", f"Start at {start} after each shuffle."]
    if not counting.system.imbalance:
        judged, rounding = _ESTIMATES[counting.deck_estimate], _ROUNDINGS[counting.rounding]
        decks = "decks" if plan.rules.deck == "standard" else f"decks of {DECK_SIZE}"
        lines.append(f"Divide by the {decks} left{judged}, and {rounding}.")
    if plan.enter_at is not None and plan.leave_below is not None:
        entering, leaving = count_text(plan.enter_at), count_text(plan.leave_below)
        lines.append(f"Watch until {entering}, and play until a shuffle or a count under {leaving}.")
    return lines


def bet_lines(found: Appraisal) -> list[BetLine]:
    """A line for each step. Counts at which a back-counter never plays are left out."""
    steps, lowest = found.plan.steps, found.plan.leave_below
    lines = []
    for step, end in zip(steps, [*(step.count for step in steps[1:]), MAX_COUNT + 1], strict=True):
        if not (counts := range(step.count if lowest is None else max(step.count, lowest), end)):
            continue
        met = [line for line in found.by_count if line.count in counts]
        share = sum(line.frequency for line in met)
        edge = f"{sum(line.frequency * line.edge for line in met) / share:+.1%}" if share else ""
        lines.append(BetLine(_counts(counts), bet_words(step), chance(share) if met else "", edge))
    return lines


def bet_words(step: BetStep) -> str:
    if not step.bet:
        return "sit out"
    return f"{step.bet:,}" if step.hands == 1 else f"{step.hands} × {step.bet:,}"


def comparison(ranked: Sequence[Appraisal]) -> list[tuple[str, ...]]:
    """Under `COMPARISON_HEADINGS`."""
    rows: list[tuple[str, ...]] = []
    for found in ranked:
        plan, figures = found.plan, figures_of(found)
        bets = [step for step in plan.steps if step.bet]
        rows.append(
            (
                plan.rules.title,
                plan.counting.system.name,
                " to ".join(dict.fromkeys(map(bet_words, (bets[0], bets[-1])))),
                money(figures.win_per_hour, signed=True),
                money(figures.sd_per_hour),
                chance(figures.risk_of_ruin),
                score_words(found),
            )
        )
    return rows


def comparison_notes(ranked: Sequence[Appraisal]) -> list[str]:
    """What is wrong with each choice that is not sound, and whether the lead is real."""
    notes = [
        f"{choice_name(found)}: {found.verdict}"
        + (f"; {found.bankroll_needed:,} would do." if found.bankroll_needed else ".")
        for found in ranked
        if found.verdict is not Outlook.SOUND
    ]
    if len(ranked) == 1:
        return []
    first, second = map(figures_of, ranked[:2])
    is_close = (first.win_per_hour - second.win_per_hour) ** 2 < first.win_margin**2 + second.win_margin**2
    if is_close and ranked[1].verdict is Outlook.SOUND:
        notes.insert(0, "The first two are too close to tell apart: take whichever you find easier.")
    return notes


def choice_name(found: Appraisal) -> str:
    return f"{found.plan.rules.title}, {found.plan.counting.system.name}"


def step_text(step: BetStep) -> str:
    return f"{step.hands} hands of {step.bet:,}" if step.hands > 1 else f"{step.bet:,}"


def bets_words(plan: Plan) -> str:
    return f"The plan's bets: {ramp_words(plan)}"


def ramp_words(plan: Plan) -> str:
    """The whole ramp in a sentence or two."""
    lowest, *rest = plan.steps
    steps = [f"{_bet_or_watch(step)} from {count_text(step.count)}" for step in rest]
    first = f"{_bet_or_watch(lowest)} " + (f"below {count_text(rest[0].count)}" if rest else "at every count")
    words = f"{', '.join([first, *steps])}."
    if plan.enter_at is not None and plan.leave_below is not None:
        enter, leave = count_text(plan.enter_at), count_text(plan.leave_below)
        words += f" Sit out until {enter}, and again once under {leave} or after a shuffle."
    return words


def plan_title(plan: Plan) -> str:
    """Such as `Classic, Hi-Lo 10 to 120`."""
    bets = [step for step in plan.steps if step.bet]
    ends = dict.fromkeys(
        f"{f'{step.hands}x' if step.hands > 1 else ''}{step.bet:,}" for step in (bets[0], bets[-1])
    )
    return f"{plan.rules.title}, {plan.counting.system.name} {' to '.join(ends)}"


def _watches(plan: Plan) -> bool:
    return plan.enter_at is not None or not all(step.bet for step in plan.steps)


def _counts(counts: range) -> str:
    low, high = count_text(counts[0]), count_text(counts[-1])
    if counts[0] == -MAX_COUNT:
        return "any" if counts[-1] == MAX_COUNT else f"{high} or less"
    if counts[-1] == MAX_COUNT:
        return f"{low} or more"
    return low if len(counts) == 1 else f"{low} to {high}"


def _bet_or_watch(step: BetStep) -> str:
    return step_text(step) if step.bet else "sit out"
