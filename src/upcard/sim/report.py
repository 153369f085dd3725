"""The result of `simulate`."""

from dataclasses import dataclass
from statistics import NormalDist

from upcard.sim.figures import DEFAULT_BANKROLL, RunFigures, Setup
from upcard.sim.scenario import Scenario
from upcard.sim.summary import heading, notebook_html
from upcard.sim.tally import Tally


@dataclass(frozen=True, repr=False)
class Simulation(RunFigures):
    """`ev`, `se`, `sd` and the 95% `interval` are in betting units a round, rounds sat out included.

    `se` and `interval` are None for a single round. `interrupted` says that Ctrl-C ended the run.
    `setup` names the cut, seats, count, ramp and indices used.
    """

    def __repr__(self) -> str:
        error = "" if self.se is None else f" ± {self.se:.5f}"
        return f"<Simulation of {heading(self)}, ev {self.ev:+.5f}{error}>"

    def _repr_html_(self) -> str:
        return notebook_html(self, DEFAULT_BANKROLL)


def summarise(scenario: Scenario, tally: Tally, seed: int, seconds: float, interrupted: bool) -> Simulation:
    rounds, rows = tally.rounds, tally.rows(scenario.counts)
    ev, se = tally.ev, tally.se
    margin = None if se is None else se * _student_975(tally.batches - 1)
    return Simulation(
        rounds=rounds,
        ev=ev,
        se=se,
        sd=tally.sd,
        interval=None if margin is None else (ev - margin, ev + margin),
        average_bet=sum(row.frequency * row.units for row in rows),
        by_count=rows if scenario.strategy.counting else (),
        seed=seed,
        rounds_per_second=rounds / seconds,
        interrupted=interrupted,
        setup=Setup.of(scenario),
    )


def _student_975(freedom: float) -> float:
    """Student's t for a 95% interval, by its series about the normal: within 0.3% from 7 degrees up."""
    z = NormalDist().inv_cdf(0.975)
    return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
