"""How long an animation holds each step, and what it sounds like."""

from upcard.engine import events
from upcard.engine.view import Step


def pause_after(step: Step) -> float:
    """Seconds for which an animation holds this step."""
    match step.event:
        case events.Dealt(player=None) if len(step.view.dealer) > 2:
            return 0.6
        case events.Dealt():
            return 0.28 if len(step.view.seats) < 4 else 0.16
        case events.Revealed() | events.Peeked() | events.Refilled() | events.InsuranceSettled():
            return 0.6
    return 0.15


def sound_of(event: events.Event) -> str | None:
    match event:
        case events.Dealt() | events.Revealed():
            return "card"
        case events.Settled(hand=hand):
            return "win" if hand.net > 0 else "lose" if hand.net else "chip"
        case events.Shuffled() | events.Refilled():
            return "shuffle"
    return None
