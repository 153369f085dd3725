"""A host and phone-sized guests, in Chromium."""

import re

import pytest
import segno
from playwright.sync_api import expect

from upcard.engine.table import stack
from upcard.rules.cards import parse_cards

from helpers import CLASSIC
from party.pages import cards, has_chips, join, motion, says, seat, tap
from web.driving import bet_field, button, prompt, stop_time

NAMES = ("Ann", "Bo", "Cy")
# Ann has two eights, Bo 20 and Cy 11, against an ace with a 7 beneath.
SPLIT_AND_INSURANCE = "8 K 5 A 8 Q 6 7 3 T 9 9"
# Keeps the page's sockets where a test can cut them, and can refuse new ones.
CUTTABLE = """
window.sockets = [];
window.WebSocket = class extends WebSocket {
    constructor(address) { super(window.isCut ? `${address}-cut` : address); sockets.push(this); }
};"""


@pytest.fixture
def company(venue, screens):
    place = venue()
    return place, screens(place.host_link), [join(screens, place.link, name) for name in NAMES]


def everyone_bets(guests):
    for guest in guests:
        tap(guest, "Bet")


def test_a_round_with_insurance_and_a_split(company):
    place, host, (ann, bo, cy) = company
    place.party.table.stack(SPLIT_AND_INSURANCE)
    everyone_bets([cy, ann, bo])
    says(ann, "Insure for 5?")
    says(bo, "Waiting for Ann.")
    expect(bo.locator(".buttons button")).to_have_count(0)
    assert cards(seat(host, "Dealer")) == cards(seat(bo, "Dealer")) == ["ace", "face-down"]
    tap(ann, "Insure")
    tap(bo, "Decline")
    tap(cy, "Decline")
    tap(ann, "Split")
    says(ann, "hand 1 of 2: 11")
    tap(ann, "Hint")
    expect(ann.locator(".advice .advised")).to_be_visible()
    assert [page.locator(".bars").count() for page in (host, bo, cy)] == [0, 0, 0]
    tap(ann, "Hit", "Stand")
    says(bo, "Bo: 20 against ace")
    assert cards(seat(host, "Ann")) == cards(seat(ann, "Ann")) == ["8", "3", "10", "8", "9"]
    expect(bo.locator(".others li").first.locator("i")).to_have_count(5)
    expect(bo.locator(".seat")).to_have_count(1)
    tap(bo, "Stand")
    tap(cy, "Double")
    # Against 18: Ann's 21 wins, her 17 and her insurance lose; Bo's 20 wins, and Cy's 20 wins double.
    has_chips(host, Ann=495, Bo=510, Cy=520)
    has_chips(cy, Cy=520)


def test_everyone_bets_at_once(company):
    place, host, guests = company
    place.party.table.stack("T T T T 9 9 9 7")
    for guest, amount in zip(guests, ("15", "25", "35"), strict=True):
        bet_field(guest).fill(amount)
    # A bet that is being typed is not disturbed by another's.
    tap(guests[0], "Bet", "Take back")
    expect(bet_field(guests[2])).to_have_value("35")
    expect(bet_field(guests[2])).to_be_focused()
    expect(bet_field(guests[0])).to_have_value("15")
    instant = guests[0].evaluate("Date.now() + 500")
    for guest in guests:
        button(guest, "Bet").evaluate("(bet, at) => setTimeout(() => bet.click(), at - Date.now())", instant)
    expect(host.locator(".wager")).to_have_text(["Bet 15", "Bet 25", "Bet 35"])


@pytest.mark.smoke
def test_every_screen_sees_each_card_as_it_is_dealt(venue, screens):
    place, moving = venue(), {"reduced_motion": "no-preference"}
    pages = [screens(place.host_link, **moving), *(join(screens, place.link, n, **moving) for n in NAMES[:2])]
    pages.append(join(screens, place.link, "Cy", "Just watch", **moving))
    place.party.table.stack("T T T 9 9 7")
    for page in pages:
        page.evaluate(
            """() => { window.counts = new Set();
            new MutationObserver(() => counts.add(document.querySelectorAll(".card, .brief i").length))
                .observe(document.body, { subtree: true, childList: true }); }"""
        )
    everyone_bets(pages[1:3])
    for page in pages:
        says(page, re.compile("Ann: 19|Waiting for Ann\\."))
        assert set(page.evaluate("[...counts]")) - {0} == {1, 2, 3, 4, 5, 6}


