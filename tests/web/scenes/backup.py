from playwright.sync_api import expect

from web.scenes import scene


@scene
def backup(site, visit):
    site.deal("T T T 9").play("stand")
    page = visit("backup")
    expect(page.locator(".panel")).to_contain_text("1 round")
    return page, [".panel h2", ".choosers button"]
