"""Moments to look at. Each gives a guest's page, and what must show there and on the big screen."""

from playwright.sync_api import expect

from upcard import Rules

from helpers import CLASSIC, UPTIME
from party.pages import ask_for, join, motion, says, tap
from party.venue import until

OTHERS = ("Bartholomew the Bold", "Cy", "Dee", "Émile", "Fay", "Gus")
SCENES = {}


def scene(**options):
    return lambda function: SCENES.setdefault(function.__name__, (function, options))[0]


def full_table(place, screens, cards):
    ann, others = join(screens, place.link, "Ann"), [place.guest(name) for name in OTHERS]
    place.guest("Hal")
    place.party.table.stack(cards)
    for other in others:
        other.act(
            "bet",
            amount=25,
            side={name: 5 for name in place.party.rules.side_bets.split(",")[:1] if name != "none"},
        )
    says(ann, "Ann has")
    return ann, others


def play(others, moves):
    for word in moves.split():
        place, move = int(word[0]), word[1:]
        moment = others[place - 1].until(lambda update, place=place: update["room"]["view"]["turn"] == place)
        others[place - 1].act("play", move=move)
        for other in others:
            other.until(lambda update, moment=moment: update["room"]["moment"] > moment["room"]["moment"])


@scene()
def doorway(place, screens):
    return screens(place.link), ["input", "main button"], [".qr", ".link"]


@scene()
def gathering(place, screens):
    place.party.start_match(10, gathers_first=True)
    for name in OTHERS:
        place.guest(name)
    return join(screens, place.link, "Ann"), [".message"], [".commands button", ".qr", ".guests li"]


@scene(rules=CLASSIC.replace(side_bets="perfect-pairs,21+3"))
def betting(place, screens):
    place.party.set_clock(60)
    ann, _ = full_table(place, screens, "")
    return ann, [".buttons button", "input", ".others li"], [".commands button", ".plate", ".qr"]


@scene(rules=CLASSIC.replace(surrender="late"))
def hint(place, screens):
    ann, _ = full_table(place, screens, "8 9 A 5 T 7 K T 8 9 K 6 4 7 Q 7")
    tap(ann, "Bet", "Hint")
    expect(ann.locator(".bars")).to_be_visible()
    return ann, [".buttons button", ".card", ".bars"], [".commands button", ".card", ".plate"]


@scene()
def splits(place, screens):
    place.party.set_clock(60)
    ann, others = full_table(place, screens, "8 9 A 5 T 7 K 6 8 9 K 6 4 7 Q T 8 3 T 2 9 T J 9 9 A 7 4 2 T")
    tap(ann, "Bet", "Split", "Split", "Double", "Hit", "Stand", "Stand")
    play(others, "1split 1stand 1stand 3double 4hit 4stand 5split 5hit")
    return ann, [".card", ".message"], [".commands button", ".card", ".plate"]


@scene(rules=UPTIME)
def old_colours(place, screens):
    ann, _ = full_table(place, screens, "A 7 8 9 T 5 J 7 K 8 2 K 6 4 3 Q")
    tap(ann, "Bet")
    return ann, [".buttons button", ".card", ".others li"], [".commands button", ".card"]


@scene(rules=Rules.preset("classic").replace(seats=3))
def watching(place, screens):
    players = [place.guest(name) for name in OTHERS[:3]]
    place.party.table.stack("T 9 8 7 T 9 8 7")
    for player in players:
        player.act("bet", amount=10)
    return join(screens, place.link, "Ann"), [".card", ".buttons button"], [".card"]


@scene()
def scoreboard(place, screens):
    place.party.start_match(1)
    ann, others = full_table(place, screens, "T 9 A 5 T 7 K T T 9 K 6 4 7 Q 8 9")
    tap(ann, "Bet", "Stand")
    play(others, "1stand 3double 4stand 5stand 6stand")
    return ann, [".scoreboard td"], [".scoreboard td", ".commands button"]


@scene()
def claim(place, screens):
    place.guest(OTHERS[0]).close()
    until(lambda: not place.party.guests.named(OTHERS[0]).screens)
    return ask_for(screens, place.link, OTHERS[0]), [".doorway button"], ["#claims button", ".qr", ".plate"]


@scene(rules=None)
def videocart(place, screens):
    ann = join(screens, place.link, "Ann", "Pick up a controller")
    place.guest(OTHERS[0])
    motion(ann, "Pull up", "cut")
    says(ann, "Twist to dial")
    return ann, [".controller button", "canvas"], [".deck button", "canvas", ".qr"]
