"""How long an animation holds each step, and what it sounds like."""

from decimal import Decimal
from typing import Literal, assert_never

from upcard.engine import Step, events

Sound = Literal["card", "shuffle", "chip", "win", "lose"]


def pause_after(step: Step) -> float:
    """Seconds for which an animation holds this step."""
    event, view = step
    match event:
        case events.Dealt():
            if event.card is None and not view.rules.shows_hole_card:
                return 0
            if event.player is None and len(view.dealer) > 2:
                return 0.6
            return 0.28 if len(view.seats) < 4 else 0.16
        case events.Revealed() | events.Peeked() | events.Refilled() | events.InsuranceSettled():
            return 0.6
        case events.SideBetSettled():
            return 0.9 if event.side_bet.line else 0.3
        case events.Moved() | events.Settled() | events.Voided() | events.Shuffled():
            return 0.15
    assert_never(event)


def sound_of(event: events.AnyEvent) -> Sound | None:
    match event:
        case events.Dealt() | events.Revealed():
            return "card"
        case events.Settled():
            return _result_sound(event.hand.net)
        case events.SideBetSettled():
            return "win" if event.side_bet.line else "chip"
        case events.Shuffled() | events.Refilled():
            return "shuffle"
        case events.Moved() | events.Peeked() | events.InsuranceSettled() | events.Voided():
            return None
    assert_never(event)


def _result_sound(net: Decimal) -> Sound:
    return "win" if net > 0 else "lose" if net else "chip"
