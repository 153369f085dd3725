"""The order of a round, the table, its views and its records."""

from upcard.engine.record import Record
from upcard.engine.seat import is_bot, people
from upcard.engine.table import Table
from upcard.engine.view import SeatView, Step, TableView

# What nearly every other package needs.
__all__ = ["Record", "SeatView", "Step", "Table", "TableView", "is_bot", "people"]
