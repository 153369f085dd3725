from playwright.sync_api import expect

from web.driving import button
from web.scenes import scene


@scene
def trips(site, visit):
    page = visit("trips")
    page.get_by_label("Rounds").first.fill("20")
    button(page, "Play the trips").click()
    expect(page.locator(".trip-bands")).to_be_attached()
    # The answer is kept, and this time the page does not scroll to it.
    page.goto("about:blank")
    page.goto(f"{site.address}/#plans?trip")
    expect(page.locator(".trip-bands")).to_be_attached()
    return page, [".tabs a"]


@scene
def trips_alone(site, visit):
    page = visit("trips")
    expect(page.locator("#trip-hours")).to_be_visible()
    return page, ["#trip-system"]
