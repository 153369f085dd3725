import re

import pytest
from playwright.sync_api import expect

from upcard.background import Job
from upcard.errors import UpcardError
from upcard.rules.keys import KEYS
from upcard.solver import cached
from upcard.table.lookup import find_table

from helpers import CLASSIC
from web.driving import afresh, after, button, go_to


def open_form(page, *groups):
    expect(page.locator(".house-rules")).to_be_visible()
    afresh(page)
    button(page, "Rules").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    for group in groups:
        page.locator("summary", has_text=group).click()


def use_rules(page):
    button(page, "Use these rules").click()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_custom_rules_change_the_chart_and_the_edge(visit):
    page = visit("strategy")
    expect(page.locator(".figures")).to_contain_text("-0.406%")
    open_form(page)
    page.get_by_label("The dealer draws on soft 17").check()
    use_rules(page)
    expect(page.locator(".figures")).to_contain_text("-0.618%")
    expect(page.get_by_role("row", name=re.compile("^11 ")).get_by_role("cell").last).to_have_text("Dh")


def test_the_edge_moves_with_the_rules_and_each_rule_shows_its_worth(visit):
    page = visit()
    open_form(page, "Side bets")
    edge = page.locator(".edge p").first
    expect(edge).to_have_text("House edge 0.40%")
    page.get_by_label("Dealer hits soft 17").check()
    page.get_by_role("checkbox", name="21+3").check()
    expect(edge).to_have_text("House edge 0.62%")
    expect(page.locator(".rule .worth:not(:empty)")).to_have_text(["-0.21%", "-4.62%"])
    page.locator("[name=blackjack_pays]").select_option("2:1")
    expect(edge).to_contain_text("Your edge")
    expect(page.locator("[data-key=blackjack_pays] .worth")).to_have_text("+2.27%")


def test_a_folded_group_shows_what_its_rules_are_worth_together(visit):
    page = visit(game="spanish-21")
    open_form(page)
    expect(page.locator(".edge b")).to_have_text("0.36%")
    expect(page.locator("summary", has_text="Variants")).to_have_text(re.compile(r"[-+]0\.\d\d%$"))


@pytest.mark.server_only
def test_moves_and_hints_do_not_wait_for_the_forms_edge(site, visit, monkeypatch):
    pending = []

    def never_answer(*_):
        pending.append(Job())
        return pending[-1]

    monkeypatch.setattr(cached.explained_edge, "long_job", never_answer)
    site.deal("2 9 3 K 4")
    page = visit()
    open_form(page)
    expect(page.locator(".edge")).to_have_attribute("aria-busy", "true")
    for decks in "345":
        page.locator("[name=decks]").select_option(decks)
    page.keyboard.press("Escape")
    after(page, "5 against 9", "h")
    after(page, "9 against 9", "c")
    expect(page.locator(".bars")).to_be_visible()
    assert len(pending) == 1  # For the first rules. Later changes queue nothing behind them.
    for job in pending:
        job.set_exception(UpcardError("The coach stopped."))


def test_every_key_has_a_field_and_only_the_common_ones_are_unfolded(visit):
    page = visit()
    open_form(page)
    names = page.locator(".fields [name]").evaluate_all("fields => fields.map(field => field.name)")
    assert set(KEYS) - set(names) == {"side_odds"}
    assert "21+3.flush" in names
    expect(page.locator("[name=decks]")).to_be_visible()
    expect(page.locator("[name=charlie]")).to_be_hidden()


def test_a_refusal_uses_the_forms_words_and_unfolds_its_field(visit):
    page = visit()
    open_form(page, "Seats and limits")
    page.get_by_label("Least bet").fill("900")
    page.locator("summary", has_text="Seats and limits").press("Space")
    button(page, "Use these rules").click()
    expect(page.get_by_role("dialog")).to_contain_text("below “Least bet”")
    expect(page.get_by_label("Greatest bet")).to_be_focused()


