"""Setting games up behind the page. On the static site this runs in the game's worker."""

from upcard.challenge.session import ChallengeSession
from upcard.engine.table import stack
from upcard.rules import Rules
from upcard.rules.cards import parse_cards
from upcard.table.naming import save_table
from upcard.table.requests import OpenTables
from upcard.videocart.requests import OpenConsole

CLASSIC = Rules.preset("classic")


class Stage:
    def __init__(self, context):
        self.context, self.database = context, context.database

    @property
    def console(self):
        return self.context.state(OpenConsole).session

    def table(self, rules):
        return self.context.state(OpenTables).session(rules)

    def name_table(self, name, rules):
        save_table(self.database, name, rules)

    def stack(self, cards, rules=CLASSIC):
        stack(self.table(rules)._table, parse_cards(cards))

    def stack_console(self, cards):
        stack(self.console.console.table, parse_cards(cards))

    def stand_through(self, code, rounds):
        """Play so many rounds of a challenge, and draw no card."""
        session = ChallengeSession(CLASSIC, self.database, code, "Player 1")
        for _ in range(rounds):
            session.deal()
            while session.view.moves:
                session.play("stand" if "stand" in session.view.moves else "decline")

    def deal(self, cards, rules=CLASSIC, seats=1):
        """Seat some players, who each bet 10."""
        session = self.table(rules)
        session.seat(seats)
        self.stack(cards, rules)
        for _ in range(seats):
            session.bet(10)
        return session
