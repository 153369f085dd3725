"""A chart's codes from a dict or a function, and with no more rows than it needs."""

import random
from collections.abc import Callable, Mapping
from typing import Any

from upcard.arguments import require
from upcard.engine import TableView
from upcard.errors import IllegalError, UnreadableError, located, quoted, unknown
from upcard.rules import TEN, Card, Move, Rules
from upcard.strategy.codes import CODE_OF, CODES, code_at, first_legal
from upcard.strategy.examples import example_view, with_moves
from upcard.strategy.rows import ALL_ROWS, KINDS, ROWS, SECTIONS, UPCARDS, Cell, Row, rows_at, value_name

_SPELLINGS = {code.lower(): code for code in CODES}


def codes_from_dict(data: Mapping[str, Mapping[Any, Mapping[Any, str]]]) -> dict[Cell, str]:
    codes: dict[Cell, str] = {}
    for kind, rows in require("A chart", data, Mapping).items():
        if kind not in SECTIONS:
            raise unknown("part of a chart", kind, SECTIONS)
        for label, by_upcard in require(kind, rows, Mapping).items():
            row = _row(kind, label)
            with located(f"Row {row}"):
                for up, code in require("It", by_upcard, Mapping).items():
                    codes[Cell(row, Card.parse(up).value)] = _code(row, code)
    for row in dict.fromkeys([*ROWS, *(cell.row for cell in codes)]):
        for up in UPCARDS:
            if row.number == 21:
                codes.setdefault(Cell(row, up), "S")
            elif Cell(row, up) not in codes:
                raise UnreadableError(f"No code is given for row {row}, column {value_name(up)}. Add it.")
    return codes


def codes_from_function(rules: Rules, play: Callable[[TableView], Move | str]) -> dict[Cell, str]:
    if not callable(play):
        raise IllegalError(f"A chart is made from a function of a view, not from {quoted(play)}.")
    codes, chance = {}, random.Random(0)
    for row in rows_at(rules):
        for up in UPCARDS:
            if view := example_view(rules, Cell(row, up), chance):
                is_pair_row = row.section.base == "pairs"
                codes[Cell(row, up)] = _code_played(play, view if is_pair_row else _unsplit(view))
    return without_repeats(rules, codes)


def without_repeats(rules: Rules, codes: Mapping[Cell, str]) -> dict[Cell, str]:
    """The ordinary rows, and each further row in which some hand would otherwise play differently."""
    kept = {cell: code for cell, code in codes.items() if cell.row.kind in KINDS}
    for row in rows_at(rules):
        if row.kind in KINDS or not (view := example_view(rules, Cell(row, TEN), random.Random(0))):
            continue
        inherited = {Cell(row, up): code_at(kept, Cell(row, up)) for up in UPCARDS}
        own = {cell: _in_effect(codes.get(cell, code), view) for cell, code in inherited.items()}
        if any(own[cell] != _in_effect(code, view) for cell, code in inherited.items()):
            kept |= own
    return kept


def ask(play: Callable[[TableView], Move | str], view: TableView) -> Move:
    """A function's move. Whatever goes wrong comes back with the hand that caused it."""
    try:
        move = Move.parse(play(view))
    except Exception as error:
        error.add_note(f"The strategy was asked about {view!r}")
        raise
    if move not in view.moves:
        raise IllegalError(f"The strategy chose to {move}, which is not on offer: {view!r}")
    return move


def _code_played(play: Callable[[TableView], Move | str], view: TableView) -> str:
    if view.moves == (Move.STAND,):
        return "S"
    first = ask(play, view)
    if first not in (Move.DOUBLE, Move.SURRENDER):
        return CODE_OF[(first,)]
    fallbacks = with_moves(
        view if first is Move.SURRENDER else _unsplit(view), without=(Move.DOUBLE, Move.SURRENDER)
    )
    return CODE_OF[first, ask(play, fallbacks) if len(fallbacks.moves) > 1 else Move.STAND]


def _unsplit(view: TableView) -> TableView:
    return with_moves(view, without=(Move.SPLIT,))


def _in_effect(code: str, view: TableView) -> str:
    """The code less any move that the view's hand cannot make."""
    first = first_legal(code, code, view.moves)
    return code if first is CODES[code][0] else CODE_OF[(first,)]


def _row(kind: str, label: object) -> Row:
    text = str(label).strip()
    if SECTIONS[kind].base == "pairs":
        row = Row(kind, Card.parse(text).value)
    else:
        row = Row(kind, int(text) if text.isdecimal() and len(text) < 3 else 0)
    if row not in ALL_ROWS:
        raise UnreadableError(f"A chart has no row {quoted(label)} under {kind}.")
    return row


def _code(row: Row, text: object) -> str:
    code = _SPELLINGS.get(str(text).strip().lower())
    if code is None:
        raise UnreadableError(f"{quoted(text)} is not a code. Write one of {', '.join(CODES)}.")
    if Move.SPLIT in CODES[code] and row.section.base != "pairs":
        raise UnreadableError(f"only a pair can be {code}.")
    return code
