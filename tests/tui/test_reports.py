import pytest

from upcard.tui.menu import MenuScreen
from upcard.tui.table.screen import TableScreen

from helpers import CLASSIC, UPTIME, in_event_loop, screen_text, stacked_session, terminal, wait_for_text


def stood_on_12(database, times=1):
    session = stacked_session(CLASSIC.replace(decks=8, reshuffle_at=0), "T T 2 9 " * times, database)
    session.rename("", "[b]Jo")
    for _ in range(times):
        session.bet(10)
        session.play("stand")
    return session


@in_event_loop
async def test_the_chart_opens_in_mid_hand_and_the_hand_is_still_there():
    async with terminal(lambda: TableScreen(stacked_session(UPTIME, "9 8 T 6"))) as pilot:
        await pilot.press("enter", "m", "2")
        assert "Chart: UpTime" in await wait_for_text(pilot, "A,7")
        await pilot.press("s", "q")
        assert "16 against 9" in screen_text(pilot)


@pytest.mark.slow
@in_event_loop
async def test_a_review_from_the_table_leads_to_its_worst_round(database):
    async with terminal(lambda: TableScreen(stood_on_12(database))) as pilot:
        await pilot.press("m", "4")
        assert "1 wrong in 1 decision" in await wait_for_text(pilot, "hard 12 against T")
        await pilot.press("enter", "9", "enter")
        assert "No round 9" in screen_text(pilot)
        await pilot.press("backspace", "1", "enter")
        await wait_for_text(pilot, "Round 1:")


@in_event_loop
async def test_the_menus_history_pages_back_and_changes_career(database, monkeypatch):
    monkeypatch.setattr("upcard.tui.review.screen.HANDS_A_PAGE", 1)
    stacked_session(UPTIME, "9 9 A K", database).bet(10)
    stood_on_12(database, times=2)
    async with terminal(lambda: MenuScreen(database)) as pilot:
        await pilot.press("9", "2")
        assert "History: [b]Jo at" in screen_text(pilot)
        await pilot.press("o")
        assert "Older hands" in screen_text(pilot)
        await pilot.press("p", "2")
        assert all(text in screen_text(pilot) for text in ("Player 1 at UpTime", "515", "Blackjack"))
