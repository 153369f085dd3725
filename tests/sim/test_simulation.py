import json
import math
import os
import signal
import subprocess
import sys
from dataclasses import replace

import pytest
from distributed import Client, LocalCluster
from PIL import Image

from upcard import Rules, best_chart, chart_ev, simulate
from upcard.rules.presets import PRESETS
from upcard.sim.cluster import cluster_executor
from upcard.sim.scenario import Scenario
from upcard.sim.tally import play_chunk
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.counting import SYSTEMS
from upcard.strategy.ramp import COUNTS
from upcard.strategy.strategy import Strategy

from helpers import CASES, CLASSIC, UPTIME
from platforms import ON_WINDOWS

RAMP = "1:2,2:4,3:8,4:12"


def timeless(found):
    return replace(found, rounds_per_second=0)


@pytest.mark.soak
@pytest.mark.parametrize("preset", PRESETS)
def test_a_fresh_shoe_lands_on_the_solvers_value(preset):
    rules = Rules.preset(preset)
    found = simulate(rules, 3 * 10**7, seed=1, fresh_shoe=True)
    assert found.ev == pytest.approx(chart_ev(rules, best_chart(rules)), abs=4 * found.se)
    assert found.se == pytest.approx(found.sd / math.sqrt(found.rounds), rel=0.2)


@pytest.mark.slow
def test_classic_with_its_cut_card():
    # The Wizard of Odds gives a cut card as about 0.020 points of house edge on six decks.
    found = simulate(CLASSIC, 4 * 10**8, seed=1)
    assert found.ev == pytest.approx(-0.00426, abs=3 * found.se)
    assert found.sd == pytest.approx(1.154, abs=0.001)


@pytest.mark.soak
@pytest.mark.parametrize("rounds", [3_000, 40_000])
def test_about_95_in_100_intervals_cover_the_exact_value(rounds):
    exact = chart_ev(UPTIME, best_chart(UPTIME))
    intervals = [simulate(UPTIME, rounds, seed=seed, fresh_shoe=True, jobs=1).interval for seed in range(400)]
    assert 0.92 <= sum(low <= exact <= high for low, high in intervals) / 400 <= 0.98


@pytest.mark.parametrize("rounds", [1, 7, 1_001, 1_234_567])
def test_exactly_the_rounds_asked_for_and_the_same_whatever_the_jobs(rounds):
    one, three = (
        timeless(simulate(CLASSIC, rounds, seed=5, bets=RAMP, jobs=jobs, tell=print)) for jobs in (1, 3)
    )
    assert (one, one.rounds) == (three, rounds)


@pytest.mark.slow
def test_counting_changes_the_bets_only_unless_there_are_indices(upcard):
    flat, counted = (simulate(CLASSIC, 10**7, seed=2, count=count) for count in (None, "hi-lo"))
    assert counted.ev == pytest.approx(flat.ev, abs=1e-12)
    edges = {row.count: row.edge for row in counted.by_count}
    assert edges[-3] < edges[0] < 0 < edges[3]

    ramped, indexed = (
        simulate(CLASSIC, 10**8, seed=2, bets=RAMP, indices=names) for names in ((), "illustrious-18")
    )
    assert 0 < ramped.ev < indexed.ev - 4 * indexed.se
    assert {row.count: row.units for row in ramped.by_count if -1 < row.count < 6} == dict(
        enumerate([1, 2, 4, 8, 12, 12])
    )


def result_of(ev, sd):
    return replace(simulate(CLASSIC, 100, seed=1), ev=ev, sd=sd)


def test_a_full_kelly_bankroll_has_the_known_risk_and_score_is_what_it_wins():
    # An even-money bet with a 1% edge. Kelly stakes 1%: 100 of 10,000, which wins 1 a round.
    coin = result_of(ev=0.01, sd=1)
    assert coin.score == pytest.approx(100)
    # After 10,000 such bets, the expected 100 units equal one deviation.
    assert coin.n0 == pytest.approx(10_000)
    # A Kelly bettor who never resizes is ruined 13.5% of the time, and 1.8% at half the bets.
    assert [coin.risk_of_ruin(units) for units in (100, 200)] == pytest.approx([0.135, 0.018], abs=0.0005)


