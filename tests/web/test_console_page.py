import re

import pytest
from playwright.sync_api import expect

from upcard.videocart.picture import PALETTE

from web.driving import after, button, next_frames, prompt, requests_to

PADS = """
    window.pad = (index, mapping = "standard") =>
        ({ index, mapping, axes: [0, 0], buttons: Array.from({ length: 16 }, () => ({})) });
    window.pads = [pad(0), pad(1)];
    navigator.getGamepads = () => pads;
"""
DOWN = 13


def canvas_pixels(page):
    data = page.evaluate(
        "[...document.querySelector('canvas').getContext('2d').getImageData(0, 0, 102, 58).data]"
    )
    return ["#{:02X}{:02X}{:02X}".format(*data[at : at + 3]) for at in range(0, len(data), 4)]


@pytest.fixture
def page(site, visit):
    """At the first `BET?`, with Left to win and Right to lose."""
    page = visit("videocart", has_touch=True, script=PADS)
    prompt(page, "G?")
    site.stack_console("T 9 7 9 7 K")
    page.keyboard.press("1")
    prompt(page, "CUT?")
    button(page, "Right, pull up: cut").tap()
    prompt(page, "Left and Right BET?")
    return page


def play_a_hand(page):
    page.keyboard.press("a")
    page.keyboard.press("s")
    page.evaluate(f"pads[1].buttons[{DOWN}].pressed = true")
    prompt(page, "Left HIT?")
    page.evaluate("pads[0].axes = [0, -1]")
    prompt(page, "Right HIT?")
    page.keyboard.press("ArrowUp")
    prompt(page, "BET?")


@pytest.mark.server_only
@pytest.mark.slow
def test_from_g_to_a_result_by_keys_touch_and_gamepads(site, page):
    play_a_hand(page)
    screen = page.locator("canvas")
    expect(screen).to_have_attribute(
        "aria-label", re.compile("won, bet 11, total 511.*lost, bet 1, total 499")
    )
    rows = site.console.console.reel.picture().rows
    assert canvas_pixels(page) == [PALETTE[pixel] for row in rows for pixel in row]
    assert screen.evaluate("canvas => parseFloat(canvas.style.width)") % 102 == 0


@pytest.mark.server_only
@pytest.mark.slow
def test_typing_a_bet_of_100_resets_nothing_until_the_player_agrees(site, page):
    play_a_hand(page)
    page.keyboard.type("100")
    expect(page.get_by_role("dialog")).to_contain_text("Left's 511 and Right's 499")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert [seat.bankroll for seat in site.console.console.table.view.seats] == [511, 499]
    page.keyboard.press("0")
    button(page, "Reset").click()
    prompt(page, "G?")


@pytest.mark.server_only
@pytest.mark.slow
def test_typing_10_at_the_first_bet_keeps_the_game_and_says_how_to_bet(site, page):
    page.keyboard.type("10")
    expect(page.get_by_role("dialog")).to_contain_text("twist to dial it")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert site.console.console.scene().prompt == "BET?"


@pytest.mark.server_only
@pytest.mark.slow
def test_a_refused_bet_says_why_for_longer_than_a_frame(page):
    for _ in range(9):
        page.keyboard.press("d")
    page.keyboard.press("s")
    after(page, "Left: ")
    for _ in range(2):
        with page.expect_response("**/api/videocart/tick"):
            pass
    expect(page.locator(".message em").first).to_contain_text("Left: ")


def test_the_second_pad_keeps_its_side_when_the_first_is_unplugged(page):
    page.evaluate("pads[0] = null")
    next_frames(page)
    page.evaluate(f"pads[1].buttons[{DOWN}].pressed = true")
    prompt(page, "Left BET?")


@pytest.mark.server_only
@pytest.mark.soak
@pytest.mark.parametrize("obstacle", ["dialog", "unknown layout"])
def test_a_pad_plays_nothing_behind_a_dialog_or_in_an_unknown_layout(page, obstacle):
    sent = requests_to(page, "api/videocart/tick")
    if obstacle == "dialog":
        page.keyboard.press("?")
    else:
        page.evaluate("pads[0] = null")
        next_frames(page)
        page.evaluate("pads[0] = pad(0, '')")
        expect(page.get_by_text("does not know its buttons")).to_be_visible()
    page.evaluate(f"pads[0].buttons[{DOWN}].pressed = true")
    next_frames(page)
    page.keyboard.press("Escape")
    next_frames(page)
    page.keyboard.press("ArrowDown")
    prompt(page, "Left BET?")
    assert [each["input"] for each in sent if each["input"]] == ["R.push"]
