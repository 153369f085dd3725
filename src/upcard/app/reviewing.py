"""Going over past play while a game is open. The coach works in the background."""

from concurrent.futures import Future

from upcard.app.replay import Moment, moments
from upcard.coach.background import background
from upcard.coach.findings import Review
from upcard.coach.verdict import Hint, Standard
from upcard.engine.record import Record
from upcard.errors import IllegalError
from upcard.store.database import Database
from upcard.store.history import History

# A review shares the coach with the table's hints, so it is kept short. The command goes further back.
ROUNDS_REVIEWED = 1_000
_LAST_POSSIBLE_ROUND = 2**62


def start_review(past: History, standard: Standard) -> Future[Review]:
    return background().submit("review", list(past.records(newest=ROUNDS_REVIEWED)), standard, past.player)


def start_replay(database: Database, number: int, standard: Standard) -> Future[list[Moment]]:
    record, story = saved_round(database, number), Future[list[Moment]]()
    story.set_running_or_notify_cancel()

    def finish(hints: Future[list[Hint]]) -> None:
        if error := hints.exception():
            story.set_exception(error)
        else:
            story.set_result(moments(record, hints.result()))

    background().submit("round_hints", record, standard).add_done_callback(finish)
    return story


def saved_round(database: Database, number: int) -> Record:
    if 1 <= number <= _LAST_POSSIBLE_ROUND:
        found, record = next(History(database).records(after=number - 1), (0, None))
        if record and found == number:
            return record
    raise IllegalError(f"No round {number} is saved. The history lists the numbers.")
