"""Graded rounds on their way into the save and out of it."""

from collections.abc import Iterable

from upcard.counting.model import Check, GradedRound
from upcard.counting.queries import SavedGrading, first_of_newest, saved_gradings
from upcard.engine.codec import Json
from upcard.engine.record import Record
from upcard.history.queries import History
from upcard.plans.queries import saved_plan
from upcard.store.database import Database
from upcard.strategy.plan import Plan


def encode_notes(graded: GradedRound) -> Json:
    """All that the round's record does not say."""
    checks = {"before": graded.before, "after": graded.after}
    return {"was_playing": graded.was_playing} | {name: check.slip for name, check in checks.items() if check}


def decode_graded(plan: Plan, player: str, record: Record, notes: Json) -> GradedRound:
    before, after = (_check(notes[name]) if name in notes else None for name in ("before", "after"))
    return GradedRound(plan, player, record, bool(notes["was_playing"]), before, after)


def graded_rounds(history: History, newest: int, after: int = 0) -> dict[int, GradedRound]:
    """By number: those among the history's `newest` rounds, and those that were sat out between them."""
    first = max(after + 1, first_of_newest(history, newest))
    return _by_number(history.database, saved_gradings(history, first))


def graded_round(database: Database, number: int) -> GradedRound | None:
    return _by_number(database, saved_gradings(History(database), number, number)).get(number)


def _by_number(database: Database, gradings: Iterable[SavedGrading]) -> dict[int, GradedRound]:
    with database.decoding():
        return {
            saved.number: decode_graded(saved_plan(saved.plan_text), saved.player, saved.record, saved.notes)
            for saved in gradings
        }


def _check(slip: float | None) -> Check:
    return Check(None if slip is None else float(slip))