@pytest.mark.server_only
def test_commas_a_percentage_and_other_odds_are_read(site, visit):
    page = visit()
    open_form(page, "The deal", "Side bets", "Seats and limits")
    page.get_by_label("Greatest bet").fill("1,000")
    page.get_by_label("Shuffle at").fill("100")
    page.get_by_label("Penetration").fill("50%")
    expect(page.get_by_label("Shuffle at")).to_have_attribute("placeholder", "156")
    page.get_by_role("checkbox", name="21+3").check()
    page.get_by_label("Flush", exact=True).fill("9")
    use_rules(page)
    wanted = CLASSIC.replace(max_bet=1000, reshuffle_at=156, side_bets="21+3", side_odds="21+3.flush:9")
    assert find_table("My table", site.database) == wanted


@pytest.mark.server_only
def test_the_share_dealt_stays_when_the_decks_change(site, visit):
    page = visit(game="videocart")
    open_form(page, "The deal", "Seats and limits")
    page.get_by_label("Shuffle at").fill("13")
    page.get_by_label("Least bet").fill("lots")
    for decks in "28":
        page.locator("[name=decks]").select_option(decks)
    expect(page.get_by_label("Penetration")).to_have_value("75%")
    page.get_by_label("Least bet").fill("5")
    use_rules(page)
    assert find_table("My table", site.database).reshuffle_at == 104

    open_form(page, "The deal")
    page.locator("[name=decks]").select_option("2")
    expect(page.get_by_label("Shuffle at")).to_have_attribute("placeholder", "26")


def test_a_doubtful_penetration_and_bad_odds_are_refused_by_their_labels(visit):
    page = visit()
    open_form(page, "The deal", "Side bets")
    expect(page.get_by_role("checkbox", name="No hole card")).to_be_visible()
    page.get_by_label("Penetration").fill("1.5")
    expect(page.get_by_role("dialog")).to_contain_text("“Penetration”: '1.5' could mean")
    page.get_by_label("Penetration").fill("4.5/6")
    page.get_by_role("checkbox", name="21+3").check()
    page.get_by_label("Flush", exact=True).fill("lots")
    button(page, "Use these rules").click()
    expect(page.get_by_role("dialog")).to_contain_text("“21+3, flush” cannot pay 'lots'")
    expect(page.get_by_label("Flush", exact=True)).to_be_focused()


@pytest.mark.parametrize("opener", ["Rules", "More ▾"])
def test_back_closes_what_was_open(visit, opener):
    page = visit()
    go_to(page, "Learn")
    afresh(page)
    button(page, opener).click()
    opened = page.locator("dialog, #more").locator("visible=true")
    expect(opened).to_have_count(1)
    page.go_back()
    expect(opened).to_have_count(0)
    after(page, "has 500")


def test_a_named_table_is_listed_reopened_edited_and_forgotten(site, visit):
    site.deal("T T T 9", CLASSIC.replace(decks=2)).play("stand")
    page = visit()
    games, notice = page.get_by_label("Game"), page.locator("#notice")
    open_form(page)
    page.locator("[name=decks]").select_option("2")
    page.get_by_label("Name", exact=True).fill("<b>Crown")
    use_rules(page)
    after(page, "has 510")
    games.select_option("classic")
    after(page, "has 500")
    games.select_option("<b>Crown")
    after(page, "has 510")

    open_form(page)
    page.locator("[name=decks]").select_option("4")
    use_rules(page)
    expect(notice).to_contain_text(re.compile("a new table.*still listed.*Crown \\(old\\)"))
    after(page, "has 500")
    games.select_option("<b>Crown (old)")
    after(page, "has 510")

    open_form(page)
    button(page, "Forget").click()
    expect(notice).to_contain_text("Its players and chips are still at Custom (2 decks)")
    expect(games).to_have_value("classic")


def test_a_form_left_as_it_was_makes_no_table(visit):
    page = visit(game="uptime")
    open_form(page)
    use_rules(page)
    after(page, "has 500")
    expect(page.get_by_label("Game")).to_have_value("uptime")
    expect(page.locator("optgroup")).to_have_count(0)


def test_a_table_that_has_gone_is_named_and_classic_opens(visit):
    page = visit(game="Gone")
    expect(page.locator("#notice")).to_contain_text("Gone")
    after(page, "has 500")
