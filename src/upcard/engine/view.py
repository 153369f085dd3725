"""What a player may see. A view is built without the shoe, and never holds the hole card."""

from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from upcard.engine.events import Event
from upcard.engine.round import Round
from upcard.rules.cards import Card, rank_counts
from upcard.rules.chips import NOTHING
from upcard.rules.hand import Hand, Move
from upcard.rules.rules import Rules


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    bankroll: Decimal
    last_bet: int = 0
    # For the coming round: None until they choose, and 0 to sit it out.
    next_bet: int | None = None


@dataclass(frozen=True, slots=True)
class SeatView:
    """One player, with their part in the current round, or in the last one between rounds.

    `bankroll` includes chips now at stake. `next_bet` is None until placed, and 0 for sitting out.
    """

    name: str
    bankroll: Decimal
    is_broke: bool
    last_bet: int
    next_bet: int | None
    hands: tuple[Hand, ...] = ()
    insurance: Decimal = NOTHING
    net: Decimal = NOTHING


@dataclass(frozen=True, slots=True)
class TableView:
    """The table at one moment.

    `dealer` has None for the hole card. `turn` is the seat asked to bet or move, and `hand_index`
    its hand in play. `unseen` counts, by rank from the ace, the cards not shown since the shuffle.
    """

    rules: Rules
    seats: tuple[SeatView, ...]
    dealer: tuple[Card | None, ...]
    in_round: bool
    turn: int | None
    hand_index: int
    moves: tuple[Move, ...]
    unseen: tuple[int, ...]
    cards_left: int

    @property
    def seat(self) -> SeatView:
        """The seat being asked."""
        if self.turn is None:
            raise LookupError("Nobody is being asked.")
        return self.seats[self.turn]

    @property
    def hand(self) -> Hand:
        """The hand being played."""
        return self.seat.hands[self.hand_index]

    @property
    def dealer_hand(self) -> Hand:
        """The dealer's face-up cards."""
        return Hand(tuple(card for card in self.dealer if card))

    @property
    def upcard(self) -> Card:
        return self.dealer_hand.cards[0]


class Step(NamedTuple):
    """An event and the view just after it: one frame of an animation."""

    event: Event
    view: TableView


def look(
    rules: Rules, players: list[Player], round_: Round | None, in_round: bool, discarded: tuple[int, ...]
) -> TableView:
    """The view of a table. Unless `in_round`, the round's cards are already among the `discarded`."""
    seats = tuple(_seat_view(rules, player, round_, in_round) for player in players)
    dealer: tuple[Card | None, ...] = ()
    if round_:
        dealer = tuple(c if i != 1 or round_.hole_shown else None for i, c in enumerate(round_.dealer))

    on_table: list[Card | None] = []
    turn, hand_index = None, 0
    moves: tuple[Move, ...] = ()
    if round_ and in_round:
        on_table = [*dealer, *(card for seat in round_.seats for hand in seat.hands for card in hand.cards)]
        if round_.turn:
            position, hand_index, moves = round_.turn
            turn = [seat.name for seat in seats].index(round_.seats[position].entry.name)
    else:
        turn = next((i for i, seat in enumerate(seats) if seat.next_bet is None), None)

    face_up = rank_counts(card for card in on_table if card)
    unseen = tuple(4 * rules.decks - gone - up for gone, up in zip(discarded, face_up, strict=True))
    cards_left = rules.shoe_size - sum(discarded) - len(on_table)
    return TableView(rules, seats, dealer, in_round, turn, hand_index, moves, unseen, cards_left)


def _seat_view(rules: Rules, player: Player, round_: Round | None, in_round: bool) -> SeatView:
    known = (player.bankroll < rules.min_bet, player.last_bet, player.next_bet)
    for seat in round_.seats if round_ else ():
        if seat.entry.name == player.name:
            bankroll = player.bankroll + seat.net if in_round else player.bankroll
            return SeatView(player.name, bankroll, *known, tuple(seat.hands), seat.insurance, seat.net)
    return SeatView(player.name, player.bankroll, *known)
