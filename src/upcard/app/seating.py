"""Who is to sit at a table."""

from collections.abc import Sequence

from upcard.app.bots import seating
from upcard.engine.roster import player_names
from upcard.engine.table import Table
from upcard.errors import IllegalError, quoted
from upcard.rules.bots import is_bot
from upcard.rules.names import clean_name
from upcard.rules.rules import Rules
from upcard.wording.grammar import plural


def person_name(name: str) -> str:
    if is_bot(name := clean_name(name)):
        raise IllegalError(f"{quoted(name)} is a computer player's name. Choose another.")
    return name


def wanted_seats(
    rules: Rules, seated: Sequence[str], count: int | None, names: Sequence[str], bots: int | None
) -> list[str]:
    """These people, made up to `count` with those seated, and so many bots. None keeps what there is."""
    present = [name for name in seated if not is_bot(name)]
    wanted = [person_name(name) for name in names]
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
    return seating(wanted, bots)


def reseat(table: Table, names: Sequence[str]) -> None:
    for seat in table.view.seats:
        table.leave(seat.name)
    for name in names:
        table.join(name)


def join(table: Table, name: str) -> None:
    """At a full table, a bot gives up its seat."""
    view, name = table.view, person_name(name)
    bots = [seat.name for seat in view.seats if is_bot(seat.name)]
    is_new = all(seat.name.casefold() != name.casefold() for seat in view.seats)
    if bots and is_new and len(view.seats) == view.rules.seats:
        table.leave(bots[-1])
    table.join(name)
