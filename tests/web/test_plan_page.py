import re
from concurrent.futures import wait

import pytest
from playwright.sync_api import expect

from upcard import Rules, background
from upcard.api import FollowedJobs
from upcard.errors import UpcardError
from upcard.formats.plan_file import read_plan
from upcard.formats.svg import printable_page
from upcard.table.naming import save_table

from web.driving import PHONE, afresh, after, button, go_to, requests_to
from web.plan_answers import answer_for, visit_with


def fill(page, **typed):
    for name, text in typed.items():
        page.locator(f"#plan-{name}").fill(text)


def make_plan(page):
    afresh(page)
    with page.expect_response("**/api/plans/make") as started:
        button(page, "Make a plan").click()
    return started.value.json().get("job")


def pages_in(pdf):
    return len(re.findall(rb"/Type\s*/Page\b", pdf))


@pytest.mark.server_only
def test_a_mistake_a_change_of_mind_a_hand_meanwhile_and_then_a_plan(visit, site):
    page = visit("plans", game="downtown", **PHONE)
    fill(page, spread="wide")
    make_plan(page)
    expect(page.get_by_role("alert")).to_have_text(re.compile("^Spread: 'wide' is not a number. Type "))

    fill(page, spread="8", bankroll="$20k", min_bet="10")
    job = site.context.state(FollowedJobs).find(make_plan(page))
    button(page, "Cancel").click()
    assert wait([job], 60).done
    assert job.cancelled()

    page.get_by_text("More options").click()
    fill(page, top="0", penetration="85")
    job = site.context.state(FollowedJobs).find(make_plan(page))
    go_to(page, "Table")
    after(page, "has 500")
    assert not job.done()
    job.result()
    page.reload()
    go_to(page, "Plans and trips")
    expect(page.locator(".plan-verdict")).to_contain_text("This plan wins")
    expect(page.locator("#plan-penetration")).to_have_value("85")

    with page.expect_download() as saving:
        button(page, "Save the plan").click()
    plan = read_plan(saving.value.path())
    assert (plan.bankroll, plan.rules.min_bet, plan.rules.reshuffle_at) == (20_000, 10, 16)
    assert plan.steps[-1].bet <= 8 * plan.steps[0].bet
    # The page and the file each round the figure, so a half can fall either way.
    [swing] = re.findall(r"Swing an hour([\d,]+)", page.locator(".plan-figures").text_content())
    assert int(swing.replace(",", "")) == pytest.approx(plan.figures.sd_per_hour, abs=0.5)


@pytest.fixture
def asked(monkeypatch):
    """The requests that the form comes to, with nothing dealt."""
    requests = []

    def hear(_work, made, *_):
        requests[:] = made
        raise UpcardError("Heard.")

    monkeypatch.setattr(background, "run_long", hear)
    return requests


def answer_to(page, **typed):
    fill(page, **typed)
    make_plan(page)
    return expect(page.get_by_role("alert"))


@pytest.mark.server_only
def test_each_table_has_its_own_limits_and_cut(site, visit, asked):
    save_table(site.database, "Strip", Rules(min_bet=25, max_bet=2000, reshuffle_at=52))
    page = visit("plans")
    page.get_by_text("More options").click()
    expect(page.get_by_label("Its minimum")).to_be_hidden()
    page.get_by_label("Compare table").select_option("Strip")

    def tables():
        return [
            (rules.title, rules.min_bet, rules.max_bet, rules.reshuffle_point)
            for rules in (each.rules for each in asked)
        ]

    answer_to(page, min_bet="10", max_bet="300", penetration="0.5").to_have_text("Heard.")
    assert tables() == [("Classic (changed)", 10, 300, 156), ("Strip", 25, 2000, 52)]
    answer_to(page, other_min_bet="1k", other_penetration="4.5/6").to_have_text("Heard.")
    assert tables()[1] == ("Strip (changed)", 1000, 2000, 78)

    page.get_by_label("Game").select_option("Strip")
    expect(page.get_by_label("Table minimum")).to_have_attribute("placeholder", "25")
    expect(page.get_by_label("Table minimum")).to_have_value("")


@pytest.mark.server_only
def test_the_forms_refusals_name_its_fields(visit, asked):
    page = visit("plans")
    page.get_by_text("More options").click()
    answer_to(page, risk="0.5").to_contain_text("Risk: '0.5' could mean 0.5% or 50%")
    answer_to(page, risk="0.5%", seats="2.5").to_contain_text("Players: '2.5' is not a whole number")
    answer_to(page, seats="2", min_bet="600").to_contain_text(
        "“Table maximum” (500) is below “Table minimum”"
    )
    answer_to(page, max_bet="5000").to_have_text("Heard.")
    assert [(request.risk, request.seats) for request in asked] == [(0.005, 2)]


@pytest.mark.server_only
def test_the_bankroll_that_would_do_is_one_press_away(visit):
    answer = answer_for("downtown", bankroll=100)
    page, needed = visit_with(visit, answer), f"{answer['plans'][0]['bankrollNeeded']:,}"
    page.route("**/api/plans/make", lambda route: route.fulfill(json={"error": "Heard."}))
    sent = requests_to(page, "/api/plans/make")
    expect(page.locator(".plan-verdict")).to_contain_text(f"A bankroll of {needed} would do")
    button(page, f"Plan for {needed}").click()
    expect(page.get_by_role("alert")).to_have_text("Heard.")
    assert [body["typed"]["bankroll"] for body in sent] == [needed]


def test_the_plots_follow_the_chosen_plan_which_can_be_practised(visit):
    answer = answer_for("downtown", "european")
    page, second = visit_with(visit, answer), answer["plans"][1]
    button(page, "European, Hi-Lo").click()
    heights = page.locator(".plot rect").evaluate_all("bars => bars.map(bar => bar.height.baseVal.value)")
    bets = [count["bet"] for count in second["counts"]]
    assert [height / max(heights) for height in heights] == pytest.approx([bet / max(bets) for bet in bets])
    page.reload()
    button(page, "Practise this plan").click()
    expect(page).to_have_url(re.compile("#graded"))
    expect(page.locator("main")).to_contain_text("European")


def test_work_that_the_server_has_lost_says_so(visit):
    page = visit("plans", script="localStorage['plan-job'] ??= '\"yesterday\"'")
    expect(page.get_by_role("alert")).to_contain_text("Start it again")


@pytest.mark.parametrize("table", ["classic", "spanish-21", "free-bet"])
def test_the_card_prints_on_one_page_with_nothing_cut_off(browser, visit, table):
    answer = answer_for(table)
    page = visit_with(visit, answer)
    page.evaluate("window.print = () => {}")
    button(page, "Print the card").click()
    assert pages_in(page.pdf(format="Letter")) == 1

    with browser.new_page() as saved:
        saved.set_content(printable_page("", answer["plans"][0]["card"]))
        assert [pages_in(saved.pdf(format=paper)) for paper in ("Letter", "A4")] == [1, 1]
        assert saved.locator("svg").evaluate("card => card.getBBox().width == card.viewBox.baseVal.width")


def test_a_plans_buttons_stand_two_by_two_on_a_phone(visit):
    page = visit_with(visit, answer_for("downtown"))
    page.set_viewport_size(PHONE["viewport"])
    expect(button(page, "Print the card")).to_be_visible()
    boxes = [each.bounding_box() for each in page.locator(".plan-actions button").all()]
    assert [len({box[measure] for box in boxes}) for measure in ("x", "y", "width")] == [2, 2, 1]
