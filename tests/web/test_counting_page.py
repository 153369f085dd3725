import re

import pytest
from playwright.sync_api import expect

from upcard.formats.index_file import indices_in
from upcard.formats.plan_export import plan_toml
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.counting import SYSTEMS
from upcard.strategy.plan import BetStep, Plan
from upcard.strategy.ramp import MAX_COUNT

from helpers import UPTIME
from web.driving import PHONE, afresh, after, button, requests_to, stop_time


def hi_lo_on_show(page):
    names = [card.get_attribute("aria-label").split()[0] for card in page.locator(".picture .card").all()]
    return sum((name in "23456") - (name in ("10", "jack", "queen", "king", "ace")) for name in names)


def test_a_deck_is_counted_down_by_taps_and_its_score_is_there_tomorrow(visit):
    page = visit("counting", **PHONE)
    page.get_by_label("Cards at a time").select_option("3")
    button(page, "Start").tap()
    after(page, "3 of 49")
    count = 0
    for _ in range(17):
        count += hi_lo_on_show(page)
        page.locator(".picture").tap()
    afresh(page)
    for name in ["Lower"] + ["Higher"] * (count + 1) + ["Lower"] * (-count - 1):
        button(page, name).tap()
    button(page, "Answer").tap()
    after(page, "Right. The count is")
    page.reload()
    expect(page.locator(".scores")).to_contain_text("1 deck so far. Best:")
    expect(page.locator(".scores rect")).to_have_count(2)


def test_a_running_count_is_dealt_and_a_slip_of_the_fingers_is_not_marked(visit):
    page = visit("counting")
    button(page, "Running count").click()
    page.get_by_label("Pace").select_option("0.1")
    after(page, "start from 0", "Enter")
    after(page, "Running count?", "-", "Enter")
    after(page, "is not a number", "9", "9", "Enter")
    after(page, "Decks left: about 6")
    expect(page.locator(".status")).to_have_text("0 of 1 right, 9 to go")


@pytest.mark.server_only
def test_a_plans_file_gives_the_indices_and_a_doubled_key_answers_once(visit, tmp_path):
    plays, steps = indices_in("16 T 24 stand", ""), (BetStep(-MAX_COUNT, 1),)
    keeping = CountKeeping(SYSTEMS["ko"], start=20)
    plan = Plan(rules=UPTIME, counting=keeping, steps=steps, bankroll=100, indices=plays)
    (tmp_path / "plan.toml").write_text(plan_toml(plan), encoding="utf-16")
    (tmp_path / "other.toml").write_text("decks = 2")
    page = visit("counting")
    answers = requests_to(page, "counting/answer")
    page.locator("input[type=file]").set_input_files(tmp_path / "other.toml")
    expect(page.locator(".problem")).to_contain_text("not a plan")
    page.locator("input[type=file]").set_input_files(tmp_path / "plan.toml")
    expect(page.locator(".about")).to_contain_text("Your plan for UpTime")
    button(page, "True count").click()
    after(page, "KO goes by the running count")
    button(page, "Indices").click()
    button(page, "Start").click()
    after(page, "against")
    count = int(re.search(r"Running count \+(\d+)", page.locator(".message").inner_text())[1])
    key = "s" if count >= 24 else "h"
    page.keyboard.down(key)
    after(page, f"Right. Hard 16 against T, at +{count}:")
    page.keyboard.down(key)
    expect(page.locator(".status")).to_have_text("1 of 1 right, 9 to go")
    assert len(answers) == 1


@pytest.mark.server_only
def test_an_answer_begun_on_the_last_card_is_whole_and_the_clock_starts_there(visit):
    page = visit("counting")
    button(page, "Running count").click()
    after(page, "start from 0")
    stop_time(page)
    dealt = requests_to(page, "counting/dealt")
    page.keyboard.press("Enter")
    after(page, "Card 1 of 13", "7")
    page.clock.run_for(12_500)
    after(page, "Card 13 of 13")
    assert dealt == []
    with page.expect_response("**/counting/dealt"):
        page.keyboard.type("-12")
    page.clock.run_for(5_000)
    expect(page.get_by_role("textbox", name="Your answer")).to_have_value("-12")
    assert len(dealt) == 1
