"""Blackjack: two old games, any casino table, and the exact worth of every move.

The names in `__all__` are the public library. Everything in a subpackage is private.
"""

from upcard.engine.cards import Card
from upcard.engine.events import Event
from upcard.engine.hand import Hand, Move, Outcome
from upcard.engine.rules import Rules
from upcard.engine.table import Table
from upcard.engine.view import SeatView, Step, TableView
from upcard.errors import IllegalError, UnreadableError, UpcardError

__version__ = "0.1.0"

__all__ = [
    "Card",
    "Event",
    "Hand",
    "IllegalError",
    "Move",
    "Outcome",
    "Rules",
    "SeatView",
    "Step",
    "Table",
    "TableView",
    "UnreadableError",
    "UpcardError",
]
