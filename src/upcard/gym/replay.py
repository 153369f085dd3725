"""A lane's round played again on the engine, for what takes a view: regret and text."""

from decimal import Decimal
from typing import Any

from upcard.engine.record import Record
from upcard.engine.seat import Entry
from upcard.engine.view import TableView
from upcard.gym.actions import ACTIONS
from upcard.gym.layout import Bytes
from upcard.gym.options import AGENT
from upcard.rules.cards import DECK, Card
from upcard.rules.deck import census
from upcard.rules.rules import Rules


def cards_dealt(lane: Any) -> tuple[Card, ...]:
    """Those of the latest round, in order."""
    return _cards(lane["cards"][lane["round_start"] : lane["next"]])


def view_of(rules: Rules, lane: Any) -> TableView:
    moves = tuple(ACTIONS[move] for move in lane["moves"][: lane["moves_made"]])
    discarded = census(rules, _cards(lane["cards"][: lane["round_start"]]))
    record = Record(rules, (Entry(AGENT, 1, Decimal(rules.stake)),), cards_dealt(lane), moves, discarded)
    return record.view(record.replay())


def _cards(places: Bytes) -> tuple[Card, ...]:
    return tuple(DECK[place] for place in places.tolist())
