"""How a player turns the cards seen into the whole number that bets and indices go by."""

from dataclasses import dataclass
from typing import Any, Literal, get_args

from upcard.arguments import require
from upcard.engine import TableView
from upcard.errors import IllegalError, unknown
from upcard.rules import DECK_SIZE, Rules
from upcard.rules.deck import shoe_of
from upcard.strategy.counting import CountingSystem, SystemSpec, read_system
from upcard.strategy.ramp import MAX_COUNT

Rounding = Literal["floor", "nearest", "truncate"]
DeckEstimate = Literal["exact", "half", "whole"]
MAX_START = 10_000
# The step, in cards, to which the player judges what is left.
_CARDS_TO_A_STEP = {"exact": 1, "half": DECK_SIZE // 2, "whole": DECK_SIZE}


@dataclass(frozen=True)
class CountKeeping:
    """An unbalanced system is used by its running count, and a balanced one by its true count."""

    system: CountingSystem
    start: float = 0.0
    rounding: Rounding = "floor"
    deck_estimate: DeckEstimate = "exact"

    def __post_init__(self) -> None:
        check_estimates(self.rounding, self.deck_estimate)
        if not abs(self.start) <= MAX_START or self.start * 2 % 1:
            raise IllegalError(
                f"The starting count is in whole or half points, from -{MAX_START:,} to {MAX_START:,}."
            )

    @property
    def name(self) -> str:
        return f"{self.system.name} {'running' if self.system.imbalance else 'true'} count"

    def count(self, view: TableView) -> int:
        return self.count_with(view.rules.decks, view.unseen)

    def count_with(self, decks: int, unseen: tuple[int, ...]) -> int:
        running = self.system.running(decks, unseen) - self.system.start(decks) + self.start
        return self.judge(running, sum(unseen))

    def running_with(self, decks: int, tags_unseen: Any) -> Any:
        """The running count when the tags of the unseen cards add up to so much."""
        return self.start + self.system.imbalance * decks - tags_unseen

    def after_a_shuffle(self, rules: Rules) -> float:
        """The running count of a full shoe. A Spanish one's ten-spots count as seen."""
        return float(self.running_with(rules.decks, sum(map(self.system.tag, shoe_of(rules)))))

    def judge(self, running: float, cards_unseen: int) -> int:
        return int(max(-MAX_COUNT, min(MAX_COUNT, self.rounded(running, cards_unseen))))

    def rounded(self, running: Any, cards_unseen: int) -> Any:
        """`judge` without its limits, in arithmetic that suits an array of running counts too."""
        step = _CARDS_TO_A_STEP[self.deck_estimate]
        cards = DECK_SIZE if self.system.imbalance else step * max(1, (cards_unseen + step // 2) // step)
        points = running * DECK_SIZE
        match self.rounding:
            case "floor":
                return points // cards
            case "nearest":
                return (points + cards / 2) // cards
            case "truncate":
                return abs(points) // cards * (1 - 2 * (points < 0))


def current_count(
    view: TableView,
    system: SystemSpec = "hi-lo",
    *,
    rounding: Rounding = "floor",
    deck_estimate: DeckEstimate = "exact",
) -> int:
    """The count as `simulate` keeps it: the true count, or an unbalanced system's running count."""
    decks, chosen = require("view", view, TableView).rules.decks, read_system(system)
    return CountKeeping(chosen, chosen.start(decks), rounding, deck_estimate).count(view)


def check_estimates(rounding: str, deck_estimate: str) -> None:
    if rounding not in get_args(Rounding):
        raise unknown("rounding", rounding, get_args(Rounding))
    if deck_estimate not in get_args(DeckEstimate):
        raise unknown("deck estimate", deck_estimate, get_args(DeckEstimate))
