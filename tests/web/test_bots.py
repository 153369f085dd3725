import pytest
from playwright.sync_api import expect

from upcard.api import Context
from upcard.history.queries import History
from upcard.table.bots import Pace
from upcard.table.requests import OpenTables

from helpers import CLASSIC
from web.driving import afresh, after, button, stop_time

pytestmark = pytest.mark.server_only

# The first bot has 12 against a ten, and draws to 21. The person has 19, and the second bot 20.
DEAL = "T T T T 2 9 T 8 9"


def test_bots_are_seated_at_the_table_marked_saved_and_kept_out_of_history(site, visit):
    page = visit()
    after(page, "has 500", "m")
    button(page, "2").click()
    expect(button(page, "2")).to_have_attribute("aria-pressed", "true")
    button(page, "Fast").click()
    expect(button(page, "Fast")).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("Escape")
    expect(page.locator(".plate bdi")).to_have_text(["[Bot 1]", "Player 1", "[Bot 2]"])
    expect(page.locator(".bot .spot .stack")).to_have_count(2)
    site.stack(DEAL)
    page.keyboard.press("Enter")
    after(page, "19 against 10", "s")
    after(page, "has 510", "n")
    expect(page.get_by_role("dialog")).not_to_contain_text("Bot")

    assert [career.player for career in History(site.database).careers()] == ["Player 1"]
    reopened = OpenTables(Context(site.database)).session(CLASSIC)
    assert (reopened.bot_count, reopened.bots.pace) == (2, Pace.FAST)


@pytest.mark.parametrize("way", ["key", "button"])
def test_a_move_made_while_a_bot_is_playing_is_taken_at_once(site, visit, way):
    site.seat_bots(2).set_bot_pace(Pace.SLOW)
    site.stack(DEAL)
    page = visit(reduced_motion="no-preference")
    after(page, "has 500")
    stop_time(page)
    with page.expect_response("**/table/act"):
        page.keyboard.press("Enter")
    expect(page.locator(".card")).to_have_count(1)
    expect(button(page, "Stand")).to_have_count(0)
    while "[Bot 1] hits" not in page.locator(".message").inner_text():
        page.clock.run_for(300)
    afresh(page)
    with page.expect_response("**/table/act"):
        page.keyboard.press("s") if way == "key" else button(page, "Stand").click()
    assert site.table(CLASSIC).view.seats[1].bankroll == 510
    after(page, "Player 1 stands")


def test_bots_asked_for_at_the_start_sit_once_at_each_table_as_far_as_there_is_room(database):
    tables = OpenTables(Context(database, bots=3))
    assert tables.session(CLASSIC).bot_count == 3
    assert tables.session(CLASSIC.replace(seats=2)).bot_count == 1
    tables.session(CLASSIC).seat_bots(0)
    assert tables.session(CLASSIC).bot_count == 0
