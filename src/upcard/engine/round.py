"""One round, from the deal to the last chip paid."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any, NamedTuple

from upcard.engine import events
from upcard.engine.shoe import OutOfCardsError
from upcard.errors import IllegalError
from upcard.rules.cards import ACE, TEN, Card, total_of
from upcard.rules.chips import NOTHING
from upcard.rules.hand import INSURANCE_MOVES, Hand, Move, Outcome
from upcard.rules.legality import legal_moves, move_refusal
from upcard.rules.rules import Rules


class Entry(NamedTuple):
    """A player's part in a round, as it stood before the deal."""

    name: str
    bet: int
    bankroll: Decimal


class Turn(NamedTuple):
    """Who is asked, about which hand, and what they may answer."""

    seat: int
    hand: int
    moves: tuple[Move, ...]


@dataclass
class Seat:
    entry: Entry
    hands: list[Hand] = field(default_factory=list)
    insurance: Decimal = NOTHING
    insurance_net: Decimal = NOTHING

    @property
    def net(self) -> Decimal:
        return self.insurance_net + sum(hand.net for hand in self.hands)

    @property
    def spare(self) -> Decimal:
        """Chips not yet bet in this round."""
        return self.entry.bankroll - self.insurance - sum(hand.bet for hand in self.hands)


Questions = Generator[Turn, Move, None]


