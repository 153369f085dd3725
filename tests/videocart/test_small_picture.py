import random
from dataclasses import replace
from decimal import Decimal
from itertools import combinations

import pytest

from upcard.rules.cards import DECK
from upcard.videocart import small_painter as small
from upcard.videocart.console import Console
from upcard.videocart.model import INPUTS
from upcard.videocart.picture import Colour
from upcard.videocart.session import ConsoleSession

ROW_COLOURS = ({Colour.BLACK, Colour.WHITE}, {Colour.BLUE, Colour.RED, Colour.GREEN, Colour.LIGHT_GREEN})


def dealt():
    console = Console(1)
    for name in ("1", "L.pull", "L.push", "R.push"):
        console.press(name)
    return console.scene()


def pixels(scene):
    return small.paint_small(scene).digits()


def test_every_picture_of_a_game_is_80_by_38_in_the_consoles_colours():
    console, chance = Console(1), random.Random(1)
    for _ in range(400):
        console.press(chance.choice(INPUTS[1:]))
        console.reel.tick(chance.random())
        rows = console.reel.picture(small.paint_small).rows
        assert [len(row) for row in rows] == [80] * 38
        assert all(any(set(row) <= allowed for allowed in ROW_COLOURS) for row in rows)


@pytest.mark.parametrize("count", range(1, 12))
def test_the_longest_hands_fit_without_touching(count):
    boxes = small.card_boxes(count, small.MIDDLE, small.DEALER_TOP, small.DEALER_ROOM)
    for centre in small.PLAYER_CENTRES:
        boxes += small.card_boxes(count, centre, small.PLAYER_TOP, small.PLAYER_ROOM)
    assert all(0 <= box.x <= 80 - box.width and box.y + box.height < small.FELT_BOTTOM for box in boxes)
    for a, b in combinations(boxes, 2):
        assert a.x + a.width < b.x or b.x + b.width < a.x or a.y + a.height < b.y or b.y + b.height < a.y


def test_no_two_cards_totals_or_marks_look_alike():
    scene = dealt()
    scenes = [replace(scene, hands=((card,), ())) for card in DECK]
    totals = [*map(Decimal, range(10)), Decimal("0.5"), Decimal("10000"), Decimal("10000.5")]
    scenes += [replace(scene, totals=(Decimal(7), total)) for total in totals]
    for mark, result in [("---", ""), ("B", "L"), ("X", "W"), ("X", "T"), ("+", "W"), ("", "W")]:
        side = replace(scene.sides[1], mark=mark, result=result)
        scenes += [replace(scene, sides=(scene.sides[0], side), asked=asked) for asked in ((), (0,))]
    assert len(set(map(pixels, scenes))) == len(scenes)


@pytest.mark.parametrize(("side", "button"), [("L", "1"), ("R", "3")])
def test_someone_alone_who_follows_the_advice_is_dealt_a_hand(side, button):
    session = ConsoleSession(None, seed=1)
    session.press("1")
    assert "Alone? Press 2 (MODE), then 1." in session.advice
    session.press(f"{side}.pull"), session.press(f"{side}.push")
    assert session.advice.endswith(f"Alone? Press 2 (MODE), then {button}.")
    session.press("2"), session.press(button)
    assert "Alone" not in session.advice
    session.press(f"{side}.pull")
    assert [bool(hand) for hand in session.console.scene().hands] == [side == "L", side == "R"]
