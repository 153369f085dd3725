"""Blackjack: two old games, any casino table, and the exact worth of every move.

The names in `__all__` are the public library. Everything in a subpackage is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from upcard.engine.events import Event
from upcard.engine.table import Table
from upcard.engine.view import SeatView, Step, TableView
from upcard.errors import IllegalError, UnreadableError, UpcardError
from upcard.rules.cards import Card
from upcard.rules.hand import Hand, Move, Outcome
from upcard.rules.rules import Rules

if TYPE_CHECKING:
    from upcard.sim.report import Simulation
    from upcard.sim.simulation import simulate
    from upcard.solver.analysis import Edge, best_chart, chart_ev, edge, removal_effects
    from upcard.solver.decision import Odds, odds
    from upcard.strategy.chart import Chart
    from upcard.strategy.files.chart_file import read_chart

__version__ = "0.1.0"

__all__ = [
    "Card",
    "Chart",
    "Edge",
    "Event",
    "Hand",
    "IllegalError",
    "Move",
    "Odds",
    "Outcome",
    "Rules",
    "SeatView",
    "Simulation",
    "Step",
    "Table",
    "TableView",
    "UnreadableError",
    "UpcardError",
    "best_chart",
    "chart_ev",
    "edge",
    "odds",
    "read_chart",
    "removal_effects",
    "simulate",
]

# NumPy and Numba are slow to import, so these load when first used.
_LAZY = {
    "sim.report": ("Simulation",),
    "sim.simulation": ("simulate",),
    "solver.analysis": ("Edge", "best_chart", "chart_ev", "edge", "removal_effects"),
    "solver.decision": ("Odds", "odds"),
    "strategy.chart": ("Chart",),
    "strategy.files.chart_file": ("read_chart",),
}


def __getattr__(name: str) -> Any:
    for module, names in _LAZY.items():
        if name in names:
            return getattr(import_module(f"upcard.{module}"), name)
    raise AttributeError(f"module 'upcard' has no attribute {name!r}")
