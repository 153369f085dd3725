"""Going over past play while a game is open. The coach works in the background."""

from upcard.background import Job
from upcard.coach import jobs
from upcard.coach.model import Hint, Standard
from upcard.counting.graded_rounds import graded_round, graded_rounds
from upcard.counting.model import GradedRound
from upcard.engine.record import Record
from upcard.errors import IllegalError
from upcard.history.queries import LAST_POSSIBLE_ROUND, History
from upcard.plans.queries import plan_chart
from upcard.review.model import Review
from upcard.review.replay import Moment, graded_moments, moments
from upcard.store.database import Database

# So that a review opens in a moment. The command goes further back.
ROUNDS_REVIEWED = 1_000


def rounds_to_review(past: History, newest: int) -> tuple[list[tuple[int, Record]], dict[int, GradedRound]]:
    """In the order played, with any that a counter sat out; and how those played to a plan were graded."""
    graded = graded_rounds(past, newest)
    records = dict(past.records(newest=newest)) | {number: each.record for number, each in graded.items()}
    return sorted(records.items()), graded


def start_review(past: History, standard: Standard) -> Job[Review]:
    records, graded = rounds_to_review(past, ROUNDS_REVIEWED)
    return jobs.review(records, standard, past.player, graded)


def start_replay(database: Database, number: int, standard: Standard) -> Job[list[Moment]]:
    record, graded = saved_round(database, number), graded_round(database, number)
    # Jobs are answered in order, so the chart is there before the hints are.
    chart = plan_chart(graded.plan) if graded else None
    story = Job[list[Moment]]()

    def tell(hints: list[Hint]) -> list[Moment]:
        return (
            graded_moments(graded, hints, chart.result()[0]) if graded and chart else moments(record, hints)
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
