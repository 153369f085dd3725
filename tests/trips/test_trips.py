"""Trips beside the formulas for ruin, and what is made of their results."""

import math
from dataclasses import replace

import numpy as np
import pytest

from upcard import best_chart, edge, simulate
from upcard.kernels.trips import CHIPS, COLUMNS, WAGERED
from upcard.sim.risk import trip_risk
from upcard.sim.scenario import Scenario
from upcard.sim.tally import play_chunk
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.counting import SYSTEMS
from upcard.strategy.plan import BetStep, Plan
from upcard.textart.reports import trip_bars
from upcard.trips.model import read_request
from upcard.trips.runner import TripRunner, take_trips
from upcard.trips.tally import TripTally
from upcard.trips.words import band_label, figures, moral, share_text

from helpers import CLASSIC

PLAN = Plan(rules=CLASSIC, counting=CountKeeping(SYSTEMS["hi-lo"]), steps=(BetStep(-50, 5),), bankroll=100)


def asking(table=CLASSIC, **typed):
    return read_request(table, {name: str(value) for name, value in typed.items()})


def ending_with(chips, chart_ev=-0.005, table=CLASSIC, **typed):
    """The results of trips from a bankroll of 100 that end with these chips."""
    tally = TripTally(asking(table, bankroll=100, trips=len(chips), **typed))
    rows = np.zeros((len(chips), COLUMNS), np.int64)
    rows[:, CHIPS] = [round(10 * each) for each in chips]
    rows[:, WAGERED] = 50
    tally.add(rows[:1])
    tally.add(rows[1:])
    return tally.results(0, chart_ev)


def test_even_money_rounds_follow_the_gamblers_ruin_formula():
    rules = CLASSIC.replace(double="none", max_hands=1, blackjack_pays="1:1", reshuffle_at=312)
    ev = edge(rules).basic_ev
    decided = simulate(rules, 10**6, seed=1).sd ** 2 + ev**2
    odds = (decided - ev) / (decided + ev)
    reaches_goal = (1 - odds**8) / (1 - odds**14)

    found = take_trips(asking(rules, bankroll=80, bet=10, goal=140, rounds=10**5, trips=40_000), seed=1)
    assert found.reached_goal == pytest.approx(reaches_goal, abs=0.008)
    assert found.ruined + found.reached_goal == pytest.approx(1)
    assert (found.worst, found.best, found.ahead) == (-80, 60, found.reached_goal)


def test_long_trips_go_broke_as_often_as_the_trip_ruin_formula_says():
    found = take_trips(asking(bankroll=400, bet=10, rounds=1000, trips=8000), seed=1)
    # The Wizard of Odds gives a round on six decks a deviation of about 1.15.
    assert found.ruined == pytest.approx(trip_risk(400, 10 * edge(CLASSIC).basic_ev, 11.5, 1000), abs=0.02)


@pytest.mark.parametrize("system", ["flat", "martingale", "1-3-2-6"])
def test_any_system_loses_the_house_edge_on_what_it_bets(system):
    rules = CLASSIC.replace(blackjack_pays="6:5", reshuffle_at=312, max_bet=80)
    found = take_trips(asking(rules, bankroll=10**5, bet=10, system=system, rounds=100, trips=20_000), seed=2)
    assert found.mean == pytest.approx(edge(rules).basic_ev * found.wagered, abs=3.5 * found.se)
    assert found.mean < -10 * found.se


def test_a_seed_gives_one_result_on_any_number_of_cores():
    request = asking(system="fibonacci", bet=10, rounds=2000, trips=1100)
    one, three, other = (
        take_trips(request, seed=seed, jobs=jobs) for seed, jobs in ((-5, 1), (-5, 3), (5, 3))
    )
    assert one == three
    assert one.mean != other.mean


def test_ctrl_c_gives_what_asking_for_fewer_would():
    def interrupt(_doing, share):
        if share:
            raise KeyboardInterrupt

    stopped = take_trips(asking(trips=10**7), seed=1, progress=interrupt)
    fewer = take_trips(asking(trips=stopped.trips), seed=1)
    assert (stopped.interrupted, fewer.interrupted) == (True, False)
    assert replace(stopped, request=fewer.request) == fewer


def test_stopping_does_not_wait_for_a_trip_to_end():
    casino = TripRunner(asking(bankroll=10**9, rounds=10**9), best_chart(CLASSIC))
    endless, sizes = casino.play, iter([0, 0])
    casino.play = lambda seed, batch, trips: endless(seed, batch, next(sizes, trips))
    batches = casino.batches(1000, 1, 1)
    assert len(next(batches)) == 0
    batches.close()


