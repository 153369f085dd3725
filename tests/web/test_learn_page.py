import pytest
from playwright.sync_api import expect

from upcard.course.requests import OpenStudy

from web.driving import PHONE, afresh, after, button, stop_time


def tap(page, name):
    afresh(page)
    button(page, name).click()


@pytest.mark.server_only
def test_a_beginner_plays_a_hand_passes_a_lesson_and_hands_over(site, visit):
    page = visit("learn")
    tap(page, "Start")
    tap(page, "Deal a hand")
    after(page, "so stand", "s")
    after(page, "Your 19 wins")
    expect(page.locator(".wager")).to_be_hidden()
    page.reload()
    after(page, "Your 19 wins", "l")
    for name in ("Start", "Skip ahead", "Practise"):
        tap(page, name)
    for left in range(6, 0, -1):
        expect(page.locator(".lesson-top")).to_contain_text(f": {left} hand")
        tap(page, "Hit" if site.context.state(OpenStudy).course.sheet.view.hand.total < 17 else "Stand")
    expect(page.locator(".reading")).to_contain_text("With lesson 1 you lose 5.68")
    tap(page, "Lessons")
    expect(button(page, "Lesson 2")).to_be_visible()

    page.locator(".learner").click()
    page.get_by_label("Name").fill("<b>Ann</b>")
    tap(page, "Add")
    expect(page.locator(".learner")).to_contain_text("<b>Ann</b>")
    expect(button(page, "Start")).to_be_visible()
    tap(page, "Play at the table")
    after(page, "<b>Ann</b> has 500")


def test_the_second_of_two_taps_does_not_press_what_has_come_up_under_it(visit):
    page = visit("learn", **PHONE)
    page.get_by_role("button", name="Always split").tap()
    expect(button(page, "Practise")).to_be_visible()
    box = button(page, "Lessons").bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    stop_time(page)
    page.touchscreen.tap(*spot)
    expect(button(page, "Play at the table")).to_be_visible()
    assert page.evaluate("spot => document.elementFromPoint(...spot).textContent", spot).startswith("Play at")
    page.touchscreen.tap(*spot)
    assert page.evaluate("location.hash") == "#learn"


@pytest.mark.server_only
def test_a_tab_that_has_fallen_behind_catches_up_and_answers_nothing(visit):
    behind, ahead = visit("learn"), visit("learn")
    for page in (behind, ahead):
        expect(button(page, "Start")).to_be_visible()
    ahead.get_by_role("button", name="Always split").click()
    expect(button(ahead, "Practise")).to_be_visible()
    tap(behind, "Start")
    expect(behind.locator(".thumb")).to_have_text("Always split aces and 8s.")


@pytest.mark.server_only
def test_a_surrender_drill_gives_way_at_a_table_that_has_none(visit):
    page = visit("drill", game="atlantic-city")
    with page.expect_response("**/course/card"):
        page.get_by_label("Drill").select_option("surrender")
    page.get_by_label("Game").select_option("classic")
    expect(page.get_by_label("Drill")).to_have_value("all")


def test_counting_follows_the_chart_and_leads_to_a_drill_and_the_graded_table(visit):
    page = visit("learn", **PHONE)
    expect(button(page, "Start")).to_be_visible()
    tap(page, "Learn to count")
    page.get_by_label("Counting system").select_option("ko")
    expect(page.locator(".lesson-top")).to_contain_text("KO")
    expect(page.locator(".lessons")).not_to_contain_text("true count")
    afresh(page)
    page.get_by_role("button", name="Cards in pairs").click()
    tap(page, "Practise")
    tap(page, "Answer")
    after(page, "Type a number", "?")
    expect(page.locator("dialog")).to_contain_text("Take cards two at a time")
    page.keyboard.press("Escape")
    for left in range(8, 0, -1):
        expect(page.locator(".lesson-top")).to_contain_text(f": {left} to go")
        afresh(page)
        ranks = [card.get_attribute("aria-label").split()[0] for card in page.locator(".laid .card").all()]
        page.keyboard.type(f"{sum(1 if it in '234567' else 0 if it in '89' else -1 for it in ranks)}\n")
    tap(page, "Drill it")
    expect(page.locator(".baize .reminder")).to_contain_text("2 3 4 5 6 7 = +1")
    expect(page.locator(".baize .reminder")).to_be_in_viewport()
    page.get_by_role("link", name="Back to the course").click()
    expect(page.get_by_role("img", name="3, passed")).to_be_visible()
    afresh(page)
    page.get_by_role("button", name="A graded shoe").click()
    expect(button(page, "Sit down")).to_be_visible()
    tap(page, "Sit down")
    expect(page.locator(".verdicts")).to_contain_text("The running count is -20")
    expect(page.locator(".seat.bot")).to_have_count(2)
