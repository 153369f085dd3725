import pytest

from upcard.rules.cards import parse_cards
from upcard.tui.menu import MenuScreen
from upcard.tui.videocart.art import half_blocks
from upcard.tui.videocart.screen import ConsoleScreen
from upcard.videocart.console import Console
from upcard.videocart.keymap import Keymap
from upcard.videocart.picture import PALETTE
from upcard.videocart.session import ConsoleSession
from upcard.videocart.small_painter import paint_small

from helpers import click_text, in_event_loop, screen_text, terminal


@pytest.mark.soak
@pytest.mark.parametrize("size", [(80, 24), (79, 24), (102, 33), (110, 40), (130, 30)])
@in_event_loop
async def test_a_hand_by_keys_with_the_legend_in_sight(size):
    session = ConsoleSession(None)
    session.console = Console(1, parse_cards("T 9 7 9 9 K"))
    async with terminal(lambda: ConsoleScreen(session, Keymap()), size) as pilot:
        await pilot.press("1", "w")
        assert screen_text(pilot).count("tens +1") == 2
        await pilot.press("a", "s", "down", "w", "x")
        await click_text(pilot, "W  pull")
        assert session.console.scene().totals == (511, 501)
        await pilot.press("d")
        assert [side.bet for side in session.console.scene().sides] == [11, 2]


@in_event_loop
async def test_the_menus_videocart_is_the_console(database):
    async with terminal(lambda: MenuScreen(database)) as pilot:
        await pilot.press("3")
        assert "Which game?" in screen_text(pilot)
        await pilot.press("1", "w", *"d" * 9, "s")
        assert "Left: That is too little" in screen_text(pilot)


@in_event_loop
async def test_q_is_named_for_where_it_leads(database):
    async with terminal(lambda: MenuScreen(database)) as pilot:
        await pilot.press("3")
        assert "q back" in screen_text(pilot)
    async with terminal(lambda: ConsoleScreen(ConsoleSession(None), Keymap())) as pilot:
        assert "q quit" in screen_text(pilot)


def test_half_blocks_are_the_picture_pixel_for_pixel():
    picture = Console().reel.picture()
    for number, line in enumerate(half_blocks(picture)):
        cells = [span.style.split(" on ") for span in line.spans for _ in range(span.start, span.end)]
        upper, lower = picture.rows[2 * number : 2 * number + 2]
        assert cells == [[PALETTE[top], PALETTE[bottom]] for top, bottom in zip(upper, lower, strict=True)]


@in_event_loop
async def test_a_terminal_of_80_by_24_has_the_whole_small_picture():
    session = ConsoleSession(None, seed=1)
    async with terminal(lambda: ConsoleScreen(session, Keymap())) as pilot:
        await pilot.press("1", "w", "s", "down")
        wanted = [line.plain for line in half_blocks(session.console.reel.picture(paint_small))]
        assert screen_text(pilot).split("\n")[:19] == wanted
        assert all(said in screen_text(pilot) for said in ("pull stay", "twist R double", "q quit"))
