from playwright.sync_api import expect

from web.plan_answers import answer_for, visit_with
from web.scenes import scene


@scene
def plans(site, visit):
    page = visit_with(visit, answer_for("downtown", "european"))
    expect(page.locator(".plan-card svg")).to_be_attached()
    return page, [".tabs a", "#plan-bankroll"]


@scene
def plan_under_way(site, visit):
    state = {"doing": "Scoring on new shoes (2 of 4)", "share": 0.4}
    page = visit("history", game="uptime", script="localStorage['plan-job'] = '\"some job\"'")
    page.route("**/api/job", lambda route: route.fulfill(json=state))
    page.goto(f"{site.address}/#plans")
    expect(page.locator(".job")).to_contain_text(state["doing"])
    return page, [".tabs a"]