@pytest.mark.parametrize(("wins", "stake", "bankroll"), [(0.51, 1, 50), (0.505, 5, 400), (0.502, 0.5, 200)])
def test_risk_of_ruin_matches_the_gamblers_ruin_of_a_biased_coin(wins, stake, bankroll):
    coin = result_of(ev=stake * (2 * wins - 1), sd=2 * stake * math.sqrt(wins * (1 - wins)))
    assert coin.risk_of_ruin(bankroll) == pytest.approx(((1 - wins) / wins) ** (bankroll / stake), rel=0.002)


def test_a_losing_game_is_certain_ruin():
    losing = result_of(ev=-0.005, sd=1.15)
    assert (losing.n0, losing.score, losing.risk_of_ruin(10**6)) == (None, None, 1)


def test_the_command_gives_the_librarys_figures(upcard):
    got = upcard.json("sim", "--rounds=1e7", "--seed=1", "--bankroll=500", "--spread=8", "--bets", RAMP)
    found = simulate(CLASSIC, 10**7, seed=1, bets=RAMP)
    assert (got["n0"], got["score"], got["risk_of_ruin"]) == (found.n0, found.score, found.risk_of_ruin(500))
    assert got["kelly"] == found.kelly(8)._asdict()


@pytest.mark.soak
@pytest.mark.parametrize(("rules", "seats"), [(CLASSIC, 1), (UPTIME, 2)])
def test_short_runs_see_high_counts_as_often_as_long_ones(rules, seats):
    scenario = Scenario(rules, Strategy(best_chart(rules), CountKeeping(SYSTEMS["hi-lo"])), seats)

    def share_from_plus_two(runs, rounds):
        by_count = sum(play_chunk(scenario, 1, run, rounds).by_count[..., 0] for run in range(runs))
        return by_count[COUNTS.index(2) :].sum() / (runs * rounds)

    usual = share_from_plus_two(1, 4 * 10**6)
    assert share_from_plus_two(2000, 8) == pytest.approx(usual, abs=0.012)
    assert share_from_plus_two(600, 160) == pytest.approx(usual, abs=0.012)


def test_a_run_that_stops_early_equals_one_asked_for_as_short():
    stopped = simulate(CLASSIC, precision=0.002, seed=3)
    assert timeless(stopped) == timeless(simulate(CLASSIC, stopped.rounds, seed=3))


def test_sitting_out_and_an_unbalanced_count():
    waiting = simulate(CLASSIC, 10**7, seed=1, sit_out_below=2)
    assert waiting.average_bet < 0.25
    assert waiting.edge > 0.005
    usual, shifted = (
        simulate(CLASSIC, 10**6, seed=1, count="ko", bets=bets, start_count=start)
        for bets, start in (("-4:5", None), ("16:5", 0))
    )
    assert usual.ev == shifted.ev


def test_precision_runs_until_the_error_is_small_enough():
    found = simulate(CLASSIC, precision=0.0002, seed=1)
    assert 0.00015 < found.se <= 0.0002


def test_ctrl_c_gives_the_result_so_far():
    def interrupt(done, _):
        if done > 10**7:
            signal.raise_signal(signal.SIGINT)

    found = simulate(CLASSIC, 10**12, progress=interrupt)
    assert found.interrupted
    assert 10**7 < found.rounds < 2 * 10**7


