from playwright.sync_api import expect

from web.driving import after, button
from web.scenes import ASKING, HAND, scene

CODE = "2027-01-01"


def play_to_the_result(page):
    """With the first button that draws no card."""
    ways = [button(page, name) for name in ("Stand", "Decline", "Bet", "Deal", "See the result")]
    anyone = ways[0].or_(ways[1]).or_(ways[2]).or_(ways[3]).or_(ways[4])
    while True:
        page.wait_for_timeout(400)
        # In one step, since a slow reply could change the button between reading it and pressing it.
        pressed = anyone.evaluate("node => { const label = node.textContent; node.click(); return label; }")
        if pressed.startswith("See"):
            return


@scene
def challenge_hand(site, visit):
    page = visit(f"challenge?code={CODE}")
    after(page, "20 set rounds", "Enter")
    after(page, "19 against 9")
    return page, [*ASKING, *HAND, ".round-number"]


@scene
def challenge_result(site, visit):
    site.stand_through(CODE, 20)
    page = visit(f"challenge?code={CODE}")
    expect(page.locator(".share")).to_be_visible()
    return page, [".ending h2", ".figure"]


@scene
def match_form(site, visit):
    page = visit("match")
    expect(button(page, "Start the match")).to_be_visible()
    return page, [".ending h2", ".entrants input"]


@scene
def match_scoreboard(site, visit):
    page = visit("match")
    page.get_by_label("Rounds").fill("1")
    button(page, "Start the match").click()
    play_to_the_result(page)
    expect(page.locator(".scoreboard")).to_be_visible()
    return page, [".ending > h2", ".scoreboard .winner th"]
