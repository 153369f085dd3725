import re

import pytest
from playwright.sync_api import expect

from upcard.app.table import TableSession
from upcard.engine.table import snapshot, stack
from upcard.rules.cards import parse_cards
from upcard.store.database import Database
from upcard.videocart.picture import PALETTE

from helpers import CLASSIC, UPTIME

expect.set_options(timeout=30_000)
PHONE = {"viewport": {"width": 360, "height": 720}, "has_touch": True}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def after(page, text, *keys):
    """Wait for the table to say something, and then answer it by keyboard."""
    expect(page.locator(".message")).to_contain_text(text)
    for key in keys:
        page.keyboard.press(key)


def test_a_round_with_insurance_and_a_split_by_keyboard_alone(site, visit):
    site.stack("8 A 8 6 3 T 9")
    page = visit()
    after(page, "Player 1 has 500", "2", "0", "Enter")
    after(page, "Insure for 10?", "i")
    after(page, "16 against ace", "p")
    after(page, "hand 1 of 2", "d")
    after(page, "hand 2 of 2", "s")
    expect(page.locator(".result")).to_have_text(["WIN +40", "PUSH"])
    expect(page.get_by_role("status")).to_contain_text("Player 1 wins 40 with 21. Player 1 pushes with 17.")
    after(page, "Player 1 has 530")


def test_cards_arrive_one_by_one_and_a_key_skips(site, visit):
    site.stack("Ts 9h 6d 8")
    page = visit(reduced_motion="no-preference")
    expect(button(page, "Deal")).to_be_visible()
    page.clock.install()
    page.clock.pause_at(4_000_000_000)
    button(page, "Deal").click()
    expect(page.locator(".card")).to_have_count(1)
    page.keyboard.press("h")
    after(page, "16 against 9")
    expect(page.locator(".card")).to_have_count(4)


def test_no_traffic_holds_the_hole_card_or_the_shoe(site, visit):
    site.stack("2s 9h 3s Qd 4s")
    page, answers = visit(), []
    page.on("response", lambda response: "/api/" in response.url and answers.append(response))
    after(page, "has 500", "Enter")
    after(page, "5 against 9", "h")
    after(page, "9 against 9", "c")
    expect(page.locator(".bars")).to_be_visible()
    sent = " ".join(answer.text() for answer in list(answers))
    assert set(re.findall(r"\b[A2-9TJQK][shdc]\b", sent)) == {"2s", "9h", "3s", "4s"}
    assert "queen" not in sent
    page.keyboard.press("s")
    expect(page.get_by_role("img", name="queen of diamonds")).to_be_visible()


def test_a_reload_and_a_restart_return_to_the_same_hand(site, visit):
    site.stack("Ts 9h 6d Kc")
    page = visit()
    after(page, "has 500", "Enter")
    after(page, "16 against 9")
    page.reload()
    expect(page.get_by_role("img", name="6 of diamonds")).to_be_visible()
    site.stop()
    expect(page.get_by_role("alert")).to_contain_text("Connection lost")
    site.start()
    expect(page.get_by_role("alert")).to_be_hidden()
    button(page, "Stand").click()
    after(page, "has 490")
    with Database() as database:
        assert TableSession(CLASSIC, database).view.seat.bankroll == 490


def test_a_double_click_or_a_second_tab_plays_no_move_twice(site, visit):
    site.stack("2 9 2 K 2 2 2")
    page = visit()
    after(page, "has 500", "Enter")
    after(page, "4 against 9")
    other = visit()
    after(other, "4 against 9")
    other.route("**/api/table", lambda route: None)  # Held, so that this tab cannot catch up by itself.
    button(page, "Hit").dblclick(delay=100)
    after(page, "6 against 9")
    button(other, "Hit").click()
    after(other, "moved on in another window")
    assert snapshot(site.lobby.table(CLASSIC)._table).round.moves == ("hit",)


def test_the_coach_prices_a_mistake_and_keeps_the_count(site, visit):
    site.stack("6 5 5 T 9")
    page = visit()
    page.get_by_label("Advice").select_option("mistakes")
    page.get_by_label("Count").select_option("hi-lo")
    expect(page.locator(".count")).to_contain_text("312 cards")
    button(page, "Deal").click()
    expect(page.locator(".count")).to_contain_text("running +3")
    button(page, "Stand").click()
    expect(page.locator(".advice")).to_contain_text("Standing cost 7.98 chips")


