"""Who is to sit at a table."""

import itertools
import re
from collections.abc import Container, Iterable, Sequence

from upcard.engine import SeatView, Table, TableView, is_bot, people
from upcard.engine.roster import player_names
from upcard.engine.seat import Occupant, SeatKind, occupants
from upcard.engine.table import take_seat
from upcard.errors import IllegalError, quoted
from upcard.rules import Rules
from upcard.rules.names import clean_name, refuse_blank
from upcard.store.database import Database
from upcard.table.offers import Action, Offer
from upcard.table.queries import Origin, played_origin
from upcard.table.words.seats import ABOUT_BOTS
from upcard.text.grammar import plural


class Seating:
    """The part of a table that seats people. If seats are `fixed`, nobody comes or goes, as `about` says."""

    def __init__(self, rules: Rules, fixed: Sequence[Occupant] = (), about: str = ABOUT_BOTS) -> None:
        self._rules, self.fixed, self.about = rules, fixed, about
        self.origin: Origin | None = None
        # Seats that were asked for in mid-round.
        self.waiting: list[Occupant] = []

    def new_table(self, seed: int | None, database: Database | None = None) -> Table:
        """With a `database`, it seats the players of the saved table that these rules were made from."""
        if database and not self.fixed:
            self.origin = played_origin(database, self._rules)
        seats = seats_carried(self.origin.players, self._rules) if self.origin else self.fixed
        if not seats:
            return Table(self._rules, seed=seed)
        table = Table(self._rules, seats=(), seed=seed)
        reseat(table, seats)
        return table

    def next_seats(self, view: TableView) -> list[Occupant]:
        """Who is seated, or will be once the round is over."""
        return self.waiting or occupants(view.seats)

    def offers(self, view: TableView) -> list[Offer]:
        if self.fixed:
            return []
        offers = []
        if len(people(view.seats)) < view.rules.seats:
            offers.append(Offer(Action.JOIN, "Join", "j"))
        if len(people(view.seats)) > 1:
            offers.append(Offer(Action.LEAVE, "Leave", "l"))
        return [*offers, Offer(Action.RENAME, "Rename", "n")]

    def require_open(self) -> None:
        if self.fixed:
            raise IllegalError(self.about)


def seat_named(view: TableView, name: str = "") -> SeatView:
    """The person named, or else the one being asked."""
    if not name:
        return view.seat
    for seat in view.seats:
        if seat.name.casefold() == clean_name(name).casefold():
            if is_bot(seat):
                raise IllegalError(f"{seat.name} is a computer player. Change how many there are instead.")
            return seat
    raise IllegalError(f"Nobody called {quoted(name)} is at the table.")


def free_name(view: TableView) -> str:
    taken = {seat.name.casefold() for seat in view.seats}
    return next(name for number in range(1, 9) if (name := f"Player {number}").casefold() not in taken)


def join(table: Table, name: str) -> None:
    """At a full table, a bot gives up its seat."""
    view = table.view
    name = person_name(name if name.strip() else free_name(view), known_people(view))
    bots = [seat.name for seat in view.seats if is_bot(seat)]
    is_new = all(seat.name.casefold() != name.casefold() for seat in view.seats)
    if bots and is_new and len(view.seats) == view.rules.seats:
        table.leave(bots[-1])
    table.join(name)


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
