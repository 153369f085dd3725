import os
import subprocess
import sys
import threading
from contextlib import suppress

import pytest
from textual import events

from upcard.rules.cards import parse_cards
from upcard.table.session import TableSession
from upcard.table.words.questions import MOVE_KEYS
from upcard.tui.course.drill_screen import DrillScreen
from upcard.tui.menu import MenuScreen
from upcard.tui.table.screen import TableScreen
from upcard.tui.videocart.screen import ConsoleScreen
from upcard.videocart.console import Console
from upcard.videocart.keymap import Keymap
from upcard.videocart.session import ConsoleSession

from helpers import CLASSIC, click_text, in_event_loop, screen_text, stacked_session, terminal, wait_for_text


async def double_click(pilot, text, then=None):
    """As a terminal sends it: the pilot's own clicks go round the application."""
    rows = screen_text(pilot).split("\n")
    y = next(y for y, row in enumerate(rows) if text in row)
    x = rows[y].index(text)
    for is_second in (False, True):
        if is_second and then:
            x = screen_text(pilot).split("\n")[y].index(then)
        for kind in (events.MouseDown, events.MouseUp):
            pilot.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
            await pilot.pause(0.05)


@in_event_loop
async def test_a_key_held_with_alt_makes_no_move():
    session = stacked_session(CLASSIC, "5 9 3 8")
    async with terminal(lambda: TableScreen(session)) as pilot:
        await pilot.press("enter")
        for name, character in (("alt+d", "d"), ("alt+shift+s", "S"), ("alt+q", "q"), ("ctrl+h", None)):
            pilot.app.post_message(events.Key(name, character))
        await pilot.pause()
        assert "8 against 9" in screen_text(pilot)


@pytest.mark.usefixtures("bouncing_keys")
@in_event_loop
async def test_a_doubled_press_neither_bets_nor_stands_for_the_next_player():
    session = stacked_session(CLASSIC, "T T 9 9 6 8", seats=3)
    async with terminal(lambda: TableScreen(session)) as pilot:
        await pilot.press("enter", "enter")
        await double_click(pilot, "Bet 10")
        assert [seat.next_bet for seat in session.view.seats] == [10, 10, None]
        await pilot.press("o", "s", "s")
        assert "Player 2: 16 against 9" in screen_text(pilot)


@pytest.mark.usefixtures("bouncing_keys")
@in_event_loop
async def test_a_doubled_enter_on_the_menu_or_in_a_dialog_places_no_bet(database):
    async with terminal(lambda: MenuScreen(database)) as pilot:
        await pilot.press("enter", "enter", "j", "enter", "enter")
        assert [seat.next_bet for seat in TableSession(CLASSIC, database).view.seats] == [None, None]


@pytest.mark.slow
@pytest.mark.usefixtures("bouncing_keys")
@in_event_loop
async def test_a_doubled_key_answers_one_card_and_leaves_a_correction_up(database):
    async with terminal(lambda: DrillScreen(CLASSIC, database)) as pilot:
        await wait_for_text(pilot, "H Hit")
        drill = pilot.app.screen._drill
        await pilot.press(*MOVE_KEYS[drill.question.card.answer] * 2)
        assert "1 of 1 right" in screen_text(pilot)
        await pilot.press("z", *("h" if drill.question.card.answer == "stand" else "s") * 2)
        assert "No:" in screen_text(pilot)


@in_event_loop
async def test_typing_10_on_the_videocart_asks_before_it_wipes_the_totals():
    session = ConsoleSession(None)
    session.console = Console(1, parse_cards("T 9 7 9 9 K"))
    async with terminal(lambda: ConsoleScreen(session, Keymap())) as pilot:
        await pilot.press("1", "w", "s", "down", "w", "up", "1", "0", "0")
        assert "Left's 501" in screen_text(pilot)
        await pilot.press("enter")
        assert session.console.scene().totals == (501, 501)
        await pilot.press("0", "y")
        assert (session.console.scene().prompt, session.console.scene().totals) == ("G?", (500, 500))


