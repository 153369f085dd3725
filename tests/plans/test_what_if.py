"""What a plan says of other choices comes true when they are made."""

import json
import re
import shlex
from dataclasses import replace
from math import exp, hypot

import pytest

from upcard import IllegalError, Rules, UpcardError, generate_indices, make_plan, simulate, take_trips
from upcard.formats.plan_export import plan_toml
from upcard.formats.plan_file import read_plan
from upcard.plans import planner, refitting, words
from upcard.plans.model import places
from upcard.plans.sliders import what_if

# Two decks with good rules: a win that a few million rounds measure.
RULES = Rules(decks=2, surrender="late", min_bet=10, max_bet=1000)
FLAGS = (
    "--set",
    "decks=2",
    "--set",
    "surrender=late",
    "--set",
    "max_bet=1000",
    "--set",
    "min_bet=10",
    "--top",
    0,
)

TYPED = {"spread": "8", "bankroll": "9000", "risk": "5%", "min_bet": "10", "max_bet": "500"}


@pytest.fixture(scope="module", autouse=True)
def short_runs(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(planner, "HANDS_TO_FIT", 3 * 10**6)
        patch.setattr(planner, "MOST_HANDS_TO_SCORE", 2 * 10**7)
        patch.setenv("UPCARD_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(scope="module")
def swept(short_runs):
    return make_plan(RULES, bankroll=10_000, indices="illustrious-18", sweep=True, tell=print)


def assert_agrees(said, run, pace=100):
    """A printed win, against a simulation in units of 10."""
    error = hypot(said["win_margin"] / 1.96, 10 * pace * run.se)
    assert said["win_per_hour"] == pytest.approx(10 * pace * run.ev, abs=3.5 * error)
    assert said["sd_per_hour"] == pytest.approx(10 * pace**0.5 * run.sd, rel=0.01)


@pytest.mark.slow
@pytest.mark.parametrize(("penetration", "spread"), [(0.5, 20), (0.65, 4), (0.9, 12)])
def test_a_row_of_the_sweep_agrees_with_a_run_at_that_cut_on_other_shoes(swept, penetration, spread):
    rows = {(row["penetration"], row["spread"]): row for row in swept.to_dict()["sweep"]}
    assert set(rows) == {(percent / 100, each) for percent in range(50, 91, 5) for each in (4, 8, 12, 16, 20)}
    row, rules = rows[penetration, spread], RULES.replace(penetration=penetration)
    assert_agrees(
        row, simulate(rules, 10**7, seed=7, bets=row["bets"], indices=swept.plan.indices, tell=print)
    )
    assert rows[0.75, 12]["win_per_hour"] == swept.to_dict()["win_per_hour"]


@pytest.mark.slow
@pytest.mark.parametrize("walking", [{}, {"leave_below": -1, "walk": 6}])
def test_trips_go_broke_as_often_as_promised(walking):
    found = make_plan(RULES, bankroll=10_000, top=0, hours=10, **walking)
    said = found.to_dict()
    trips = take_trips(plan=found, bankroll=said["trip_bankroll"], trips=8_000, seed=1)
    assert trips.to_dict()["rounds"] == 1_000
    assert trips.ruined == pytest.approx(0.05, abs=0.01)
    assert trips.mean == pytest.approx(
        10 * said["win_per_hour"], abs=3.5 * hypot(trips.se, 5 * said["win_margin"])
    )


@pytest.mark.slow
def test_an_ordinary_evening_is_what_the_simulator_finds_there(swept):
    said = swept.to_dict()["ordinary_evening"]
    assert [said[key] for key in ("seats", "rounds_per_hour", "deck_estimate")] == [4, 70, "half"]
    asked = {"seats": 4, "deck_estimate": "half", "bets": said["bets"], "indices": swept.plan.indices}
    assert_agrees(said, simulate(RULES.replace(penetration=0.7), 5 * 10**6, seed=7, **asked), pace=70)
    assert make_plan(plan=swept.evening).evening is None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bankroll", "advised"), [(10_000, "--risk"), (3_000, "--set|--enter-at|--bankroll")]
)
def test_printed_advice_gives_the_printed_result(upcard, monkeypatch, bankroll, advised):
    monkeypatch.setenv("COLUMNS", "200")
    asked = ("plan", *FLAGS[:-4], "--top", 0)
    usual = {"--bankroll": ["--bankroll", bankroll], "--set": ["--set", "min_bet=10"]}
    text = upcard.text(*asked, *usual["--bankroll"], *usual["--set"])
    lines = [line for line in text.splitlines() if re.search(rf"({advised})[ =]", line)]
    assert len(lines) >= 3
    for line in lines[:1] + lines[-2:]:
        flags = shlex.split(re.search(rf"({advised})[ =]\S+", line)[0])
        win, margin, risk = map(float, re.search(r"\+([\d.]+) ± ([\d.]+).*?([\d.]+)% ±", line).groups())
        found = upcard.json(
            *asked, *(word for words in (usual | {flags[0]: flags}).values() for word in words)
        )
        assert found["verdict"] == "sound"
        assert found["win_per_hour"] == pytest.approx(win, abs=margin)
        assert 100 * found["risk_of_ruin"] == pytest.approx(risk, rel=0.1)


@pytest.mark.slow
def test_the_ladder_climbs_in_win_and_risk_around_the_plan(swept):
    said = swept.to_dict()
    [place] = [place for place, rung in enumerate(said["ladder"]) if rung["bets"] == said["bets"]]
    assert 0 < place < len(said["ladder"]) - 1
    for key in ("win_per_hour", "risk_of_ruin"):
        assert (figures := [rung[key] for rung in said["ladder"]]) == sorted(set(figures))


@pytest.mark.slow
def test_half_kelly_is_its_risk_and_the_library_is_the_command(upcard, tmp_path):
    printed = upcard.json("plan", "--bankroll", "20k", *FLAGS, "--kelly", 0.5, "--spread", "1-8")
    found = make_plan(RULES, bankroll=20_000, top=0, risk=exp(-4), spread=8, save=tmp_path / "plan.toml")
    del printed["ranking"]
    assert json.loads(json.dumps(found.to_dict())) | {"table": ""} == printed | {"table": ""}
    assert 0.015 < printed["risk_of_ruin"] <= 0.0184
    assert sum(row["frequency"] * row["bet"] for row in found.to_rows()) == pytest.approx(
        printed["average_bet"]
    )
    runs = [simulate(plan=plan, rounds=10**4, seed=1).ev for plan in (found, tmp_path / "plan.toml")]
    assert runs == [simulate(RULES, 10**4, seed=1, bets=printed["bets"]).ev] * 2
    with pytest.warns(UserWarning, match="The plan overrides rules, count"):
        simulate(Rules(), 10, plan=found, count="ko")


@pytest.mark.slow
def test_every_way_of_counting_reaches_the_file_the_card_and_the_simulator(tmp_path):
    asked = {
        "count": "hi-opt-2",
        "side_count": "aces",
        "leave_below": -3,
        "walk": 4,
        "indices": "risk-averse",
    }
    files = {"save": tmp_path / "plan.toml", "card": tmp_path / "card.svg"}
    found = make_plan(RULES, bankroll=10_000, without="split tens", **asked, **files)
    assert read_plan(files["save"]).figures.win_per_hour == pytest.approx(found.win.value, rel=1e-4)
    assert not any(line.hand.startswith("pair T") for line in found.plays)
    assert 0 < found.left_out["split tens"] < 0.15 * found.win.value
    card = " ".join(re.findall(r">([^<]+)</text>", files["card"].read_text()))
    assert all(
        words in card
        for words in ("Count the aces apart", "leave for a fresh shoe", "Leaving out split tens")
    )
    assert_agrees(found.to_dict(), simulate(plan=files["save"], rounds=10**7, seed=7))


@pytest.mark.slow
def test_rows_of_indices_are_played_as_the_set_is():
    found = generate_indices(RULES)
    runs = [
        simulate(RULES, 10**5, seed=1, indices=indices).ev for indices in ("best", found, found.to_rows())
    ]
    assert len(set(runs)) == 1
    assert generate_indices(RULES, top=3).to_dict()["indices"] == found.to_rows()[:3]


def slide(found, dealt=None, bets=(), **moved):
    """As the page asks."""
    (cuts, *sliders), tallies = what_if(found)
    tally = tallies[cuts.stops.index(dealt) if dealt else cuts.at]
    typed = {slider.name: slider.stops[slider.at] for slider in sliders} | moved
    return refitting.refitted(found.plan, tally, typed, dict(bets))


@pytest.mark.slow
def test_the_sliders_give_the_plan_and_the_sweep_with_nothing_dealt(swept, monkeypatch):
    monkeypatch.setattr("upcard.kernels.simulator.play_batch", None)
    [row] = [row for row in swept.sweep if (row.penetration, row.spread) == (0.6, 8)]
    for found, expected in ((slide(swept), swept), (slide(swept, "60%", spread="1-8"), row)):
        assert found.plan == expected.plan
        assert found.figures == pytest.approx(expected.figures, rel=1e-4)
    limited = slide(swept, min_bet="25", max_bet="200", bankroll="100,000")
    assert (limited.plan.steps[0].bet >= 25, limited.plan.steps[-1].bet) == (True, 200)


@pytest.mark.slow
def test_bets_typed_over_are_priced_as_the_simulator_finds_them(swept, tmp_path):
    found = slide(swept, "85%", bets={"-1": "0", "0": "15", "3": "$170"})
    assert found.plan.bets_text == "-50:0,0:1.5,3:17"
    (tmp_path / "plan.toml").write_text(plan_toml(found.plan))
    assert_agrees(found.to_dict(), simulate(plan=tmp_path / "plan.toml", rounds=10**7, seed=7))
    for bets, cause in (
        ({"2": "5"}, "The bet at \\+2: A bet of 5"),
        ({"2": "x"}, "not a whole"),
        ({"2": "0"}, "No round"),
    ):
        with pytest.raises(UpcardError, match=cause):
            slide(swept, bets=bets)


@pytest.mark.slow
@pytest.mark.parametrize(
    "kept", ["", "[]", "[26,0,[[1]],[[1]],9,0.1]", "[26,0,[[0],[0],[0]],[[NaN],[0],[0]],9,0.1]"]
)
def test_a_tally_that_the_browser_has_spoilt_is_refused(swept, kept):
    with pytest.raises(UpcardError, match="Make the plan again"):
        refitting.refitted(swept.plan, kept, TYPED, {})


@pytest.mark.slow
def test_a_tie_is_called_a_tie(swept):
    def winning(win):
        return replace(
            swept, plan=replace(swept.plan, figures=swept.figures._replace(win_per_hour=win, win_margin=1))
        )

    ranked = list(map(winning, (50, 48.5, 47, 40)))
    assert places(ranked) == [1, 1, 3, 4]
    assert [(row[0][:2], row[3]) for row in words.comparison(ranked)[1:3]] == [
        ("1=", "+48.50 ± 1.00"),
        ("3.", "+47.00 ± 1.00"),
    ]
    assert [note[:5] for note in words.comparison_notes(ranked)] == ["A tie"]
    assert words.comparison_notes(ranked[2:]) == []


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("plan --bankroll 900 --kelly 0", "--kelly: The Kelly fraction"),
        ("plan --bankroll 900 --kelly 0.5 --risk 2%", "--kelly and --risk"),
        ("plan --bankroll 900 --spread 12-1", "--spread: '12-1' is not a spread"),
        ("plan --bankroll 900 --walk 5", "needs a count to leave below"),
        ("plan --bankroll 900 --walk 5 --leave-below 1", "must be 0 or less"),
        ("plan --bankroll 900 --side-count sevens", "Unknown side count"),
        ("plan --bankroll 900 --without everything", "not a play to leave out"),
        ("trip --hours 2 --rounds 100", "Keep one"),
        ("trip --hours 0", "hours"),
        ("trip --rounds-per-hour 60", "Give its hours"),
        ("rules --set h17=true", "hit_soft_17"),
        ("rules --set DAS=yes", "double_after_split"),
        ("rules --set rsa", "resplit_aces"),
    ],
)
def test_bad_input_names_its_field(upcard, command, cause):
    assert cause in upcard.refusal(*command.split())


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "a bankroll"),
        ({"bankroll": 10.5}, "bankroll: "),
        ({"bankroll": 900, "risk": 5}, "risk, as a fraction"),
    ],
)
def test_the_library_names_its_keyword(options, cause):
    with pytest.raises(UpcardError, match=cause):
        make_plan(RULES, **options)


def test_a_trip_in_hours_is_so_many_rounds(upcard):
    printed = upcard.json(
        "trip", "--hours", 1.5, "--rounds-per-hour", 60, "--bet", 10, "--trips", 500, "--seed", 1
    )
    found = take_trips(Rules(), bankroll=500, bet=10, rounds=90, trips=500, seed=1)
    assert (printed["rounds"], printed["mean"], printed["bands"]) == (90, found.mean, found.to_rows())
    with pytest.raises(IllegalError, match="Leave out bet"):
        take_trips(plan="plan.toml", bet=10)
