import csv
import io
import json
from math import hypot

import pytest

from upcard import Rules
from upcard.formats.index_file import read_indices
from upcard.solver.cached import index_set
from upcard.solver.indices import generator
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.counting import SYSTEMS


@pytest.mark.slow
def test_the_json_is_ranked_and_leads_with_the_two_best_known_plays(upcard):
    found = upcard.json("indices")
    plays = [[each[key] for key in ("hand", "up", "index", "above", "below")] for each in found["indices"]]
    assert plays[:2] == [["insurance", "A", 3, "insure", "decline"], ["16", "T", 0, "stand", "hit"]]
    assert {"pair T", "soft 19"} < {play[0] for play in plays}
    gains = [each["gain"] for each in found["indices"]]
    assert gains == sorted(gains, reverse=True)
    assert found["indices"][17]["share"] == pytest.approx(sum(gains[:18]) / sum(gains))
    assert upcard.json("indices", "--top", 3)["indices"] == found["indices"][:3]


def test_the_report_gives_the_share_of_the_top_few_and_the_correlations(upcard):
    text = upcard.text("indices", "--top", 2)
    assert "16 v T" in text
    assert "pair T" not in text
    assert "the best 2, which give 4" in text
    assert "insurance correlation 0.76" in text


@pytest.mark.soak
@pytest.mark.parametrize(("table", "count"), [("classic", "hi-lo"), ("spanish-21", "ko")])
def test_the_csv_is_read_back_whole(upcard, tmp_path, table, count):
    path, rules, system = tmp_path / "plays.csv", Rules.preset(table), SYSTEMS[count]
    game = ("--rules", table, "--count", count)
    upcard.text("indices", *game, "--csv", path)
    assert next(csv.reader(io.StringIO(path.read_text()))) == [
        "hand",
        "up",
        "index",
        "above",
        "below",
        "gain",
    ]
    assert read_indices([path]) == index_set(rules, CountKeeping(system, system.start(rules.decks))).top()
    assert upcard.json("sim", *game, "--indices", path, "--rounds", 1000)["rounds"] == 1000


def test_they_are_remembered_for_the_same_game_at_other_limits(upcard, monkeypatch):
    first = upcard.json("indices")
    monkeypatch.setattr(generator, "generate_indices", lambda *_: pytest.fail("They were worked out again."))
    assert upcard.json("indices", "--set", "min_bet=25") == first


def test_the_ramp_that_is_printed_gives_the_same_ranking(upcard):
    usual = upcard.json("indices")
    assert upcard.json("indices", f"--bets={usual['bets']}") == usual


def test_an_idle_option_says_so(upcard):
    game = ("--rules", "spanish-21", "--count", "ko")
    _, text, notes = upcard.call("indices", *game, "--deck-estimate", "half")
    assert "deck estimate does nothing" in notes
    # KO's usual -20, less the 24 ten-spots that are not there.
    assert "the count is -44" in text


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--count hilow", "Did you mean 'hi-lo'"),
        ("--count 1,1,1,1,1,1,1,1,1,1", "all alike"),
        ("--bets 1:2,x", "Step 2"),
        ("--rounding up", "Unknown rounding"),
        ("--top 0", "--top"),
        ("--csv no/such/folder.csv", "folder that exists"),
    ],
)
def test_bad_input_names_its_cause(upcard, flags, cause):
    assert cause in upcard.refusal("indices", *flags.split())


def earned(upcard, count, bets, *indices):
    """One deck, dealt deep, where plays matter most. One seed deals every set the same shoes."""
    game = ("--set", "decks=1", "--set", "reshuffle_at=16", "--count", count, f"--bets={bets}")
    _, out, _ = upcard.call("sim", *game, *indices, "--rounds", "6e6", "--seed", 1, "--json")
    return json.loads(out)


@pytest.mark.soak
@pytest.mark.parametrize("count", SYSTEMS)
def test_a_generated_set_beats_no_indices(upcard, count):
    chart, best = (earned(upcard, count, "2:4", *flags) for flags in ((), ("--indices", "best")))
    assert best["ev"] - chart["ev"] > 3 * hypot(best["se"], chart["se"])


def test_the_generated_set_beats_the_illustrious_18(upcard):
    book, best = (earned(upcard, "hi-lo", "2:4", "--indices", name) for name in ("illustrious-18", "best"))
    assert best["ev"] > book["ev"]
