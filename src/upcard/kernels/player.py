"""How the compiled player counts, bets and plays."""

from typing import Annotated

import numpy as np

from upcard.kernels.binding import Array, Int32s, Size, Struct, UInt8s
from upcard.kernels.dealer import MOST_SEATS, RuleTables
from upcard.rules import TEN
from upcard.rules.compiled import MOVES

# The page that the other seats play from.
PLAIN_CHART = 0
# The situation that a new shoe follows on from.
WATCHING = 1


class Playbook(Struct):
    """The answer to every question at every count. Counts with all the same plays share a page."""

    # For a player who can cover another bet, and for one who cannot.
    page_at: Annotated[UInt8s, Array("slots", below="pages")]
    short_at: Annotated[UInt8s, Array("slots", below="pages")]
    # By upcard, for a hand just dealt: SURRENDER (early), INSURE or DECLINE.
    before_peek: Annotated[UInt8s, Array("pages", "classes", TEN, below=len(MOVES))]
    # By upcard and hands held less one: STAND for a hand that has no choice.
    moves: Annotated[UInt8s, Array("pages", "classes", TEN, "max_hands", below=len(MOVES))]
    classes: Size = 0


class CountMap(Struct):
    """A grid with a row for each number of cards seen, and a column for each running count.

    A marker starts at `top`. Each card dealt moves it by its step: a row down, and sideways by its tag.
    `slots` has the count at each place, as its slot among the scenario's counts. With no count, `width` is 0.
    Bets go by `bet_slots`, which is read `ace_weight` columns to the left for each ace seen.
    """

    steps: Annotated[Int32s, Array("cards")]
    slots: Annotated[UInt8s, Array("markers")]
    bet_slots: Annotated[UInt8s, Array("markers")]
    top: int
    width: int
    ace_weight: int


class Seating(Struct):
    """A round's situation is twice its count's slot, plus 1 while the player only watches."""

    # By the situation had the player gone on as before.
    becomes: Annotated[UInt8s, Array("situations", below="situations")]
    # The hands dealt to the player, or to a stand-in.
    hands: Annotated[UInt8s, Array("situations", least=1, below=MOST_SEATS + 1)]
    # The seats before the player's.
    others: int
    most_hands: int
    # At a slot under this one the player leaves, and reaches a fresh shoe after `walk` rounds.
    leaves_below: int
    walk: int
    situations: Size = 0

    def check(self) -> None:
        self.require(self.most_hands == self.hands.max(), "the most hands played")
        self.require(0 <= self.others <= MOST_SEATS - self.most_hands, "a seat for every hand")
        self.require(self.leaves_below >= 0 and 0 <= self.walk < 1 << 16, "a walk of a length that fits")


class TableSetup(Struct):
    """All that stays the same from round to round. A round begins while fewer cards than `cut` are dealt."""

    rules: RuleTables
    playbook: Playbook
    counts: CountMap
    seating: Seating
    cut: int

    def check(self) -> None:
        rules, counts, slots = self.rules, self.counts, len(self.playbook.page_at)
        self.require(1 <= self.cut <= rules.shoe_size, "a cut within the shoe")
        self.require(np.array_equal(rules.card_kinds, np.arange(rules.kinds)), "cards that are their kinds")
        highest_slot = max(counts.slots.max(), counts.bet_slots.max())
        self.require(highest_slot < slots == self.seating.situations // 2, "a page for each count")
        tags = counts.steps[rules.shoe] - counts.width
        lowest, highest = counts.top + tags[tags < 0].sum(), counts.top + tags[tags > 0].sum()
        self.require(counts.ace_weight >= 0, "a weight for aces")
        lowest -= counts.ace_weight * np.count_nonzero(rules.shoe == 0)
        last_row = rules.shoe_size * counts.width
        self.require(lowest >= 0 and last_row + highest < len(counts.slots), "a map of every count")
        self.require(highest - lowest < 1 << 15, "a running count that fits in 16 bits")
        self.require(counts.width > 0 or self.seating.becomes.max() == 0, "a count to watch by")
        off_the_top = self.seating.becomes[2 * int(counts.bet_slots[counts.top]) + WATCHING]
        self.require(off_the_top >= 2 * self.seating.leaves_below, "a fresh shoe that is not left at once")