@in_event_loop
async def test_typing_10_at_the_videocarts_first_bet_keeps_the_game_and_says_how_to_bet():
    session = ConsoleSession(None)
    async with terminal(lambda: ConsoleScreen(session, Keymap())) as pilot:
        await pilot.press("1", "w", "d", "1", "0")
        assert "twist to dial it" in screen_text(pilot)
        await pilot.press("enter")
        assert (session.console.scene().prompt, session.console.scene().sides[0].bet) == ("BET?", 2)


@in_event_loop
async def test_a_bet_typed_while_the_dealer_draws_is_placed_whole(monkeypatch):
    session = stacked_session(CLASSIC, "T 2 9 T 5")
    session.bet(10)
    monkeypatch.setattr(session.bots, "pause_after", lambda step: 600)
    async with terminal(lambda: TableScreen(session), animated=True) as pilot:
        await pilot.press("s", "2", "5")
        assert "Bet 25" in screen_text(pilot)


@pytest.mark.usefixtures("bouncing_keys")
@in_event_loop
async def test_a_double_click_does_not_step_the_bet_that_comes_up_under_it():
    session = stacked_session(CLASSIC, "T 9 9 K")
    session.bet(10)
    async with terminal(lambda: TableScreen(session)) as pilot:
        await double_click(pilot, "Stand", then="+5")
        assert "Bet 10" in screen_text(pilot)
        await pilot.press("z")
        await double_click(pilot, "+5")
        assert "Bet 20" in screen_text(pilot)


@in_event_loop
async def test_a_click_on_a_side_bets_circle_on_the_felt_sends_the_digits_there():
    session = stacked_session(CLASSIC.replace(side_bets="21+3"), "T 2 9 T 5")
    session.bet(10, side={"21+3": 5})
    async with terminal(lambda: TableScreen(session)) as pilot:
        await pilot.press("s")
        await click_text(pilot, "(21+3: ")
        await pilot.press("7")
        assert "Bet 10 + 7" in screen_text(pilot)


@pytest.mark.slow
@in_event_loop
async def test_a_typed_bet_survives_settings_joins_renames_and_leaves():
    async with terminal(lambda: TableScreen(stacked_session(CLASSIC, ""))) as pilot:
        await pilot.press("7", "5", "k", "3", "escape", "j", "enter", "n", "1", *"Ann", "enter", "l", "2")
        assert all(text in screen_text(pilot) for text in ("Ann has 500", "Bet 75", "Away: Player 2 (500)"))


@in_event_loop
async def test_a_long_or_broken_bet_is_shown_as_typed_and_refused():
    async with terminal(lambda: TableScreen(stacked_session(CLASSIC, ""))) as pilot:
        await pilot.press(*"20000", "enter")
        assert all(text in screen_text(pilot) for text in ("Bet 20,000", "too much"))
        await pilot.press(*"7.5", "enter")
        assert "'7.5' is not a whole number" in screen_text(pilot)


@in_event_loop
async def test_a_hint_goes_when_another_window_moves(database, monkeypatch):
    monkeypatch.setattr("upcard.tui.table.screen.CATCH_UP_SECONDS", 0.05)
    async with terminal(lambda: TableScreen(stacked_session(CLASSIC, "T 9 6 8", database))) as pilot:
        await pilot.press("enter", "c")
        await wait_for_text(pilot, "▶ hit")
        TableSession(CLASSIC, database).play("stand")
        await wait_for_text(pilot, "another window")
        await pilot.pause(0.1)
        assert "▶ hit" not in screen_text(pilot)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_the_game_draws_on_the_terminal_and_a_crash_goes_to_the_log_with_a_failing_status():
    script = """
from upcard.cli.app import main
from upcard.tui.table.screen import TableScreen
TableScreen.press = lambda self, key: 1 / 0
main()"""
    ours, theirs = os.openpty()
    command, environment = [sys.executable, "-c", script, "play"], os.environ | {"TERM": "xterm"}
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=-1, env=environment) as game:
        os.close(theirs)
        drawn = b""
        while b"DEALER" not in drawn:
            drawn += os.read(ours, 65536)
        os.write(ours, b"x")
        threading.Thread(target=drain, args=[ours], daemon=True).start()
        log = game.stderr.read()
    assert (game.returncode, b"ZeroDivisionError" in log) == (1, True)


def drain(terminal_end):
    with suppress(OSError), os.fdopen(terminal_end, "rb") as drawing:
        drawing.read()
