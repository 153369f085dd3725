"""Blackjack: two old games, any casino table, and the exact worth of every move.

The names in `__all__` are the public library. Everything in a subpackage is private.
"""

from importlib import import_module

# Importing `typing` takes long enough for a Ctrl-C to land in it, before anything could catch that.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from upcard.engine.events import (
        Dealt,
        Event,
        InsuranceSettled,
        Moved,
        Peeked,
        Refilled,
        Revealed,
        Settled,
        Shuffled,
        SideBetSettled,
        Voided,
    )
    from upcard.engine.table import Table
    from upcard.engine.view import SeatView, Step, TableView
    from upcard.errors import IllegalError, UnreadableError, UpcardError
    from upcard.formats.chart_file import read_chart
    from upcard.rules.cards import Card
    from upcard.rules.hand import Hand, Move, Outcome, Question
    from upcard.rules.rules import Rules
    from upcard.rules.side_bets import SideBet
    from upcard.sim.report import Simulation
    from upcard.sim.simulation import simulate
    from upcard.solver.analysis import best_chart, chart_ev, edge, removal_effects
    from upcard.solver.decision import advise, odds
    from upcard.solver.results import Edge, Odds
    from upcard.strategy.chart import Chart
    from upcard.strategy.count_keeping import current_count

__version__ = "0.1.0"

__all__ = [
    "Card",
    "Chart",
    "Dealt",
    "Edge",
    "Event",
    "Hand",
    "IllegalError",
    "InsuranceSettled",
    "Move",
    "Moved",
    "Odds",
    "Outcome",
    "Peeked",
    "Question",
    "Refilled",
    "Revealed",
    "Rules",
    "SeatView",
    "Settled",
    "Shuffled",
    "SideBet",
    "SideBetSettled",
    "Simulation",
    "Step",
    "Table",
    "TableView",
    "UnreadableError",
    "UpcardError",
    "Voided",
    "advise",
    "best_chart",
    "chart_ev",
    "current_count",
    "edge",
    "odds",
    "read_chart",
    "removal_effects",
    "simulate",
]

# Each name loads when first used: NumPy is slow to import, and a command needs little of the rest.
_HOMES = {
    "rules.cards": "Card",
    "rules.hand": "Hand Move Outcome Question",
    "rules.rules": "Rules",
    "rules.side_bets": "SideBet",
    "engine.events": "Dealt Event InsuranceSettled Moved Peeked Refilled Revealed Settled Shuffled "
    "SideBetSettled Voided",
    "engine.table": "Table",
    "engine.view": "SeatView Step TableView",
    "errors": "IllegalError UnreadableError UpcardError",
    "sim.report": "Simulation",
    "sim.simulation": "simulate",
    "solver.analysis": "best_chart chart_ev edge removal_effects",
    "solver.decision": "advise odds",
    "solver.results": "Edge Odds",
    "strategy.chart": "Chart",
    "strategy.count_keeping": "current_count",
    "formats.chart_file": "read_chart",
}


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


# Hidden from type checkers, which would otherwise take any misspelt name for a real one.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names.split():
                globals()[name] = getattr(import_module(f"upcard.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'upcard' has no attribute {name!r}")
