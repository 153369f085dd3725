import pytest
from counters import plan_text
from playwright.sync_api import expect

from upcard.background import wait_until
from upcard.course.drill import DrillSession

from helpers import CLASSIC
from web.driving import after, button, go_to


def test_from_the_table_to_a_habit_to_its_worst_round_and_back(site, visit):
    for cards in ("T T T 9", "6 5 5 T 9"):
        site.deal(cards).play("stand")
    page = visit()
    page.locator("main").get_by_role("link", name="Review").click()
    expect(page.locator(".accuracy")).to_contain_text("1 wrong in 2 decisions")
    expect(page.locator(".sum")).to_have_text("Result+20.00")
    expect(page.locator(".listing tr").last).to_contain_text("Hard 11 against 5StandDouble")

    page.get_by_role("link", name="Replay round 2").click()
    after(page, "Player 1 stands")
    expect(page.locator(".advice .problem")).to_contain_text("Standing cost")
    expect(page.get_by_role("img", name="face-down card")).to_be_visible()
    after(page, "stands", *["ArrowRight"] * 9)
    expect(page.locator(".dealer .card")).to_have_count(3)
    expect(page.locator(".advice")).to_be_hidden()
    button(page, "Done").click()
    expect(page.locator(".accuracy")).to_contain_text("1 wrong")


def test_history_leads_to_the_review_of_the_career_on_show(site, visit):
    site.deal("T T 2 9", CLASSIC.preset("downtown")).play("stand")
    site.deal("T T T 9").play("stand")
    page = visit("history")
    page.get_by_label("Showing").select_option(label="Player 1 at Downtown")
    expect(page.locator(".figures")).to_contain_text("-10net result")
    page.get_by_role("link", name="Review this play").click()
    expect(page.locator(".accuracy")).to_contain_text("1 wrong in 1 decision")
    page.get_by_label("Judge by").select_option("cards")
    expect(page.locator(".accuracy")).to_contain_text("by the cards left")


def test_with_nothing_played_the_review_and_a_replay_say_so(visit):
    page = visit("replay?number=7")
    expect(page.locator(".problem")).to_contain_text("No round 7 is saved")
    go_to(page, "Review")
    expect(page.locator("main")).to_contain_text("No rounds yet")


@pytest.mark.server_only
def test_a_plans_review_names_a_wrong_count_and_leads_to_the_drills(site, visit):
    session = site.keep_plan(plan_text())
    # Standing on 8 is wrong at any count. Twenties then leave it at -4, where the plan does not bet 100.
    site.stack_plan("5 T 3 T T T T T")
    for bet in (10, 100):
        session.bet(bet)
        session.play("stand")
    session.answer("+12")
    # The page's drill does not wait for the coach to go through the rounds.
    wait_until(DrillSession(session.grader.plan.rules, site.database).has_every_mistake)
    page = visit("review")
    expect(page.locator(".skills")).to_contain_text("the running count was -4, and you said +12")
    button(page, "Running count").click()
    expect(page.locator(".about")).to_contain_text("Your plan for")
    expect(button(page, "Running count")).to_have_attribute("aria-pressed", "true")
    page.go_back()
    button(page, "Strategy").click()
    expect(page.locator(".house-rules")).to_contain_text("2 decks")
    after(page, "(8) against")
