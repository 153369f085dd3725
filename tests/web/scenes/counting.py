import json

from playwright.sync_api import expect

from upcard.formats.index_file import read_indices
from upcard.plans.queries import keep_plan
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.counting import SYSTEMS
from upcard.strategy.plan import BetStep, Plan
from upcard.strategy.ramp import MAX_COUNT

from helpers import CLASSIC
from web.driving import after, button
from web.scenes import ASKING, scene

ALWAYS = [*ASKING, ".stage .segments button"]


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
    page = visit("counting")
    button(page, "True count").click()
    button(page, "Start").click()
    after(page, "True count?", "9", "9", "Enter")
    after(page, "No. Running", "Enter")
    after(page, "True count?")
    return page, [".tray", ".status", *ALWAYS]


@scene
def index_drill(site, visit):
    """A plan's indices, since working out a table's own takes seconds."""
    keeping, steps = CountKeeping(SYSTEMS["hi-lo"]), (BetStep(-MAX_COUNT, 1),)
    plays = read_indices(["illustrious-18"])
    plan = Plan(rules=CLASSIC, counting=keeping, steps=steps, bankroll=100, indices=plays)
    kept = json.dumps({"drill": "indices", "count": f"plan {keep_plan(site.database, plan)}"})
    page = visit("counting", script=f"localStorage.counting = '{kept}'")
    expect(button(page, "Start")).to_be_visible()
    button(page, "Start").click()
    after(page, "True count")
    return page, [".picture .card", ".picture figcaption", *ALWAYS]
