"""A stray key or tap must not cost anything."""

import json

import pytest
from playwright.sync_api import expect

from helpers import CLASSIC, UPTIME
from web.driving import PHONE, afresh, after, bet_field, button, next_frames, requests_to, stop_time


def pick(page, label, value):
    """Choose from a list by pointer, which leaves the focus on it."""
    choices = page.get_by_label(label, exact=label == "Game")
    choices.dispatch_event("pointerdown")
    choices.focus()
    choices.select_option(value)
    return choices


def test_after_choosing_a_game_keys_play_it_and_choose_no_other(site, visit):
    site.stack("9 9 5 3", UPTIME)
    page = visit()
    after(page, "has 500")
    games = pick(page, "Game", "uptime")
    expect(page.locator(".house-rules")).to_contain_text("1 deck")
    after(page, "has 500", "ArrowUp", "Enter")
    after(page, "8 against 9", "d", "ArrowDown", "s")
    after(page, "has 489")
    expect(games).to_have_value("uptime")


def test_a_list_opened_and_shut_unchanged_keeps_no_keys(visit):
    page = visit()
    after(page, "has 500")
    page.get_by_label("Game").dispatch_event("pointerdown")
    page.get_by_label("Game").focus()
    page.keyboard.press("ArrowUp")
    expect(bet_field(page)).to_have_value("11")
    expect(page.get_by_label("Game")).to_have_value("classic")


@pytest.mark.server_only
def test_a_list_reached_by_keyboard_takes_arrows_but_no_letters_and_enter_only_leaves_it(visit):
    page = visit()
    moves = requests_to(page, "table/act")
    after(page, "has 500", "k", "ArrowDown")
    expect(page.get_by_label("Advice")).to_have_value("mistakes")
    expect(page.get_by_label("Advice")).to_be_focused()
    page.keyboard.press("Enter")
    page.keyboard.press("ArrowUp")
    expect(bet_field(page)).to_have_value("11")
    page.keyboard.press("k")
    page.keyboard.press("o")
    expect(page.get_by_label("Advice")).to_have_value("mistakes")
    assert moves == []


@pytest.mark.server_only
def test_the_drills_list_takes_no_answer_for_a_choice(visit):
    page = visit("drill")
    after(page, "against")
    with page.expect_response("**/course/card"):
        kinds = pick(page, "Drill", "hard")
    page.keyboard.press("p")
    expect(kinds).to_have_value("hard")


@pytest.mark.parametrize("opener", ["Rules", "How to play"])
@pytest.mark.parametrize("by_keyboard", [True, False])
def test_enter_deals_and_does_not_reopen_a_dialog_just_closed(site, visit, opener, by_keyboard):
    site.stack("T 9 6 K")
    page = visit()
    after(page, "has 500")
    button(page, opener).press("Enter") if by_keyboard else button(page, opener).click()
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("Escape")
    page.keyboard.press("Enter")
    after(page, "16 against 9")
    expect(page.get_by_role("dialog")).to_have_count(0)


@pytest.mark.server_only
@pytest.mark.parametrize("way", ["tap", "click", "key"])
def test_a_doubled_bet_is_one_bet_and_can_be_taken_back(site, visit, way):
    site.table(CLASSIC).seat(3)
    page = visit(**PHONE)
    after(page, "Player 1 has 500", "2", "5")
    stop_time(page)
    bets = requests_to(page, "table/act")
    for _ in range(2):
        page.keyboard.press("Enter") if way == "key" else getattr(button(page, "Bet"), way)()
        after(page, "Player 2 has 500")
    page.keyboard.press("u")
    after(page, "Player 1 takes back the bet of 25. Player 1 has 500")
    expect(bet_field(page)).to_have_value("25")
    assert [sent["command"]["action"] for sent in bets] == ["bet", "take_back"]


@pytest.mark.server_only
def test_a_doubled_stand_does_not_stand_the_next_player(site, visit):
    site.deal("T 2 9 9 3 9", seats=2)
    page = visit()
    after(page, "19 against 9")
    stop_time(page)
    moves = requests_to(page, "table/act")
    page.keyboard.press("s")
    after(page, "5 against 9")
    page.keyboard.press("s")
    with page.expect_response("**/table/act"):
        page.keyboard.press("h")
    assert [sent["command"]["text"] for sent in moves] == ["stand", "hit"]


@pytest.mark.server_only
def test_a_doubled_enter_in_a_dialog_places_no_bet(visit):
    page = visit()
    after(page, "has 500", "j")
    stop_time(page)
    actions = requests_to(page, "table/act")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.keyboard.press("Enter")
    page.keyboard.press("o")
    after(page, "Player 2 has 500")
    assert [sent["command"]["action"] for sent in actions] == ["join", "sit_out"]


@pytest.mark.server_only
def test_a_doubled_key_does_not_answer_the_next_drill_card(visit):
    page = visit("drill")
    after(page, "against")
    stop_time(page)
    answers = requests_to(page, "course/answer")
    page.route("**/course/answer", lambda route: route.fulfill(json={"isRight": True, "words": "Right."}))
    page.keyboard.press("h")
    after(page, "Right.")
    page.keyboard.press("h")
    with page.expect_response("**/course/answer"):
        page.keyboard.press("s")
    assert [sent["move"] for sent in answers] == ["hit", "stand"]


