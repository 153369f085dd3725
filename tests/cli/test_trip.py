import json

import pytest

SHORT = ("trip", "--trips=2000", "--seed=1")
PLAN = """version = 1
bankroll = 3000
hours = 2
rounds_per_hour = 30
[bets]
2 = 40
[rules]
min_bet = 10
"""


@pytest.fixture
def plan(tmp_path):
    (tmp_path / "plan.toml").write_text(PLAN)
    return f"--plan={tmp_path / 'plan.toml'}"


@pytest.mark.slow
def test_a_martingale_wins_most_trips_and_loses(upcard):
    asked = (
        "trip",
        "--seed=1",
        "--bankroll=$1,000",
        "--bet=10",
        "--goal=1.1k",
        "--system=Martingale",
        "--rounds=1e3",
    )
    asked += ("--set=blackjack_pays=1:1",)
    found, text = upcard.json(*asked), upcard.text(*asked)
    assert found["ahead"] == found["reached_goal"] == pytest.approx(1 - found["ruined"])
    assert found["ahead"] > 0.8
    assert found["mean"] < -2 * found["se"]
    assert f"Went broke {found['ruined']:.1%} █" in " ".join(text.split())
    assert "Winning most trips still loses" in text


def test_one_trip_has_no_error_to_give(upcard):
    assert upcard.json("trip", "--trips=1")["se"] is None
    assert "1 trip of up to 1 round\n" in upcard.text("trip", "--trips=1", "--rounds=1")


def test_the_printed_seed_repeats_a_run(upcard):
    found = upcard.json("trip", "--trips=50")
    assert upcard.json("trip", "--trips=50", f"--seed={found['seed']}") == found


@pytest.mark.parametrize("typed", ["d'Alembert", "D\u2019ALEMBERT", "d-alembert", "dalembert"])
def test_a_system_is_known_however_it_is_written(upcard, typed):
    assert upcard.json("trip", "--trips=1", f"--system={typed}")["system"] == "d'Alembert"


def test_a_plan_brings_its_table_bankroll_and_length(upcard, plan):
    found = upcard.json(*SHORT, plan)
    assert (found["system"], found["bankroll"], found["rounds"]) == ("plan", 3000, 60)
    assert 60 * 10 < found["wagered"] < 60 * 20
    assert upcard.json(*SHORT, plan, "--bankroll=20", "--rounds=500")["ruined"] > 0.8
    assert "Leave out --bet" in upcard.refusal(*SHORT, plan, "--bet=5")
    assert "Leave out --rules" in upcard.refusal(*SHORT, plan, "--rules=uptime")


def test_a_bet_over_the_limit_is_cut_and_says_so(upcard):
    code, out, err = upcard.call(*SHORT, "--bet=900", "--bankroll=5000", "--rounds=1", "--json")
    assert (code, json.loads(out)["wagered"], json.loads(out)["cut"]) == (0, 500, 1)
    assert "cut to 500" in err


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ("--system=martingail", "Did you mean 'martingale'?"),
        ("--system=plan", "with --plan"),
        ("--goal=100", "make it 600"),
        ("--goal=", "--goal is empty"),
        ("--bet=2.5", "Bet: '2.5' is not a whole amount"),
        ("--bet=0", "The bet must be"),
        ("--bet=5 --set=min_bet=10", "takes 10 and up"),
        ("--bankroll=5 --set=min_bet=10", "too small"),
        ("--bankroll=-5", "Bankroll: "),
        ("--rounds=0", "from 1 to 1,000,000,000"),
        ("--trips=1e8", "from 1 to 10,000,000"),
        ("--seats=8", "from 1 to 7"),
        ("--jobs=0", "Jobs must be"),
        ("--plan=nowhere.toml", "nowhere.toml"),
    ],
)
def test_bad_input_names_its_cause(upcard, given, said):
    assert said in upcard.refusal("trip", *given.split())
