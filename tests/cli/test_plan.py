import json
import re
import shlex
import tomllib
from math import exp, hypot, sqrt
from xml.etree import ElementTree

import pytest

from upcard.plans import planner

# One deck, dealt deep: a win so large that a few million rounds measure it.
RICH = ("--set", "decks=1", "--set", "reshuffle_at=16", "--set", "min_bet=10", "--top", 0)


@pytest.fixture(autouse=True)
def short_runs(monkeypatch, tmp_path):
    monkeypatch.setattr(planner, "HANDS_TO_FIT", 3 * 10**6)
    monkeypatch.setattr(planner, "MOST_HANDS_TO_SCORE", 2 * 10**7)
    monkeypatch.chdir(tmp_path)


def said(text):
    return " ".join(text.split())


@pytest.mark.slow
@pytest.mark.parametrize(
    "flags",
    [
        "--top 18",
        "--count ko --seats 3 --rounds-per-hour 70",
        "--hands 2 --deck-estimate half",
        "--enter-at 2 --leave-below 0",
    ],
)
def test_the_figures_hold_in_the_simulator_on_other_shoes(upcard, flags):
    game = RICH[:-2] if "--top" in flags else RICH
    plan = upcard.json("plan", "--bankroll", 8000, *game, *flags.split(), "--save", "plan.toml")
    run = upcard.json("sim", "--plan", "plan.toml", "--rounds", "1e7", "--seed", 99)
    pace, win, sd = plan["rounds_per_hour"], 10 * run["ev"], 10 * run["sd"]
    error = hypot(plan["win_margin"] / 1.96, 10 * run["se"] * pace)
    assert plan["verdict"] == "sound"
    assert plan["win_per_hour"] == pytest.approx(win * pace, abs=3.5 * error)
    assert plan["sd_per_hour"] == pytest.approx(sd * sqrt(pace), rel=0.01)
    assert plan["risk_of_ruin"] == pytest.approx(exp(-2 * win * 8000 / sd**2), abs=0.015)
    assert upcard.json("plan", "--plan", "plan.toml")["score"] == pytest.approx(run["score"], rel=0.2)
    assert ("2x" in plan["bets"]) == ("--hands" in flags)


@pytest.mark.slow
def test_the_score_is_the_best_ramps_whatever_the_bankroll_and_the_simulator_agrees(upcard):
    poor, rich = (upcard.json("plan", "--bankroll", money, *RICH) for money in (2000, 200_000))
    assert poor["bets"] != rich["bets"]
    assert (poor["score"], poor["score_bets"]) == (rich["score"], rich["score_bets"])
    assert poor["score_margin"] / poor["score"] == pytest.approx(0.06, abs=0.01)
    # Both are measured to about 6%.
    run = upcard.json("sim", *RICH[:4], f"--bets={poor['score_bets']}", "--rounds=2e7", "--seed=5")
    assert poor["score"] == pytest.approx(run["score"], rel=0.12)
    assert run["kelly"]["score"] == pytest.approx(run["score"], rel=0.02)
    assert 1e4 / poor["hours_to_skill"] < 0.9 * poor["score"]


@pytest.mark.slow
def test_the_bets_keep_to_the_limits_the_spread_and_the_risk_and_use_them(upcard):
    plan = upcard.json("plan", "--bankroll", "$10k", *RICH, "--spread", 6, "--risk", "2%")
    bets = [step["bet"] for step in plan["steps"]]
    assert bets == sorted(bets)
    assert 10 <= bets[0] < bets[-1] <= 6 * bets[0]
    assert not any(bet % 5 for bet in bets)
    assert 0.015 < plan["risk_of_ruin"] <= 0.02
    assert plan["trip_risk"] < plan["risk_of_ruin"]

    rich = upcard.json("plan", "--bankroll", "5m", *RICH, "--set", "max_bet=333")
    assert rich["steps"][-1]["bet"] == 333


