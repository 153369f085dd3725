"""A party with no network, on a clock that the test turns."""

import time

from upcard import Move
from upcard.party.model import ABSENT_SECONDS
from upcard.party.queries import Game, party_database
from upcard.party.startup import Flags, start_party
from upcard.party.table import TableParty

from helpers import CLASSIC


def secret_of(name):
    return f"secret of {name}".ljust(32, ".")


class Evening:
    """With `rules` of None, it is at the Videocart."""

    def __init__(self, *names, rules=CLASSIC, **flags):
        self.flags, self.time, self.database = Flags(rules, **flags), 0.0, None
        self.restart()
        for name in names:
            self.join(name)

    party = property(lambda self: self.session.party)

    def restart(self, **changes):
        """Run the same command, but for these flags. Nothing is kept but what had been saved."""
        if self.database:
            self.database.close()
        self.database, self.flags, self.told = party_database(), self.flags._replace(**changes), []
        self.session = start_party(self.database, self.flags, self.told.append, lambda: self.time)

    def change_game(self, rules):
        self.session.change_game(Game(rules).key)

    def __getitem__(self, name):
        return self.party.guests.named(name)

    def join(self, name, **choices):
        self.session.arrive(self.party.join(name, secret_of(name), **choices))

    def leave(self, *names):
        """Their phones go, and stay gone."""
        for name in names:
            self.party.depart(self[name])
        self.wait(ABSENT_SECONDS)

    def wait(self, seconds):
        if isinstance(self.party, TableParty):
            self.party.take_steps()
        self.time += seconds
        return self.party.tick()

    def wait_for_coach(self, is_done):
        give_up = time.monotonic() + 300
        while not is_done():
            assert time.monotonic() < give_up
            time.sleep(0.01)
            self.party.tick()

    def deal(self, cards, bet=10):
        """Everyone who is waited for bets."""
        self.party.table.stack(cards)
        for guest in self.party.awaited:
            self.party.bet(guest, bet, {})

    def play(self, moves):
        for move in moves.split():
            self.party.play(self.party.awaited[0], Move(move))

    @property
    def awaited(self):
        return [guest.name for guest in self.party.awaited]

    @property
    def chips(self):
        return {seat.name: seat.bankroll for seat in self.party.view.seats}
