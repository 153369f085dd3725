from playwright.sync_api import expect

from upcard.table.naming import save_table

from helpers import CLASSIC, UPTIME
from web.driving import after
from web.scenes import ASKING, HAND, scene

COUNTING = {"mode": "mistakes", "standard": "chart", "count": "hi-lo"}


@scene
def first_bet(site, visit):
    page = visit()
    after(page, "has 500")
    return page, [*ASKING, ".asked .plate", "nav > *", ".tools > *"]


@scene
def menu(site, visit):
    page = visit()
    after(page, "has 500")
    page.locator("nav button").click()
    return page, ["#more a"]


@scene
def long_bet_among_seven(site, visit):
    rules = CLASSIC.replace(max_bet=50_000, stake=1_000_000)
    save_table(site.database, "The very highest of all tables", rules)
    session = site.table(rules)
    session.seat(7, ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Wilhelmina Wentworth"])
    for _ in range(6):
        session.bet(20_000)
    page = visit(game="The very highest of all tables")
    after(page, "Wilhelmina", *"20000")
    return page, [*ASKING, ".asked .plate", "nav > *", ".tools > *"]


@scene
def hint_with_five_moves(site, visit):
    site.deal("8 T 8 9", CLASSIC.preset("atlantic-city"))
    page = visit(game="atlantic-city", coach=COUNTING)
    after(page, "16 against 10", "c")
    expect(page.locator(".bars")).to_be_visible()
    return page, [*ASKING, *HAND, ".bars tr", ".advice p", ".count"]


@scene
def mistake_and_the_next_bet(site, visit):
    site.deal("6 5 5 T 9")
    page = visit(coach=COUNTING)
    after(page, "11 against 5", "s")
    expect(page.locator(".advice")).to_contain_text("Standing cost")
    return page, [*ASKING, ".advice p", ".result", ".dealer .total"]


@scene
def last_of_seven_splits_in_the_commodores_look(site, visit):
    session = site.deal("9 8 " + "2 3 4 5 6 7 8 " * 2 + "3", UPTIME, seats=7)
    while session.view.turn < 6:
        session.play("stand")
    page = visit(game="uptime")
    after(page, "Player 7", "p")
    after(page, "hand 1 of 2")
    return page, [*ASKING, *HAND, "nav > *", ".tools > *"]


def side_bet_table(site):
    rules = CLASSIC.preset("free-bet").replace(side_bets="21+3,perfect-pairs,lucky-ladies")
    save_table(site.database, "Sides", rules)
    return rules


@scene
def side_bets_won_and_lost(site, visit):
    rules = side_bet_table(site)
    site.stack("8s 6s 8s Th 3d 9c Kd 6d", rules)
    session = site.table(rules)
    session.bet(10, side={"21+3": 5, "perfect-pairs": 5, "lucky-ladies": 5})
    for move in ("split", "double", "stand"):
        session.play(move)
    page = visit(game="Sides")
    after(page, "Bet 1 to")
    return page, [*ASKING, ".result", ".dealer .total", ".note.won", ".plate"]


@scene
def side_bets_priced(site, visit):
    session = site.table(side_bet_table(site))
    session.seat(3)
    session.bet(10, side={"21+3": 5})
    page = visit(game="Sides")
    after(page, "has 500", "b", "5", "c")
    expect(page.locator(".advice")).to_contain_text("Lucky Ladies")
    return page, [*ASKING, ".advice p", ".asked .plate"]


@scene
def rescue(site, visit):
    site.deal("6 K 5 9 2", CLASSIC.preset("spanish-21")).play("double")
    page = visit(game="spanish-21")
    after(page, "13")
    return page, [*ASKING, *HAND]
