"""The order of one round, from the deal to the last chip paid. All else is asked of the rules."""

from collections.abc import Callable, Generator, Sequence
from decimal import Decimal
from typing import NamedTuple

from upcard.engine import events
from upcard.engine.seat import Entry, Seat
from upcard.engine.shoe import OutOfCardsError
from upcard.errors import IllegalError
from upcard.rules import ACE, TEN, Card, Hand, Move, Outcome, Question, Rules, legality, pay_tables, payout
from upcard.rules.cards import RED_SEVENS, total_of
from upcard.rules.chips import NOTHING
from upcard.rules.deck import census_places, empty_census
from upcard.rules.hand import EARLY_SURRENDER_MOVES, INSURANCE_MOVES, finished, paid, with_card
from upcard.rules.moves import DRAWING_MOVES, apply, is_free
from upcard.rules.side_bets import SideBet

# Stand-ins for the dealer's hand, for asking whether a result hangs on the hole card.
_BLACKJACK, _NO_BLACKJACK = Hand((Card("A"), Card("K"))), Hand((Card("9"), Card("K")))
_ANSWER_FIRST = {
    Question.EARLY_SURRENDER: "Before the dealer checks for blackjack: first surrender or decline.",
    Question.INSURANCE: "The dealer shows an ace: first insure or decline.",
}


class Turn(NamedTuple):
    """Who is asked, about which hand, and what they may answer."""

    seat: int
    hand: int
    moves: tuple[Move, ...]
    question: Question


Questions = Generator[Turn, Move, None]