def test_the_figures_of_known_trips():
    found = ending_with([0.5, 60, 100, 110, 120.5, 150, 155], goal=150)
    assert (found.ruined, found.reached_goal, found.ahead, found.behind) == (1 / 7, 2 / 7, 4 / 7, 2 / 7)
    assert (found.worst, found.median, found.best) == (-99.5, 10, 55)
    assert (found.mean, found.mean_win, found.mean_loss) == pytest.approx((-4 / 7, 135.5 / 4, 139.5 / 2))
    assert found.se == pytest.approx(math.sqrt((17545.5 - 16 / 7) / 6 / 7))


def test_bands_are_round_and_hold_every_trip():
    found = ending_with([0, 1, 75, 99.9, 100, 100.1, 125, 125.1, 209.9, 210], goal=210)
    assert [(band_label(band), round(10 * band.share)) for band in found.bands] == [
        ("Reached the goal", 1),
        ("Won 100 to 110", 1),
        ("Won 80 to 100", 0),
        ("Won 60 to 80", 0),
        ("Won 40 to 60", 0),
        ("Won 20 to 40", 2),
        ("Won up to 20", 1),
        ("Broke even", 1),
        ("Lost up to 20", 1),
        ("Lost 20 to 40", 1),
        ("Lost 40 to 60", 0),
        ("Lost 60 to 80", 0),
        ("Lost 80 to 100", 1),
        ("Went broke", 1),
    ]


def test_one_freak_trip_does_not_stretch_the_drawing():
    bands = ending_with([101] * 500 + [102] * 499 + [10**6]).bands
    assert [line.plain for line in trip_bars(bands, 30)] == [
        "Won over 1   50.0% ██████████",
        "Won up to 1  50.0% ██████████",
    ]
    assert trip_bars(bands, 30, is_ascii=True)[0].plain.endswith(" ##########")


def test_a_share_is_never_rounded_to_all_or_none():
    assert list(map(share_text, (0, 1e-5, 0.48, 0.99999, 1))) == ["0%", "<0.1%", "48.0%", ">99.9%", "100%"]


@pytest.mark.parametrize(
    ("chips", "chart_ev", "table", "said"),
    [
        ([110] * 90 + [0] * 10, -0.005, CLASSIC, "still loses: 90.0% of trips end ahead, by 10 on average"),
        ([110] * 90 + [0] * 10, -0.005, PLAN, "but the 10.0% that end behind lose 100,"),
        ([110] * 40 + [90] * 60, -0.005, CLASSIC, "the house keeps about 0.50% of every bet."),
        ([110, 120] * 50, -0.005, CLASSIC, "did not lose overall is luck"),
        ([110, 120] * 50, 0.02, CLASSIC, "these rules favour the player, by about 2.00%"),
        ([110, 90] * 50, 0.02, CLASSIC, "too few to tell"),
        ([110, 120] * 50, -0.005, PLAN, "The plan wins"),
        ([110, 0] * 50, -0.005, PLAN, "the plan loses"),
        ([110], -0.005, PLAN, "too few to tell"),
    ],
)
def test_the_sentence_claims_only_what_is_so(chips, chart_ev, table, said):
    words = moral(ending_with(chips, chart_ev, table))
    assert said in words
    assert ("still loses" in words) == (chips.count(110) == 90)


def test_trips_that_missed_a_rare_loss_claim_no_margin():
    lucky, fair = (figures(ending_with([110, 120] * 50, chart_ev)) for chart_ev in (-0.005, 0.02))
    assert ("+15", "on the average trip") in lucky
    assert ("+15", "on the average trip, give or take 0.98") in fair


def test_a_plan_that_never_joins_says_so():
    found = take_trips(asking(replace(PLAN, enter_at=50, leave_below=0), rounds=20, trips=50), seed=1)
    assert (found.mean, found.mean_rounds) == (0, 20)
    assert moral(found).startswith("No bet was ever placed")


def test_with_a_deep_bankroll_a_plan_wins_what_the_simulator_says():
    steps = (BetStep(-50, 1), BetStep(2, 40, 2))
    plan = replace(PLAN, rules=CLASSIC.replace(decks=1), steps=steps, seats=2, enter_at=1, leave_below=-1)
    found = take_trips(asking(plan, bankroll=10**6, rounds=1000, trips=2000), seed=1)
    scenario = Scenario.of_plan(plan, best_chart(plan.rules))
    simulated = play_chunk(scenario, 1, 0, 2 * 10**6)
    assert found.mean == pytest.approx(1000 * simulated.ev, abs=5 * found.se)
    assert found.mean > 10 * found.se
