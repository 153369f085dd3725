"""`take_trips`, for a program."""

from upcard.arguments import native, require, whole_number
from upcard.errors import IllegalError, Tell
from upcard.rules import Rules
from upcard.sim.planned import PlanSource, plan_from
from upcard.sim.simulation import warn
from upcard.strategy.chart import Chart
from upcard.trips import runner
from upcard.trips.model import TripResults, read_request


def take_trips(
    rules: Rules | None = None,
    *,
    bankroll: float | str | None = None,
    bet: float | str | None = None,
    rounds: int | None = None,
    hours: float | None = None,
    rounds_per_hour: int | None = None,
    system: str | None = None,
    goal: float | str | None = None,
    trips: int | None = None,
    seats: int | None = None,
    chart: Chart | None = None,
    plan: PlanSource | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    tell: Tell | None = None,
) -> TripResults:
    """Whole visits, by a system or a plan. The options, and their defaults, are those of `upcard trip`.

    >>> take_trips(Rules(), bankroll=100, bet=10, rounds=50, trips=200, seed=1).trips
    200
    """
    tell = tell or warn
    by_a_system = {"bet": bet, "system": system, "seats": seats}
    given = {"bankroll": bankroll, "rounds": rounds, "hours": hours, "rounds_per_hour": rounds_per_hour}
    given |= {"goal": goal, "trips": trips, **by_a_system}
    typed = {name: str(native(value)) for name, value in given.items() if value is not None}
    if plan is not None:
        if settled := [name for name, value in {**by_a_system, "chart": chart}.items() if value is not None]:
            raise IllegalError(f"A plan has its own table, bets and plays. Leave out {settled[0]}.")
        request = read_request(plan_from(plan, tell), typed)
        if rules not in (None, request.rules):
            tell("The plan overrides rules.")
    elif rules is None:
        raise IllegalError("Give the rules to play by, or a plan.")
    else:
        request = read_request(
            require("rules", rules, Rules), typed, None if chart is None else require("chart", chart, Chart)
        )
    for text in request.notes():
        tell(text)
    return runner.take_trips(request, seed=None if seed is None else whole_number("seed", seed), jobs=jobs)
