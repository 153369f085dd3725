"""Typed values to JSON and back."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal, NamedTuple

import pytest

from upcard import Move, UnreadableError
from upcard.codec import digest, from_json, read_object, to_json


class Wager(NamedTuple):
    main_bet: int
    side: "Wager | None" = None


@dataclass
class Seat:
    chips_held: Decimal
    wager: Wager
    values: dict[Move, float] = field(default_factory=dict)
    cards: tuple[str, ...] = ()
    place: tuple[int, Literal["left", "right"]] = (0, "left")


SEAT = Seat(Decimal("7.5"), Wager(10, Wager(5)), {Move.HIT: -0.5}, ("As", "Kd"), (2, "right"))
REST = {"values": {"hit": -0.5}, "cards": ["As", "Kd"], "place": [2, "right"]}
SAVED = {"chips_held": "7.5", "wager": [10, [5, None]], **REST}
SENT = {"chipsHeld": "7.5", "wager": {"mainBet": 10, "side": {"mainBet": 5, "side": None}}, **REST}


@pytest.mark.parametrize(("data", "for_page"), [(SAVED, False), (SENT, True)])
def test_a_value_comes_back_with_its_types(data, for_page):
    assert to_json(SEAT, for_page) == data
    found = from_json(Seat, data, for_page)
    assert (found, type(found.wager.side), type(*found.values)) == (SEAT, Wager, Move)


def test_a_save_may_hold_more_or_leave_out_a_default():
    assert from_json(Seat, {"chips_held": "1", "wager": [2], "more": 3}) == Seat(Decimal(1), Wager(2))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"wager": {"mainBet": True}}, "'mainBet': it should be a whole number"),
        ({"wager": {}}, "'mainBet': it should be given"),
        ({"wager": [10]}, "'wager': it should be an object"),
        ({"values": {"fold": 1}}, "'values': it should be one of hit, stand"),
        ({"chipsHeld": "lots"}, "'chipsHeld': it should be a number, as text"),
        ({"cards": "As"}, "'cards': it should be a list"),
        ({"cards": ["\ud800"]}, "'cards': it should be whole characters"),
        ({"place": [1]}, "'place': it should be a list of 2"),
        ({"chips_held": "1"}, "'chips_held': there is no such field"),
    ],
)
def test_a_message_of_the_wrong_shape_names_the_field(changes, cause):
    with pytest.raises(UnreadableError, match=cause):
        from_json(Seat, SENT | changes, for_page=True)


@pytest.mark.parametrize("text", ["", "[]", "{", "[" * 100_000, b"\xff", '{"a": NaN}'], ids=range(6))
def test_only_an_object_is_a_message(text):
    with pytest.raises(UnreadableError, match="JSON object"):
        read_object(text)


def test_a_digest_is_of_the_json_whatever_the_order_or_the_class():
    # From: printf '{"a": [1, null], "b": "hit"}' | sha256sum
    assert digest({"b": Move.HIT, "a": Wager(1)}) == "2e38dc2ccc6edd9c"