def test_a_guest_dropped_in_mid_hand_comes_back_to_it(company):
    place, host, (ann, bo, cy) = company
    ann.add_init_script(CUTTABLE)
    ann.reload()
    place.party.table.stack("2 T T 9 3 9 9 8 4 5")
    everyone_bets([ann, bo, cy])
    tap(ann, "Hit")
    says(ann, "Ann: 9 against 9")

    ann.evaluate("window.isCut = true; sockets.at(-1).close()")
    expect(ann.locator("#offline")).to_be_visible()
    expect(host.locator(".guests .away")).to_contain_text("Ann")
    ann.keyboard.press("h")
    ann.evaluate("window.isCut = false")
    expect(ann.locator("#offline")).to_be_hidden()
    assert cards(seat(ann, "Ann")) == ["2", "3", "4"]

    ann.reload()
    tap(ann, "Hit")
    says(host, "Ann: 14 against 9")
    ann.close()
    expect(host.locator(".guests .away")).to_contain_text("Ann")
    tap(host, "Skip Ann")
    says(bo, "The host skipped Ann.")
    tap(bo, "Stand")
    tap(cy, "Stand")
    has_chips(host, Ann=490, Bo=510, Cy=510)


def test_a_phone_that_slept_through_losing_its_connection_makes_another(venue, screens):
    ann = join(screens, venue().link, "Ann")
    ann.add_init_script(CUTTABLE)
    ann.clock.install()
    ann.reload()
    says(ann, "Ann has 500")
    ann.evaluate("sockets.at(-1).onmessage = null")
    ann.clock.fast_forward("10:00")
    ann.wait_for_function("() => sockets.length > 1")
    tap(ann, "Sit out")
    says(ann, "You sit out")


def test_a_killed_server_comes_back_to_the_same_hands(evening, command, screens):
    night = evening()
    night.party.table.stack(SPLIT_AND_INSURANCE)
    night.party.set_clock(0)
    night.database.close()
    running = command()
    host, (ann, bo, cy) = screens(running.host_link), [join(screens, running.link, name) for name in NAMES]
    everyone_bets([ann, bo, cy])
    for guest, move in ((ann, "Insure"), (bo, "Decline"), (cy, "Decline"), (ann, "Split")):
        tap(guest, move)
    says(host, "hand 1 of 2: 11")

    assert running.kill() == ""
    for page in (host, ann, bo, cy):
        expect(page.locator("#offline")).to_be_visible()
    assert command(port=running.port).link == running.link
    for page in (host, ann, bo, cy):
        expect(page.locator("#offline")).to_be_hidden()
    assert cards(seat(ann, "Ann")) == ["8", "3", "8"]
    tap(ann, "Hit", "Stand")
    tap(bo, "Stand")
    tap(cy, "Double")
    has_chips(host, Ann=495, Bo=510, Cy=520)


def test_the_videocart_from_two_phones(venue, screens):
    place = venue(rules=None)
    host = screens(place.host_link)
    ann, bo, cy = (join(screens, place.link, name, "Pick up a controller") for name in NAMES)
    stack(place.party.session.console.table, parse_cards("T 5 T K 6 7 9"))
    says(cy, "next in line")
    expect(cy.locator(".controller")).to_be_hidden()
    expect(host.locator(".holder bdi")).to_have_text(["Ann", "Bo"])
    prompt(host, "CUT?")
    motion(bo, "Pull up", "cut")
    motion(ann, "Twist left", "tens +1")
    motion(bo, "Twist right", "units +1")
    motion(ann, "Push down", "place bet")
    motion(bo, "Push down", "place bet")
    place.evening.time += 60
    prompt(host, "Left HIT?")
    says(bo, "Waiting for Ann.")
    motion(ann, "Pull up", "stay")
    motion(bo, "Twist left", "double")
    expect(bo.locator(".live")).to_have_count(0)
    place.evening.time += 60
    for page in (host, ann, cy):
        prompt(page, "bet 11, total 511. Right: 5, 6, 9 (20), won, bet 2, total 504. Left and Right BET?")


def test_a_match_from_the_gathering_to_the_scoreboard(venue, screens):
    place = venue()
    place.party.start_match(1, gathers_first=True)
    host, ann, bo = (
        screens(place.host_link),
        join(screens, place.link, "Ann"),
        join(screens, place.link, "Bo"),
    )
    says(ann, "starts when the host says so")
    tap(host, "Start the match")
    says(ann, "Ann has 500")
    place.party.table.stack("T T T T 2 7")
    everyone_bets([ann, bo])
    tap(ann, "Stand")
    tap(bo, "Stand")
    for page in (host, bo):
        expect(page.locator(".scoreboard tr")).to_have_text(
            ["PlacePlayerChipsAccuracy", "1Ann510+10100%1 of 1", "2Bo490-100%0 of 1"]
        )
    tap(host, "Play again")
    has_chips(bo, Bo=500)


