"""A table as a program uses it: kept, copied, played by name, and given Python's own kinds of value."""

import copy
import hashlib
import json
import pickle
import random

import numpy as np
import pytest

from upcard import Card, Dealt, IllegalError, Revealed, Rules, Table, UnreadableError, UpcardError

from helpers import CLASSIC, random_rules, stacked_table


def take_a_turn(table, number):
    view = table.view
    side = {"21+3": number % 3} if view.rules.side_bets != "none" else None
    return table.play(view.moves[number % len(view.moves)]) if view.moves else table.bet(10, side=side)


@pytest.mark.parametrize(
    ("preset", "seats", "digest", "chips"),
    [
        ("classic", 1, "0ecbf12a4574eca5", 994_130),
        ("uptime", 3, "cc5d93f2ed90cbca", 998_800),
        ("european", 7, "348d0d917eb0a9f1", 999_265),
    ],
)
def test_a_seed_deals_what_it_dealt_in_the_first_release(preset, seats, digest, chips):
    table, seen = Table(Rules.preset(preset).replace(stake=10**6), seats, seed=7), []
    for _ in range(3000):
        steps = take_a_turn(table, len(seen))
        seen += [event.card.code for event, _ in steps if isinstance(event, Dealt | Revealed) and event.card]
    assert hashlib.sha256(" ".join(seen).encode()).hexdigest()[:16] == digest
    assert table.view.seats[0].bankroll == chips


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(9))
def test_a_copy_made_at_any_moment_plays_on_as_its_original(seed):
    keep = [
        copy.deepcopy,
        lambda table: pickle.loads(pickle.dumps(table)),
        lambda table: Table.from_dict(json.loads(json.dumps(table.to_dict()))),
    ][seed % 3]
    rules = random_rules(random.Random(seed), decks=1, side_bets="21+3", stake=10**6, reshuffle_at=seed)
    original, kept = Table(rules, 3, seed=seed), Table(rules, 3, seed=seed)
    for number in range(120):
        kept = keep(kept)
        assert kept.view == original.view
        assert take_a_turn(kept, number) == take_a_turn(original, number)


def test_a_copy_keeps_stacked_cards_and_leaves_its_original_alone():
    table = stacked_table(CLASSIC, "A 9 K 9")
    twin = copy.copy(table)
    twin.bet(10)
    assert (twin.view.seat.bankroll, table.view.seat.bankroll) == (515, 500)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"version": 2}, "version 1, not 2"),
        ({"stock": "As"}, "do not make up the shoe"),
        ({"players": [["North", "NaN", 0, None]]}, "no number of chips"),
        ({"players": []}, "not at the table"),
        ({"rules": {"decks": 9}}, "decks must be"),
        ({"random": [1]}, "not what Table.to_dict"),
        ({"round": {}, "stock": None}, "not what Table.to_dict"),
    ],
)
def test_a_damaged_dict_is_refused(damage, cause):
    table = stacked_table(CLASSIC, "9 9 9 9")
    table.bet(10)
    with pytest.raises(UnreadableError, match=cause):
        Table.from_dict(table.to_dict() | damage)


def test_bets_come_in_any_order_and_moves_only_in_turn():
    table = Table(CLASSIC, ["North", "East", "South"])
    table.stack("9 8 7 9 8 K")
    table.bet(30, "south")
    table.sit_out("East")
    with pytest.raises(IllegalError, match="South has already chosen"):
        table.bet(5, "South")
    table.withdraw_bet("South")
    table.bet(10)
    with pytest.raises(IllegalError, match="no bet to take back"):
        table.withdraw_bet("South")
    table.bet(20, player="South")
    with pytest.raises(IllegalError, match="North's turn, not South's"):
        table.play("stand", "South")
    table.play("stand", "north")
    table.play("stand", player="South")
    assert [seat.bankroll for seat in table.view.seats] == [510, 500, 480]


def test_a_new_name_keeps_the_chips_and_the_last_hand():
    table = stacked_table(CLASSIC, "A 9 K 9")
    table.bet(10)
    table.join("East")
    table.leave("East")
    with pytest.raises(IllegalError, match="East already has chips"):
        table.rename("Player 1", "east")
    table.rename("Player 1", "North")
    view = Table.from_dict(table.to_dict()).view
    assert (view.seat.name, view.seat.bankroll, view.hand.outcome) == ("North", 515, "blackjack")
    assert [seat.name for seat in view.away] == ["East"]


@pytest.mark.parametrize(
    "name",
    [
        "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627",
        "👩\u200d👩\u200d👧",
        "🏴\U000e0067\U000e0062\U000e007f",
        "\U0001fae9",
    ],
)
def test_names_may_hold_joiners_and_new_emoji(name):
    assert Table(CLASSIC, [name]).view.seat.name == name


def test_numpy_numbers_and_card_objects_are_taken():
    rules = Rules(decks=np.int64(2), peek=np.False_, surrender=np.str_("late"))
    table = Table(rules, np.int32(1), seed=np.int64(3))
    table.stack([Card("A"), 9, "Kh", Card("9", "c")])
    table.bet(np.int64(10))
    assert json.loads(json.dumps(table.to_dict()))["players"][0][:3] == ["Player 1", "515.0", 10]


def broke_table():
    table = stacked_table(CLASSIC, "K K 9 K")
    table.bet(500)
    table.play("stand")
    return table


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: Table("classic"),
        lambda: Table(CLASSIC, 1.5),
        lambda: Table(CLASSIC, [3]),
        lambda: Table(CLASSIC, ["\u200d"]),
        lambda: Table(CLASSIC, ["a\u202eb"]),
        lambda: Table(CLASSIC, seed=[1]),
        lambda: Table(CLASSIC).play(None),
        lambda: Table(CLASSIC).view.hand,
        lambda: Table(CLASSIC).view.upcard,
        lambda: Table(CLASSIC, ()).view.seat,
        lambda: Table(Rules(decks=1)).stack("As As"),
        lambda: Table(Rules(deck="spanish")).stack("10"),
        lambda: Table(CLASSIC).stack(None),
        lambda: Table.from_dict("{}"),
        lambda: Rules.preset(None),
        lambda: Rules.load(3),
        lambda: Rules(side_bets=None),
        lambda: Rules(charlie=False),
        *(
            lambda amount=amount: broke_table().restake("Player 1", amount)
            for amount in (float("inf"), float("nan"), -5, 0, 10**10, 10.01, "lots", True)
        ),
    ],
)
def test_wrong_types_and_values_get_upcards_own_errors(misuse):
    with pytest.raises(UpcardError):
        misuse()


def test_reprs_are_short():
    table = stacked_table(CLASSIC, "Ks 9h 6d 9c")
    table.bet(10)
    assert repr(table) == "<Table Classic: Player 1, in a round>"
    assert repr(table.view) == "<TableView Player 1, K♠ 6♦ against 9♥: hit, stand, double>"
    assert repr(table.view.seat) == "<SeatView Player 1, 500 chips, <Hand K♠ 6♦, bet 10>>"
