"""The coach's work, done in the background. The solver loads NumPy, so only the work itself imports it."""

from typing import TYPE_CHECKING

from upcard.background import Job, run, run_long
from upcard.coach.model import Hint, SideBetHint, Standard
from upcard.course.flashcards import Flashcard, Miss
from upcard.course.model import Lesson, Topic
from upcard.engine.record import Record
from upcard.engine.view import TableView
from upcard.rules.rules import Rules
from upcard.solver import cached
from upcard.solver.results import Edge, RuleEffect
from upcard.strategy.chart import Chart
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.index_set import IndexSet

if TYPE_CHECKING:
    from upcard.counting.model import GradedRound
    from upcard.review.model import Review

# A table's flash cards, and the rules of thumb behind them.
StudyMaterial = tuple[list[Flashcard], list[Topic]]


def prepare_hints(rules: Rules) -> Job[None]:
    """Load the solver and what a table's hints compare it with, so that the first hint need not."""
    return run(_prepare_hints, rules)


def hint(view: TableView, standard: Standard) -> Job[Hint]:
    return run(_hint, view, standard)


def side_bet_hint(view: TableView) -> Job[SideBetHint]:
    return run(_side_bet_hint, view)


def round_hints(record: Record, standard: Standard) -> Job[list[Hint]]:
    """One for each of the round's decisions."""
    return run(_round_hints, record, standard)


def chart_and_edge(rules: Rules) -> Job[tuple[Chart, float, float]]:
    known = cached.chart_and_edge.recall(rules)
    return Job.answered(known) if known else run(cached.chart_and_edge, rules)


def edge(rules: Rules) -> Job[Edge]:
    known = cached.edge.recall(rules)
    return Job.answered(known) if known else run(cached.edge, rules)


def explained_edge(rules: Rules) -> Job[tuple[Edge, list[RuleEffect]]]:
    known, effects = cached.edge.recall(rules), cached.explain.recall(rules)
    return (
        Job.answered((known, effects)) if known and effects is not None else run_long(_explained_edge, rules)
    )


def study_material(rules: Rules) -> Job[StudyMaterial]:
    cards, topics = cached.flashcards.recall(rules), cached.rulebook.recall(rules)
    return Job.answered((cards, topics)) if cards and topics else run_long(_study_material, rules)


def course(rules: Rules) -> Job[list[Lesson]]:
    known = cached.course.recall(rules)
    return Job.answered(known) if known else run_long(cached.course, rules)


def index_set(rules: Rules, keeping: CountKeeping) -> Job[IndexSet]:
    known = cached.recalled_index_set(rules, keeping)
    return Job.answered(known) if known else run_long(cached.index_set, rules, keeping)


def review(
    records: list[tuple[int, Record]],
    standard: Standard,
    player: str | None,
    graded: dict[int, "GradedRound"],
) -> Job["Review"]:
    return run_long(_review, records, standard, player, graded)


def missed_cells(records: list[Record], graded: list["GradedRound"]) -> Job[list[Miss]]:
    return run_long(_missed_cells, records, graded)


def _prepare_hints(rules: Rules) -> None:
    from upcard.coach.causes import load_causes
    from upcard.solver import analysis

    analysis.edge(rules)
    analysis.best_chart(rules)
    load_causes(rules)


def _hint(view: TableView, standard: Standard) -> Hint:
    from upcard.coach.advice import hint_for

    return hint_for(view, standard)


def _side_bet_hint(view: TableView) -> SideBetHint:
    from upcard.coach import advice

    return advice.side_bet_hint(view)


def _round_hints(record: Record, standard: Standard) -> list[Hint]:
    return [_hint(view, standard) for view, _ in record.decisions()]


def _explained_edge(rules: Rules) -> tuple[Edge, list[RuleEffect]]:
    return cached.edge(rules), cached.explain(rules)


def _study_material(rules: Rules) -> StudyMaterial:
    return cached.flashcards(rules), cached.rulebook(rules)


def _review(
    records: list[tuple[int, Record]],
    standard: Standard,
    player: str | None,
    graded: dict[int, "GradedRound"],
) -> "Review":
    from upcard.review import reviewer

    return reviewer.review(records, standard, player, graded)


def _missed_cells(records: list[Record], graded: list["GradedRound"]) -> list[Miss]:
    from upcard.course import missed

    return missed.missed_cells(records, graded)
