"""Scripted card counters. Each keeps the count from the cards that it sees, by its own arithmetic."""

from fractions import Fraction
from math import floor

from upcard import Card
from upcard.counting.plan_table import plan_table
from upcard.engine import events
from upcard.engine.table import stack
from upcard.formats.plan_file import plan_in
from upcard.rules.cards import parse_cards
from upcard.rules.hand import Move
from upcard.solver.cached import best_chart

HI_LO = {1: -1, 2: 1, 3: 1, 4: 1, 5: 1, 6: 1, 7: 0, 8: 0, 9: 0, 10: -1}
# Stand on this hard total against this card from this true count up, and hit below it.
STANDS = {(16, 10): 0, (15, 10): 4, (12, 2): 3, (12, 3): 2, (12, 4): 0, (13, 2): -1}
INSURE_FROM = 3


def plan_text(bets="below = 10\n2 = 40\n4 = 100", outline="", count="", rules="decks = 2"):
    plays = [f"hard {total} vs {up}: stand at {at} and up, else hit" for (total, up), at in STANDS.items()]
    plays.append(f"insurance: insure at {INSURE_FROM} and up")
    return "\n".join(
        [
            f"version = 1\nbankroll = 20000\n{outline}",
            f'[count]\nsystem = "hi-lo"\n{count}',
            f"[bets]\n{bets}",
            '[indices]\nplays = """',
            *plays,
            '"""',
            f"[rules]\nmin_bet = 10\n{rules}\n",
        ]
    )


def make_plan(**parts):
    return plan_in(plan_text(**parts), "The test's plan")


class Counter:
    """Follows `make_plan()` exactly. A subclass has one fault, or another plan."""

    tags = HI_LO

    def __init__(self, session):
        self.session, self.chart = session, best_chart(session.grader.plan.rules)
        self.running = self.seen = self.slip = self.asked = self.departures = 0
        self.is_playing, self.verdicts = False, []

    def cards_left(self):
        return self.session.rules.shoe_size - self.seen

    def true_count(self):
        return floor((self.running + self.slip) * 52 / self.cards_left())

    def wager(self, count):
        """Hands, and the bet on each."""
        return 1, 100 if count >= 4 else 40 if count >= 2 else 10

    def move(self, view, count):
        if Move.INSURE in view.moves:
            return Move.INSURE if count >= INSURE_FROM else Move.DECLINE
        by_chart, index = self.chart.move(view), STANDS.get((view.hand.total, view.upcard.value))
        if index is None or view.hand.is_soft or by_chart not in (Move.HIT, Move.STAND):
            return by_chart
        return Move.STAND if count >= index else Move.HIT

    def play(self, rounds):
        for _ in range(rounds):
            self.play_round()
        return self

    def play_round(self):
        session = self.session
        hands, bet = self.wager(self.true_count())
        self.is_playing = bool(hands)
        if hands:
            session.set_hands(hands)
        shuffled = self.watch(session.bet(bet) if hands else session.sit_out())
        while (view := session.view).moves:
            move = self.move(view, self.true_count())
            self.departures += move is not self.chart.move(view)
            shuffled = self.watch(session.play(move))
        if session.grader.question:
            session.answer(str(self.running + self.slip))
            self.asked, self.slip = self.asked + 1, 0
        if shuffled:
            self.running = self.seen = self.slip = 0
            self.is_playing = False
        self.verdicts += [verdict.text for verdict in session.grader.feedback if verdict.is_mistake]

    def watch(self, steps):
        """Returns whether the dealer shuffled."""
        for event, _ in steps:
            if isinstance(event, events.Dealt | events.Revealed) and event.card:
                value = event.card.value
                self.seen, self.running = self.seen + 1, self.running + HI_LO[value]
                self.slip += self.tags[value] - HI_LO[value]
        return any(isinstance(event, events.Shuffled) for event, _ in steps)


def plan_session(plan, cards, database=None):
    session = plan_table(plan, database, "North")
    stack(session._table, parse_cards(cards))
    return session


class ByHand:
    """Keeps a count from the cards as they are shown, with the tags written out here."""

    # The ace to the tens, and the count after a shuffle for each deck. A red seven is counted apart.
    SYSTEMS = (
        ("hi-lo", (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1), 0),
        ("red-7", (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1), -2),
        ("hi-opt-1", (0, 0, 1, 1, 1, 1, 0, 0, 0, -1), 0),
        ("hi-opt-2", (0, 1, 1, 2, 2, 1, 1, 0, 0, -2), 0),
    )

    def __init__(self, rules, system, *, aces=False):
        [(self.system, self.tags, self.start)] = (each for each in self.SYSTEMS if each[0] == system)
        self.rules, self.weight = rules, -self.tags[-1] if aces else 0
        self.shuffle()

    def shuffle(self):
        self.seen = [Card("T")] * (52 * self.rules.decks - self.rules.shoe_size)

    def watch(self, steps):
        for event, view in steps:
            if isinstance(event, events.Dealt | events.Revealed) and event.card:
                self.seen.append(event.card)
            elif isinstance(event, events.Shuffled | events.Refilled):
                self.shuffle()
            if isinstance(event, events.Refilled):
                self.seen += [*view.dealer_hand.cards]
                self.seen += [card for seat in view.seats for hand in seat.hands for card in hand.cards]
        return steps

    @property
    def running(self):
        red = sum(card.code in ("7h", "7d") for card in self.seen) if self.system == "red-7" else 0
        return self.start * self.rules.decks + red + sum(self.tags[card.value - 1] for card in self.seen)

    def for_a_play(self):
        return self._judged(self.running)

    def for_a_bet(self):
        overdue = Fraction(len(self.seen), 13) - sum(card.rank == "A" for card in self.seen)
        return self._judged(self.running + self.weight * overdue)

    def _judged(self, running):
        unseen = 52 * self.rules.decks - len(self.seen)
        return max(-50, min(50, running if self.system == "red-7" else running * 52 // max(1, unseen)))
