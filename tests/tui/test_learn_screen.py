import pytest

from upcard.tui.course.screen import LearnScreen

from helpers import CLASSIC, click_text, in_event_loop, screen_text, terminal, wait_for_text


@pytest.mark.slow
@in_event_loop
async def test_a_beginner_plays_a_hand_and_passes_the_first_lesson(database):
    async with terminal(lambda: LearnScreen(CLASSIC, database)) as pilot:
        await wait_for_text(pilot, "Enter Start")
        await pilot.press("enter", "x", "enter")
        assert "so stand" in screen_text(pilot)
        assert "500" not in screen_text(pilot)
        await pilot.press("d", "s")
        assert "Your 19 wins" in screen_text(pilot)
        await pilot.press("escape", "enter", "k", "enter")
        while "to go" in screen_text(pilot):
            await pilot.press("h" if pilot.app.screen._learning.sheet.view.hand.total < 17 else "s")
        assert "Passed, with 6 of 6 right" in screen_text(pilot)
        await pilot.press("l")
        assert all(text in screen_text(pilot) for text in ("1 ✓ How to play", "Enter Lesson 2"))
        await pilot.press("w", *"Ann", "enter")
        assert "✓" not in await wait_for_text(pilot, "Enter Start")
        await pilot.press("t")
        await wait_for_text(pilot, "Ann has 500")


@pytest.mark.slow
@in_event_loop
async def test_any_lesson_opens_by_number_or_click_and_the_table_is_a_key_away(database):
    async with terminal(lambda: LearnScreen(CLASSIC, database)) as pilot:
        await wait_for_text(pilot, "Enter Start")
        await pilot.press("1", "2", "enter")
        assert "Hit soft 18 against 9, 10 or an ace." in screen_text(pilot)
        await pilot.press("l")
        await click_text(pilot, "Always split")
        assert "This one saves 0.36" in " ".join(screen_text(pilot).split())
        await pilot.press("l", "t")
        await wait_for_text(pilot, "Player 1 has 500")


@pytest.mark.slow
@in_event_loop
async def test_counting_follows_the_chart_and_leads_to_a_drill_and_the_graded_table(database):
    async with terminal(lambda: LearnScreen(CLASSIC, database)) as pilot:
        await wait_for_text(pilot, "Enter Start")
        await pilot.press("c", "3", "enter", "enter", "enter")
        assert "Type a number" in screen_text(pilot)
        await pilot.press("9", "enter")
        assert all(said in screen_text(pilot) for said in ("Not 9.", "Tag", "Count", "7 8 9 = 0"))
        await pilot.press("?")
        assert "Take cards two at a time" in screen_text(pilot)
        await pilot.press("escape", "enter")
        course = pilot.app.screen._learning
        while course.sheet.step:
            await pilot.press(*f"{sum(course.system.tag(it.card) for it in course.sheet.cards):g}", "enter")
        assert "8 of 9 right" in " ".join(screen_text(pilot).split())  # It may wrap.
        await pilot.press("d", "?")
        assert "Add up the tags" in screen_text(pilot)
        await pilot.press("escape", "q", "1", "1", "enter")
        await wait_for_text(pilot, "Enter Sit down")
        await pilot.press("enter")
        await wait_for_text(pilot, "[Bot 2]")
        await pilot.press("q")
        assert "3 ✓ Cards in pairs" in screen_text(pilot)
