"""The engine's values as JSON, and back. Saves hold these shapes, so they may only grow.

Reading what makes no sense raises one of `NONSENSE`, which the caller puts into its own words.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from upcard.arguments import whole_number
from upcard.codec import Json
from upcard.engine.record import Record
from upcard.engine.seat import Entry, Occupant, Player, Seated, SeatKind
from upcard.rules import Card, Move, Rules
from upcard.rules.cards import DECK
from upcard.rules.deck import full_census, shoe_of
from upcard.rules.names import clean_name
from upcard.rules.side_bets import SideBets, side_bets_from
from upcard.rules.titles import with_likely_look

NONSENSE = (ValueError, LookupError, TypeError, ArithmeticError, AttributeError)
_BY_CODE = {card.code: card for card in DECK}


@dataclass(frozen=True)
class TableState:
    """All there is to a table, secrets included: for saving, never for showing."""

    rules: Rules
    players: tuple[Player, ...]
    away: tuple[Player, ...]
    stock: tuple[Card, ...]
    discards: tuple[Card, ...]
    round: Record | None


def encode_cards(cards: Iterable[Card]) -> str:
    return " ".join(card.code for card in cards)


def decode_cards(text: str) -> tuple[Card, ...]:
    return tuple(_BY_CODE[code] for code in text.split())


def decode_rules(data: Json) -> Rules:
    return Rules(**data) if "face_down" in data else with_likely_look(Rules(**data))


def encode_record(record: Record) -> Json:
    return {
        "entries": [
            [name, bet, str(chips), *_encode_sides(sides)] for name, bet, chips, sides, *_ in record.entries
        ],
        "cards": encode_cards(record.cards),
        "moves": " ".join(record.moves),
        "discarded": list(record.discarded),
        "forfeited": record.forfeited,
        **({"red_sevens": record.red_sevens} if record.red_sevens else {}),
        **_encode_kinds(record.entries),
    }


def decode_record(rules: Rules, data: Json) -> Record:
    if len(data["discarded"]) not in (0, len(full_census(rules))):
        raise ValueError("The discards are miscounted.")
    return Record(
        rules,
        tuple(_decode_entry(decode_occupant(data, name), *fields) for name, *fields in data["entries"]),
        decode_cards(data["cards"]),
        tuple(Move(word) for word in data["moves"].split()),
        tuple(data["discarded"]),
        data["forfeited"],
        whole_number("red_sevens", data.get("red_sevens", 0)),
    )


def encode_table(state: TableState) -> Json:
    return {
        "players": [_encode_player(player) for player in state.players],
        "away": [_encode_player(player) for player in state.away],
        "stock": encode_cards(state.stock),
        "discards": encode_cards(state.discards),
        "round": state.round and encode_record(state.round),
        **_encode_kinds(state.players + state.away),
    }


def decode_state(rules: Rules, data: Json) -> TableState:
    state = TableState(
        rules,
        tuple(_decode_player(decode_occupant(data, name), *fields) for name, *fields in data["players"]),
        tuple(_decode_player(decode_occupant(data, name), *fields) for name, *fields in data["away"]),
        decode_cards(data["stock"]),
        decode_cards(data["discards"]),
        data["round"] and decode_record(rules, data["round"]),
    )
    in_play: tuple[Card, ...] = ()
    if state.round and not state.round.replay().over:
        in_play = state.round.cards
        if not {entry.name for entry in state.round.entries} <= {player.name for player in state.players}:
            raise ValueError("Somebody in the round is not at the table.")
    if Counter(state.stock + state.discards + in_play) != Counter(shoe_of(rules)):
        raise ValueError("The cards do not make up the shoe.")
    return state


def decode_occupant(data: Json, name: str) -> Occupant:
    """Who has this name in a table's or a record's data. Anyone not listed by kind is a person."""
    kind, owner = data.get("kinds", {}).get(name, (SeatKind.PERSON, None))
    return Occupant(clean_name(name), SeatKind(kind), None if owner is None else clean_name(owner))


def _encode_kinds(seats: Iterable[Seated]) -> Json:
    kinds = {seat.name: [seat.kind.value, seat.owner] for seat in seats if seat.kind is not SeatKind.PERSON}
    return {"kinds": kinds} if kinds else {}


def _encode_sides(*side_bets: SideBets) -> list[dict[str, int]]:
    """Nothing where there are none, which keeps the shape that saves had before side bets."""
    return [{side.name: side.bet for side in sides} for sides in side_bets] if any(side_bets) else []


def _encode_player(player: Player) -> list[object]:
    sides = _encode_sides(player.last_side_bets, player.next_side_bets)
    return [player.name, str(player.bankroll), player.last_bet, player.next_bet, *sides]


def _decode_entry(who: Occupant, bet: int, bankroll: str, sides: dict[str, int] | None = None) -> Entry:
    side_bets = () if sides is None else side_bets_from(sides)
    return Entry(who.name, whole_number("A bet", bet), _chips(bankroll), side_bets, who.kind, who.owner)


def _decode_player(
    who: Occupant, bankroll: str, last_bet: int, next_bet: int | None, *sides: dict[str, int]
) -> Player:
    placed = None if next_bet is None else whole_number("A bet", next_bet)
    last = whole_number("A bet", last_bet)
    last_sides, next_sides = map(side_bets_from, sides or ({}, {}))
    return Player(who.name, _chips(bankroll), last, placed, last_sides, next_sides, who.kind, who.owner)


def _chips(text: str) -> Decimal:
    if not (amount := Decimal(text)).is_finite() or amount < 0:
        raise ValueError(f"{amount} is no number of chips.")
    return amount
