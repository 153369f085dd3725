"""What the command line does to the saved party.

A flag acts when it is new. One that the last command had too is only a restart's, and leaves the party as the
host has since made it.
"""

import time
from collections.abc import Callable
from typing import NamedTuple

from upcard.codec import Json
from upcard.errors import Tell
from upcard.party.model import is_long_over
from upcard.party.queries import Game, SavedGame, games_of, saved_games
from upcard.party.session import PartySession
from upcard.party.table import TableParty
from upcard.rules import Rules
from upcard.store.database import Database


class Flags(NamedTuple):
    """No `rules` means the Videocart console. Any other None was not given."""

    rules: Rules | None
    bots: int | None = None
    rounds: int | None = None
    hints: bool | None = None
    clock: int | None = None
    fresh: bool = False


def start_party(
    database: Database, flags: Flags, tell: Tell, now: Callable[[], float] = time.monotonic
) -> PartySession:
    game, saved = Game(flags.rules), saved_games(database)
    played = _party_to_resume(game, saved)
    shared = played[0].state if played else None
    # None if the save does not say, and the command may then be the same one.
    last: Json | None = shared.get("command") if shared else {}
    is_tonights = bool(shared and not is_long_over(shared))

    dropping: list[SavedGame] = []
    if flags.fresh:
        dropping = [each for each in saved if each.game.key == game.key or (last and each in played)]
        has_people = any(each.state["guests"] or each.chips for each in dropping)
        if is_tonights and has_people and (last is None or last.get("fresh")):
            tell(
                "This party is under way, so --fresh keeps it. To drop it, choose New party in Host controls."
            )
            dropping = []
        else:
            shared, last, is_tonights = None, {}, False

    command = flags._asdict() | {"rules": game.key}
    new = {flag for flag, value in command.items() if value is not None and value != (last or {}).get(flag)}
    if is_tonights and not new & {"rules", "bots", "rounds", "hints"}:
        game = played[0].game
    session = PartySession(database, game, shared, dropping, now)

    party = session.party
    if flags.clock is not None and ("clock" in new or not is_tonights):
        party.set_clock(flags.clock)
    if isinstance(party, TableParty):
        if flags.bots is not None and (new & {"rules", "bots"} or not is_tonights):
            party.seat_bots(flags.bots)
        if flags.hints is not None and ("hints" in new or not is_tonights):
            party.allow_hints(flags.hints)
        if flags.rounds and new & {"rules", "rounds"}:
            _start_match(party, flags.rounds, tell, may_be_a_restart=is_tonights and last is None)
    was_fresh = is_tonights and bool(last and last.get("fresh"))
    party.note_command(command | {"fresh": flags.fresh or was_fresh})
    return session


def _party_to_resume(game: Game, saved: list[SavedGame]) -> list[SavedGame]:
    """The games of the party that was played last, latest first.

    A save may hold a separate party for each game. The game's own then goes on, with its own links, unless it
    is long over and the last is not.
    """
    if not saved:
        return []
    last = games_of(saved[0].state, saved)
    own = next((games_of(each.state, saved) for each in saved if each.game.key == game.key), last)
    return last if is_long_over(own[0].state) and not is_long_over(last[0].state) else own


def _start_match(party: TableParty, rounds: int, tell: Tell, *, may_be_a_restart: bool) -> None:
    if rounds == party.match.rounds:
        return
    if not party.has_dealt or (party.match.is_over and not may_be_a_restart):
        party.start_match(rounds, gathers_first=True)
    else:
        tell("--rounds does nothing, since this party is under way. Start a match in Host controls.")
