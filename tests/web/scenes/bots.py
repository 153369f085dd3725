from playwright.sync_api import expect

from helpers import CLASSIC
from web.driving import after
from web.scenes import ASKING, DIALOG, HAND, scene


@scene
def hand_among_bots(site, visit):
    site.seat_bots(4)
    site.stack("T 9 T 8 5 6 T T 6 8 4 T")
    site.table(CLASSIC).bet(10)
    page = visit()
    after(page, "16 against 6")
    return page, [*ASKING, *HAND, ".bot .plate"]


@scene
def bots_dialog(site, visit):
    page = visit()
    after(page, "has 500", "m")
    expect(page.get_by_role("dialog")).to_be_visible()
    return page, [*DIALOG, "dialog button"]
