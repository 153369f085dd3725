import math
import os
import signal
import subprocess
import sys
from dataclasses import replace

import pytest
from distributed import Client, LocalCluster
from PIL import Image

from upcard import Move, Rules, UnreadableError, best_chart, chart_ev, simulate
from upcard.rules.presets import PRESETS
from upcard.sim.cluster import cluster_executor
from upcard.strategy.files.index_file import read_indices

from helpers import CASES, CLASSIC, UPTIME

RAMP = "1:2,2:4,3:8,4:12"


def timeless(found):
    return replace(found, rounds_per_second=0)


@pytest.mark.parametrize("preset", PRESETS)
def test_a_fresh_shoe_lands_on_the_solvers_value(preset):
    rules = Rules.preset(preset)
    found = simulate(rules, 3 * 10**7, seed=1, fresh_shoe=True)
    assert found.ev == pytest.approx(chart_ev(rules, best_chart(rules)), abs=4 * found.se)
    assert found.se == pytest.approx(found.sd / math.sqrt(found.rounds), rel=0.2)


def test_classic_with_its_cut_card():
    # The Wizard of Odds gives a cut card as about 0.020 points of house edge on six decks.
    found = simulate(CLASSIC, 4 * 10**8, seed=1)
    assert found.ev == pytest.approx(-0.00426, abs=3 * found.se)
    assert found.sd == pytest.approx(1.154, abs=0.001)


@pytest.mark.parametrize("rounds", [3_000, 40_000])
def test_about_95_in_100_intervals_cover_the_exact_value(rounds):
    exact = chart_ev(UPTIME, best_chart(UPTIME))
    intervals = [simulate(UPTIME, rounds, seed=seed, fresh_shoe=True, jobs=1).interval for seed in range(400)]
    assert 0.92 <= sum(low <= exact <= high for low, high in intervals) / 400 <= 0.98


@pytest.mark.parametrize("rounds", [1, 7, 1_001, 1_234_567])
def test_exactly_the_rounds_asked_for_and_the_same_whatever_the_jobs(rounds):
    one, three = (timeless(simulate(CLASSIC, rounds, seed=5, bets=RAMP, jobs=jobs)) for jobs in (1, 3))
    assert (one, one.rounds) == (three, rounds)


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


def test_risk_figures_and_the_kelly_ramp(upcard):
    args = ("sim", "--rounds=3e7", "--seed=1", "--bankroll=500", "--spread=8")
    got = upcard.json(*args, "--bets", RAMP)
    assert (got["n0"], got["score"]) == pytest.approx(
        ((got["sd"] / got["ev"]) ** 2, 1e6 * (got["ev"] / got["sd"]) ** 2)
    )
    assert got["risk_of_ruin"] == pytest.approx(math.exp(-1000 * got["ev"] / got["sd"] ** 2))
    followed = upcard.json(*args, "--bets", got["kelly"]["ramp"])
    assert max(row["units"] for row in followed["by_count"]) == 8
    assert followed["score"] == pytest.approx(got["kelly"]["score"])
    assert followed["score"] > upcard.json(*args, "--bets", "1:2,2:3,3:4,7:8")["score"]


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
    assert upcard.json("sim", "--rounds=100k", "--strategy", tmp_path / "timid.csv")["ev"] < -0.05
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
        (["--rounds=1,5M"], "not a number of rounds"),
        (["--rounds=many"], "not a number of rounds"),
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


@pytest.mark.parametrize(
    "text",
    [
        "16,T,0,stand\n12,4,<0,hit\ninsurance,A,3\n",
        "16 vs 10,0,stand\n12 vs 4,<0,hit\nTake insurance,3\n",
        "Hand,Up,Basic play,Index,Deviation\n16,10,Hit,0+,Stand\n12,4,Stand,-1-,Hit\ninsurance,A,,<3,decline",
        "My indices\r\n\r\nMove;Index;Hand;Dealer\r\nS;0+;hard 16;10\r\nHit;<=−1;12;4\r\n;+3;Insurance;\r\n",
        "# spaces\n16 K >=0 S\nhard 12 4 <0 hit\nins A >2 insure",
    ],
)
def test_index_files_read_the_same_however_they_are_written(tmp_path, text):
    (tmp_path / "indices.csv").write_text(text)
    assert [(str(cell), move, counts) for cell, move, counts in read_indices([tmp_path / "indices.csv"])] == [
        ("hard 16 against T", Move.STAND, range(51)),
        ("hard 12 against 4", Move.HIT, range(-50, 0)),
        ("None", Move.INSURE, range(3, 51)),
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("1x,T,0,stand", "'1x' is not a hand"),
        ("15,Z,0,stand", "'Z' is not an upcard"),
        ("15,T,1.5,stand", "'1.5' is not an index"),
        ("15,T,0,fold", "'fold' is not a move"),
        ("15,T,0,split", "hard 15 cannot split"),
        ("13,2,-1,hit", "hit at -1 could mean"),
        ("12;2;3;stand", "it is not parted"),
        ("insurance,A,3,maybe", "'maybe' is not an answer"),
        ("16,T,1,stand", "an earlier line"),
    ],
)
def test_a_bad_index_names_its_line(tmp_path, line, cause):
    (tmp_path / "indices.csv").write_text(f"16,T,0,stand\n{line}\n")
    with pytest.raises(UnreadableError, match=f"Line 2: {cause}"):
        read_indices([tmp_path / "indices.csv"])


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
        return simulate(CLASSIC, 10**6, seed=1, indices=tmp_path / "indices.csv").ev

    assert result(one_way) == result(another) != simulate(CLASSIC, 10**6, seed=1).ev


def test_an_index_to_hit_where_the_chart_surrenders_is_refused(upcard, tmp_path):
    (tmp_path / "indices.csv").write_text("15,T,<0,hit")
    assert "two things" in upcard.refusal(
        "sim", "--set=surrender=late", "--indices", tmp_path / "indices.csv"
    )


def test_a_short_run_draws_no_conclusions(upcard):
    assert "Too few rounds" in upcard.text("sim", "--rounds=10,000", "--seed=1")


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
                os.kill(victims.pop(), signal.SIGKILL)

        with cluster_executor(cluster.scheduler_address) as (executor, threads):
            assert timeless(simulate(**wanted, executor=executor, jobs=threads, progress=kill_one)) == local
        assert not victims
        command = [sys.executable, "-m", "upcard", "sim", "--rounds=1000", "--seed=1", "--json"]
        done = subprocess.run(
            [*command, "--cluster", cluster.scheduler_address], capture_output=True, text=True
        )
        assert f'"ev": {simulate(CLASSIC, 1000, seed=1).ev}' in done.stdout
