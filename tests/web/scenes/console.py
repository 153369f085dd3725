from web.driving import prompt
from web.scenes import DIALOG, scene


@scene
def videocart(site, visit):
    site.console.press("1")
    page = visit("videocart")
    prompt(page, "CUT?")
    return page, ["canvas", ".message", "[data-input]", ".swap"]


@scene
def reset_question(site, visit):
    site.console.press("1")
    site.console.console.table.stack("T T 9 6 6 9")
    for name in ("L.pull", "L.push", "R.push"):
        site.console.console.reel.tick(60)
        site.console.press(name)
    page = visit("videocart")
    prompt(page, "HIT?")
    page.keyboard.press("0")
    return page, [*DIALOG, "dialog p", ".answers button"]
