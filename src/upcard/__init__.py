"""Blackjack: two old games, any casino table, and the exact worth of every move.

The names in `__all__` are the public library. Everything in a subpackage is private.
"""

from importlib import import_module

# Importing `typing` takes long enough for a Ctrl-C to land in it, before anything could catch that.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from upcard.coach.advice import explain as explain
    from upcard.engine.events import (
        Dealt as Dealt,
        Event as Event,
        InsuranceSettled as InsuranceSettled,
        Moved as Moved,
        Peeked as Peeked,
        Refilled as Refilled,
        Revealed as Revealed,
        Settled as Settled,
        Shuffled as Shuffled,
        SideBetSettled as SideBetSettled,
        Voided as Voided,
    )
    from upcard.engine.table import Table as Table
    from upcard.engine.view import SeatView as SeatView, Step as Step, TableView as TableView
    from upcard.errors import (
        IllegalError as IllegalError,
        UnreadableError as UnreadableError,
        UpcardError as UpcardError,
    )
    from upcard.formats.chart_file import read_chart as read_chart
    from upcard.plans.library import make_plan as make_plan
    from upcard.plans.model import Appraisal as Appraisal
    from upcard.rules.cards import Card as Card
    from upcard.rules.hand import Hand as Hand, Move as Move, Outcome as Outcome, Question as Question
    from upcard.rules.rules import Rules as Rules
    from upcard.rules.side_bets import SideBet as SideBet
    from upcard.sim.index_report import Indices as Indices, generate_indices as generate_indices
    from upcard.sim.report import Simulation as Simulation
    from upcard.sim.simulation import simulate as simulate
    from upcard.solver.analysis import (
        best_chart as best_chart,
        chart_ev as chart_ev,
        edge as edge,
        removal_effects as removal_effects,
    )
    from upcard.solver.decision import advise as advise, odds as odds
    from upcard.solver.results import Edge as Edge, Odds as Odds
    from upcard.strategy.chart import Chart as Chart
    from upcard.strategy.count_keeping import current_count as current_count
    from upcard.table.words.narration import narrate as narrate
    from upcard.trips.library import take_trips as take_trips
    from upcard.trips.model import TripResults as TripResults

__version__ = "0.1.0"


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
    "sim.index_report": "Indices generate_indices",
    "plans.library": "make_plan",
    "plans.model": "Appraisal",
    "trips.library": "take_trips",
    "trips.model": "TripResults",
    "coach.advice": "explain",
    "table.words.narration": "narrate",
}

# Hidden from type checkers, which would otherwise take any misspelt name for a real one.
if not TYPE_CHECKING:
    __all__ = sorted(" ".join(_HOMES.values()).split())

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names.split():
                globals()[name] = getattr(import_module(f"upcard.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'upcard' has no attribute {name!r}")
