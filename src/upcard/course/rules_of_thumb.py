"""Rules of thumb: their words, the chart that some of them make, and the one that answers a mistake."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from upcard.coach.words import a_card
from upcard.rules import ACE, Move
from upcard.strategy.chart import Chart
from upcard.strategy.codes import CODE_OF
from upcard.strategy.rows import LOWEST_DOUBLED, ROWS, SECTIONS, UPCARDS, Cell, Row
from upcard.text.grammar import listed

DEALER_STANDS = 17
FIRST_RULE = "Hit 16 or less, and stand on 17 or more"
# Where two rules meet, the later of these comes first and falls back on the earlier.
_TAMEST_FIRST = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)


class RuleOfThumb(NamedTuple):
    """A move for some rows of one kind against some upcards, and perhaps what to do if it is not allowed."""

    moves: tuple[Move, ...]
    kind: str
    numbers: tuple[int, ...]
    ups: tuple[int, ...]

    @property
    def rows(self) -> list[Row]:
        return [Row(self.kind, number) for number in self.numbers]

    @property
    def cells(self) -> list[Cell]:
        return [Cell(row, up) for row in self.rows for up in self.ups]

    @property
    def only_forbids_standing(self) -> bool:
        """A soft hand that is always hit may yet be doubled, so its rule is worded as "never stand"."""
        return self.moves[0] is Move.HIT and self.kind == "soft" and self.ups == UPCARDS

    def __str__(self) -> str:
        move, *fallback = self.moves
        hands = _hands(self.kind, self.numbers)
        if self.ups != UPCARDS:
            rule = f"{_verb(move)} {hands} against {_upcards(self.ups)}"
        elif self.only_forbids_standing:
            rule = f"never stand on {hands}"
        else:
            rule = f"always {_verb(move)} {hands}"
        sentence = _condition(self.kind) + rule + "".join(f", or if you cannot, {move}" for move in fallback)
        return sentence[0].upper() + sentence[1:]


def first_move(row: Row) -> Move:
    """By the first rule, which is all that a beginner knows."""
    stands = row.section.base == "doubled" or row.as_total.number >= DEALER_STANDS
    return Move.STAND if stands else Move.HIT


def chart_of(thumbs: Iterable[RuleOfThumb]) -> Chart:
    """How someone plays who knows these rules, and otherwise goes by the first rule."""
    taught: dict[Cell, list[tuple[Move, ...]]] = {}
    for thumb in sorted(thumbs, key=lambda thumb: _TAMEST_FIRST.index(thumb.moves[0])):
        for cell in thumb.cells:
            taught.setdefault(cell, []).append(thumb.moves)

    codes = {}
    for row in {*ROWS, *(cell.row for cell in taught)}:
        general_first = _rows_heeded(row)[::-1]
        for up in UPCARDS:
            plan: tuple[Move, ...] = (first_move(row),)
            for moves in (moves for heeded in general_first for moves in taught.get(Cell(heeded, up), ())):
                plan = moves if moves in CODE_OF else (*moves, plan[-1])
            codes[Cell(row, up)] = CODE_OF[plan]
    return Chart.of(codes)


def rule_broken(
    thumbs: Sequence[RuleOfThumb],
    cell: Cell,
    made: Move,
    answer: Move,
    taught: Sequence[RuleOfThumb] | None = None,
) -> str:
    """The rule that calls for the answer, or else the limit of the rule that the move made belongs to.

    Part of the way through the course, only those `taught` so far are quoted.
    """
    known = thumbs if taught is None else taught
    about_the_hand = [thumb for row in _rows_heeded(cell.row) for thumb in known if row in thumb.rows]
    totals = {cell.row.plain, cell.row.as_total.plain}
    is_ever_right = any(made in thumb.moves and row.plain in totals for thumb in thumbs for row in thumb.rows)

    def calling() -> Iterator[str]:
        for thumb in about_the_hand:
            if answer not in thumb.moves or cell.up not in thumb.ups:
                continue
            if made is Move.STAND or not thumb.only_forbids_standing:
                yield str(thumb)
            elif is_ever_right:
                yield str(thumb._replace(ups=(cell.up,)))

    def limiting() -> Iterator[str]:
        for thumb in about_the_hand:
            if thumb.moves[0] is made and cell.up not in thumb.ups:
                yield f"{thumb}, not against {a_card(cell.up)}"

    # A longer or free hand's own exception says more than the limit of an ordinary rule.
    is_too_bold = made not in (Move.HIT, Move.STAND) and answer in (Move.HIT, Move.STAND)
    searches = (limiting, calling) if is_too_bold and cell.row in ROWS else (calling, limiting)
    if found := next((rule for search in searches for rule in search()), None):
        return found
    if made is first_move(cell.row) or (is_ever_right and answer is first_move(cell.row)):
        return "Otherwise, keep a doubled hand" if cell.row.section.base == "doubled" else FIRST_RULE
    after = " after a double" if cell.row.section.base == "doubled" else ""
    return f"Never {_verb(made)} {_hands(cell.row.kind, [cell.row.number])}{after}"


def cell_words(cell: Cell, cards: int = 0) -> str:
    """Such as `hard 16 against a 10`. The number of `cards` is said if it is given."""
    row = cell.row
    hand = f"a pair of {_hands(row.kind, [row.number])}" if row.kind == "pairs" else str(row)
    return f"{hand}{f' in {cards} cards' if cards else ''} against {a_card(cell.up)}"


def _rows_heeded(row: Row) -> list[Row]:
    """Those whose rules hold for this row's hands, the most particular first."""
    rows = [Row(section.kind, row.number) for section in row.section.fallbacks]
    return rows + ([row.as_total] if row.section.base == "pairs" else [])


def _verb(move: Move) -> str:
    return "stand on" if move is Move.STAND else str(move)


def _condition(kind: str) -> str:
    base, cards, free = SECTIONS[kind]
    conditions = ("on a free stake, " if free else "", f"with {cards} or more cards, " if cards > 2 else "")
    return "".join(conditions) + ("after a double, " if base == "doubled" else "")


def _hands(kind: str, numbers: Sequence[int]) -> str:
    base = SECTIONS[kind].base
    if base == "pairs":
        return listed(["aces" if number == ACE else f"{number}s" for number in sorted(numbers)], "and")
    if base == "doubled":
        return f"{max(numbers)} or less" if LOWEST_DOUBLED in numbers else listed(_runs(numbers), "or")
    return f"{base} {listed(_runs(numbers), 'or')}"


def _upcards(ups: Sequence[int]) -> str:
    return listed(_runs([up for up in ups if up != ACE]) + (["an ace"] if ACE in ups else []), "or")


def _runs(numbers: Sequence[int]) -> list[str]:
    words = []
    for _, places in groupby(enumerate(sorted(numbers)), lambda item: item[1] - item[0]):
        run = [str(number) for _, number in places]
        words += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return words
