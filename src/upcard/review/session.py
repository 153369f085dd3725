"""Going over past play while a game is open: the review, and one round moment by moment."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from upcard.background import Job, run_long
from upcard.coach import jobs
from upcard.coach.model import Hint, Standard
from upcard.coach.session import Remark
from upcard.counting import words
from upcard.counting.model import GradedRound, PlayMark, mark_bet, mark_plays
from upcard.counting.queries import graded_round, graded_rounds
from upcard.engine import Record, TableView, events, is_bot
from upcard.errors import IllegalError
from upcard.history.queries import LAST_POSSIBLE_ROUND, History
from upcard.plans.queries import plan_chart
from upcard.review.model import Review
from upcard.rules import Move
from upcard.store.database import Database
from upcard.strategy.chart import Chart
from upcard.strategy.strategy import Strategy
from upcard.table.words.narration import narrate

# So that a review opens in a moment. The command goes further back.
ROUNDS_REVIEWED = 1_000


class Moment(NamedTuple):
    view: TableView
    text: str
    remark: Remark | None = None


@dataclass(frozen=True)
class _PlanHint(Hint):
    """Its reason is all that there is to say of the move made."""

    def verdict(self, move: Move) -> str:
        return self.reason


def rounds_to_review(past: History, newest: int) -> tuple[list[tuple[int, Record]], dict[int, GradedRound]]:
    """In the order played, with any that a counter sat out; and how those played to a plan were graded."""
    graded = graded_rounds(past, newest)
    records = dict(past.records(newest=newest)) | {number: each.record for number, each in graded.items()}
    return sorted(records.items()), graded


def start_review(past: History, standard: Standard) -> Job[Review]:
    records, graded = rounds_to_review(past, ROUNDS_REVIEWED)
    return run_long(_review, records, standard, past.player, graded)


def start_replay(database: Database, number: int, standard: Standard) -> Job[list[Moment]]:
    record, graded = saved_round(database, number), graded_round(database, number)
    # Jobs are answered in order, so the chart is there before the hints are.
    chart = plan_chart(graded.plan) if graded else None
    story = Job[list[Moment]]()

    def tell(hints: list[Hint]) -> list[Moment]:
        return (
            graded_moments(graded, hints, chart.result().chart)
            if graded and chart
            else moments(record, hints)
        )

    jobs.round_hints(record, standard).add_done_callback(lambda job: story.settle(lambda: tell(job.result())))
    return story


def saved_round(database: Database, number: int) -> Record:
    if 1 <= number <= LAST_POSSIBLE_ROUND:
        if graded := graded_round(database, number):  # It may have been sat out.
            return graded.record
        found, record = next(History(database).records(after=number - 1), (0, None))
        if record and found == number:
            return record
    raise IllegalError(f"No round {number} is saved. The history lists the numbers.")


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


def _by_plan(hint: Hint, mark: PlayMark, strategy: Strategy) -> Hint:
    advised, reason = mark.planned if mark.charge else mark.move, words.play_recalled(mark, strategy)
    return _PlanHint(hint.values, hint.bet, hint.best, advised, reason, hint.player, hint.situation)


def _review(
    records: list[tuple[int, Record]], standard: Standard, player: str | None, graded: dict[int, GradedRound]
) -> Review:
    """The solver is loaded only where this is run."""
    from upcard.review.reviewer import review

    return review(records, standard, player, graded)
