"""The engine's values as JSON, and back."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict
from decimal import Decimal
from typing import Any

from upcard.engine.record import Record
from upcard.engine.round import Entry
from upcard.engine.table import Table, TableState, restore
from upcard.engine.view import Player
from upcard.rules.cards import DECK, Card
from upcard.rules.hand import Move
from upcard.rules.rules import Rules

Json = dict[str, Any]
_BY_CODE = {card.code: card for card in DECK}


def encode_cards(cards: Iterable[Card]) -> str:
    return " ".join(card.code for card in cards)


def decode_cards(text: str) -> tuple[Card, ...]:
    return tuple(_BY_CODE[code] for code in text.split())


def encode_rules(rules: Rules) -> Json:
    return asdict(rules)


def decode_rules(data: Json) -> Rules:
    return Rules(**data)


def encode_record(record: Record) -> Json:
    return {
        "entries": [[entry.name, entry.bet, str(entry.bankroll)] for entry in record.entries],
        "cards": encode_cards(record.cards),
        "moves": " ".join(record.moves),
        "discarded": record.discarded,
        "forfeited": record.forfeited,
    }


def decode_record(rules: Rules, data: Json) -> Record:
    return Record(
        rules,
        tuple(Entry(name, bet, Decimal(bankroll)) for name, bet, bankroll in data["entries"]),
        decode_cards(data["cards"]),
        tuple(Move(word) for word in data["moves"].split()),
        tuple(data["discarded"]),
        data["forfeited"],
    )


def encode_table(state: TableState) -> Json:
    return {
        "players": [_encode_player(player) for player in state.players],
        "away": [_encode_player(player) for player in state.away],
        "stock": encode_cards(state.stock),
        "discards": encode_cards(state.discards),
        "round": state.round and encode_record(state.round),
    }


def decode_table(rules: Rules, data: Json) -> Table:
    state = TableState(
        rules,
        tuple(_decode_player(*fields) for fields in data["players"]),
        tuple(_decode_player(*fields) for fields in data["away"]),
        decode_cards(data["stock"]),
        decode_cards(data["discards"]),
        data["round"] and decode_record(rules, data["round"]),
    )
    table = restore(state)
    in_play = state.round.cards if state.round and table.view.in_round else ()
    if Counter(state.stock + state.discards + in_play) != Counter(DECK * rules.decks):
        raise ValueError("The cards do not make up the shoe.")
    return table


def _encode_player(player: Player) -> list[object]:
    return [player.name, str(player.bankroll), player.last_bet, player.next_bet]


def _decode_player(name: str, bankroll: str, last_bet: int, next_bet: int | None) -> Player:
    return Player(name, Decimal(bankroll), last_bet, next_bet)
