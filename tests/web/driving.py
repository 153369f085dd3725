"""Working a page as a player would. The only wait for a time is the pause between two presses."""

import os
import re

import pytest
from playwright.sync_api import expect

from upcard.table.taps import DOUBLE_TAP_SECONDS

expect.set_options(timeout=180_000)
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
FRAMES = "() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
# Whether a key may have been the latest one pressed. Keys are watched from the first time that this is asked.
MAY_BE_LATEST = """key => {
    if (window.latestKey === undefined) addEventListener("keydown", e => { latestKey = e.key; }, true);
    window.latestKey ??= null;
    return [key, null].includes(latestKey);
}"""


def do_without(reason):
    if os.environ.get("UPCARD_REQUIRE_BROWSER"):
        pytest.fail(reason)
    pytest.skip(reason)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def go_to(page, title):
    link = page.locator("nav a", has_text=re.compile(f"^{title}$"))
    if not link.is_visible():
        page.locator("nav button").click()
    link.click()


def bet_field(page):
    return page.get_by_role("textbox", name="Bet", exact=True)


def afresh(page):
    """Wait until pressing the last key or spot again would be a new press, and not half of a double."""
    page.wait_for_timeout(1000 * DOUBLE_TAP_SECONDS)


def after(page, text, *keys):
    """Wait for the table to say something, and then answer it by keyboard."""
    expect(page.locator(".message")).to_contain_text(text)
    if keys and page.evaluate(MAY_BE_LATEST, keys[0]):
        afresh(page)
    for key in keys:
        page.keyboard.press(key)


def prompt(page, text):
    """Wait for the Videocart to come to rest at a prompt."""
    expect(page.locator("canvas")).to_have_attribute("aria-label", re.compile(re.escape(text) + "$"))


def next_frames(page):
    page.evaluate(FRAMES)


def stop_time(page):
    """From here on, every second press comes at once after the first, however slow the machine."""
    page.clock.install()
    page.clock.pause_at(4_000_000_000)


def requests_to(page, route):
    """A list that grows by the body of each request that the page makes to this route."""
    sent = []
    page.on("request", lambda request: request.url.endswith(route) and sent.append(request.post_data_json))
    return sent
