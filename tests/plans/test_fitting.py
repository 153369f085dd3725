"""Ramps, chips and risk, against brute force and worked figures."""

from itertools import combinations_with_replacement

import numpy as np
import pytest

from upcard import Rules
from upcard.plans.fitter import easy_bets
from upcard.sim.fitting import MOST_BETS, CountTable, Ramps
from upcard.sim.kelly import rounded_up
from upcard.sim.risk import bankroll_for, risk_of_ruin, trip_risk
from upcard.strategy.ramp import COUNTS, MAX_COUNT


def table_of(off_the_top):
    """The rule of thumb: half a percent a count, over counts from -4 to +4."""
    counts = np.array(COUNTS)
    frequency = np.exp(-((counts / 2.2) ** 2) / 2) * (abs(counts) <= 4)
    frequency /= frequency.sum()
    won = frequency * (off_the_top + 0.005 * counts)
    return CountTable(frequency, np.ones(len(counts), int), won, 1.3 * frequency)


def test_no_ramp_wins_much_more_for_the_same_bankroll():
    table, amounts = table_of(-0.004), [10, 15, 20, 30, 40, 50, 60, 80, 100, 125, 150]
    every = [
        np.array([bets[min(max(count, 0), 4)] for count in COUNTS], float)
        for bets in combinations_with_replacement(amounts, 5)
        if bets[-1] <= 8 * bets[0]
    ]
    fitted = Ramps(table, amounts, 8).efficient()

    def most_won(ramps, bankroll):
        results = map(table.result, ramps)
        return max(win for win, sd in results if risk_of_ruin(bankroll, win, sd) <= 0.05)

    for bankroll in (28_000, 35_000, 45_000, 100_000):
        assert most_won(fitted, bankroll) == pytest.approx(most_won(every, bankroll), rel=0.03)


@pytest.mark.parametrize("off_the_top", [-0.004, 0.001])
def test_no_ramp_scores_much_more_than_the_best(off_the_top):
    table, amounts = table_of(off_the_top), range(1, 9)
    every = (
        np.array([bets[min(max(count, 0), 4)] for count in COUNTS], float)
        for bets in combinations_with_replacement(amounts, 5)
    )
    win, sd = table.result(Ramps(table, amounts, 8).best())
    assert win / sd == pytest.approx(max(win / sd for win, sd in map(table.result, every)), rel=0.005)


@pytest.mark.soak
@pytest.mark.parametrize("spread", [3, 7.5, 1000])
def test_every_ramp_rises_in_few_easy_steps_within_the_spread(spread):
    amounts = easy_bets(Rules(min_bet=10, max_bet=2000))
    for bets in Ramps(table_of(-0.001), amounts, spread).efficient():
        assert list(bets) == sorted(bets)
        assert set(bets) <= set(amounts)
        assert bets[-1] <= spread * bets[0]
        assert len(set(bets)) <= MOST_BETS


def test_a_game_that_always_loses_is_bet_flat_at_the_minimum():
    (bets,) = Ramps(table_of(-0.05), [5, 10, 50], 10).efficient()
    assert set(bets) == {5}


def test_a_game_that_always_wins_ends_at_the_maximum():
    assert Ramps(table_of(0.05), [5, 10, 50], 10).efficient()[-1][MAX_COUNT - 4] == 50


def test_bets_are_the_limits_and_stacks_of_one_colour():
    assert easy_bets(Rules(min_bet=97, max_bet=203)) == [97, 100, 105, 110, 115, 120, 125, 150, 175, 200, 203]
    assert easy_bets(Rules(min_bet=3, max_bet=20)) == [*range(3, 13), 15, 20]
    assert [rounded_up(each, figures=2) for each in (7.2, 10_001, 15_000, 99_500)] == [
        8,
        11_000,
        15_000,
        100_000,
    ]


def test_full_kelly_risks_thirteen_and_a_half_percent():
    win, sd = 0.02, 3
    assert risk_of_ruin(sd**2 / win, win, sd) == pytest.approx(0.1353, abs=1e-4)
    assert risk_of_ruin(bankroll_for(0.05, win, sd), win, sd) == pytest.approx(0.05)
    assert trip_risk(450, win, sd, 1e9) == pytest.approx(0.1353, abs=1e-4)


@pytest.mark.parametrize("chance", [0.48, 0.52])
def test_trip_risk_is_that_of_a_random_walk(chance):
    walks = np.where(np.random.default_rng(1).random((20_000, 400)) < chance, 1, -1).cumsum(axis=1)
    broke = np.mean(walks.min(axis=1) <= -20)
    assert trip_risk(20, 2 * chance - 1, 1, 400) == pytest.approx(broke, abs=0.012)


def test_far_tails_do_not_overflow():
    assert (trip_risk(1e9, -1, 1, 100), trip_risk(10, -1, 1, 1e8)) == (0, 1)
