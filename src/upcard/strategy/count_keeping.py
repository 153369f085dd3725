"""How a player turns the cards seen into the whole number that bets and indices go by."""

from dataclasses import dataclass
from typing import Any, Literal, get_args

from upcard.arguments import require
from upcard.engine import TableView
from upcard.errors import IllegalError, Tell, unknown
from upcard.rules import ACE, DECK_SIZE, Rules
from upcard.rules.cards import SUITS
from upcard.rules.deck import shoe_of
from upcard.strategy.counting import CountingSystem, SystemSpec, read_system
from upcard.strategy.ramp import MAX_COUNT

Rounding = Literal["floor", "nearest", "truncate"]
DeckEstimate = Literal["exact", "half", "whole"]
SideCount = Literal["aces"]
MAX_START = 10_000
# The step, in cards, to which the player judges what is left.
_CARDS_TO_A_STEP = {"exact": 1, "half": DECK_SIZE // 2, "whole": DECK_SIZE}


@dataclass(frozen=True)
class CountKeeping:
    """An unbalanced system is used by its running count, and a balanced one by its true count.

    A `side_count` of aces corrects the count for bets alone: plays go by the count without it.
    """

    system: CountingSystem
    start: float = 0.0
    rounding: Rounding = "floor"
    deck_estimate: DeckEstimate = "exact"
    side_count: SideCount | None = None

    def __post_init__(self) -> None:
        read_side_count(self.side_count)
        check_estimates(self.rounding, self.deck_estimate)
        if not abs(self.start) <= MAX_START or self.start * 2 % 1:
            raise IllegalError(
                f"The starting count is in whole or half points, from -{MAX_START:,} to {MAX_START:,}."
            )

    @property
    def name(self) -> str:
        return f"{self.system.name} {'running' if self.system.imbalance else 'true'} count"

    @property
    def title(self) -> str:
        return f"{self.system.name} with aces" if self.side_count else self.system.name

    @property
    def ace_weight(self) -> float:
        return self.system.ace_weight if self.side_count else 0

    def count(self, view: TableView) -> int:
        """For plays."""
        return self.judge(self.running_in(view), sum(view.unseen))

    def bet_count(self, view: TableView) -> int:
        return self.judge(self.running_in(view), sum(view.unseen), view.unseen[ACE - 1])

    def running_in(self, view: TableView) -> float:
        return self.running(view.rules.decks, view.unseen, view.red_sevens_seen)

    def running(self, decks: int, unseen: tuple[int, ...], red_sevens_seen: int) -> float:
        return self.system.running(decks, unseen, red_sevens_seen) - self.system.start(decks) + self.start

    def off_the_top(self, rules: Rules) -> int:
        """The count that a shoe's first bet goes by."""
        return self.judge(self.after_a_shuffle(rules), rules.shoe_size, aces_in(rules))

    def running_with(self, decks: int, tags_unseen: Any) -> Any:
        """The running count when the tags of the unseen cards add up to so much."""
        return self.start + self.system.imbalance * decks - tags_unseen

    def after_a_shuffle(self, rules: Rules) -> float:
        """The running count of a full shoe. A Spanish one's ten-spots count as seen."""
        return float(self.running_with(rules.decks, sum(map(self.system.tag, shoe_of(rules)))))

    def judge(self, running: float, cards_unseen: int, aces_unseen: int | None = None) -> int:
        """Given `aces_unseen`, it is the count for bets."""
        return int(max(-MAX_COUNT, min(MAX_COUNT, self.rounded(running, cards_unseen, aces_unseen))))

    def rounded(self, running: Any, cards_unseen: int, aces_unseen: int | None = None) -> Any:
        """`judge` without its limits, in arithmetic that suits an array of running counts too."""
        step = _CARDS_TO_A_STEP[self.deck_estimate]
        judged = step * max(1, (cards_unseen + step // 2) // step)
        cards, points = DECK_SIZE if self.system.imbalance else judged, running * DECK_SIZE
        if aces_unseen is not None:
            points = points + self.ace_weight * (aces_unseen * DECK_SIZE - len(SUITS) * judged)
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
    side_count: SideCount | None = None,
) -> int:
    """The count as `simulate` keeps it: the true count, or an unbalanced system's running count.

    With a `side_count`, it is the count for bets.
    """
    decks, chosen = require("view", view, TableView).rules.decks, read_system(system)
    return CountKeeping(
        chosen, chosen.start(decks), rounding, deck_estimate, read_side_count(side_count)
    ).bet_count(view)


def aces_in(rules: Rules) -> int:
    return len(SUITS) * rules.decks


def read_side_count(typed: object) -> SideCount | None:
    word = str(typed).strip().lower()
    if word not in ("none", "ace", "aces"):
        raise unknown("side count", typed, ("aces", "none"))
    return None if word == "none" else "aces"


def side_count_for(system: CountingSystem, typed: object, tell: Tell) -> SideCount | None:
    """None where it would change nothing."""
    if (side_count := read_side_count(typed)) and not system.ace_weight:
        tell(
            f"{system.name} already counts an ace as it does a ten, so the side count does nothing. "
            "It helps Hi-Opt I, Hi-Opt II, Omega II and Zen."
        )
        return None
    return side_count


def check_estimates(rounding: str, deck_estimate: str) -> None:
    if rounding not in get_args(Rounding):
        raise unknown("rounding", rounding, get_args(Rounding))
    if deck_estimate not in get_args(DeckEstimate):
        raise unknown("deck estimate", deck_estimate, get_args(DeckEstimate))