class Round:
    """Deals from `draw`, tells `listener` all that happens, and stops whenever a player must choose."""

    def __init__(
        self,
        rules: Rules,
        entries: Sequence[Entry],
        draw: Callable[[], Card],
        listener: Callable[[events.Event], None] = lambda event: None,
    ) -> None:
        self.rules = rules
        self.seats = [Seat(entry, [Hand(bet=entry.bet)]) for entry in entries]
        self.draw = draw
        self.listener = listener
        self.dealer: list[Card] = []
        self.hole_shown = False
        self.cards: list[Card] = []
        self.moves: list[Move] = []
        self.turn: Turn | None = None
        self.over = False
        self.forfeited = False
        self._questions = self._run()

    def start(self) -> None:
        self._advance(None)

    def play(self, move: Move) -> None:
        if reason := self._refusal(move):
            raise IllegalError(reason)
        self.moves.append(move)
        self._advance(move)

    def forfeit(self) -> None:
        """Give the round up: every bet still open is lost."""
        self.turn, self.over, self.forfeited = None, True, True
        self._reveal()
        for seat in self.seats:
            seat.insurance_net = -seat.insurance
            for index, hand in enumerate(seat.hands):
                if hand.outcome is None:
                    self._pay(seat, index, Outcome.LOSE)

    def _refusal(self, move: Move) -> str | None:
        if self.turn is None:
            return "The round is over."
        if self.turn.moves == INSURANCE_MOVES:
            return None if move in INSURANCE_MOVES else "The dealer shows an ace: first insure or decline."
        seat = self.seats[self.turn.seat]
        return move_refusal(self.rules, seat.hands[self.turn.hand], move, len(seat.hands), seat.spare)

    def _advance(self, answer: Move | None) -> None:
        self.turn = None
        try:
            self.turn = next(self._questions) if answer is None else self._questions.send(answer)
        except StopIteration:
            self.over = True
        except OutOfCardsError:
            self._void()

    def _run(self) -> Questions:
        self._deal()
        if self.rules.insurance and self.dealer[0].value == ACE:
            yield from self._offer_insurance()
        if not self._peek_finds_blackjack():
            for seat in self.seats:
                self._settle_early(seat, 0)
            for position in range(len(self.seats)):
                yield from self._play_seat(position)
        self._play_dealer()
        self._settle_insurance()
        for seat in self.seats:
            for index, hand in enumerate(seat.hands):
                if hand.outcome is None:
                    self._pay(seat, index, self._judge(hand))

    def _deal(self) -> None:
        for position in deal_order(self.rules, len(self.seats)):
            if position is None:
                self._deal_to_dealer()
            else:
                self._deal_to(self.seats[position], 0)

    def _offer_insurance(self) -> Questions:
        for position, seat in enumerate(self.seats):
            price = Decimal(seat.entry.bet) / 2
            if seat.spare >= price:
                move = yield Turn(position, 0, INSURANCE_MOVES)
                if move is Move.INSURE:
                    seat.insurance = price
                self.listener(events.Moved(seat.entry.name, move))

    def _peek_finds_blackjack(self) -> bool:
        if not (self.rules.peek and self.dealer[0].value in (ACE, TEN)):
            return False
        self.listener(events.Peeked(self._dealer_has_blackjack))
        if not self._dealer_has_blackjack:
            self._settle_insurance()
        return self._dealer_has_blackjack

    def _play_seat(self, position: int) -> Questions:
        seat = self.seats[position]
        # A split inserts a hand just after the one in play, and this loop then reaches it.
        for index, _ in enumerate(seat.hands):
            while not seat.hands[index].finished:
                if len(seat.hands[index].cards) == 1:
                    self._deal_to(seat, index)
                moves = legal_moves(self.rules, seat.hands[index], len(seat.hands), seat.spare)
                if moves == (Move.STAND,):
                    self._change(seat, index, finished=True)
                else:
                    self._apply(seat, index, (yield Turn(position, index, moves)))
            self._settle_early(seat, index)

    def _apply(self, seat: Seat, index: int, move: Move) -> None:
        hand = seat.hands[index]
        if move is Move.SPLIT:
            seat.hands[index : index + 1] = [Hand((card,), hand.bet, from_split=True) for card in hand.cards]
        elif move is Move.DOUBLE:
            self._change(seat, index, bet=2 * hand.bet, doubled=True, finished=True)
        elif move is not Move.HIT:
            self._change(seat, index, surrendered=move is Move.SURRENDER, finished=True)
        self.listener(events.Moved(seat.entry.name, move))
        if move in (Move.HIT, Move.DOUBLE):
            self._deal_to(seat, index)

    def _play_dealer(self) -> None:
        self._reveal()
        if any(_needs_dealer(hand) for seat in self.seats for hand in seat.hands):
            while self.rules.dealer_draws(*total_of(self.dealer)):
                self._deal_to_dealer()

    def _settle_early(self, seat: Seat, index: int) -> None:
        hand = seat.hands[index]
        if self.rules.settle != "at_once" or hand.outcome or _needs_dealer(hand):
            return
        # Paying while a dealer's blackjack is still possible would give the hole card away.
        if hand.is_bust or self.rules.peek or self.dealer[0].value not in (ACE, TEN):
            self._pay(seat, index, self._judge(hand))

    def _settle_insurance(self) -> None:
        for seat in self.seats:
            if seat.insurance and not seat.insurance_net:
                seat.insurance_net = seat.insurance * (2 if self._dealer_has_blackjack else -1)
                self.listener(events.InsuranceSettled(seat.entry.name, seat.insurance_net))

    def _judge(self, hand: Hand) -> Outcome:
        if hand.is_bust:
            return Outcome.BUST
        if self._dealer_has_blackjack:
            return Outcome.PUSH if hand.is_blackjack else Outcome.LOSE
        if hand.is_blackjack:
            return Outcome.BLACKJACK
        if hand.surrendered:
            return Outcome.SURRENDER
        dealer_total, _ = total_of(self.dealer)
        if dealer_total > 21 or hand.total > dealer_total:
            return Outcome.WIN
        return Outcome.PUSH if hand.total == dealer_total else Outcome.LOSE

    def _pay(self, seat: Seat, index: int, outcome: Outcome) -> None:
        rate = self.rules.blackjack_payout if outcome is Outcome.BLACKJACK else _RATES[outcome]
        self._change(seat, index, finished=True, outcome=outcome, net=rate * seat.hands[index].bet)
        self.listener(events.Settled(seat.entry.name, seat.hands[index]))

    def _void(self) -> None:
        self.over = self.hole_shown = True
        for seat in self.seats:
            seat.insurance_net = NOTHING
            for index in range(len(seat.hands)):
                self._change(seat, index, finished=True, outcome=Outcome.VOID, net=NOTHING)
        self.listener(events.Voided())

    def _reveal(self) -> None:
        self.hole_shown = True
        self.listener(events.Revealed(self.dealer[1]))

    def _deal_to(self, seat: Seat, index: int) -> None:
        card = self._next_card()
        self._change(seat, index, cards=(*seat.hands[index].cards, card))
        self.listener(events.Dealt(seat.entry.name, card))

    def _deal_to_dealer(self) -> None:
        card = self._next_card()
        self.dealer.append(card)
        self.listener(events.Dealt(None, None if len(self.dealer) == 2 else card))

    def _next_card(self) -> Card:
        self.cards.append(self.draw())
        return self.cards[-1]

    @staticmethod
    def _change(seat: Seat, index: int, **changes: Any) -> None:
        seat.hands[index] = replace(seat.hands[index], **changes)

    @property
    def _dealer_has_blackjack(self) -> bool:
        return Hand(tuple(self.dealer)).is_blackjack


_RATES = {
    Outcome.WIN: Decimal(1),
    Outcome.PUSH: NOTHING,
    Outcome.SURRENDER: Decimal("-0.5"),
    Outcome.LOSE: Decimal(-1),
    Outcome.BUST: Decimal(-1),
}


def deal_order(rules: Rules, seats: int) -> list[int | None]:
    """Who gets each of the opening cards: a seat's position, or None for the dealer."""
    if rules.deal_order == "dealer_first":
        return [None, None, *range(seats), *range(seats)]
    return [*range(seats), None, *range(seats), None]


def _needs_dealer(hand: Hand) -> bool:
    return not (hand.is_bust or hand.is_blackjack or hand.surrendered)