@pytest.mark.slow
def test_scoring_stops_at_three_percent_and_goes_by_the_seed_alone(upcard, monkeypatch):
    monkeypatch.setattr(planner, "MOST_HANDS_TO_SCORE", 10**9)
    one, same, other = (
        upcard.json("plan", "--bankroll", 8000, *RICH, *flags)
        for flags in (("--jobs", 1), ("--jobs", 2), ("--seed", 1))
    )
    assert one == same
    assert one["win_per_hour"] != other["win_per_hour"]
    assert one["win_margin"] / one["win_per_hour"] == pytest.approx(0.029, abs=0.002)


@pytest.mark.slow
def test_the_bankroll_that_would_do_does(upcard):
    text = said(upcard.text("plan", "--bankroll", 300, *RICH))
    enough = re.search(r"The bankroll is too small\..* A bankroll of ([\d,]+) would do", text)[1]
    for seed in (0, 1):
        assert upcard.json("plan", "--bankroll", enough, *RICH, "--seed", seed)["verdict"] == "sound"
    less = int(0.75 * int(enough.replace(",", "")))
    assert upcard.json("plan", "--bankroll", less, *RICH)["verdict"] == "bankroll too small"


@pytest.mark.slow
@pytest.mark.parametrize("flags", ["--set blackjack_pays=1:1", "--spread 1", "--set reshuffle_at=312"])
def test_a_game_that_cannot_be_beaten_is_called_so(upcard, flags):
    asked = ("plan", "--bankroll", 10_000, "--indices", "none", *flags.split())
    assert "This game cannot be beaten" in said(upcard.text(*asked))
    plan = upcard.json(*asked)
    assert (plan["risk_of_ruin"], plan["bankroll_needed"]) == (1, None)
    assert plan["win_per_hour"] < 0


@pytest.mark.slow
def test_choices_are_ranked_and_the_best_is_saved(upcard, tmp_path):
    tables, counts = ("--rules", "six-five", "--rules", "classic"), ("--count", "0,0,0,0,1,0,0,0,0,-.5")
    asked = ("plan", "--bankroll", 8000, *RICH, *tables, *counts, "--count", "hi-lo")
    ranking = upcard.json(*asked, "--save", "best.toml")["ranking"]
    assert (ranking[0]["table"], ranking[0]["count"]) == ("Classic (changed)", "hi-lo")
    assert len({(each["table"], each["count"]) for each in ranking}) == 4
    assert ranking[-1]["win_per_hour"] < ranking[0]["win_per_hour"] / 3
    saved = tomllib.loads((tmp_path / "best.toml").read_text())
    assert (saved["rules"]["blackjack_pays"], saved["count"]["system"]) == ("3:2", "hi-lo")


@pytest.mark.slow
def test_a_compared_table_keeps_its_own_limits_and_cut(upcard, tmp_path):
    (tmp_path / "strip.toml").write_text("decks = 1\nmin_bet = 25\nreshuffle_at = 10\n")
    changes = ("--set", "min_bet=10", "--set", "penetration=50%", "--top", 0, "--save", "best.toml", "--json")
    _, out, notes = upcard.call(
        "plan", "--bankroll", "50k", "--rules", "uptime", "--rules", "strip.toml", *changes
    )
    assert {each["table"]: each["unit"] for each in json.loads(out)["ranking"]} == {
        "strip": 25,
        "UpTime (changed)": 10,
    }
    assert tomllib.loads((tmp_path / "best.toml").read_text())["rules"]["reshuffle_at"] == 10
    assert "strip keeps its own min_bet" in notes


def test_the_card_has_the_chart_the_bets_and_the_plays_and_the_advice_runs(upcard, tmp_path):
    (tmp_path / "mine.csv").write_text("hand,up,index,above,below\n12,3,2,stand,hit\n")
    (tmp_path / "table.toml").write_text('title = "<b>Jo & Al"\ndecks = 1\nreshuffle_at = 16\n')
    flags = ("--rules", "table.toml", "--indices", "mine.csv", "--save", "my plan.toml", "--card", "card.svg")
    text = upcard.text("plan", "--bankroll", 8000, *flags)
    words = [node.text for node in ElementTree.parse(tmp_path / "card.svg").iter() if node.text]
    bets = tomllib.loads((tmp_path / "my plan.toml").read_text())["bets"].values()
    assert {"A,7", "Ds", "12 v 3", "stand from +2, else hit", *map(str, bets)} < set(words)
    assert "<b>Jo & Al, Hi-Lo: a plan for a bankroll of 8,000" in words
    check = shlex.split(re.search(r"upcard (sim .*)", text)[1])
    assert upcard.json(*check[:-1], "1e4")["rounds"] == 10**4


