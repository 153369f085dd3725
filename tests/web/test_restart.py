"""Practice goes on after the server has been restarted between two requests, unnoticed by the page."""

import pytest
from counters import plan_text
from playwright.sync_api import expect

from web.driving import after, button, stop_time

pytestmark = pytest.mark.server_only


def restart(site, page):
    stop_time(page)  # So that the page does not find the server gone, and open itself anew.
    site.stop()
    site.start()


def go_on(page, text, *keys):
    page.clock.run_for(400)
    expect(page.locator(".message")).to_contain_text(text)
    for key in keys:
        page.keyboard.press(key)


@pytest.mark.parametrize("is_asked", [True, False])
def test_a_counting_drill_starts_a_new_set_and_keeps_its_scores(site, visit, is_asked):
    page = visit("counting")
    button(page, "Tray").click()
    expect(page.locator(".blurb")).to_contain_text("Judge the decks")
    button(page, "Start").click()
    after(page, "Decks left", "9", "Enter")
    after(page, "No.")
    if is_asked:
        after(page, "No.", "Enter")
        after(page, "Decks left", "9")
    restart(site, page)
    page.keyboard.press("Enter")
    go_on(page, "That set was interrupted", "Enter")
    go_on(page, "Decks left", "9", "Enter")
    expect(page.locator(".scores")).to_contain_text("2 sets so far")


def test_the_strategy_drill_asks_another_card(site, visit):
    page = visit("drill")
    after(page, "against")
    restart(site, page)
    page.keyboard.press("s")
    go_on(page, "Here is another", "s")
    expect(page.locator(".score")).to_contain_text("of 1 right")


def test_the_course_goes_back_to_its_contents_and_says_why(site, visit):
    page = visit("learn")
    button(page, "Start").click()
    expect(button(page, "Deal a hand")).to_be_visible()
    restart(site, page)
    page.keyboard.press("Enter")
    go_on(page, "The course was interrupted", "Enter")
    expect(button(page, "Deal a hand")).to_be_visible()


def test_a_plans_table_takes_the_count_that_it_had_asked_for(site, visit):
    session = site.keep_plan(plan_text())
    site.stack_plan("T T T T T T T T")
    session.bet(10)
    session.play("stand")
    session.bet(100)
    page = visit("graded?plan=1")
    after(page, "20 against 10", "s")
    after(page, "What is the running count?")
    restart(site, page)
    go_on(page, "What is the running count?", "-", "8", "Enter")
    expect(page.locator(".verdicts")).to_contain_text("Right: the running count is -8.")
