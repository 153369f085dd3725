"""What the host does on the big screen, and what the phones then show, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from upcard.web.party.listening import Address

from party.pages import ask_for, has_chips, join, says, tap
from web.driving import button, prompt

BLOCKED = """
window.isBlocked = true;
window.WebSocket = class extends WebSocket {
    constructor(address) { super(window.isBlocked ? `${address}-blocked` : address); window.socket = this; }
};"""
# A browser that starts no sound but in answer to a click, which Playwright's Chromium does not insist on.
STRICT_SOUND = """
window.AudioContext = class {
    state = "suspended";
    resume() {
        if (window.event?.type === "click") this.state = "running";
        setTimeout(() => this.onstatechange());
    }
};"""
WAKE_LOCK = """
window.asked = [];
navigator.wakeLock = { request: async (kind) => { if (asked.push(kind) === 1) throw new Error("No"); } };
"""


@pytest.fixture
def winner(venue, screens):
    """Ann has won 10."""
    place = venue()
    host, ann = screens(place.host_link), join(screens, place.link, "Ann")
    place.party.table.stack("T T T 7")
    tap(ann, "Bet", "Stand")
    has_chips(host, Ann=510)
    return place, host, ann


def with_script(page, script):
    page.add_init_script(script)
    page.reload()
    return page


def change_game(host, title):
    tap(host, "Host controls")
    host.get_by_role("combobox", name="Game").select_option(title)
    tap(host, "Change game")


def test_the_host_changes_game_and_the_phones_follow(winner):
    _, host, ann = winner
    change_game(host, "Videocart console")
    prompt(host, "CUT?")
    tap(ann, "Pull up cut")
    prompt(host, "Left BET?")
    change_game(host, "UpTime")
    expect(ann.locator("body")).to_have_attribute("data-theme", "c64")
    says(ann, "Ann has 500")
    change_game(host, "Classic")
    says(ann, "Ann has 510")
    tap(ann, "Sit out")
    says(host, "Everyone is sitting out")


def test_an_end_is_asked_about_and_can_be_taken_back(winner):
    place, host, ann = winner
    tap(host, "Host controls", "End, and show scores", "Cancel")
    assert not place.party.match.is_called
    tap(host, "End, and show scores", "End")
    expect(ann.locator(".scoreboard")).to_be_visible()
    tap(host, "Start afresh", "Cancel", "Play on")
    says(ann, "Ann has 510")


def test_the_host_is_asked_before_a_new_phone_gets_a_names_chips(winner, screens):
    place, host, lost = winner
    lost.close()
    expect(host.locator(".guests .away")).to_contain_text("Ann")
    phone = ask_for(screens, place.link, "ann")
    expect(host.locator("#claims")).to_contain_text("play as Ann, who has 510 chips")
    tap(host, "Refuse")
    expect(phone.locator(".problem")).to_contain_text("did not give you")
    tap(phone, "Take a seat", "Choose another name")
    expect(host.locator("#claims")).to_be_empty()
    tap(phone, "Take a seat")
    tap(host, "Let them in")
    says(phone, "Ann has 510")


def test_the_host_clears_those_who_are_away_and_then_the_whole_party(winner):
    place, host, ann = winner
    for name in ("Bo", "Cy"):
        place.guest(name).close()
    expect(host.locator(".guests .away")).to_have_count(2)
    tap(host, "Host controls", "Remove everyone who is away", "Remove")
    expect(host.locator(".guests li")).to_have_text(["Ann"])
    tap(host, "New party", "Drop everything")
    expect(ann.get_by_role("heading", level=2)).to_have_text("This party is over")
    expect(host.locator(".guests li")).to_have_count(0)


def test_the_big_screen_asks_for_the_click_that_lets_it_sound(venue, screens):
    host = with_script(screens(venue().host_link), STRICT_SOUND)
    tap(host, "Click for sound")
    expect(button(host, "Click for sound")).to_be_hidden()
    tap(host, "Mute")
    host.reload()
    expect(button(host, "Host controls")).to_be_visible()
    expect(button(host, "Click for sound")).to_be_hidden()


def test_the_big_screen_asks_to_stay_awake_and_asks_again(venue, screens):
    host = with_script(screens(venue().host_link), WAKE_LOCK)
    tap(host, "Mute")
    host.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert host.evaluate("asked") == ["screen"] * 3


def test_the_big_screen_says_that_its_address_is_virtual(venue, screens):
    place = venue()
    place.hub.address = Address("127.0.0.1", "172.17.0.1", virtual="docker0")
    expect(screens(place.host_link).locator(".unreachable")).to_contain_text(re.compile("virtual.*docker0"))


@pytest.mark.parametrize("link", ["link", "host_link"])
def test_a_connection_that_never_opened_is_told_from_one_that_was_lost(venue, screens, link):
    page = with_script(screens(getattr(venue(), link)), BLOCKED)
    banner = page.locator("#offline")
    expect(banner).to_contain_text(re.compile("^This page loaded, but cannot open"), use_inner_text=True)
    page.evaluate("isBlocked = false")
    expect(banner).to_be_hidden()
    page.evaluate("isBlocked = true; socket.close()")
    expect(banner).to_contain_text("Connection lost", use_inner_text=True)
    expect(page.locator("#unopened")).to_be_hidden()
