"""The rows and cells of a strategy chart, and which of them a hand is in."""

from itertools import product
from typing import NamedTuple

from upcard.rules import ACE, TEN, Card, Hand, Rules
from upcard.rules.cards import RANKS, total_of
from upcard.rules.classes import most_cards_counted
from upcard.rules.legality import is_pair
from upcard.rules.payout import BONUS_CARDS

UPCARDS = (*range(2, TEN + 1), ACE)
# The sections of an ordinary table's chart.
KINDS = ("hard", "soft", "pairs")
# A doubled hand cannot draw, so every total below 17 stands or falls alike.
LOWEST_DOUBLED = 16
_NUMBERS = {
    "hard": range(4, 22),
    "soft": range(12, 22),
    "pairs": UPCARDS,
    "doubled": range(LOWEST_DOUBLED, 21),
}


class Section(NamedTuple):
    """One table of a chart: for hands of at least so many `cards`, and perhaps with a `free` stake."""

    base: str
    cards: int = 2
    free: bool = False

    @property
    def kind(self) -> str:
        return (
            ("free " if self.free else "") + self.base + (f" {self.cards}+ cards" if self.cards > 2 else "")
        )

    @property
    def fallbacks(self) -> list["Section"]:
        """Where a chart is read for these hands, the most particular first."""
        stakes = (True, False) if self.free else (False,)
        return [Section(self.base, cards, free) for free in stakes for cards in range(self.cards, 1, -1)]


# By kind, each after those that it falls back on.
SECTIONS = {
    section.kind: section
    for free in (False, True)
    for section in (
        *(Section(base, 2, free) for base in KINDS),
        *(Section(base, cards, free) for base, cards in product(("hard", "soft"), range(3, BONUS_CARDS))),
        Section("doubled", 2, free),
    )
}

_KIND_OF: dict[tuple[str, int, bool], str] = {section: kind for kind, section in SECTIONS.items()}


class Row(NamedTuple):
    """`kind` names its section. `number` is a total, or for a pair the value of one card."""

    kind: str
    number: int

    @property
    def section(self) -> Section:
        return SECTIONS[self.kind]

    @property
    def key(self) -> str:
        return value_name(self.number) if self.section.base == "pairs" else str(self.number)

    @property
    def plain(self) -> "Row":
        """The row with no regard to the number of cards or the stake."""
        return Row(self.section.base, self.number)

    @property
    def as_total(self) -> "Row":
        base, _, free = self.section
        if base != "pairs":
            return self
        base, total = ("soft", 12) if self.number == ACE else ("hard", 2 * self.number)
        return Row(Section(base, 2, free).kind, total)

    def __str__(self) -> str:
        base, cards, free = self.section
        hand = f"{'free ' if free else ''}{'pair' if base == 'pairs' else base} {self.key}"
        if self.plain == ("doubled", LOWEST_DOUBLED):
            return f"{hand} or less"
        return f"{hand} ({cards}+ cards)" if cards > 2 else hand


class Cell(NamedTuple):
    row: Row
    up: int

    @property
    def plain(self) -> "Cell":
        return Cell(self.row.plain, self.up)

    @property
    def as_total(self) -> "Cell":
        return Cell(self.row.as_total, self.up)

    def __str__(self) -> str:
        return f"{self.row} against {value_name(self.up)}"


ALL_ROWS = tuple(Row(kind, number) for kind, section in SECTIONS.items() for number in _NUMBERS[section.base])
ROWS = tuple(row for row in ALL_ROWS if row.kind in KINDS)
CELLS = tuple(Cell(row, up) for row in ROWS for up in UPCARDS)
# Hard 4 and soft 12 are always pairs, and 21 has no choice, so a printed chart leaves them out.
PRINTED_ROWS = tuple(row for row in ROWS if row not in (("hard", 4), ("soft", 12)) and row.number != 21)


def rows_at(rules: Rules) -> tuple[Row, ...]:
    """The rows that a chart can have at this table. A free pair splits, or not, as any pair does."""

    def comes_up(section: Section) -> bool:
        if section.free and (not rules.free_bets or section.base == "pairs"):
            return False
        return (
            rules.double_rescue if section.base == "doubled" else section.cards <= _most_cards_charted(rules)
        )

    return tuple(row for row in ALL_ROWS if comes_up(row.section))


def value_name(value: int) -> str:
    return RANKS[value - 1]


def total_row(total: int, soft: bool) -> Row:
    return Row("soft" if soft else "hard", total)


def row_of(rules: Rules, hand: Hand) -> Row:
    free = bool(hand.free)
    if hand.doubled:
        return Row(Section("doubled", 2, free).kind, max(LOWEST_DOUBLED, hand.total))
    if is_pair(rules, hand.cards):
        return Row("free pairs" if free else "pairs", hand.cards[0].value)
    cards = min(len(hand.cards), _most_cards_charted(rules))
    total, soft = total_of(hand.cards)
    return Row(_KIND_OF["soft" if soft else "hard", max(2, cards), free], total)


def cell_of(rules: Rules, hand: Hand, up: Card) -> Cell:
    return Cell(row_of(rules, hand), up.value)


def _most_cards_charted(rules: Rules) -> int:
    """Longer hands share the rows for this many cards."""
    # Only a double on two cards is free, so a third card changes what a double is worth.
    pays_for_later_doubles = rules.free_bets and rules.double_cards == "any"
    return max(most_cards_counted(rules) - 1, 3 if pays_for_later_doubles else 2)
