"""Compiles the solver, the simulator and trips, and solves the presets, so that nobody has to wait."""

from upcard.coach import remembered
from upcard.planning.trips.casino import take_trips
from upcard.planning.trips.request import read_request
from upcard.rules.presets import PRESETS
from upcard.rules.rules import Rules
from upcard.sim.simulation import simulate


def warm() -> None:
    """In the order in which a new player needs them."""
    for name in PRESETS:
        remembered.flashcards(Rules.preset(name))
        remembered.chart_and_edge(Rules.preset(name))
    simulate(Rules(), rounds=1000, jobs=1)
    take_trips(read_request(Rules(), {"trips": "1"}), jobs=1)


if __name__ == "__main__":
    warm()