def test_the_hosts_controls(venue, screens):
    place = venue()
    host, ann = screens(place.host_link), join(screens, place.link, "Ann")
    assert "#" not in host.url
    host.reload()
    old_link = place.link
    tap(host, "Host controls")
    host.get_by_label("Turn clock").select_option("20 seconds")
    host.get_by_label("Hints").select_option("Off")
    host.get_by_label("Computer players").select_option("2")
    expect(ann.locator(".others li")).to_have_count(2)
    assert (place.party.clock.seconds, place.party.hints.are_on) == (20, False)
    tap(host, "Renew the link", "Renew")
    expect(host.locator(".link")).not_to_contain_text(old_link.partition("#")[2])
    expect(screens(old_link).get_by_role("heading", level=2)).to_have_text("This link does not work")
    tap(host, "Remove Ann", "Remove")
    expect(ann.get_by_role("heading", level=2)).to_have_text("The host has removed you")


def test_the_code_on_the_big_screen_is_the_link(venue, screens):
    place = venue()
    drawn = screens(place.host_link).locator(".qr path").get_attribute("d")
    squares = {(int(x), int(y)) for x, y in re.findall(r"M(\d+) (\d+)", drawn)}
    rows = segno.make_qr(place.link, error="m").matrix
    assert squares == {(x, y) for y, row in enumerate(rows) for x, is_dark in enumerate(row) if is_dark}


def test_the_clock_shows_and_then_stands(venue, screens):
    place = venue()
    place.party.set_clock(30)
    ann = join(screens, place.link, "Ann")
    place.party.table.stack("T T T 7")
    tap(ann, "Bet")
    expect(ann.get_by_role("timer")).to_have_text(re.compile(r"\d+ s"))
    place.evening.time += 60
    says(ann, "Time ran out for Ann.")
    has_chips(ann, Ann=510)


def test_side_bets_and_keys(venue, screens):
    place = venue(rules=CLASSIC.replace(side_bets="perfect-pairs", surrender="late"))
    ann = join(screens, place.link, "Ann")
    place.party.table.stack("8s T 8s 7")
    says(ann, "Ann has 500")
    for key in ("2", "0", "b", "2", "Enter"):
        ann.keyboard.press(key)
    says(ann, "16 against 10")
    ann.keyboard.press("r")
    has_chips(ann, Ann=500 + 2 * 25 - 10)


def test_a_double_tap_is_one_move(venue, screens):
    place = venue()
    ann = join(screens, place.link, "Ann")
    place.party.table.stack("2 T 3 7 4 5")
    tap(ann, "Bet")
    says(ann, "5 against 10")
    stop_time(ann)
    # The leap in time makes the connection seem dead, and no timer will run to mend it.
    ann.evaluate("dispatchEvent(new Event('online'))")
    button(ann, "Hit").tap()
    says(ann, "9 against 10")
    button(ann, "Hit").tap()
    ann.keyboard.press("s")
    has_chips(ann, Ann=490)
    assert cards(seat(ann, "Ann")) == ["2", "3", "4"]


def test_a_bet_typed_while_the_dealer_draws_is_placed_whole(venue, screens):
    place = venue()
    ann = join(screens, place.link, "Ann")
    place.party.table.stack("T 2 9 2 2 2 2 2 2 2 A")
    tap(ann, "Bet")
    says(ann, "19 against 2")
    ann.emulate_media(reduced_motion="no-preference")
    tap(ann, "Stand")
    says(ann, "Dealer draws")
    ann.keyboard.type("25")
    expect(bet_field(ann)).to_have_value("25")


def test_a_phones_side_bet_circle_takes_the_chips(venue, screens):
    ann = join(screens, venue(rules=CLASSIC.replace(side_bets="21+3")).link, "Ann")
    tap(ann, "Circle for 21+3")
    tap(ann, "Add 5 to the bet")
    expect(button(ann, "Circle for 21+3 5")).to_be_visible()
    expect(button(ann, "Hand 10")).to_be_visible()


def test_names_stay_text(venue, screens):
    place, name = venue(), "<img src=x>&amp;"
    host, other = screens(place.host_link), join(screens, place.link, "Bo")
    join(screens, place.link, name)
    expect(host.locator(".guests bdi").last).to_have_text(name)
    expect(seat(host, name).locator("bdi")).to_have_text(name)
    expect(other.locator(".others bdi")).to_have_text(name)
    assert [page.locator("main img").count() for page in (host, other)] == [0, 0]


def test_a_name_that_is_taken_is_refused_in_words(venue, screens):
    place = venue()
    place.guest("Ann")
    page = screens(place.link)
    page.get_by_role("textbox").fill("ann")
    page.keyboard.press("Enter")
    expect(page.locator(".problem")).to_contain_text("Ann has already joined")