def test_a_surrender_that_comes_first_is_named_wherever_the_play_is_listed(upcard, tmp_path):
    (tmp_path / "mine.csv").write_text("hand,up,index,above,below\n16,T,0,stand,hit\n")
    flags = ("--set", "surrender=late", "--indices", "mine.csv", "--save", "plan.toml", "--card", "card.svg")
    listings = [
        upcard.text("plan", "--bankroll", 8000, *RICH[:-2], *flags),
        upcard.text("sim", "--plan", "plan.toml", "--rounds", "1e4"),
        " ".join(ElementTree.parse(tmp_path / "card.svg").getroot().itertext()),
        (tmp_path / "plan.toml").read_text(),
    ]
    for text in listings:
        assert "surrender at every count; if you can't, stand from 0; else hit" in said(text)


def test_an_edited_plan_is_scored_as_it_stands(upcard, tmp_path):
    text = "version = 1\nbankroll = 500\n[bets]\nbelow = 0\n1 = 50\n[rules]\ndecks = 1\nreshuffle_at = 16\n"
    (tmp_path / "plan.toml").write_text(text)
    plan = upcard.json("plan", "--plan", "plan.toml")
    assert (plan["bets"], plan["average_bet"]) == ("-50:0,1:50", pytest.approx(50))
    assert (
        upcard.json("plan", "--plan", "plan.toml", "--bankroll", plan["bankroll_needed"])["verdict"]
        == "sound"
    )
    assert "Leave out --spread" in upcard.refusal("plan", "--plan", "plan.toml", "--spread", 4)
    (tmp_path / "plan.toml").write_text(text.replace("1 = 50", "1 = 5000"))
    assert "plan.toml: Line 5" in upcard.refusal("plan", "--plan", "plan.toml")


@pytest.mark.parametrize("command", [["plan"], ["trip", "--trips=10"]])
def test_a_move_assumed_in_an_edited_plan_is_told_and_its_lapsed_figures_are_not(upcard, tmp_path, command):
    (tmp_path / "plan.toml").write_text(
        "version = 1\nbankroll = 500\n[bets]\n1 = 50\n[indices]\nplays = '16 vs T 0'\n"
        "[rules]\ndecks = 1\nreshuffle_at = 16\n[figures]\nfor_plan = '0'\n"
    )
    code, _, notes = upcard.call(*command, "--plan", "plan.toml")
    [only] = notes.splitlines()
    assert code == 0
    assert "line 6: where no move is given" in only


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("", "--bankroll 10000"),
        ("--bankroll lots", "--bankroll: 'lots'"),
        ("--bankroll 5 --set min_bet=10", "too small to cover"),
        ("--bankroll 900 --risk 90%", "not 90%"),
        ("--bankroll 900 --risk 0.5", "could mean 0.5% or 50%"),
        ("--bankroll 900 --seats 2.5", "--seats: '2.5' is not a whole number"),
        ("--bankroll 900 --spread 0.5", "The spread"),
        ("--bankroll 900 --hours nan", "hours"),
        ("--bankroll 900 --seats 7 --hands 2", "do not fit"),
        ("--bankroll 900 --leave-below 0", "Give both"),
        ("--bankroll 900 --enter-at 40 --top 0", "almost never"),
        ("--bankroll 900 --card card.pdf", ".html or .svg"),
        ("--bankroll 900 --save a.svg --card a.svg", "same file"),
        ("--bankroll 900 --save no/plan.toml", "folder that exists"),
    ],
)
def test_bad_input_names_its_cause(upcard, flags, cause):
    assert cause in upcard.refusal("plan", *flags.split())
