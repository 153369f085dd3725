"""Counts, trays and plans in words."""

from upcard.rules.cards import DECK_SIZE
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.counting import count_text
from upcard.strategy.plan import BetStep, Plan
from upcard.table.tray import Tray

_ROUNDINGS = {"floor": "rounded down", "nearest": "to the nearest", "truncate": "with any fraction dropped"}


def decks_text(decks: float) -> str:
    return f"{decks:g} deck{'s' * (decks != 1)}"


def tray_words(tray: Tray) -> str:
    """No more than an eye could tell."""
    decks = round(tray.share * tray.decks * 2) / 2
    if not tray.cards:
        return "The tray is empty."
    held = f"about {decks:g} of" if decks else "a few cards of"
    return f"The tray holds {held} {decks_text(tray.decks)}."


def keeping_words(keeping: CountKeeping) -> str:
    goes_by = "running count" if keeping.system.imbalance else f"true count, {_ROUNDINGS[keeping.rounding]}"
    return f"{keeping.system.name} ({keeping.system.tags_text().replace('  ', ' ')}), by the {goes_by}"


def count_working(keeping: CountKeeping, running: float, unseen: int) -> str:
    """Such as `running +9 with 2.9 decks left is true +3`."""
    if keeping.system.imbalance:
        return f"the running count was {count_text(running)}"
    left, true = decks_text(round(unseen / DECK_SIZE, 1)), keeping.judge(running, unseen)
    return f"running {count_text(running)} with {left} left is true {count_text(true)}"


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


def _bet_or_watch(step: BetStep) -> str:
    return step_text(step) if step.bet else "sit out"
