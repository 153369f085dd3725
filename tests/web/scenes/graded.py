from counters import plan_text
from playwright.sync_api import expect

from web.driving import after, button, stop_time
from web.scenes import ASKING, DIALOG, scene

PLAN = plan_text(
    bets='below = 10\n2 = 40\n3 = 60\n4 = 80\n5 = "2 x 100"', outline="seats = 3", rules="decks = 6"
)


def watch_until_asked(session):
    while not session.grader.question:
        session.sit_out()


def open_table(site, visit):
    """With cards in the tray, and the count just asked for, so that it is not due for some rounds."""
    session = site.keep_plan(PLAN)
    for _ in range(2):
        watch_until_asked(session)
        session.answer("?")
    page = visit("graded?plan=1")
    after(page, "has 20,000")
    return page


@scene
def plan_choice(site, visit):
    site.keep_plan(PLAN)
    page = visit("graded")
    expect(page.locator(".saved-plans")).to_be_visible()
    return page, [".panel h2", ".choosers > :is(a, button)"]


@scene
def sitting_down_to_a_plan(site, visit):
    return open_table(site, visit), [*ASKING, ".verdicts p", ".tray", ".asked .plate", "nav > *"]


@scene
def plan_card(site, visit):
    page = open_table(site, visit)
    button(page, "See the plan").evaluate("node => node.click()")
    return page, [*DIALOG, "dt:first-child"]


@scene
def count_asked_for(site, visit):
    page = open_table(site, visit)
    stop_time(page)  # So that the page asks nothing of the session while this thread is in it.
    watch_until_asked(site.plan_table())
    page.clock.resume()
    after(page, "running count", "-", "1")
    return page, [*ASKING, ".tray", ".dealer .card"]


@scene
def verdicts(site, visit):
    page = open_table(site, visit)
    site.stack_plan("T T T 7 9 9 2 T")
    after(page, "has 20,000", *"500", "Enter")
    after(page, "12 against 7", "s")
    expect(page.locator(".verdicts .problem")).to_have_count(2)
    return page, [*ASKING, ".verdicts p", ".tray", ".count"]


@scene
def review_of_a_plan(site, visit):
    session = site.keep_plan(plan_text(outline="seats = 3"))
    site.stack_plan("T T T 7 9 9 2 T")
    session.bet(60)
    session.play("stand")
    site.price_plan()
    page = visit("review")
    expect(page.locator(".skills")).to_be_visible()
    return page, [".panel select", ".skills h3"]