def test_a_users_chart_a_report_and_a_plot(upcard, tmp_path):
    (tmp_path / "timid.csv").write_text((CASES / "charts" / "grid.csv").read_text().replace("H", "S"))
    _, out, notes = upcard.call("sim", "--rounds=100k", "--strategy", tmp_path / "timid.csv", "--json")
    assert json.loads(out)["ev"] < -0.05
    assert "timid.csv: 'D' on soft 18" in notes
    shown = upcard.text("sim", "--rounds=5M", "--seed=1", "--bets", RAMP, "--plot", tmp_path / "risk.png")
    assert all(
        words in shown for words in ("Your edge", "SCORE", "Risk of ruin", "Hi-Lo true count", "Kelly")
    )
    with Image.open(tmp_path / "risk.png") as image:
        assert image.width > 2 * image.height


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--rounds=0"], "from 1 to"),
        (["--rounds=1e30"], "from 1 to"),
        (["--rounds=1,5M"], "is not a whole number"),
        (["--rounds=many"], "is not a whole number"),
        (["--precision=0"], "precision"),
        (["--jobs=0"], "Jobs"),
        (["--seats=8"], "1 to 7"),
        (["--bets=1:1,2:x"], "Step 2 of the bet ramp is '2:x'"),
        (["--bets=2:1,2:4"], "count 2 twice"),
        (["--count=hi-low"], "Did you mean 'hi-lo'"),
        (["--count=1,1,1"], "ten tags"),
        (["--count=0,0,0,0,0.3,0,0,0,0,0"], "tag for 5"),
        (["--count=zen", "--indices=fab-4"], "for Hi-Lo"),
        (["--count=zen", "--rounding=up"], "floor, nearest"),
        (["--plot=risk.txt"], ".png"),
        (["--bankroll=nan"], "--bankroll"),
    ],
)
def test_bad_input_names_the_place(upcard, args, cause):
    assert cause in upcard.refusal("sim", *args)


@pytest.mark.soak
@pytest.mark.parametrize(
    ("one_way", "another"),
    [
        ("10,9,<-2,hit", "10,9,-2,double"),
        ("22,4,<-3,hit", "22,4,-3,split"),
        ("12,4,<0,hit", "12,4,0,stand"),
        ("16,T,<0,hit", "16,T,0,stand"),
        ("A7,3,<-2,stand", "A7,3,-2,double"),
    ],
)
def test_an_index_plays_the_same_from_either_side(tmp_path, one_way, another):
    def result(line):
        (tmp_path / "indices.csv").write_text(line)
        return figures(indices=tmp_path / "indices.csv")

    def figures(**options):
        """A rare play can leave the mean just as it was, by chance."""
        found = simulate(CLASSIC, 10**6, seed=1, **options)
        return found.ev, found.sd

    assert result(one_way) == result(another) != figures()


def test_an_index_to_hit_where_the_chart_surrenders_is_refused(upcard, tmp_path):
    (tmp_path / "indices.csv").write_text("15,T,<0,hit")
    assert "two things" in upcard.refusal(
        "sim", "--set=surrender=late", "--indices", tmp_path / "indices.csv"
    )


@pytest.mark.slow
def test_a_cluster_gives_the_same_result_though_a_worker_is_killed(upcard):
    wanted = {"rules": CLASSIC, "rounds": 4 * 10**7, "seed": 9, "bets": RAMP}
    local = timeless(simulate(**wanted))
    options = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
    }
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        victims = [next(iter(client.run(os.getpid).values()))]

        def kill_one(done, _):
            if victims and done > 10**7:
                os.kill(victims.pop(), signal.SIGTERM if ON_WINDOWS else signal.SIGKILL)

        with cluster_executor(cluster.scheduler_address) as (executor, threads):
            assert timeless(simulate(**wanted, executor=executor, jobs=threads, progress=kill_one)) == local
        assert not victims
        command = [sys.executable, "-m", "upcard", "sim", "--rounds=1000", "--seed=1", "--json"]
        done = subprocess.run(
            [*command, "--cluster", cluster.scheduler_address], capture_output=True, text=True
        )
        assert f'"ev": {simulate(CLASSIC, 1000, seed=1).ev}' in done.stdout
