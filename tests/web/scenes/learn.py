from playwright.sync_api import expect

from web.driving import after, button
from web.scenes import ASKING, DIALOG, HAND, scene

WAYS = [".lesson-top h2", ".buttons button"]


def lesson(visit, title, game=None):
    page = visit("learn", game=game)
    page.locator(".lessons").get_by_role("button", name=title).first.click()
    return page


@scene
def learn_contents(site, visit):
    page = visit("learn", game="spanish-21")
    expect(button(page, "Start")).to_be_visible()
    return page, [*WAYS, ".learner", ".lessons [aria-current]"]


@scene
def learn_first_hand(site, visit):
    page = lesson(visit, "How to play", "uptime")
    button(page, "Deal a hand").press("Enter")
    after(page, "so stand")
    return page, [*ASKING, *HAND[:3], ".lesson-top h2"]


@scene
def learn_exceptions(site, visit):
    page = lesson(visit, "of many cards", "spanish-21")
    expect(button(page, "Practise")).to_be_visible()
    return page, [*WAYS, ".thumb:first-child"]


@scene
def learn_mistake(site, visit):
    page = lesson(visit, "Split 2s, 3s, 6s and 7s")
    button(page, "Practise").press("Enter")
    after(page, "against", "h")
    after(page, "The rule:")
    return page, [*ASKING, *HAND[:3]]


@scene
def learn_who(site, visit):
    page = visit("learn")
    page.locator(".learner").click()
    return page, [*DIALOG, "dialog input", "dialog .players button"]


def counting_question(visit, title, count="hi-lo"):
    page = visit(f"learn?count={count}")
    page.locator(".lessons").get_by_role("button", name=title).click()
    button(page, "Practise").press("Enter")
    expect(button(page, "Answer")).to_be_visible()
    return page


@scene
def learn_to_count_contents(site, visit):
    page = visit("learn?count=hi-lo")
    expect(button(page, "Start")).to_be_visible()
    return page, [*WAYS, ".learner", ".lessons [aria-current]"]


@scene
def learn_to_count_a_round(site, visit):
    page = counting_question(visit, "The running count", "halves")
    return page, [*ASKING, ".reminder span", ".dealer .card:first-child", ".seat .card:last-child"]


@scene
def learn_to_count_a_miss(site, visit):
    page = counting_question(visit, "The running count")
    after(page, "running count now", "9", "9", "Enter")
    after(page, "Not 99")
    return page, [*ASKING, ".reminder span", ".laid b", ".laid small"]


@scene
def learn_to_count_the_tray(site, visit):
    return counting_question(visit, "How many decks"), [*ASKING, ".tray"]


@scene
def learn_to_count_progress(site, visit):
    page = visit("learn?count=hi-lo")
    button(page, "Progress").click()
    expect(page.locator(".listing")).to_be_visible()
    return page, [*WAYS, ".thumb"]