def test_custom_rules_change_the_chart_and_the_edge(visit):
    page = visit("strategy")
    expect(page.locator(".figures")).to_contain_text("-0.406%")
    button(page, "Rules").click()
    page.get_by_label("Least bet").fill("900")
    button(page, "Use these rules").click()
    expect(page.get_by_role("dialog")).to_contain_text("below “Least bet”")
    page.get_by_label("Least bet").fill("1")
    page.get_by_label("The dealer draws on soft 17").check()
    button(page, "Use these rules").click()
    expect(page.locator(".figures")).to_contain_text("-0.618%")
    expect(page.get_by_role("row", name=re.compile("^11 ")).get_by_role("cell").last).to_have_text("Dh")


def test_a_drill_and_the_history(site, visit):
    session = site.lobby.table(CLASSIC)
    site.stack("T T 2 9")
    session.bet(10)
    session.play("stand")
    page = visit("drill")
    after(page, "(12) against", "h")
    after(page, "Right: hit with hard 12 against T")
    expect(page.locator("td.cell-learning")).to_have_count(1)
    page.get_by_role("link", name="History").click()
    expect(page.get_by_role("img", name="Bankroll from 500 to 490")).to_be_visible()


def test_names_stay_text(visit):
    page = visit()
    after(page, "has 500", "j")
    page.get_by_label("Name").fill("<img src=x>&amp;")
    page.keyboard.press("Enter")
    expect(page.locator(".plate bdi").last).to_have_text("<img src=x>&amp;")


@pytest.mark.parametrize("place", ["table", "videocart", "strategy", "drill", "history"])
def test_every_page_fits_a_phone_with_seven_seats_in_the_commodores_look(site, visit, place):
    session = site.lobby.table(UPTIME)
    session.seat(7)
    site.stack("9 8", UPTIME)
    for _ in range(7):
        session.bet(10)
    page = visit(**PHONE)
    page.get_by_label("Game").select_option("uptime")
    expect(page.locator(".felt")).to_have_css("background-color", "rgb(53, 40, 121)")
    page.get_by_role("link", name=place).tap()
    expect(page.locator(f".{place}-page :is(.card, .grid, .live, .panel > p)").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def canvas_pixels(page):
    data = page.evaluate(
        "[...document.querySelector('canvas').getContext('2d').getImageData(0, 0, 102, 58).data]"
    )
    return ["#{:02X}{:02X}{:02X}".format(*data[at : at + 3]) for at in range(0, len(data), 4)]


def test_the_console_from_g_to_a_result_by_keys_touch_and_gamepads(site, visit):
    page = visit("videocart", has_touch=True)
    page.add_init_script("""
        window.pads = [0, 1].map(() => ({axes: [0, 0], buttons: Array.from({length: 16}, () => ({}))}));
        navigator.getGamepads = () => pads;
        window.pitches = new Set();
        const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function (when) {
            pitches.add(this.frequency.value);
            start.call(this, when);
        };
    """)
    page.reload()
    screen = page.locator("canvas")

    def prompt(text):
        expect(screen).to_have_attribute("aria-label", re.compile(re.escape(text) + "$"))

    prompt("G?")
    stack(site.lobby.console.console.table, parse_cards("T 9 7 9 7 K"))
    page.keyboard.press("1")
    prompt("CUT?")
    button(page, "Right, pull up: cut").tap()
    prompt("Left and Right BET?")
    page.keyboard.press("a")
    page.keyboard.press("s")
    page.evaluate("pads[1].buttons[13].pressed = true")
    prompt("Left HIT?")
    page.evaluate("pads[0].axes = [0, -1]")
    prompt("Right HIT?")
    page.keyboard.press("ArrowUp")
    prompt("BET?")
    expect(screen).to_have_attribute(
        "aria-label", re.compile("won, bet 11, total 511.*lost, bet 1, total 499")
    )

    rows = site.lobby.console.console.reel.picture().rows
    assert canvas_pixels(page) == [PALETTE[pixel] for row in rows for pixel in row]
    assert screen.bounding_box()["width"] % 102 == 0
    assert set(page.evaluate("[...pitches]")) == {1000, 500, 120}
