"""Going over past play while a game is open. The coach works in the background."""

from concurrent.futures import Future

from upcard.app.counting.graded_rounds import graded_round, graded_rounds
from upcard.app.counting.saved_plans import plan_chart
from upcard.app.study.replay import Moment, graded_moments, moments
from upcard.coach.background import background
from upcard.coach.counting.grading import GradedRound
from upcard.coach.findings import Review
from upcard.coach.verdict import Hint, Standard
from upcard.engine.record import Record
from upcard.errors import IllegalError
from upcard.store.database import Database
from upcard.store.history import LAST_POSSIBLE_ROUND, History

# A review shares the coach with the table's hints, so it is kept short. The command goes further back.
ROUNDS_REVIEWED = 1_000


def rounds_to_review(past: History, newest: int) -> tuple[list[tuple[int, Record]], dict[int, GradedRound]]:
    """In the order played, with any that a counter sat out; and how those played to a plan were graded."""
    graded = graded_rounds(past, newest)
    records = dict(past.records(newest=newest)) | {number: each.record for number, each in graded.items()}
    return sorted(records.items()), graded


def start_review(past: History, standard: Standard) -> Future[Review]:
    records, graded = rounds_to_review(past, ROUNDS_REVIEWED)
    return background().submit("review", records, standard, past.player, graded)


def start_replay(database: Database, number: int, standard: Standard) -> Future[list[Moment]]:
    record, graded = saved_round(database, number), graded_round(database, number)
    # Jobs are answered in order, so the chart is there before the hints are.
    chart = plan_chart(graded.plan) if graded else None
    story = Future[list[Moment]]()
    story.set_running_or_notify_cancel()

    def finish(hints: Future[list[Hint]]) -> None:
        if error := hints.exception() or (chart and chart.exception()):
            story.set_exception(error)
        elif graded and chart:
            story.set_result(graded_moments(graded, hints.result(), chart.result()[0]))
        else:
            story.set_result(moments(record, hints.result()))

    background().submit("round_hints", record, standard).add_done_callback(finish)
    return story


def saved_round(database: Database, number: int) -> Record:
    if 1 <= number <= LAST_POSSIBLE_ROUND:
        if graded := graded_round(database, number):  # It may have been sat out.
            return graded.record
        found, record = next(History(database).records(after=number - 1), (0, None))
        if record and found == number:
            return record
    raise IllegalError(f"No round {number} is saved. The history lists the numbers.")
