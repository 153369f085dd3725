"""Who is to sit at a table."""

import itertools
import re
from collections.abc import Container, Iterable, Sequence

from upcard.engine.roster import player_names
from upcard.engine.seat import Occupant, SeatKind, is_bot, people
from upcard.engine.table import Table, take_seat
from upcard.engine.view import TableView
from upcard.errors import IllegalError, quoted
from upcard.rules.names import clean_name, refuse_blank
from upcard.rules.rules import Rules
from upcard.text.grammar import plural


def known_people(view: TableView) -> set[str]:
    """The names, in lower case, of the people who have chips at a table."""
    return {seat.name.casefold() for seat in people(view.seats + view.away)}


def person_name(name: str, known: Container[str] = ()) -> str:
    """Nobody new may be blank, or pass for a computer player. The `known` people keep the names they have."""
    name = clean_name(name)
    if name.casefold() in known:
        return name
    refuse_blank(name)
    if re.fullmatch(r"\[bot \d+\]", name.casefold()):
        raise IllegalError(f"{quoted(name)} is a computer player's name. Choose another.")
    return name


def computer_players(count: int, known: Container[str] = ()) -> list[Occupant]:
    """Numbered from 1, passing over any name that one of the `known` people has."""
    names = (f"[Bot {number}]" for number in itertools.count(1))
    free = (name for name in names if name.casefold() not in known)
    return [Occupant(name, SeatKind.BOT) for name in itertools.islice(free, count)]


def among_bots(names: Sequence[str], count: int, known: Container[str] = ()) -> list[Occupant]:
    """The people, with half of `count` bots before them and half after."""
    bots, before = computer_players(count, known), (count + 1) // 2
    return [*bots[:before], *map(Occupant, names), *bots[before:]]


def seats_carried(seated: Sequence[Occupant], rules: Rules) -> list[Occupant]:
    """Those who come along to a table with these rules: as many as fit, and people first."""
    if len(seated) <= rules.seats:
        return list(seated)
    names = [seat.name for seat in people(seated)][: rules.seats]
    return among_bots(names, rules.seats - len(names), [name.casefold() for name in names])


def wanted_seats(
    view: TableView, seated: Sequence[Occupant], count: int | None, names: Sequence[str], bots: int | None
) -> list[Occupant]:
    """These people, made up to `count` with those seated, and so many bots. None keeps what there is."""
    rules, known = view.rules, known_people(view)
    present = [seat.name for seat in people(seated)]
    wanted = [person_name(name, known) for name in names]
    if count is not None and count < len(wanted):
        raise IllegalError(f"{len(wanted)} players cannot share {count} seats. Ask for more seats.")
    size = count if count is not None else len(wanted or present)
    for name in [*present, *player_names(rules, size)]:
        if len(wanted) < size and name.casefold() not in map(str.casefold, wanted):
            wanted.append(name)
    Table(rules, wanted)  # Refuses a name given twice before anyone has moved.

    room = rules.seats - size
    if bots is None:
        bots = min(room, len(seated) - len(present))
    if not 0 <= bots <= room:
        raise IllegalError(
            f"With {plural(size, 'player')} at its {plural(rules.seats, 'seat')}, "
            f"this table takes 0 to {room} computer players, not {bots}."
        )
    return among_bots(wanted, bots, known)


def reseat(table: Table, wanted: Iterable[Occupant]) -> None:
    for seat in table.view.seats:
        table.leave(seat.name)
    for occupant in wanted:
        take_seat(table, occupant)


def join(table: Table, name: str) -> None:
    """At a full table, a bot gives up its seat."""
    view = table.view
    name = person_name(name, known_people(view))
    bots = [seat.name for seat in view.seats if is_bot(seat)]
    is_new = all(seat.name.casefold() != name.casefold() for seat in view.seats)
    if bots and is_new and len(view.seats) == view.rules.seats:
        table.leave(bots[-1])
    table.join(name)
