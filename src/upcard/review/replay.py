"""A past round, moment by moment, with the coach's word on each move."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from upcard.coach.model import Hint
from upcard.coach.session import Remark
from upcard.counting import words
from upcard.counting.model import GradedRound, PlayMark, mark_bet, mark_plays
from upcard.engine import events
from upcard.engine.record import Record
from upcard.engine.seat import is_bot
from upcard.engine.view import TableView
from upcard.rules.hand import Move
from upcard.strategy.chart import Chart
from upcard.strategy.strategy import Strategy
from upcard.table.words.narration import narrate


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
            found.append(Moment(view, text, None if is_bot(view.seat) else Remark(hint, move)))
        elif text:
            found.append(Moment(step.view, text))
    return found


def graded_moments(graded: GradedRound, hints: Iterable[Hint], chart: Chart) -> list[Moment]:
    """The same, judged by the plan: the count and the bet come first, and any count given comes last."""
    record, plan = graded.record, graded.plan
    strategy = Strategy(chart, plan.counting, plan.indices)
    marks = iter(mark_plays(graded, strategy))
    by_plan = [
        hint if is_bot(view.seat) else _by_plan(hint, next(marks), strategy)
        for (view, _), hint in zip(record.decisions(), hints, strict=True)
    ]
    story = moments(record, by_plan)
    story.insert(0, Moment(story[0].view, words.bet_recalled(mark_bet(graded))))
    if graded.after:
        story.append(Moment(story[-1].view, words.check_recalled(graded.after, graded.running_at_end)))
    return story


@dataclass(frozen=True)
class _PlanHint(Hint):
    """Its reason is all that there is to say of the move made."""

    def verdict(self, move: Move) -> str:
        return self.reason


def _by_plan(hint: Hint, mark: PlayMark, strategy: Strategy) -> Hint:
    advised, reason = mark.planned if mark.charge else mark.move, words.play_recalled(mark, strategy)
    return _PlanHint(hint.values, hint.bet, hint.best, advised, reason, hint.player, hint.situation)
