"""Working a party's pages as its people would."""

from playwright.sync_api import expect

from web.driving import afresh, button


def join(screens, link, name, choice="Take a seat", **options):
    page = screens(link, **options)
    page.get_by_role("textbox", name="Your name").fill(name)
    button(page, choice).tap()
    expect(page.locator("#heading bdi")).to_have_text(name)
    return page


def ask_for(screens, link, name):
    """Give a name that the host has to be asked about."""
    page = screens(link)
    page.get_by_role("textbox", name="Your name").fill(name)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=2)).to_have_text("Asking the host")
    return page


def tap(page, *labels):
    for label in labels:
        expect(button(page, label)).to_be_visible()
        afresh(page)
        button(page, label).click()


def says(page, text):
    expect(page.locator(".message")).to_contain_text(text)


def cards(scope):
    return scope.locator(".card").evaluate_all("cards => cards.map(card => card.ariaLabel.split(' ')[0])")


def seat(page, name):
    return page.get_by_role("group", name=name, exact=True)


def has_chips(page, **chips):
    for name, amount in chips.items():
        expect(seat(page, name).locator(".plate b")).to_have_text(str(amount))


def motion(page, name, effect):
    """Wait for a motion of the hand controller to mean something, and make it."""
    tap(page, f"{name} {effect}")
