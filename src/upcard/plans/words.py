"""A game plan in words, for the command line, the browser and the printed card."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple, assert_never

from upcard.plans.model import Appraisal, Estimate, Outlook, Variant, dealt_share, places
from upcard.rules import DECK_SIZE, Rules
from upcard.rules.keys import MAX_CHIPS
from upcard.sim.risk import ERRORS_IN_A_MARGIN, SCORE_MEANING
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.counting import count_text
from upcard.strategy.plan import BetStep, Plan
from upcard.strategy.ramp import MAX_COUNT
from upcard.table.words.guide import rules_line
from upcard.text.grammar import plural

COMPARISON_HEADINGS = ("Table", "Count", "Bets", "Win/hour", "Swing", "Risk", "SCORE")
MARGINS = (
    "A figure is 95% sure to lie within its ±. Swings, average bets and frequencies are within about 1%."
)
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


def win_words(win: Estimate) -> str:
    return f"{money(win.value, signed=True)} ± {money(win.margin)}"


def chance_words(share: Estimate) -> str:
    """With its margin, unless that is too small to show."""
    is_shown = share.margin >= 0.0005
    return f"{share.value:.1%} ± {100 * share.margin:.1f}" if is_shown else chance(share.value)


def dealt_words(rules: Rules) -> str:
    return f"{dealt_share(rules):.0%} dealt"


def company_words(plan: Plan) -> str:
    return plural(plan.seats - 1, "other player") if plan.seats > 1 else "playing alone"


def heading(plan: Plan) -> str:
    return f"{plan.rules.title}, {plan.counting.title}: a plan for a bankroll of {plan.bankroll:,}"


def table_line(plan: Plan) -> str:
    return ", ".join(_table_facts(plan))


def _table_facts(plan: Plan) -> list[str]:
    rules = plan.rules
    return [
        *rules_line(rules),
        dealt_words(rules),
        f"bets {rules.min_bet:,} to {rules.max_bet:,}",
        company_words(plan),
    ]


def verdict(found: Appraisal) -> str:
    plan, figures, fitted = found.plan, found.figures, found.spread is not None
    win, risk = money(abs(figures.win_per_hour)), chance(figures.risk_of_ruin)
    within = f" with a spread of {found.spread:g}" if fitted else ""
    match found.verdict:
        case Outlook.SOUND:
            return f"This plan wins about {win} an hour. The risk of ever going broke is {risk}."
        case Outlook.BANKROLL_TOO_SMALL:
            assert found.bankroll_needed
            enough = found.bankroll_needed
            mend = f"A bankroll of {enough:,} would do." if enough <= MAX_CHIPS else "Bet less."
            return (
                f"The bankroll is too small. With {plan.bankroll:,}, the risk of going broke is {risk} "
                f"{'even by the safest winning bets' if fitted else 'by these bets'}, where you asked for "
                f"{100 * found.risk_asked:.3g}%. {mend}"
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


def figure_lines(found: Appraisal) -> list[Figure]:
    plan, figures, (to_carry, to_carry_margin) = found.plan, found.figures, found.trip_bankroll
    hours = f"{plan.hours:,g} hours"
    pace = f"{plan.rounds_per_hour:,} rounds{', those not bet on included' if _watches(plan) else ''}"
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
        Figure("Lifetime risk", chance_words(found.risk), f"of ever losing all {plan.bankroll:,}"),
        Figure(
            "Trip risk",
            chance_words(found.trip_risk),
            f"of losing it all within {hours}, if you carry it all",
        ),
        Figure(
            "Money for a trip",
            f"{to_carry:,.0f} ± {to_carry_margin:,.0f}",
            f"carry this for a {100 * found.risk_asked:.3g}% risk of running out within {hours}"
            + (", though it is more than the bankroll" if to_carry > plan.bankroll else ""),
        ),
    ]
    if figures.hours_to_skill and found.wins:
        style = f",.{0 if figures.hours_to_skill >= 10 else 1}f"
        margin = 2 * figures.hours_to_skill * figures.win_margin / figures.win_per_hour
        meaning = f"give or take {margin:{style}}: by then five players in six are ahead"
        lines.append(Figure("Skill outweighs luck", f"{figures.hours_to_skill:{style}} hours", meaning))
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
    figures = found.figures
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
    if counting.side_count:
        lines.append(side_count_words(counting))
    if plan.enter_at is not None and plan.leave_below is not None:
        entering, leaving = count_text(plan.enter_at), count_text(plan.leave_below)
        lines.append(f"Watch until {entering}, and play until a shuffle or a count under {leaving}.")
    return [*lines, _walk_words(plan)] if plan.walk is not None else lines


def side_count_words(counting: CountKeeping) -> str:
    weight = f"{counting.ace_weight:g}"
    return (
        f"Count the aces apart: one is due in every 13 cards. For bets only, first add {weight} to the "
        f"running count for each ace that is overdue, or take off {weight} for each that came early."
    )


def _walk_words(plan: Plan) -> str:
    assert plan.leave_below is not None
    walk = f", {plural(plan.walk, 'round')} away" if plan.walk else ""
    return f"Under {count_text(plan.leave_below)}, leave for a fresh shoe{walk}."


def bet_lines(found: Appraisal) -> list[BetLine]:
    """A line for each step. Counts at which a back-counter never plays are left out."""
    steps, lowest = found.plan.steps, found.plan.leave_below
    lines = []
    for step, end in zip(steps, [*(step.count for step in steps[1:]), MAX_COUNT + 1], strict=True):
        if not (counts := range(step.count if lowest is None else max(step.count, lowest), end)):
            continue
        met = [line for line in found.by_count if line.count in counts]
        share = sum(line.frequency for line in met)
        edge = ""
        if share:
            variance = sum(line.frequency * line.sd**2 for line in met) / found.figures.rounds
            mean, margin = (
                sum(line.frequency * line.edge for line in met),
                ERRORS_IN_A_MARGIN * sqrt(variance),
            )
            edge = f"{mean / share:+.2%} ± {100 * margin / share:.2f}"
        lines.append(BetLine(_counts(counts), bet_words(step), chance(share) if met else "", edge))
    return lines


def bet_words(step: BetStep) -> str:
    if not step.bet:
        return "sit out"
    return f"{step.bet:,}" if step.hands == 1 else f"{step.hands} × {step.bet:,}"


def bet_range(plan: Plan) -> str:
    bets = [step for step in plan.steps if step.bet]
    return " to ".join(dict.fromkeys(map(bet_words, (bets[0], bets[-1]))))


def outcome_words(found: Variant) -> str:
    return f"{win_words(found.win)} an hour, at a risk of {chance_words(found.risk)}"


def comparison(ranked: Sequence[Appraisal]) -> list[tuple[str, ...]]:
    """Under `COMPARISON_HEADINGS`. Choices that tie share a place, as in `1=`."""
    numbers = places(ranked)
    return [
        (
            f"{place}{'=' if numbers.count(place) > 1 else '.'} {found.plan.rules.title}",
            found.plan.counting.title,
            bet_range(found.plan),
            win_words(found.win),
            money(found.figures.sd_per_hour),
            chance_words(found.risk),
            score_words(found),
        )
        for place, found in zip(numbers, ranked, strict=True)
    ]


def comparison_notes(ranked: Sequence[Appraisal]) -> list[str]:
    """Which choices tie, and what is wrong with each that is not sound."""
    if len(ranked) == 1:
        return []
    numbers, notes = places(ranked), []
    for place in dict.fromkeys(place for place in numbers if numbers.count(place) > 1):
        *others, last = (
            choice_name(found) for number, found in zip(numbers, ranked, strict=True) if number == place
        )
        mend = " Take whichever you find easier." if place == 1 and ranked[0].verdict is Outlook.SOUND else ""
        notes.append(f"A tie: {'; '.join(others)} and {last} are too close to tell apart.{mend}")
    return notes + [
        f"{choice_name(found)}: {found.verdict}"
        + (f"; {found.bankroll_needed:,} would do." if found.bankroll_needed else ".")
        for found in ranked
        if found.verdict is not Outlook.SOUND
    ]


def choice_name(found: Appraisal) -> str:
    return f"{found.plan.rules.title}, {found.plan.counting.title}"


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
    return f"{words} {_walk_words(plan)}" if plan.walk is not None else words


def plan_title(plan: Plan) -> str:
    """Such as `Classic, Hi-Lo 10 to 120`."""
    bets = [step for step in plan.steps if step.bet]
    ends = dict.fromkeys(
        f"{f'{step.hands}x' if step.hands > 1 else ''}{step.bet:,}" for step in (bets[0], bets[-1])
    )
    return f"{plan.rules.title}, {plan.counting.title} {' to '.join(ends)}"


def plan_facts(plan: Plan) -> list[str]:
    """All that tells one plan from another of the same title."""
    counting = plan.counting
    true_count = f"{_ROUNDINGS[counting.rounding]}{_ESTIMATES[counting.deck_estimate]}"
    return [
        *_table_facts(plan),
        *([] if counting.system.imbalance else [true_count]),
        f"{len(plan.indices)} {'index' if len(plan.indices) == 1 else 'indices'}",
        ramp_words(plan).removesuffix("."),
    ]


def _watches(plan: Plan) -> bool:
    return plan.leave_below is not None or not all(step.bet for step in plan.steps)


def _counts(counts: range) -> str:
    low, high = count_text(counts[0]), count_text(counts[-1])
    if counts[0] == -MAX_COUNT:
        return "any" if counts[-1] == MAX_COUNT else f"{high} or less"
    if counts[-1] == MAX_COUNT:
        return f"{low} or more"
    return low if len(counts) == 1 else f"{low} to {high}"


def _bet_or_watch(step: BetStep) -> str:
    return step_text(step) if step.bet else "sit out"
