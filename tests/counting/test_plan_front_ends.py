"""A plan's table from the command line, and on the terminal's screen."""

from dataclasses import replace

import pytest
from counters import make_plan, plan_session

from upcard.counting.plan_table import plan_table
from upcard.formats.plan_export import plan_toml
from upcard.strategy.plan import Figures
from upcard.tui.counting.dialogs import plan_picker
from upcard.tui.counting.plan_screen import PlanScreen
from upcard.tui.menu import MenuScreen

from helpers import in_event_loop, screen_text, terminal, wait_for_text

# A round that leaves the count at +9, and one of twenties that leaves it at +5.
CARDS = "2 4 3 5 2 4 6 6 2 T T T T"


@pytest.fixture(autouse=True)
def slow_fingers(monkeypatch):
    monkeypatch.setattr("upcard.table.taps.DOUBLE_TAP_SECONDS", 0)
    monkeypatch.setattr("upcard.table.taps.KEY_REPEAT_SECONDS", 0)


@pytest.fixture
def plan_file(tmp_path):
    plan = make_plan(bets='below = 10\n2 = "2 x 50"')
    scored = replace(plan, figures=Figures(31.5, 1, 400, 40, 0.01, 0, 10**8))
    (tmp_path / "plan.toml").write_text(plan_toml(scored))
    return tmp_path / "plan.toml"


@pytest.fixture
def stacked(monkeypatch):
    def stacked_session(plan, database, *_):
        return plan_session(plan, CARDS + " K K K K K K", database)

    monkeypatch.setattr("upcard.cli.play_plan.plan_table", stacked_session)


def test_plain_play_is_graded_and_reviewed(upcard, plan_file, stacked):
    lines = ["10", "h", "h", "h", "s", "", "s", "2x50", "hint", "+5", "2 x 50", "s", "s", "table", "score"]
    out = upcard.typing(lines, "play", "--plan", plan_file)
    assert "The running count is 0." in out
    assert "'2x50' is not a number" in out
    assert out.count("Coach: Betting 10 was off the plan, which bets 2 hands of 50") == 1
    assert "[Hand 2] stands." in out
    assert "Counts 1/1 · bets 2/3 · plays 7/7." in out
    assert "cards are left" not in out

    found = upcard.json("review")
    [plan] = found["plans"]
    assert (plan["player"], plan["betting"]["wrong"], plan["playing"]["cost"]) == ("North", 1, 0)
    # Ninety chips too few, at about the 2% edge that Hi-Lo is known to have at +4.
    assert 1.2 < plan["betting"]["cost"] == found["given_away"] < 2.6
    assert found["expected"] - found["given_away"] + found["luck"] == pytest.approx(found["net"])
    text = upcard.text("review", "--plan", plan_file, "--player", "north")
    assert "the plan wins 31.50 an hour. At your accuracy it" in text
    assert "You bet 10 where the plan bets 2 hands of 50: 1 time" in text
    assert "No saved round matches" in upcard.text("review", "--plan", plan_file, "--player", "South")
    assert "off the plan" in upcard.json("review", "--hand", 2)["steps"][0]["text"]


@pytest.mark.parametrize(
    ("extra", "words"),
    [
        (["--rules", "uptime", "--bots", "1"], "--rules and --bots cannot go with --plan"),
        (["--count", "ko"], "--count cannot go with --plan"),
        (["--player", "A", "--player", "B"], "grades one person"),
        (["--player", "[hand 2]"], "Choose another name"),
    ],
)
def test_options_that_fight_the_plan_are_refused(upcard, plan_file, extra, words):
    assert words in upcard.refusal("play", "--plan", plan_file, *extra)


@in_event_loop
async def test_the_screen_shows_a_tray_asks_for_the_count_and_gives_the_verdict():
    async with terminal(lambda: PlanScreen(plan_session(make_plan(), CARDS))) as pilot:
        assert "Tray [" in screen_text(pilot)
        assert "Shoe" not in screen_text(pilot)
        await pilot.press("enter", "h", "h", "h", "s", "enter", "s")
        assert "What is the running count?" in screen_text(pilot)
        await pilot.press("enter", "h", "o")
        assert "press L if you have lost it" in screen_text(pilot)
        await pilot.press("7", "minus", "backspace", "3", "up")
        assert "Count -2_" in screen_text(pilot)
        await pilot.press("enter")
        assert "The running count is +5, not -2." in screen_text(pilot)
        assert "Counts 0/1" in screen_text(pilot)
        assert "Bet 10 " in screen_text(pilot)


@in_event_loop
async def test_a_plan_once_played_is_in_the_menu(database):
    plan_table(make_plan(), database, "Player 1").sit_out()
    async with terminal(lambda: MenuScreen(database)) as pilot:
        pilot.app.push_screen(plan_picker(pilot.app.screen, database))
        await wait_for_text(pilot, "Hi-Lo 10 to 100")
        await pilot.press("1")
        assert "bets 0/1" in await wait_for_text(pilot, "Tray [")


@in_event_loop
async def test_a_count_typed_during_the_dealing_keeps_its_sign(monkeypatch):
    session = plan_session(make_plan(), "T T T T T T T T")
    session.bet(10)
    session.play("stand")
    session.bet(100)
    monkeypatch.setattr(session.bots, "pause_after", lambda step: 600)
    async with terminal(lambda: PlanScreen(session), animated=True) as pilot:
        await pilot.press("s", "minus", "8")
        assert "Count -8_" in screen_text(pilot)
