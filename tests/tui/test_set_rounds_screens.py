import pytest

from upcard.challenge.session import ChallengeSession
from upcard.table.session import TableSession
from upcard.tui.challenge.screen import challenge_screen
from upcard.tui.table.screen import TableScreen

from helpers import CLASSIC, in_event_loop, screen_text, stand_to_the_end, terminal, wait_for_text


async def play_to_the_result(pilot):
    while "See the result" not in (text := screen_text(pilot)):
        await pilot.press("s" if "S Stand" in text else "n" if "N Decline" in text else "enter")
    await pilot.press("enter")


@pytest.mark.slow
@in_event_loop
async def test_a_challenge_ends_in_a_result_to_copy_and_a_mistake_to_replay(database):
    session = ChallengeSession(CLASSIC, database, "2027-01-01", "North")
    for _ in range(18):
        session.deal(), stand_to_the_end(session)
    async with terminal(lambda: challenge_screen(session)) as pilot:
        await pilot.press("enter", "m", "k", "c")
        await wait_for_text(pilot, "no hints")
        await play_to_the_result(pilot)
        assert "52% (11 of 21)" in await wait_for_text(pilot, "upcard challenge 2027-01-01")
        await pilot.press("c", "r")
        assert pilot.app.clipboard.startswith("Upcard challenge 2027-01-01, Classic\n")
        await wait_for_text(pilot, "Round 8: Classic")
        await pilot.press("q", "a")
        assert "practice" in await wait_for_text(pilot, "round 1 of 20")


@pytest.mark.slow
@in_event_loop
async def test_a_match_is_started_from_the_table_and_ends_in_a_scoreboard(database):
    async with terminal(lambda: TableScreen(TableSession(CLASSIC, database))) as pilot:
        await pilot.press("m", "5", "0", "enter")
        await wait_for_text(pilot, "A match is 1 to")
        await pilot.press("backspace", "1", "enter")
        await wait_for_text(pilot, "Match: round 1 of 1")
        await pilot.press("q", "m", "5", "1")
        await wait_for_text(pilot, "Match: round 1 of 1")
        await play_to_the_result(pilot)
        assert "Player 2" in await wait_for_text(pilot, "After 1 round")
        await pilot.press("a", "q")
        assert "Match" not in await wait_for_text(pilot, "Player 1 has 500")
