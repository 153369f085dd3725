"""What a player may see. A view is built without the shoe, and never holds the hole card."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from operator import sub
from typing import Any, NamedTuple, TypeVar

from upcard.engine.events import AnyEvent
from upcard.engine.round import Round
from upcard.engine.seat import Entry, Player, Seat, SeatKind
from upcard.errors import NobodyAskedError
from upcard.rules import Card, Hand, Move, Question, Rules, chips_text
from upcard.rules.cards import RANKS
from upcard.rules.chips import NOTHING
from upcard.rules.deck import Census, by_rank
from upcard.rules.side_bets import SideBets


class UnseenInRound(tuple[int, ...]):
    """Counts that already leave out the cards on the table. The type stops `odds` removing them again."""

    __slots__ = ()


@dataclass(frozen=True, repr=False)
class SeatView:
    """One player, with their part in the current round, or in the last one between rounds.

    `bankroll` includes chips now at stake. `next_bet` is None until placed, and 0 for sitting out.
    `net` includes insurance and side bets. `insurance_net` is 0 until the insurance is settled.
    `kind` says who plays the seat, and `owner` whose further hand it is, if it is one.
    """

    name: str
    bankroll: Decimal
    is_broke: bool
    last_bet: int
    next_bet: int | None
    hands: tuple[Hand, ...] = ()
    insurance: Decimal = NOTHING
    net: Decimal = NOTHING
    insurance_net: Decimal = NOTHING
    side_bets: SideBets = ()
    last_side_bets: SideBets = ()
    next_side_bets: SideBets = ()
    kind: SeatKind = SeatKind.PERSON
    owner: str | None = None

    def __repr__(self) -> str:
        facts = (self.name, f"{chips_text(self.bankroll)} chips", *map(repr, self.hands))
        return f"<SeatView {', '.join(facts)}>"


@dataclass(frozen=True, repr=False)
class TableView:
    """The table at one moment.

    `dealer` has None for the hole card. `turn` is the seat asked to bet or move, and `hand_index`
    its hand in play. `unseen` counts, by rank from the ace, the cards not shown since the shuffle.
    Where suits matter, `unseen_cards` counts them apart: thirteen each for spades, hearts, diamonds
    and clubs. `away` are the players who have left, and whose chips wait for them.
    `red_sevens_seen` is since the shuffle, at any table, for the Red 7 count.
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
    question: Question | None = None
    unseen_cards: tuple[int, ...] = ()
    away: tuple[SeatView, ...] = ()
    red_sevens_seen: int = 0

    def __repr__(self) -> str:
        if self.turn is None:
            return f"<TableView {self.rules.title}, nobody asked>"
        if not self.moves:
            return f"<TableView {self.rules.title}, {self.seat.name} to bet>"
        cards = " ".join(map(str, self.hand.cards))
        return f"<TableView {self.seat.name}, {cards} against {self.upcard}: {', '.join(self.moves)}>"

    @property
    def seat(self) -> SeatView:
        """The seat being asked."""
        if self.turn is None:
            raise NobodyAskedError("Nobody is being asked.")
        return self.seats[self.turn]

    @property
    def hand(self) -> Hand:
        """The hand being played."""
        if not (hands := self.seat.hands):
            raise NobodyAskedError("No hand has been dealt. Place a bet first.")
        return hands[self.hand_index]

    @property
    def dealer_hand(self) -> Hand:
        """The dealer's face-up cards."""
        return Hand(tuple(card for card in self.dealer if card))

    @property
    def upcard(self) -> Card:
        if not self.dealer or self.dealer[0] is None:
            raise NobodyAskedError("The dealer has no card yet. Place a bet first.")
        return self.dealer[0]


class Step(NamedTuple):
    """An event and the view just after it: one frame of an animation."""

    event: AnyEvent
    view: TableView


_View = TypeVar("_View", TableView, SeatView)
_NOBODY_ASKED = {"turn": None, "hand_index": 0, "moves": (), "question": None}
_NOT_DEALT = Seat(Entry("", 0, NOTHING), (), ())


