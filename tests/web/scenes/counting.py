from web.driving import after, button
from web.scenes import ASKING, scene

ALWAYS = [*ASKING, ".stage .segments button"]


def started(visit, drill, **options):
    page = visit("counting", **options)
    button(page, drill).click()
    button(page, "Start").click()
    return page


@scene
def countdown(_site, visit):
    page = visit("counting", game="uptime")
    page.get_by_label("Cards at a time").select_option("3")
    after(page, "Start from 0", "Enter")
    after(page, "3 of 49")
    page.evaluate("document.querySelector('main').scrollTo(0, 0)")
    return page, [".picture .card", *ALWAYS]


@scene
def true_count_after_a_mistake(_site, visit):
    page = started(visit, "True count")
    after(page, "True count?", "9", "9", "Enter")
    after(page, "No. Running", "Enter")
    after(page, "True count?")
    return page, [".tray", ".status", *ALWAYS]


@scene
def index_drill(_site, visit):
    page = started(visit, "Indices")
    after(page, "True count")
    return page, [".picture .card", ".picture figcaption", *ALWAYS]
