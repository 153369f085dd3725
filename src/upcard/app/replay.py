"""A past round, moment by moment, with the coach's word on each move."""

from collections.abc import Iterable
from typing import NamedTuple

from upcard.app.coaching import Remark
from upcard.coach.verdict import Hint
from upcard.engine import events
from upcard.engine.record import Record
from upcard.engine.view import TableView
from upcard.rules.bots import is_bot
from upcard.wording.narration import narrate


class Moment(NamedTuple):
    view: TableView
    text: str
    remark: Remark | None = None


def moments(record: Record, hints: Iterable[Hint]) -> list[Moment]:
    """`hints` has one for each of the record's decisions."""
    decisions = zip(record.decisions(), hints, strict=True)
    found = []
    for step in record.steps():
        text = narrate(step)
        if text and isinstance(step.event, events.Moved):
            (view, move), hint = next(decisions)
            found.append(Moment(view, text, None if is_bot(view.seat.name) else Remark(hint, move)))
        elif text:
            found.append(Moment(step.view, text))
    return found
