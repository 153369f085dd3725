from playwright.sync_api import expect

from web.driving import after
from web.scenes import ASKING, HAND, scene


@scene
def drill(site, visit):
    site.miss("T T 2 9")
    page = visit("drill")
    after(page, "(12) against", "s")
    after(page, "No: hit")
    expect(page.locator(".advice")).to_contain_text("Better to hit")
    return page, [*ASKING, *HAND[:3], ".score", ".advice"]