class Round:
    """Deals from `draw`, tells `listener` all that happens, and stops whenever a player must choose.

    `face_up` is a census of this round's cards that the players have seen, `red_sevens` among them.
    """

    def __init__(
        self,
        rules: Rules,
        entries: Sequence[Entry],
        draw: Callable[[], Card],
        listener: Callable[[events.AnyEvent], None] = lambda event: None,
    ) -> None:
        self.rules = rules
        self.seats = [Seat.taken_by(entry) for entry in entries]
        self.draw = draw
        self.listener = listener
        self.dealer: list[Card] = []
        self.dealer_shown: tuple[Card | None, ...] = ()
        self.face_up, self.cards_face_up, self.red_sevens = empty_census(rules), 0, 0
        self.cards: list[Card] = []
        self.moves: list[Move] = []
        self.turn: Turn | None = None
        self.over = False
        self.forfeited = False
        self._places = census_places(rules)
        # What the dealer may hold, for all that the players know.
        self._possible: tuple[Hand, ...] = (_NO_BLACKJACK,)
        self._questions = self._run()

    def start(self) -> None:
        self._advance(None)

    def play(self, move: Move) -> None:
        if self.turn is None or move not in self.turn.moves:
            raise IllegalError(self._refusal(move))
        self.moves.append(move)
        self._advance(move)

    def forfeit(self) -> None:
        """Give the round up: every bet still open is lost."""
        self.turn, self.over, self.forfeited = None, True, True
        self._reveal()
        for seat in self.seats:
            if seat.insurance and not seat.insurance_net:
                self._pay_insurance(seat, -seat.insurance)
            for side in seat.side_bets:
                if not side.settled:
                    self._pay_side_bet(seat, SideBet(side.name, side.bet, True, None, Decimal(-side.bet)))
            for index, hand in enumerate(seat.hands):
                if hand.outcome is None:
                    self._pay(seat, index, payout.Settlement(Outcome.LOSE, Decimal(-hand.bet)))

    def _refusal(self, move: Move) -> str | None:
        if self.turn is None:
            return "The round is over."
        seat = self.seats[self.turn.seat]
        return _ANSWER_FIRST.get(self.turn.question) or legality.move_refusal(
            self.rules, seat.hands[self.turn.hand], self.dealer[0], move, len(seat.hands), seat.spare
        )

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
        self._settle_side_bets()
        if self.dealer[0].value in (ACE, TEN):
            yield from self._offer_early_surrender()
            yield from self._offer_insurance()
        if not self._peek_finds_blackjack():
            for seat in self.seats:
                self._settle_early(seat, 0)
            for position in range(len(self.seats)):
                yield from self._play_seat(position)
        self._play_dealer()
        self._settle_bets_on_the_hole_card()
        dealer = Hand(tuple(self.dealer))
        for seat in self.seats:
            for index, hand in enumerate(seat.hands):
                if hand.outcome is None:
                    self._pay(seat, index, payout.settle(self.rules, hand, dealer, is_first=index == 0))

    def _deal(self) -> None:
        for position in deal_order(self.rules, len(self.seats)):
            if position is None:
                self._deal_to_dealer()
            else:
                self._deal_to(self.seats[position], 0)
        if self.dealer[0].value in (ACE, TEN):
            self._possible = (_NO_BLACKJACK, _BLACKJACK)

    def _offer_early_surrender(self) -> Questions:
        for position, seat in enumerate(self.seats):
            if legality.offers_early_surrender(self.rules, seat.hands[0], self.dealer[0]):
                turn = Turn(position, 0, EARLY_SURRENDER_MOVES, Question.EARLY_SURRENDER)
                self._make(turn, (yield turn))
                self._settle_early(seat, 0)

    def _offer_insurance(self) -> Questions:
        if not legality.offers_insurance(self.rules, self.dealer[0]):
            return
        for position, seat in enumerate(self.seats):
            price = payout.insurance_price(seat.entry.bet)
            if seat.spare >= price and not seat.hands[0].surrendered:
                turn = Turn(position, 0, INSURANCE_MOVES, Question.INSURANCE)
                move = yield turn
                seat.insurance = price if move is Move.INSURE else NOTHING
                self._make(turn, move)

    def _peek_finds_blackjack(self) -> bool:
        if not legality.dealer_peeks(self.rules, self.dealer[0]):
            return False
        found = self._dealer_has_blackjack
        self.listener(events.Peeked(found))
        if not found:
            self._settle_bets_on_the_hole_card()
        return found

    def _play_seat(self, position: int) -> Questions:
        seat, up = self.seats[position], self.dealer[0]
        # A split inserts a hand just after the one in play, and this loop then reaches it.
        index = 0
        while index < len(seat.hands):
            while not seat.hands[index].finished:
                if len(seat.hands[index].cards) == 1:
                    self._deal_to(seat, index)
                hand = seat.hands[index]
                moves = legality.legal_moves(self.rules, hand, up, len(seat.hands), seat.spare)
                if moves == (Move.STAND,):
                    seat.put(index, finished(hand))
                else:
                    turn = Turn(position, index, moves, Question.RESCUE if hand.doubled else Question.MOVE)
                    self._make(turn, (yield turn))
            self._settle_early(seat, index)
            index += 1

    def _make(self, turn: Turn, move: Move) -> None:
        seat = self.seats[turn.seat]
        hand = seat.hands[turn.hand]
        seat.put(turn.hand, *apply(self.rules, hand, move))
        self.listener(events.Moved(seat.entry.name, move, turn.question, is_free(self.rules, hand, move)))
        if move in DRAWING_MOVES:
            self._deal_to(seat, turn.hand)

    def _play_dealer(self) -> None:
        self._reveal()
        if any(payout.waits_for_dealer(self.rules, hand) for seat in self.seats for hand in seat.hands):
            while self.rules.dealer_draws(*total_of(tuple(self.dealer))):
                self._deal_to_dealer()

    def _settle_early(self, seat: Seat, index: int) -> None:
        hand = seat.hands[index]
        if self.rules.settle != "at_once" or hand.outcome or payout.waits_for_dealer(self.rules, hand):
            return
        # Paying a result that hangs on the hole card would give that card away.
        results = {payout.settle(self.rules, hand, dealer, is_first=index == 0) for dealer in self._possible}
        if len(results) == 1:
            self._pay(seat, index, results.pop())

    def _settle_side_bets(self) -> None:
        """Those whose result is the same whatever the dealer may yet turn out to hold."""
        for seat in self.seats:
            for side in seat.side_bets:
                table, first_two = pay_tables(self.rules)[side.name], self._first_two(seat)
                results = {
                    table.settle(side.bet, first_two, self.dealer[0], dealer.is_blackjack)
                    for dealer in self._possible
                }
                if len(results) == 1 and not side.settled:
                    self._pay_side_bet(seat, results.pop())

    def _settle_bets_on_the_hole_card(self) -> None:
        has_blackjack = self._dealer_has_blackjack
        self._possible = (_BLACKJACK if has_blackjack else _NO_BLACKJACK,)
        for seat in self.seats:
            if seat.insurance and not seat.insurance_net:
                self._pay_insurance(seat, payout.insurance_net(seat.insurance, has_blackjack))
        self._settle_side_bets()

    def _pay(self, seat: Seat, index: int, settlement: payout.Settlement) -> None:
        seat.put(index, paid(seat.hands[index], *settlement))
        seat.net += settlement.net
        self.listener(events.Settled(seat.entry.name, seat.hands[index]))

    def _pay_insurance(self, seat: Seat, net: Decimal) -> None:
        seat.insurance_net = net
        seat.net += net
        self.listener(events.InsuranceSettled(seat.entry.name, net))

    def _pay_side_bet(self, seat: Seat, settled: SideBet) -> None:
        seat.side_bets = tuple(settled if side.name == settled.name else side for side in seat.side_bets)
        seat.net += settled.net
        self.listener(events.SideBetSettled(seat.entry.name, settled))

    def _void(self) -> None:
        self.over = True
        self._turn_hole_card()
        for seat in self.seats:
            seat.net = seat.insurance_net = NOTHING
            seat.side_bets = seat.entry.side_bets
            seat.hands = tuple(paid(hand, Outcome.VOID, NOTHING) for hand in seat.hands)
        self.listener(events.Voided())

    def _reveal(self) -> None:
        self._turn_hole_card()
        self.listener(events.Revealed(self.dealer[1]))

    def _turn_hole_card(self) -> None:
        if None in self.dealer_shown:
            self.dealer_shown = tuple(self.dealer)
            self._show(self.dealer[1])

    def _deal_to(self, seat: Seat, index: int) -> None:
        card = self._next_card(face_up=True)
        seat.put(index, with_card(seat.hands[index], card))
        self.listener(events.Dealt(seat.entry.name, card))

    def _deal_to_dealer(self) -> None:
        is_hole_card = len(self.dealer) == 1
        self.dealer.append(self._next_card(face_up=not is_hole_card))
        self.dealer_shown += (None if is_hole_card else self.dealer[-1],)
        self.listener(events.Dealt(None, self.dealer_shown[-1]))

    def _next_card(self, *, face_up: bool) -> Card:
        card = self.draw()
        self.cards.append(card)
        if face_up:
            self._show(card)
        return card

    def _show(self, card: Card) -> None:
        self.face_up[self._places[card]] += 1
        self.cards_face_up += 1
        self.red_sevens += card in RED_SEVENS

    def _first_two(self, seat: Seat) -> tuple[Card, ...]:
        dealt = zip(deal_order(self.rules, len(self.seats)), self.cards, strict=False)
        return tuple(
            card for position, card in dealt if position is not None and self.seats[position] is seat
        )

    @property
    def _dealer_has_blackjack(self) -> bool:
        return len(self.dealer) == 2 and total_of(tuple(self.dealer))[0] == 21


def deal_order(rules: Rules, seats: int) -> list[int | None]:
    """Who gets each of the opening cards: a seat's position, or None for the dealer."""
    if rules.deal_order == "dealer_first":
        return [None, None, *range(seats), *range(seats)]
    return [*range(seats), None, *range(seats), None]
