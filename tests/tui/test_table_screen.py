import random

import pytest

from upcard.background import wait_until
from upcard.table.session import TableSession
from upcard.tui.colours import colours_of
from upcard.tui.menu import MenuScreen
from upcard.tui.table.felt import FeltPainter
from upcard.tui.table.screen import TableScreen

from helpers import (
    CLASSIC,
    click_text,
    in_event_loop,
    screen_text,
    stacked_session,
    stacked_table,
    terminal,
)


def table(cards, seats=1, **options):
    return terminal(lambda: TableScreen(stacked_session(CLASSIC, cards, seats=seats)), **options)


@in_event_loop
async def test_the_menu_opens_a_game_and_comes_back(database):
    async with terminal(lambda: MenuScreen(database)) as pilot:
        await pilot.press("down", "enter")
        assert "UpTime blackjack" in screen_text(pilot)
        assert pilot.app.theme == "c64"
        await pilot.press("q")
        assert "Choose a game" in screen_text(pilot)


@in_event_loop
async def test_a_round_by_keys_offers_only_legal_moves_and_enter_repeats_the_bet():
    async with table("5 9 6 8 2 7 T 9 T 9") as pilot:
        await pilot.press("2", "5", "enter")
        assert "D Double" in screen_text(pilot)
        assert "Split" not in screen_text(pilot)
        await pilot.press("h")
        assert "Double" not in screen_text(pilot)
        await pilot.press("d")
        assert "only on two cards" in screen_text(pilot)
        await pilot.press("H", "s")
        assert "WIN +25" in screen_text(pilot)
        await pilot.press("enter", "s")
        assert "Player 1 550" in screen_text(pilot)


@in_event_loop
async def test_a_round_by_mouse():
    async with table("T 9 T 8") as pilot:
        for label in ("+5", "Bet 15", "Stand"):
            await click_text(pilot, label)
        assert "WIN +15" in screen_text(pilot)


@in_event_loop
async def test_cards_arrive_one_by_one_and_a_key_skips_without_moving(monkeypatch):
    monkeypatch.setattr("upcard.table.pacing.pause_after", lambda step: 60)
    async with table("Ts 9h 6s 8", animated=True) as pilot:
        await pilot.press("enter")
        assert "━ 311" in screen_text(pilot)
        assert "Hit" not in screen_text(pilot)
        await pilot.press("h")
        assert "16 against 9" in screen_text(pilot)


@in_event_loop
async def test_players_join_go_broke_restake_and_leave():
    async with table("T T 6 T") as pilot:
        await pilot.press("j", *"[b]Jo", "enter")
        assert "[b]Jo 500" in screen_text(pilot)
        await pilot.press("5", "0", "0", "enter", "o", "s")
        assert "Player 1 is out of chips" in screen_text(pilot)
        await pilot.press("enter")
        assert "Player 1 has 500" in screen_text(pilot)
        await pilot.press("l", "enter")
        assert "[b]Jo has 500" in screen_text(pilot)


@in_event_loop
async def test_bots_are_seated_from_the_table_and_a_key_skips_their_play(monkeypatch):
    monkeypatch.setattr("upcard.table.pacing.pause_after", lambda step: 0)
    monkeypatch.setattr("upcard.table.bots.MOVE_SECONDS", 60)
    session = stacked_session(CLASSIC, "T T 9 T 6 9")
    wait_until(session.bots.learn)
    async with terminal(lambda: TableScreen(session), animated=True) as pilot:
        await pilot.press("m", "1", "1", "2", "escape", "enter")
        assert "[Bot 1] stands." in screen_text(pilot)
        await pilot.press("x")
        assert "Player 1: 16 against 9" in screen_text(pilot)


@in_event_loop
async def test_neither_a_move_nor_the_next_bet_waits_for_the_bots(monkeypatch):
    monkeypatch.setattr("upcard.table.pacing.pause_after", lambda step: 0)
    monkeypatch.setattr("upcard.table.bots.MOVE_SECONDS", 60)
    session = stacked_session(CLASSIC, "T T T 9 T 6 T 9")
    wait_until(session.bots.learn)
    session.seat_bots(2)
    async with terminal(lambda: TableScreen(session), animated=True) as pilot:
        await pilot.press("enter", "s")
        assert "[Bot 2] stands." in screen_text(pilot)
        await pilot.press("2", "5")
        assert "Bet 25" in screen_text(pilot)


def test_a_felt_without_chips_has_only_cards_and_totals():
    game = stacked_table(CLASSIC, "T 9 6 8")
    game.bet(25)
    layout = FeltPainter(game.view, colours_of("felt"), 80, 18, chips=False).draw()
    text = "".join(line.plain for line in layout.lines)
    assert [part in text for part in ("16", "25", "500", "PAYS")] == [True, False, False, False]


@in_event_loop
async def test_help_explains_the_game_and_its_keys_do_not_reach_the_table():
    async with table("T 9 6 8") as pilot:
        await pilot.press("enter", "question_mark", "s")
        assert "Get closer to 21" in screen_text(pilot)
        await pilot.press("escape")
        assert "16 against 9" in screen_text(pilot)


@pytest.mark.slow
@in_event_loop
async def test_seven_split_seats_fit_80_by_24_and_survive_a_resize():
    pairs = "2 3 4 6 7 8 9"
    async with table(f"{pairs} 5 {pairs} T " + "5 " * 14, seats=7) as pilot:
        await pilot.press(*["enter"] * 7, *"pss" * 6, "p")
        for size in ((20, 6), (160, 50), (80, 24)):
            await pilot.resize_terminal(*size)
            await pilot.pause()
        text = screen_text(pilot)
        assert all(f"Player {number} 500" in text for number in range(1, 8))
        assert text.count("◉ 10") == 14


@pytest.mark.soak
@pytest.mark.parametrize("seats", range(1, 8))
def test_the_felt_is_never_wider_than_its_window_and_shows_every_hand(seats):
    chance = random.Random(seats)
    game = stacked_table(CLASSIC, "8 " * 20 + "2 A " * 12, seats)
    for _ in range(80):
        moves = game.view.moves
        steps = game.play("split" if "split" in moves else chance.choice(moves)) if moves else game.bet(10)
        for _, view in steps[-1:]:
            for width, height in ((80, 13), (80, 18), (120, 34)):
                lines = FeltPainter(view, colours_of("felt"), width, height).draw().lines
                assert max(line.cell_len for line in lines) <= width
                assert all(any(seat.name in line.plain for line in lines) for seat in view.seats)


@in_event_loop
async def test_no_color_paints_no_colour(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with terminal(lambda: TableScreen(TableSession(CLASSIC, None, seed=3))) as pilot:
        await pilot.press("enter")
        styles = [part.style for strip in pilot.app.screen._compositor.render_strips() for part in strip]
        colours = [colour for style in styles if style for colour in (style.color, style.bgcolor) if colour]
        assert "♦" in screen_text(pilot)
        assert all(colour.is_default for colour in colours)
