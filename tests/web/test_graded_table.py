import codecs

import pytest
from counters import plan_text
from playwright.sync_api import expect

from web.driving import PHONE, afresh, after, bet_field, button, go_to

# Three low cards and two tens: Hi-Lo makes it +1. The player has 20 and the dealer 17.
TWENTY = "T 6 T 5 6"


def count_field(page):
    return page.get_by_role("textbox", name="Running count")


def open_file(page, content):
    with page.expect_file_chooser() as chooser:
        button(page, "Open a plan file").click()
    chooser.value.set_files({"name": "mine.toml", "mimeType": "text/plain", "buffer": content})


def play_until_asked(site, page):
    """The first bet is made just after being told the count. The second, of 100, is in doubt."""
    after(page, "has 20,000", "Enter")
    after(page, "20 against 6", "s")
    after(page, "has 20,010")
    site.stack_plan(TWENTY)
    after(page, "has 20,010", *"100", "Enter")
    after(page, "20 against 6", "s")
    after(page, "What is the running count?")


def test_a_file_from_notepad_is_dealt_and_is_listed_the_next_day(site, visit):
    page = visit()
    go_to(page, "Play to a plan")
    open_file(page, codecs.BOM_UTF16_LE + plan_text().replace("\n", "\r\n").encode("utf-16-le"))
    after(page, "has 20,000. Bet 10 to")
    expect(page.locator(".verdicts")).to_contain_text("40 from +2, 100 from +4. The running count is 0.")
    expect(page.get_by_role("img", name="The tray is empty.")).to_be_visible()
    expect(bet_field(page)).to_have_value("10")
    later = visit("graded")
    later.get_by_role("link", name="Hi-Lo 10 to 100").click()
    after(later, "has 20,000")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"decks = 2", "mine.toml: it has no [bets]"),
        (b"\0\1", "not a text"),
        (b"#" * 1_000_001, "limit of 1"),
    ],
    ids=["rules", "binary", "huge"],
)
def test_a_file_that_is_no_plan_is_refused_with_the_cause(visit, content, cause):
    page = visit("graded")
    open_file(page, content)
    expect(page.locator(".problem")).to_contain_text(cause)


def test_a_link_to_a_plan_that_has_gone_says_so_and_a_file_then_opens(visit):
    page = visit("graded?plan=1")
    expect(page.locator(".problem")).to_contain_text("No plan 1 is saved")
    open_file(page, plan_text().encode())
    after(page, "has 20,000")


@pytest.mark.server_only
def test_the_count_is_hidden_then_asked_for_and_a_bad_bet_is_charged_to_betting(site, visit):
    site.keep_plan(plan_text())
    site.stack_plan(TWENTY)
    page = visit("graded?plan=1", coach={"mode": "off", "standard": "chart", "count": "hi-lo"})
    traffic = []
    page.on("response", lambda response: "/counting/" in response.url and traffic.append(response))
    play_until_asked(site, page)
    expect(page.locator(".verdicts")).to_be_hidden()
    acted = [response.text() for response in traffic if response.url.endswith("/act")]
    assert len(acted) == 4
    assert not any("cardsLeft" in text or "+2" in text for text in acted)

    page.keyboard.press("Enter")
    after(page, "Type the running count")
    afresh(page)
    page.keyboard.type("+2\n")
    expect(page.locator(".verdicts p").first).to_have_text("Right: the running count is +2.")
    expect(page.locator(".verdicts .problem")).to_contain_text("Betting 100 was off the plan, which bets 10")
    expect(page.locator(".count")).to_have_text("Counts 1/1 · bets 1/2 · plays 2/2")

    site.price_plan()
    page.locator("main").get_by_role("link", name="Review").click()
    rows = page.locator(".skills td:nth-child(2)")
    expect(rows).to_have_text(["1 of 1 count", "1 of 2 bets", "2 of 2 plays"])
    expect(page.locator(".skills")).to_contain_text("an hour")
    expect(page.get_by_label("Judge by")).to_be_hidden()


@pytest.mark.server_only
def test_a_count_below_zero_can_be_given_by_touch(site, visit):
    site.keep_plan(plan_text())
    site.stack_plan(TWENTY)
    page = visit("graded?plan=1", **PHONE)
    play_until_asked(site, page)
    for name in ("Higher", "Higher", "Higher", "Change the sign"):
        button(page, name).tap()
    expect(count_field(page)).to_have_value("-3")
    afresh(page)
    button(page, "Answer").tap()
    expect(page.locator(".verdicts")).to_contain_text("The running count is +2, not -3.")


@pytest.mark.server_only
def test_two_hands_are_dealt_from_one_bet_and_the_hint_gives_the_plans_rule(site, visit):
    site.keep_plan(plan_text(bets='below = 10\n2 = "2 x 40"'))
    site.stack_plan("T T T 6 6 9")
    page = visit("graded?plan=1")
    after(page, "has 20,000", "x")
    button(page, "Deal ×2").click()
    after(page, "16 against 10", "c")
    expect(page.locator(".hand .wager")).to_have_text(["Bet 10", "Bet 10"])
    expect(page.locator(".coach-words")).to_contain_text("stand from 0, else hit")


@pytest.mark.server_only
def test_a_counter_who_has_only_watched_has_a_review(site, visit):
    site.keep_plan(plan_text())
    page = visit("graded?plan=1")
    after(page, "has 20,000", "o")
    expect(page.locator(".verdicts")).to_contain_text("Sitting out was off the plan")
    site.price_plan()
    page.locator("main").get_by_role("link", name="Review").click()
    expect(page.locator(".skills")).to_contain_text("0 of 1 bet")
