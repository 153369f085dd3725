import random
from collections import Counter
from itertools import combinations

import pytest
from PIL import Image

from upcard.engine.table import snapshot
from upcard.errors import UnreadableError
from upcard.history.queries import History
from upcard.rules.cards import DECK, parse_cards
from upcard.videocart import painter
from upcard.videocart.console import Console
from upcard.videocart.keymap import load_keymap
from upcard.videocart.model import INPUTS
from upcard.videocart.picture import Colour
from upcard.videocart.session import ConsoleSession

from helpers import cases, flags

INKS = {Colour.BLUE, Colour.RED, Colour.GREEN}
ROW_PALETTES = [{Colour.BLACK, Colour.WHITE}] + [
    INKS | {ground} for ground in (Colour.LIGHT_BLUE, Colour.LIGHT_GREY, Colour.LIGHT_GREEN)
]
DEAL = ["1", "L.pull", "L.push", "R.push"]


def part_of(got, want):
    return {key: part_of(got[key], value) for key, value in want.items()} if isinstance(want, dict) else got


@pytest.mark.parametrize("case", cases("console"), ids=lambda case: case["name"])
def test_worked_scripts(upcard, home, case):
    assert part_of(upcard.json("console", *flags(case, "script", "cards")), case["expect"]) == case["expect"]
    assert not home.exists()


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(8))
def test_mashing_never_sticks_invents_chips_or_cards_or_breaks_the_palette(seed):
    chance, console = random.Random(seed), Console(seed)
    expected, rounds = [500, 500], 0
    for name in chance.choices(INPUTS, [0.01, 1, 0.3, 0.3, 1] + [3] * 8, k=900):
        seating = console.panel.prompt == "M?" and not console.reel.is_running
        finished = console.press(name)
        if name == "reset":
            expected = [500, 500]
        elif finished:
            rounds += 1
            for seat in finished.replay().seats:
                expected[seat.entry.name == "Right"] += seat.net
        elif seating:
            for index in {"1": [0], "2": [0, 1], "3": [1]}.get(name, []):
                expected[index] = 100 if expected[index] < 1 else expected[index]
        assert list(console.scene().totals) == expected

        state = snapshot(console.table)
        in_play = state.round.cards if console.table.view.in_round else ()
        assert Counter(state.stock + state.discards + in_play) == Counter(DECK)

        console.reel.tick(chance.choice([0.1, 0.4, 9]))
        rows = console.reel.picture().rows
        assert (len(rows), {len(row) for row in rows}) == (58, {102})
        assert all(any(set(row) <= palette for palette in ROW_PALETTES) for row in rows)
        assert console.reel.is_running or set(console.legend()) - {"reset"}
    assert rounds > 10


def test_cards_come_one_at_a_time_and_the_hole_card_turns():
    console = Console(1, parse_cards("T 9 7 9 9 5 K"))
    seen = []
    for name in [*DEAL, "L.pull", "R.pull"]:
        console.press(name)
        while console.reel.is_running:
            scene = console.reel.scene
            seen.append((len(scene.dealer) + sum(map(len, scene.hands)), scene.hole_turning))
            console.reel.tick(0.05)
    assert list(dict.fromkeys(seen)) == [*((count, False) for count in range(1, 7)), (6, True), (7, False)]


def test_an_input_while_cards_arrive_only_hurries_them():
    console = Console(1, parse_cards("2 9 7 3 9 5"))
    for name in [*DEAL, "L.push"]:
        console.press(name)
    assert (console.reel.scene.prompt, len(console.reel.scene.hands[0])) == ("HIT?", 2)


def test_the_shuffle_moves_until_the_cut():
    console = Console(1)
    for name, moves in (("1", True), ("L.pull", False)):
        console.press(name)
        before = console.reel.picture().rows
        console.reel.tick(0.2)
        assert (console.reel.picture().rows != before) == moves


@pytest.mark.parametrize("count", range(1, 12))
def test_the_longest_hands_fit_without_touching(count):
    boxes = painter.card_boxes(count, painter.MIDDLE, painter.DEALER_TOP, painter.DEALER_ROOM)
    for centre in painter.PLAYER_CENTRES:
        boxes += painter.card_boxes(count, centre, painter.PLAYER_TOP, painter.PLAYER_ROOM)
    assert all(0 <= box.x <= 102 - box.width and box.y + box.height < painter.FELT_BOTTOM for box in boxes)
    for a, b in combinations(boxes, 2):
        assert a.x + a.width < b.x or b.x + b.width < a.x or a.y + a.height < b.y or b.y + b.height < a.y


def test_a_hand_survives_quitting_and_reset_records_it_as_lost(database):
    session = ConsoleSession(database)
    session.console = Console(1, parse_cards("T 9 7 9 9 K 2 3 K 4 5 Q"))
    for name in [*DEAL, "L.pull", "R.pull", "L.ccw", "L.push", "R.push"]:
        session.press(name)
        session.console.reel.skip()
    resumed = ConsoleSession(database)
    assert resumed.console.scene() == session.console.scene()
    resumed.press("reset")
    assert [result.net for result in History(database).results()] == [1, 1, -11, -1]
    assert ConsoleSession(database).console.scene().totals == (500, 500)


def test_the_screenshot_is_the_picture_in_whole_pixels(upcard, tmp_path):
    upcard.text("console", "--script", "1", "--screenshot", tmp_path / "cut.png")
    with Image.open(tmp_path / "cut.png") as image:
        assert (image.size, image.getpixel((0, 0)), image.getpixel((0, 60))) == (
            (816, 464),
            (16, 16, 16),
            (0x91, 0xFF, 0xA6),
        )


@pytest.mark.parametrize(
    ("script", "cards", "cause"),
    [
        ("1 L.pul", "", "Did you mean 'L.pull'"),
        (" ".join(DEAL), "A " * 5, "another A"),
        ("1", "A " * 5, "another A"),
    ],
)
def test_bad_scripts_and_decks(upcard, script, cards, cause):
    assert cause in upcard.refusal("console", "--script", script, "--cards", cards)


def test_keys_are_remapped_and_swapped_by_the_settings_file(home):
    home.mkdir()
    (home / "settings.toml").write_text(
        '[console]\nswapped = true\n[console.keys]\nleft.push = "Z"\nreset = 9\n'
    )
    assert [load_keymap().input_for(key) for key in ("z", "s", "9", "up")] == [
        "R.push",
        None,
        "reset",
        "L.pull",
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [('left.push = "w"', "both on 'w'"), ('left.psuh = "z"', "left.push'"), ('reset = "q"', "cannot be 'q'")],
)
def test_a_bad_settings_file_names_its_cause(home, line, cause):
    home.mkdir()
    (home / "settings.toml").write_text(f"[console.keys]\n{line}\n")
    with pytest.raises(UnreadableError, match=cause):
        load_keymap()