class Viewer:
    """Makes the views of a table while its players and discards stay as they are.

    `undealt` is a census of the cards that are not among the discards, which hold `red_sevens`. A view is
    made for every event, so a seat that has not changed keeps the view that it had.
    """

    def __init__(
        self,
        rules: Rules,
        players: Sequence[Player],
        away: Sequence[Player],
        undealt: Census,
        round_: Round | None,
        red_sevens: int,
    ) -> None:
        self._rules, self._players, self._undealt, self._round = rules, players, undealt, round_
        dealt = {seat.entry.name: seat for seat in round_.seats} if round_ else {}
        self._seats = [dealt.get(player.name) for player in players]
        # The fields of the latest view. The next is a copy, with only what has changed worked out again.
        self._fields: dict[str, Any] = {
            "rules": rules,
            "seats": (),
            "dealer": round_.dealer_shown if round_ else (),
            "in_round": False,
            **_NOBODY_ASKED,
            "unseen": (),
            "cards_left": sum(undealt),
            "unseen_cards": (),
            "away": tuple([self._seat_view(player, None, player.bankroll) for player in away]),
            "red_sevens_seen": red_sevens,
        }
        self._red_sevens = red_sevens
        self._size, self._face_up = self._fields["cards_left"], -1

    def between_rounds(self) -> TableView:
        """The last round's cards stay on show, though they are among the discards and its chips are paid."""
        fields, pairs = self._fields, zip(self._players, self._seats, strict=True)
        fields["seats"] = tuple([self._seat_view(player, seat, player.bankroll) for player, seat in pairs])
        for place, player in enumerate(self._players):
            if player.next_bet is None:
                fields["turn"], fields["question"] = place, Question.BET
                break
        self._set_unseen(self._undealt, tuple)
        return _made(TableView, fields.copy())

    def in_round(self) -> TableView:
        round_, fields = self._round, self._fields
        assert round_
        if not (views := fields["seats"]):
            fields["seats"], fields["in_round"] = tuple(map(self._in_play, self._players, self._seats)), True
        for place, view in enumerate(views):
            if (seat := self._seats[place]) and _has_changed(seat, view):
                before, after = fields["seats"][:place], fields["seats"][place + 1 :]
                fields["seats"] = (*before, self._in_play(self._players[place], seat), *after)
        if self._face_up != round_.cards_face_up:
            self._face_up = round_.cards_face_up
            self._set_unseen(map(sub, self._undealt, round_.face_up), UnseenInRound)
            fields["red_sevens_seen"] = self._red_sevens + round_.red_sevens
        fields["dealer"], fields["cards_left"] = round_.dealer_shown, self._size - len(round_.cards)
        if not (turn := round_.turn):
            return _made(TableView, fields.copy())
        place = self._seats.index(round_.seats[turn.seat])
        asked = {"turn": place, "hand_index": turn.hand, "moves": turn.moves, "question": turn.question}
        return _made(TableView, fields | asked)

    def _set_unseen(self, counts: Iterable[int], kind: type[tuple[int, ...]]) -> None:
        if len(self._undealt) > len(RANKS):
            by_card = self._fields["unseen_cards"] = tuple(counts)
            counts = by_rank(by_card)
        self._fields["unseen"] = kind(counts)

    def _in_play(self, player: Player, seat: Seat | None) -> SeatView:
        return self._seat_view(player, seat, player.bankroll + (seat.net if seat else 0))

    def _seat_view(self, player: Player, seat: Seat | None, bankroll: Decimal) -> SeatView:
        seat = seat or _NOT_DEALT
        fields = {
            "name": player.name,
            "bankroll": bankroll,
            "is_broke": player.bankroll < self._rules.min_bet,
            "last_bet": player.last_bet,
            "next_bet": player.next_bet,
            "hands": seat.hands,
            "insurance": seat.insurance,
            "net": seat.net,
            "insurance_net": seat.insurance_net,
            "side_bets": seat.side_bets,
            "last_side_bets": player.last_side_bets,
            "next_side_bets": player.next_side_bets,
            "kind": player.kind,
            "owner": player.owner,
        }
        return _made(SeatView, fields)


def _made(kind: type[_View], fields: dict[str, Any]) -> _View:
    """Several times quicker than a frozen dataclass's own constructor, which sets its fields one by one."""
    view = object.__new__(kind)
    object.__setattr__(view, "__dict__", fields)
    return view


def _has_changed(seat: Seat, view: SeatView) -> bool:
    # Values are replaced and never altered, so identity tells, and is far quicker than comparing hands.
    same_bets = seat.net is view.net and seat.insurance is view.insurance and seat.side_bets is view.side_bets
    return not (seat.hands is view.hands and same_bets)
