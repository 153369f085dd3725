from playwright.sync_api import expect

from helpers import CLASSIC
from web.driving import after, button
from web.scenes import DIALOG, SCENES, scene


@scene
def help_dialog(site, visit):
    page = visit(game="free-bet")
    after(page, "has 500", "?")
    expect(page.get_by_role("dialog")).to_contain_text("of every 100")
    return page, [*DIALOG, ".different dt:first-child"]


@scene
def rules_form(site, visit):
    page = visit(game="spanish-21")
    after(page, "has 500")
    button(page, "Rules").click()
    expect(page.locator(".needle")).to_be_attached()
    return page, [*DIALOG, ".edge b", "[name=decks]", ".naming :is(input, button)"]


def seating_scene(name, key, asked_about):
    def show(site, visit):
        session = site.table(CLASSIC)
        session.seat(4)
        session.leave("Player 4")
        page = visit()
        after(page, "has 500", key)
        return page, [*DIALOG, asked_about]

    SCENES[name] = show


seating_scene("join_dialog", "j", "dialog :is(input, button)")
seating_scene("leave_dialog", "l", "dialog button")
seating_scene("rename_dialog", "n", "dialog :is(input, select, button)")
