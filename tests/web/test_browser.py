import re

import pytest
from playwright.sync_api import expect

from upcard.engine.table import snapshot
from upcard.store.database import Database
from upcard.table.session import TableSession

from helpers import CLASSIC
from web.driving import after, bet_field, button, stop_time

pytestmark = pytest.mark.smoke


def test_a_round_with_insurance_and_a_split_by_keyboard_alone(site, visit):
    site.stack("8 A 8 6 3 T 9")
    page = visit()
    after(page, "Player 1 has 500", "2", "0", "Enter")
    after(page, "Insure for 10?", "i")
    after(page, "16 against ace", "p")
    after(page, "hand 1 of 2", "d")
    after(page, "hand 2 of 2", "s")
    expect(page.locator(".result")).to_have_text(["WIN +40", "PUSH"])
    expect(page.locator(".note")).to_have_text("Insurance -10")
    expect(page.get_by_role("status")).to_contain_text("Player 1 wins 40 with 21. Player 1 pushes with 17.")
    after(page, "Player 1 has 530")


def test_cards_arrive_one_by_one_and_a_key_skips(site, visit):
    site.stack("Ts 9h 6d 8")
    page = visit(reduced_motion="no-preference")
    expect(button(page, "Deal")).to_be_visible()
    stop_time(page)
    button(page, "Deal").click()
    expect(page.locator(".card")).to_have_count(1)
    page.keyboard.press("h")
    after(page, "16 against 9")
    expect(page.locator(".card")).to_have_count(4)


@pytest.mark.server_only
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


@pytest.mark.server_only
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


@pytest.mark.server_only
def test_a_double_click_or_a_second_tab_plays_no_move_twice(site, visit):
    site.stack("2 9 2 K 2 2 2")
    page = visit()
    after(page, "has 500", "Enter")
    after(page, "4 against 9")
    other = visit()
    after(other, "4 against 9")
    other.route(
        "**/api/table/status", lambda route: None
    )  # Held, so that this tab cannot catch up by itself.
    button(page, "Hit").dblclick(delay=100)
    after(page, "6 against 9")
    button(other, "Hit").click()
    after(other, "moved on in another window")
    assert snapshot(site.table(CLASSIC)._table).round.moves == ("hit",)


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


def test_names_stay_text(visit):
    page = visit()
    after(page, "has 500", "j")
    page.get_by_label("Name", exact=True).fill("<img src=x>&amp;")
    page.keyboard.press("Enter")
    expect(page.locator(".plate bdi").last).to_have_text("<img src=x>&amp;")


def test_insurance_that_pays_is_shown_beside_the_hand_that_lost(site, visit):
    site.stack("T A 9 K")
    page = visit()
    after(page, "has 500", "2", "0", "Enter")
    after(page, "Insure for 10?", "i")
    expect(page.locator(".result")).to_have_text("LOSE -20")
    expect(page.locator(".note")).to_have_text("Insurance +20")
    after(page, "has 500")


def test_a_hint_goes_when_another_tab_plays_its_hand(site, visit):
    session = site.deal("2 9 3 K 4")
    page = visit()
    after(page, "5 against 9", "c")
    expect(page.locator(".bars")).to_be_visible()
    session.play("hit")
    after(page, "9 against 9")
    expect(page.locator(".advice")).to_be_empty()


def test_no_hint_is_given_for_a_hand_that_this_tab_has_not_seen(site, visit):
    session = site.deal("2 9 3 K 4")
    page = visit()
    after(page, "5 against 9")
    stop_time(page)
    session.play("hit")
    page.keyboard.press("c")
    after(page, "9 against 9")
    expect(page.locator(".advice")).to_be_empty()


def test_any_player_can_be_renamed_or_leave_and_those_away_are_listed(site, visit):
    site.deal("T T 9 9 6 9", seats=2)
    page = visit()
    after(page, "19 against 9", "s")
    after(page, "16 against 9", "s")
    after(page, "Player 1 has 510", "n")
    page.get_by_label("Name", exact=True).fill("player 2")
    button(page, "Rename").last.click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_be_visible()
    page.get_by_label("Name", exact=True).fill("Ann")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)
    after(page, "Ann has 510", "l")
    button(page, "Player 2 490").click()
    expect(page.locator(".plate")).to_have_text(["Ann510"])
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.keyboard.press("j")
    button(page, "Player 2 490").press("Space")
    expect(page.locator(".plate")).to_have_text(["Ann510", "Player 2490"])


def test_chips_and_arrows_keep_to_the_tables_limits_and_commas_are_read(site, visit):
    rules = CLASSIC.replace(min_bet=5, max_bet=2000, stake=5000)
    site.name_table("High", rules)
    site.stack("T 9 6 K", rules)
    page = visit(game="High")
    after(page, "has 5,000", "ArrowLeft", "ArrowLeft", "ArrowDown")
    expect(bet_field(page)).to_have_value("5")
    button(page, "Clear").click()
    button(page, "Add 25 to the bet").dblclick()
    expect(bet_field(page)).to_have_value("50")
    bet_field(page).fill("1.5")
    page.keyboard.press("Enter")
    after(page, "whole number")
    bet_field(page).fill("1,500")
    after(page, "has 5,000", "Enter")
    expect(page.locator(".wager")).to_have_text("Bet 1,500")


def test_steps_and_chips_follow_a_high_tables_least_bet(site, visit):
    site.name_table("High", CLASSIC.replace(min_bet=500, max_bet=50_000, stake=100_000))
    page = visit(game="High")
    after(page, "Bet 500 to", "ArrowUp", "ArrowRight")
    expect(bet_field(page)).to_have_value("3500")
    expect(page.locator("button.chip")).to_have_text(["500", "1K", "5K", "25K"])
    faces = page.locator("button.chip").evaluate_all(
        "all => all.map(each => getComputedStyle(each).background)"
    )
    assert len(set(faces)) == 4
