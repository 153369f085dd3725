"""A whole party: the game being played, the others that wait, and who may come in."""

import time
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal

from upcard.codec import Json
from upcard.errors import IllegalError
from upcard.party.admission import Claims, guest_name, look_alike
from upcard.party.guests import Guest, GuestList
from upcard.party.model import Party, is_long_over
from upcard.party.queries import Game, SavedGame, deleting, games_of, saved_games
from upcard.party.table import TableParty
from upcard.rules import PRESETS, Rules
from upcard.store.database import Database

# The Videocart's preset is left to the command line, where it would not be taken for the console.
_USUAL_GAMES = [*(Game(Rules.preset(name)) for name in PRESETS if name != "videocart"), Game(None)]


class PartySession:
    """`party` is the game being played, and `titles` name those on offer, by key. Each has its own chips."""

    party: Party
    game: Game
    titles: dict[str, str]
    _games: dict[str, Game]
    _others: list[SavedGame]

    def __init__(
        self,
        database: Database,
        game: Game,
        shared: Json | None,
        dropping: Sequence[SavedGame] = (),
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        """Open a game with the guests of the `shared` save, or with none."""
        self._database, self._now = database, now
        self.claims = Claims()
        self._open(game, shared, saved_games(database), dropping, known=())

    def change_game(self, key: str) -> None:
        """The guests come along. The game that they leave waits as it is, even in mid-hand."""
        if key not in self._games:
            raise IllegalError("The party has no such game.")
        saved = self._every_game() if self.party.slot.warning else saved_games(self._database)
        self._open(self._games[key], self._handed_on(), saved, (), self.party.guests)

    def start_new_party(self) -> None:
        """Drop the guests, their link and all their chips. The big screen and its settings stay."""
        old, saved = self.party, self._every_game()
        shared = self._handed_on() | GuestList().encode() | {"host_key": old.guests.host_key}
        self._open(self.game, shared, saved, games_of(old.saved, saved), ())
        if isinstance(old, TableParty) and isinstance(self.party, TableParty) and old.match.rounds:
            self.party.start_match(old.match.rounds, gathers_first=True)

    def chips_under(self, name: str) -> dict[str, Decimal]:
        """By the title of each game in which that name has any, this game first."""
        return {
            saved.game.title: chips
            for saved in self._every_game()
            for owner, chips in saved.chips.items()
            if owner.casefold() == name.casefold()
        }

    def enter(self, name: str, secret: str, *, wants_seat: bool = True) -> None:
        """Let someone in, or ask the host about them if the name is that of someone who has gone."""
        name, guests = guest_name(name), self.party.guests
        self.claims.forget(secret)
        guest = guests.find(name)
        has_gone = not guest.screens if guest else bool(self.chips_under(name))
        if has_gone:
            self.claims.make(guest.name if guest else name, secret, wants_seat)
            return
        owners = [owner for saved in self._every_game() for owner in saved.chips]
        taken = [*(each.name for each in guests), *owners]
        if not guest and (twin := next((other for other in taken if look_alike(name, other)), None)):
            raise IllegalError(
                f"That looks too much like {twin}, who has joined before. Choose another name."
            )
        self.party.join(name, secret, wants_seat=wants_seat)

    def answer_claim(self, number: int, *, agrees: bool) -> None:
        claim = self.claims.numbered(number)
        if not agrees:
            self.claims.refuse(claim, f"The host did not give you {claim.name}'s chips. Choose another name.")
            return
        if guest := self.party.guests.find(claim.name):
            self.party.rejoin(guest, claim.secret, wants_seat=claim.wants_seat)
        else:
            self.party.join(claim.name, claim.secret, wants_seat=claim.wants_seat)
        self.claims.forget(claim.secret)

    def arrive(self, guest: Guest) -> None:
        """A guest who is back on their own phone has the first right to their name."""
        self.party.arrive(guest)
        for claim in self.claims:
            if self.party.guests.find(claim.name) is guest:
                self.claims.refuse(claim, f"{guest.name} is back, on another phone. Choose another name.")

    def _every_game(self) -> list[SavedGame]:
        return [SavedGame(self.game, self.party.saved, self.party.chips), *self._others]

    def _handed_on(self) -> Json:
        # A new moment, so that nothing sent to the old game is played in the new one.
        return self.party.saved | {"moment": self.party.moment + 1, "saved_at": time.time()}

    def _open(
        self,
        game: Game,
        shared: Json | None,
        saved: Sequence[SavedGame],
        dropping: Sequence[SavedGame],
        known: Iterable[Guest],
    ) -> None:
        """If the save is refused, the game being played stays as it was."""
        kept = {each.game.key: each for each in saved if each not in dropping}
        own, party = kept.pop(game.key, None), game.new_party(self._database, self._now)
        with self._database.decoding():
            party.restore(own.state if own else None, shared, known)
        if isinstance(party, TableParty):
            tables = [each for each in games_of(shared, saved) if each.game.rules] if shared else []
            if tables:
                party.keep_settings(tables[0].state)
            party.hints.prepare()
        delete = deleting([each.game.key for each in dropping if each.game.key != game.key])
        party.begin(has_lapsed=bool(shared and is_long_over(shared)), also=delete)
        self.party, self.game, self._others = party, game, list(kept.values())
        played = [*(each.game for each in self._others), game]
        self._games = {each.key: each for each in [*_USUAL_GAMES, *played]}
        self.titles = {key: each.title for key, each in self._games.items()}
