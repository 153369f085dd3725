from playwright.sync_api import expect

from web.driving import after
from web.scenes import ASKING, HAND, scene


@scene
def review(site, visit):
    for cards in ("T T 2 9", "6 5 5 T 9", "8 7 8 T", "A 9 6 T"):
        site.deal(cards).play("stand")
    page = visit("review")
    expect(page.locator(".listing")).to_be_attached()
    return page, [".panel select", ".accuracy"]


@scene
def replay(site, visit):
    site.deal("8 7 8 T").play("stand")
    page = visit("replay?number=1")
    after(page, "stands")
    return page, [*ASKING, *HAND, ".bars tr", ".advice p"]
