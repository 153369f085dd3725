import json
import re

import pytest
from playwright.sync_api import expect

from upcard.formats.plan_file import read_plan

from web.driving import PHONE, afresh, button, go_to, requests_to
from web.plan_answers import answer_for, visit_with

PLAN = "version = 1\nbankroll = 3000\n[bets]\n2 = 40\n[rules]\nmin_bet = 10\n"
# All that a release without sliders kept of a plan.
OLDER_FIELDS = (
    "name heading table verdict isSound bankroll bankrollNeeded winPerHour swingPerHour hoursToSkill "
    "figures bets counts howToCount plays howToRead file card"
)


def saved_plan(page):
    expect(page.locator(".plan-answer [inert]")).to_have_count(0)
    afresh(page)
    with page.expect_download() as saving:
        button(page, "Save the plan").click()
    return read_plan(saving.value.path())


def test_sliders_and_typed_bets_change_the_plan_that_is_saved_and_deal_nothing(visit):
    answer = answer_for("downtown")
    page = visit_with(visit, answer)
    dealt, summary = requests_to(page, "/api/plans/make"), page.locator(".plan-summary")
    made = answer["plans"][0]["summary"]
    expect(summary).to_have_text(made)
    page.get_by_role("slider", name="Shoe dealt").press("End")
    page.get_by_role("slider", name="Spread").fill("3")
    expect(summary).not_to_have_text(made)
    plan = saved_plan(page)
    assert (plan.rules.reshuffle_at, plan.steps[-1].bet <= 4 * plan.steps[0].bet) == (10, True)
    assert float(re.search(r"make \+([\d.]+)", summary.inner_text())[1]) == pytest.approx(
        plan.figures.win_per_hour, abs=0.5
    )

    top = page.locator(".plan-typed-bets input").last
    top.fill("9999")
    expect(summary).to_contain_text("A bet of 9,999 cannot be made")
    top.fill("333")
    expect(summary).to_contain_text("to 333 make")
    page.reload()
    expect(summary).to_contain_text("to 333 make")
    assert saved_plan(page).steps[-1].bet == 333

    button(page, "Back to the plan as made").click()
    expect(summary).to_have_text(made)
    bolder = answer["plans"][0]["ladder"][-1]["cells"]
    button(page, f"Use {bolder[0]}").click()
    expect(summary).to_contain_text(bolder[1])
    assert dealt == []


def test_an_answer_from_an_older_release_still_draws_and_is_marked_as_old(visit):
    answer = answer_for("downtown", bankroll=100)
    older = {field: answer["plans"][0][field] for field in OLDER_FIELDS.split()}
    page = visit_with(visit, answer | {"plans": [older]})
    expect(page.locator(".plan-card svg")).to_be_attached()
    expect(button(page, f"Plan for {older['bankrollNeeded']:,}")).to_be_visible()
    expect(page.locator(".old-result")).to_be_visible()
    assert (page.locator(".plot").count(), page.get_by_role("slider").count()) == (2, 0)


def test_trips_are_found_under_study_take_hours_and_go_stale(visit):
    page = visit("history", **PHONE)
    go_to(page, "Trips")
    page.locator("#trip-hours").fill("0.2")
    button(page, "Play the trips").click()
    expect(page.locator(".trip-answer")).to_contain_text("up to 20 rounds (0.2 hours)")
    page.reload()
    expect(page.locator(".trip-bands")).to_be_visible()
    expect(page.locator(".old-result")).to_be_hidden()
    page.locator("#trip-rounds").fill("50")
    expect(page.locator("#trip-hours")).to_have_value("")
    expect(page.locator(".old-result")).to_be_visible()
    page.locator("#trip-hours").fill("0.2")
    expect(page.locator(".old-result")).to_be_hidden()
    page.get_by_label("Game").select_option("downtown")
    expect(page.locator(".old-result")).to_be_visible()


def test_rounds_kept_from_before_there_were_hours_still_count(visit):
    page = visit("trips", script=f"localStorage['trip-wishes'] = {json.dumps(json.dumps({'rounds': '30'}))}")
    button(page, "Play the trips").click()
    expect(page.locator(".trip-answer h3")).to_have_text(re.compile("up to 30 rounds$"))


def test_help_explains_the_page_that_it_is_on(visit, site):
    page = visit("history")
    for place, words in (("plans", "Spread and risk"), ("plans?trip", "One visit"), ("table", "How to play")):
        page.goto(f"{site.address}/#{place}")
        expect(
            page.locator({"plans": "#plan-risk", "table": ".felt"}.get(place, "#trip-goal"))
        ).to_be_visible()
        afresh(page)
        page.locator("#help").click()
        expect(page.locator("dialog")).to_contain_text(words)


@pytest.mark.server_only
def test_a_saved_plan_is_removed_after_a_question(visit, site):
    site.keep_plan(PLAN)
    page = visit("graded")
    expect(page.locator(".saved-plan")).to_contain_text("75% dealt")
    page.get_by_role("button", name="Remove").click()
    afresh(page)
    button(page, "Remove").click()
    expect(page.locator(".saved-plan")).to_have_count(0)
