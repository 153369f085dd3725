import json

from playwright.sync_api import expect

from web.driving import PHONE, afresh, button

PLAN = "version = 1\nbankroll = 3000\nhours = 0.5\n[bets]\n2 = 40\n[rules]\nmin_bet = 10\n"


def fill(page, **typed):
    for name, text in typed.items():
        page.locator(f"#trip-{name}").fill(text)


def play(page):
    afresh(page)
    button(page, "Play the trips").click()


def test_a_mistake_a_change_of_mind_and_then_an_answer(visit):
    page = visit("plans?trip", **PHONE)
    fill(page, bankroll="1,000", goal="100")
    play(page)
    expect(page.get_by_role("alert")).to_contain_text("make it 1,100")

    fill(page, bankroll="100m", goal="", rounds="1e9")
    play(page)
    button(page, "Cancel").click()
    expect(page.locator(".job")).to_have_text("Cancelled.")

    fill(page, bankroll="1,000", goal="1,100", rounds="200")
    play(page)
    expect(page.locator(".trip-moral")).to_contain_text("% of trips end ahead")
    rows = page.locator(".trip-bands tr")
    assert [rows.nth(end).locator("th").inner_text() for end in (0, -1)] == ["Reached the goal", "Went broke"]
    shares = [float(rows.nth(end).locator("td").first.inner_text().rstrip("%")) for end in (0, -1)]
    widths = [rows.nth(end).locator(".trip-bar").bounding_box()["width"] for end in (0, -1)]
    assert shares[0] > 80
    assert abs(widths[1] / widths[0] - shares[1] / shares[0]) < 0.01


def test_the_last_plan_is_played_with_its_own_bankroll_and_table(visit):
    page = visit("plans?trip=plan", script=f"localStorage['plan-file'] = {json.dumps(json.dumps(PLAN))}")
    expect(page.locator("#trip-system")).to_have_value("plan")
    expect(page.locator("#trip-bet")).to_be_hidden()
    play(page)
    answer = page.locator(".trip-answer")
    expect(answer).to_contain_text("up to 50 rounds")
    expect(answer).to_contain_text("Each trip brings 3,000. The table takes 10 to 500.")
    page.locator("#trip-system").select_option("paroli")
    expect(page.locator("#trip-bet")).to_be_visible()
    expect(page.locator("#trip-system-hint")).to_contain_text("Double after a win")
