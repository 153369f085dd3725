from playwright.sync_api import expect

from web.scenes import scene


@scene
def strategy(site, visit):
    page = visit("strategy", game="spanish-21")
    expect(page.locator(".grid").first).to_be_attached()
    return page, [".panel h2", ".legend li"]


@scene
def history(site, visit):
    session = site.deal("8 A 8 6 3 T 9")
    for move in ("insure", "split", "double", "stand"):
        session.play(move)
    page = visit("history")
    expect(page.locator(".listing")).to_be_attached()
    return page, [".panel select", ".figure"]