def test_a_typed_bet_outlasts_settings_and_comings_and_goings(visit):
    page = visit()
    after(page, "has 500", "3", "7")
    pick(page, "Count", "hi-lo")
    expect(page.locator(".count")).to_contain_text("312 cards")
    page.keyboard.press("j")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)
    after(page, "has 500", "l")
    afresh(page)
    button(page, "Player 2 500").click()
    expect(page.locator(".plate")).to_have_count(1)
    expect(bet_field(page)).to_have_value("37")


SLOW_DEALER = "T 2 9 2 2 2 2 2 2 2 A"
# A click as an older iPhone sends it, made at a given time: counted, and with no word of what made it.
OLD_TAP = """([name, time, detail]) => {
    const node = [...document.querySelectorAll(".buttons button")].find(b => b.textContent.startsWith(name));
    const click = new MouseEvent("click", { bubbles: true, detail, clientX: 100 + 8 * detail, clientY: 500 });
    node.dispatchEvent(Object.defineProperty(click, "timeStamp", { value: time }));
}"""


def test_a_bet_typed_while_the_dealer_draws_is_placed_whole(site, visit):
    site.deal(SLOW_DEALER)
    page = visit(reduced_motion="no-preference")
    after(page, "19 against 2", "s")
    after(page, "Dealer draws", "2", "5")
    expect(bet_field(page)).to_have_value("25")


@pytest.mark.server_only
def test_a_bet_begun_before_the_server_answers_goes_whole_to_the_next_player(site, visit):
    session = site.table(CLASSIC)
    session.seat(3)
    page, held = visit(), []
    page.route("**/table/act", lambda route: held.append(route), times=1)
    after(page, "Player 1 has 500", "7", "Enter", "2")
    while not held:
        next_frames(page)
    held[0].continue_()
    after(page, "Player 2 has 500", "5", "Enter")
    after(page, "Player 3 has 500")
    assert [seat.next_bet for seat in session.view.seats] == [7, 25, None]


def test_a_doubled_tap_does_not_press_the_chip_that_comes_up_under_it(site, visit):
    site.deal("T 9 9 K")
    page = visit(**PHONE)
    after(page, "19 against 9")
    page.evaluate(OLD_TAP, ["Stand", 1e6, 1])
    after(page, "has 500")
    page.evaluate(OLD_TAP, ["25", 1e6 + 200, 2])
    expect(bet_field(page)).to_have_value("10")
    for time in (1000, 1100, 1200):
        page.evaluate(OLD_TAP, ["25", 1e6 + time, 1])
    expect(bet_field(page)).to_have_value("75")


@pytest.mark.server_only
@pytest.mark.parametrize(("gap", "moves"), [(250, ["hit", "stand"]), (350, ["hit", "hit", "stand"])])
def test_two_taps_are_one_by_when_they_were_made_and_not_when_they_are_handled(site, visit, gap, moves):
    site.deal("2 9 3 K 4 5")
    page = visit(**PHONE)
    after(page, "5 against 9")
    sent = requests_to(page, "table/act")
    page.evaluate(OLD_TAP, ["Hit", 1e6, 1])
    after(page, "9 against 9")
    afresh(page)
    page.evaluate(OLD_TAP, ["Hit", 1e6 + gap, 2])
    after(page, "14 against 9" if len(moves) == 3 else "9 against 9", "s")
    after(page, "has 490")
    assert [each["command"]["text"] for each in sent] == moves


@pytest.mark.server_only
def test_a_tap_on_a_circle_of_the_felt_sends_the_chips_there_and_one_on_the_hand_sends_them_back(site, visit):
    rules = CLASSIC.replace(side_bets="21+3")
    site.stack("T 9 6 K", rules)
    game = {"preset": "classic", "changes": {"side_bets": "21+3"}}
    page = visit(script=f"localStorage.game = {json.dumps(json.dumps(game))}", **PHONE)
    button(page, "Circle for 21+3").tap()
    button(page, "Add 5 to the bet").tap()
    expect(button(page, "Circle for 21+3 5")).to_be_visible()
    page.locator(".spot").tap()
    button(page, "Add 25 to the bet").tap()
    afresh(page)
    button(page, "Deal").tap()
    after(page, "16 against 9")
    seat = site.table(rules).view.seat
    assert (seat.hands[0].bet, [side.bet for side in seat.side_bets]) == (25, [5])
    expect(page.locator("button.circle")).to_have_count(0)


def test_the_menu_keeps_the_keys_until_escape_or_a_tap_elsewhere_shuts_it(visit):
    page = visit()
    after(page, "has 500")
    for shut in (lambda: page.keyboard.press("Escape"), page.locator(".motto").click):
        button(page, "More ▾").click()
        expect(page.locator("#more")).to_be_visible()
        page.keyboard.press("ArrowDown")
        shut()
        expect(page.locator("#more")).to_be_hidden()
        page.keyboard.press("ArrowUp")
    expect(bet_field(page)).to_have_value("12")
