import pytest
from playwright.sync_api import expect

from web.driving import PHONE, after, prompt


def test_one_tap_starts_a_game_and_the_next_visit_goes_straight_to_it(site, visit):
    page = visit(is_first=True, **PHONE)
    expect(page.locator(".first-games b")).to_have_text(["Videocart", "UpTime", "Classic"])
    page.get_by_role("link", name="UpTime").tap()
    after(page, "Player 1 has")
    expect(page.locator("#game")).to_have_value("uptime")
    page.goto("about:blank")
    page.goto(f"{site.address}/")
    after(page, "Player 1 has")
    expect(page.locator("#game")).to_have_value("uptime")


def test_the_console_is_offered_first(visit):
    page = visit(is_first=True)
    expect(page.locator(".first-games")).to_be_visible()
    page.keyboard.press("1")
    prompt(page, "G?")


@pytest.mark.server_only
def test_someone_who_has_played_is_not_asked(site, visit):
    site.deal("T T T 9").play("stand")
    after(visit(is_first=True), "Player 1 has 510")


def test_a_link_opens_a_table_and_a_wrong_one_says_so(site, visit):
    page = visit("table?game=spanish-21", is_first=True)
    expect(page.locator("#game")).to_have_value("spanish-21")
    page.goto(f"{site.address}/#table?game=nowhere")
    expect(page.get_by_role("alert")).to_contain_text("nowhere")
    expect(page.locator("#game")).to_have_value("classic")
