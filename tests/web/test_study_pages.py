import re
from itertools import cycle, islice

import pytest
from playwright.sync_api import expect

from upcard.background import wait_until
from upcard.course.requests import OpenStudy

from helpers import CLASSIC
from runners import Stopped, use_runner
from web.driving import after, button, go_to


def play_rounds(site, count, cards=None):
    """Ties, unless other cards are named."""
    for rank in islice(cycle("9TJQK"), count):
        site.deal(cards or f"{rank} " * 4).play("stand")


@pytest.mark.server_only
def test_the_drill_asks_about_a_mistake_at_the_table_and_keeps_its_score_between_pages(site, visit):
    site.miss("T T 2 9")
    page = visit("drill")
    after(page, "(12) against", "h")
    after(page, re.compile("Right: hit with hard 12 .*against a 10"))
    expect(page.locator("td.cell-learning")).to_have_count(1)
    go_to(page, "History")
    expect(page.get_by_role("img", name="Bankroll from 500 to 490")).to_be_visible()
    play_rounds(site, 1, "T T 3 9")
    go_to(page, "Drill")
    expect(page.locator(".score")).to_have_text("1 of 1 right")
    wait_until(site.context.state(OpenStudy).drill.has_every_mistake)
    page.get_by_label("Drill").select_option("soft")
    expect(page.locator("td.cell-missed")).to_have_count(1)


@pytest.mark.server_only
def test_try_again_recovers_from_a_stopped_coach(visit, monkeypatch):
    with monkeypatch.context() as broken:
        use_runner(broken, Stopped())
        page = visit("drill")
        after(page, "The coach stopped.")
    button(page, "Try again").click()
    after(page, "against")


def test_history_shows_results_ties_and_older_hands(site, visit):
    play_rounds(site, 1, "8 7 8 7 6")
    play_rounds(site, 25)
    page = visit("history")
    expect(page.locator(".figures")).to_contain_text("25tied")
    rows = page.get_by_role("row")
    expect(rows).to_have_count(26)
    button(page, "Older hands").click()
    expect(rows).to_have_count(27)
    expect(rows.last).to_contain_text("Lose-10")
    expect(button(page, "Older hands")).to_be_hidden()


def test_the_plot_marks_a_new_stake(site, visit):
    session = site.table(CLASSIC)
    site.stack("T T 8 9")
    session.bet(500)
    session.play("stand")
    session.restake()
    page = visit("history")
    expect(page.get_by_role("img", name="Bankroll from 500 to 500; lowest 0")).to_be_visible()
    expect(page.locator(".plot .dot")).to_have_count(1)


def test_the_list_opens_the_career_named_though_play_elsewhere_has_reordered_it(site, visit):
    other = CLASSIC.preset("downtown")
    site.deal("T T T 9", other).play("stand")
    play_rounds(site, 2)
    page = visit("history")
    expect(page.locator(".figures")).to_contain_text("2tied")
    site.deal("T T T 9", other).play("stand")
    page.get_by_label("Showing").select_option(label="Player 1 at Downtown")
    expect(page.locator(".figures")).to_contain_text("+20net result")
