"""What a learner knows at one table that is still right after a rule or a limit has changed."""

from collections.abc import Iterable, Sequence

from upcard.course import cached
from upcard.course.flashcards import Flashcard, Memory
from upcard.course.model import BASICS, Lesson, thumbs_in
from upcard.course.queries import Progress, studied_origin
from upcard.rules import Rules
from upcard.store.database import Database
from upcard.store.slot import table_key
from upcard.strategy.rows import Cell


class CarryOver:
    """Progress at the `origin`, to be asked about once the `job` that works out its chart is done."""

    def __init__(self, database: Database, learner: str, origin: Rules) -> None:
        self.origin = origin
        self._progress = Progress(database, learner, table_key(origin))
        self.job = cached.study_material.long_job(origin)

    @classmethod
    def to(cls, rules: Rules, database: Database, learner: str) -> "CarryOver | None":
        origin = studied_origin(database, rules, learner)
        return cls(database, learner, origin) if origin else None

    def cards(self, here: Iterable[Flashcard]) -> dict[Cell, Memory]:
        """Progress on the cards whose answer is the same."""
        answers = {card.cell: card.answer for card in self.job.result().cards}
        same = {
            (*card.cell.row, card.cell.up): card.cell
            for card in here
            if answers.get(card.cell) is card.answer
        }
        return {same[key]: Memory(*figures) for key, figures in self._progress.cards().items() if key in same}

    def passed(self, here: Sequence[Lesson]) -> set[str]:
        """The keys of the lessons that have no rule but those already learnt."""
        passed = self._progress.lessons()
        learnt = set(thumbs_in([topic for topic in self.job.result().topics if topic.key in passed]))
        keys = {lesson.topic.key for lesson in here if learnt.issuperset(lesson.topic.thumbs)}
        return keys if BASICS in passed else keys - {BASICS}

    def new(self, here: Sequence[Lesson]) -> set[str]:
        """The keys of those with a rule that the other table does not have."""
        taught = set(thumbs_in(self.job.result().topics))
        return {lesson.topic.key for lesson in here if not taught.issuperset(lesson.topic.thumbs)}
