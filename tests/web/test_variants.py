"""The tables that casinos have: new questions, free stakes, bonuses and side bets."""

from playwright.sync_api import expect

from helpers import CLASSIC
from web.driving import PHONE, after, bet_field, button, go_to

FREE_BET, SPANISH = CLASSIC.preset("free-bet"), CLASSIC.preset("spanish-21")
SIDES = CLASSIC.replace(side_bets="21+3,perfect-pairs")


def open_table(site, visit, rules, **options):
    site.name_table("Mine", rules)
    return visit(game="Mine", **options)


def main_buttons(page):
    return page.locator(".buttons .primary").evaluate_all("all => all.map(each => each.firstChild.data)")


def test_early_surrender_is_asked_before_insurance_and_saves_half_from_a_blackjack(site, visit):
    rules = CLASSIC.replace(surrender="early")
    site.deal("T T A 6 6 K", rules, seats=2)
    page = open_table(site, visit, rules)
    after(page, "Player 1")
    assert main_buttons(page) == ["Surrender", "Play on"]
    page.keyboard.press("r")
    after(page, "Player 2", "n")
    after(page, "Insure for 5?", "n")
    expect(page.locator(".result")).to_have_text(["SURRENDER -5", "LOSE -10"])


def test_a_double_can_be_rescued(site, visit):
    site.deal("6 K 5 9 2", SPANISH)
    page = visit(game="spanish-21")
    after(page, "11 against king", "d")
    after(page, "13")
    assert len(main_buttons(page)) == 2
    page.keyboard.press("r")
    expect(page.locator(".result")).to_have_text("SURRENDER -10")


def test_a_bonus_is_named_and_the_felt_has_the_tables_legend(site, visit):
    site.deal("6h 9c 7h 9d 8h", SPANISH)
    page = visit(game="spanish-21")
    expect(page.locator(".motto")).to_contain_text("21 always wins")
    after(page, "13 against 9", "h")
    expect(page.locator(".result")).to_have_text("SUITED 6-7-8 +20")


def test_free_stakes_are_shown_and_a_dealers_22_pushes(site, visit):
    site.deal("8 6 8 T 3 9 K 6", FREE_BET)
    page = visit(game="free-bet")
    button(page, "Free split").click()
    button(page, "Free double").click()
    after(page, "hand 2 of 2")
    expect(page.locator(".wager > :last-child")).to_have_text(["Bet 10 + 10 free", "Bet 10 free"])
    expect(page.locator(".free-token")).to_have_count(2)
    page.keyboard.press("s")
    expect(page.locator(".dealer .total")).to_have_text("22 PUSHES")
    expect(page.locator(".result")).to_have_text(["PUSH", "PUSH"])


def test_the_help_opens_with_what_is_different_and_what_it_costs(visit):
    page = visit(game="free-bet")
    after(page, "has 500", "?")
    first, second = page.locator("dd").first, page.locator("dd").nth(1)
    expect(first).to_contain_text("The house puts up the stake")
    expect(second).to_contain_text("you lose 1.0")
    expect(second).to_contain_text("Classic table you lose 0.41")


def test_side_bets_are_placed_by_keys_settled_offered_again_and_kept_in_history(site, visit):
    site.stack("9h 5h 4h Tc 8d", SIDES)
    page = open_table(site, visit, SIDES)
    after(page, "has 500", "2", "0", "b", "5", "b", "ArrowUp", "ArrowUp", "Enter")
    after(page, "13 against 5", "s")
    after(page, "has 543")
    expect(page.locator(".circle")).to_contain_text(["21+3+25", "Perfect Pairs-2"])
    expect(page.locator(".note.won")).to_have_text("21+3 +25 flush")
    expect(page.locator(".slip-circles button")).to_have_text(["Hand 20", "21+3 5", "Perfect Pairs 2"])
    expect(bet_field(page)).to_have_value("20")
    go_to(page, "History")
    expect(page.get_by_role("row").last).to_contain_text("21+3, flush +25")
    expect(page.locator(".figures")).to_contain_text("+23on 7 in side bets")


def test_chips_go_to_the_circle_that_was_tapped(site, visit):
    site.table(SIDES).seat(2)
    page = open_table(site, visit, SIDES, **PHONE)
    button(page, "Perfect Pairs 0").tap()
    button(page, "Add 5 to the bet").tap()
    button(page, "Bet").tap()
    after(page, "Player 2")
    expect(page.locator(".note")).to_have_text("bets 10 + 5")
    expect(page.locator(".slip-circles button")).to_have_text(["Hand 10", "21+3 0", "Perfect Pairs 0"])


def test_the_coach_prices_side_bets_beside_the_hand(site, visit):
    page = open_table(site, visit, SIDES)
    after(page, "has 500", "c")
    expect(page.locator(".advice")).to_contain_text("21+3 loses 4.62")
    expect(page.locator(".advice")).to_contain_text("Perfect Pairs loses 6.11")


def test_a_table_without_side_bets_shows_nothing_of_them(site, visit):
    site.deal("T T 9 9").play("stand")
    page = visit()
    after(page, "has 500", "b", "?")
    expect(page.get_by_role("dialog")).to_be_visible()
    expect(page.locator(".circle, .slip-circles, .different")).to_have_count(0)
    assert "side bet" not in page.locator("body").inner_text().lower()


def test_a_charlie_wins_on_the_felt_and_has_its_rows_in_the_chart(site, visit):
    rules = CLASSIC.replace(charlie=5)
    session = site.deal("2 T 3 T 2 4 5", rules)
    for _ in range(3):
        session.play("hit")
    page = open_table(site, visit, rules)
    expect(page.locator(".motto")).to_contain_text("Charlie", ignore_case=True)
    expect(page.locator(".result")).to_have_text("CHARLIE +10")
    page.get_by_role("link", name="Chart").click()
    expect(page.get_by_role("rowheader", name="16 (4+)")).to_be_attached()


def test_the_chart_and_the_drill_show_a_variants_further_sections(visit):
    page = visit("strategy", game="spanish-21")
    expect(page.get_by_role("rowheader", name="(4+)").first).to_be_attached()
    expect(page.get_by_role("table", name="rescue")).to_be_attached()
    page.get_by_label("Game").select_option("free-bet")
    expect(page.get_by_role("table", name="free").first).to_be_attached()
    go_to(page, "Drill")
    expect(page.locator(".drill-page").get_by_role("table", name="free").first).to_be_attached()
    page.get_by_label("Game").select_option("classic")
    expect(page.get_by_role("table")).to_have_count(3)
