import pytest

from upcard.coach.advice import hint_for
from upcard.coach.model import Standard
from upcard.engine.staged import stage_round
from upcard.local_runner import local_runner
from upcard.review.session import moments
from upcard.table.words.questions import MOVE_KEYS
from upcard.tui.course.drill_screen import DrillScreen
from upcard.tui.menu import MenuScreen
from upcard.tui.review.screen import ReplayScreen
from upcard.tui.table.screen import TableScreen

from helpers import CLASSIC, click_text, in_event_loop, screen_text, stacked_session, terminal, wait_for_text
from runners import Stalled, Stopped, use_runner


@in_event_loop
async def test_a_hint_then_a_priced_mistake_and_the_count():
    async with terminal(lambda: TableScreen(stacked_session(CLASSIC, "6 5 5 T 9"))) as pilot:
        await pilot.press("enter", "c")
        assert "Double: with just one more card" in await wait_for_text(pilot, "▶ double")
        await pilot.press("k", "1")
        await click_text(pilot, "hidden")
        await pilot.press("escape")
        assert "Hi-Lo: running +3" in screen_text(pilot)
        await pilot.press("s")
        await wait_for_text(pilot, "Standing cost 7.98 chips")


@in_event_loop
async def test_the_game_goes_on_while_the_coach_loads(monkeypatch):
    use_runner(monkeypatch, Stalled())
    async with terminal(lambda: TableScreen(stacked_session(CLASSIC, "T 9 T 8"))) as pilot:
        await pilot.press("k", "1", "escape", "enter", "c")
        assert "Working it out" in screen_text(pilot)
        await pilot.press("s")
        assert "WIN +10" in screen_text(pilot)


@pytest.mark.slow
@in_event_loop
async def test_the_strategy_drill_and_its_heat_map(database):
    async with terminal(lambda: MenuScreen(database)) as pilot:
        await pilot.press("8", "1")
        await wait_for_text(pilot, "H Hit")
        drill = pilot.app.screen._drill
        await pilot.press(MOVE_KEYS[drill.question.card.answer])
        assert "Right:" in screen_text(pilot)
        await pilot.press("h" if drill.question.card.answer == "stand" else "s")
        assert "No:" in await wait_for_text(pilot, "1 of 2 right")
        await pilot.press("m")
        assert all(text in screen_text(pilot) for text in ("1 missed", "1 known", "A,A"))
        await pilot.press("m", "t", "g", "2")
        await wait_for_text(pilot, "UpTime · hard")


@pytest.mark.slow
@in_event_loop
async def test_the_drill_offers_to_try_again_when_the_coach_has_stopped(database, monkeypatch):
    use_runner(monkeypatch, Stopped())
    async with terminal(lambda: DrillScreen(CLASSIC, database)) as pilot:
        await wait_for_text(pilot, "Try again")
        use_runner(monkeypatch, local_runner())
        await pilot.press("enter")
        await wait_for_text(pilot, "H Hit")


@in_event_loop
async def test_a_past_hand_is_stepped_through_both_ways():
    record = stage_round(CLASSIC, ["10:T 2"], "T 9", moves="stand")
    story = moments(record, [hint_for(view, Standard.CHART) for view, _ in record.decisions()])
    async with terminal(lambda: ReplayScreen(7, story)) as pilot:
        await pilot.press(*["right"] * 20)
        assert "LOSE -10" in screen_text(pilot)
        await pilot.press("left", "left")
        assert "Standing cost" in screen_text(pilot)
