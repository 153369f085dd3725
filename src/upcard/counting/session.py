"""A counting drill under way: sets of questions, timed, with their scores saved."""

import random
import time
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from itertools import count
from typing import NamedTuple

from upcard.counting.drills import ABOUT, CountSetup, Drill
from upcard.counting.index_plays import DrilledStrategy, IndexPlay, IndexPlays
from upcard.counting.practice import missed_indices, played_to_plans
from upcard.counting.problem_words import Problem, lead_words, prompt_words, working_words
from upcard.counting.problems import (
    Countdown,
    Division,
    Run,
    TrayReading,
    TrueCount,
    countdowns,
    runs,
    tray_readings,
    true_counts,
)
from upcard.counting.queries import CountScores, Score
from upcard.counting.scores import ScorePlot, record_words, score_plot, score_words
from upcard.engine.view import TableView
from upcard.errors import IllegalError
from upcard.history.queries import History
from upcard.rules.cards import Card
from upcard.rules.hand import Move
from upcard.store.database import Database, SaveError
from upcard.store.learners import Learners
from upcard.table.tray import Tray
from upcard.table.words.questions import score_text
from upcard.text.numbers import read_number

# Longer than this is a break, and would flatten every other bar of the plot.
MOST_SECONDS = 180.0
_QUESTION_NUMBERS = count(1)


class Prompt(NamedTuple):
    """Any `cards` are shown first. With a `view` the answer is one of its moves, and otherwise a number."""

    number: int
    prompt: str
    cards: tuple[Card, ...]
    tray: Tray | None
    view: TableView | None


class Mark(NamedTuple):
    is_right: bool
    text: str


class CountSession:
    """`question` stays after it is answered, to be looked at again. `is_open` says whether it has been."""

    def __init__(
        self,
        drill: Drill,
        setup: CountSetup,
        database: Database,
        *,
        seed: int | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.drill, self.setup, self.about = drill, setup, ABOUT[drill]
        self.learner, self.warning = Learners(database).current(), database.trouble
        self.question: Prompt | None = None
        self.verdict: Mark | None = None
        self.is_open = False
        self._chance, self._clock, self._asked_at = random.Random(seed), clock, 0.0
        # A harder count is slower, so each has its own scores. The tray is the same for all.
        tags = [f"{tag:g}" for tag in setup.keeping.system.tags if drill is not Drill.TRAY]
        self._saved = CountScores(database, self.learner, " ".join([drill, *tags]))
        self.scores = self._saved.oldest_first()
        self._set: Score | None = None
        self._saved_as: int | None = None
        self._past = History(database, player=self.learner)
        self._strategy = DrilledStrategy(setup)
        self._problems: Iterator[Problem] | None = None
        self._problem: Problem | None = None

    def is_ready(self) -> bool:
        """Whether there are questions yet.

        If the drill cannot be had this raises the reason, and the next call tries again.
        """
        self._problems = self._problems or self._make_problems()
        if self._problems and not self._problem:
            self._problem = next(self._problems)
        return self._problem is not None

    @property
    def is_between_sets(self) -> bool:
        return self._set is None and not self.is_open

    @property
    def lead(self) -> str:
        """What to know before the next question is asked."""
        return lead_words(self._problem) if self._problem else ""

    @property
    def note(self) -> str:
        """Which indices are asked."""
        if not isinstance(self._problems, IndexPlays):
            return ""
        asked, idle = len(self._problems.indices), ", ".join(map(str, self._problems.idle))
        which = (
            f"Your plan's indices: {asked}."
            if self.setup.is_plan
            else f"The {asked} indices worth most here."
        )
        if missed := len(self._problems.missed):
            which += f" First: the {missed} that you missed in play."
        return f"{which} Left out, as changing no play here: {idle}." if idle else which

    @property
    def progress(self) -> str:
        if self.is_between_sets or self.about.set_size == 1:
            return ""
        if self._set is None:
            return f"{self.about.set_size} to go"
        return (
            f"{score_text(self._set.right, self._set.asked)}, {self.about.set_size - self._set.asked} to go"
        )

    @property
    def record(self) -> str:
        return record_words(self.scores, self.about.set_size, self.about.unit)

    @property
    def plot(self) -> ScorePlot | None:
        return score_plot(self.scores, self.about.unit)

    @property
    def answer_step(self) -> float:
        """How finely the answers go."""
        has_halves = any(tag % 1 for tag in self.setup.keeping.system.tags)
        is_sum = isinstance(self._problem, Countdown | Run)
        return 0.5 if self.drill is Drill.TRAY or (is_sum and has_halves) else 1

    @property
    def seconds(self) -> float:
        """Since the question was asked, or its cards were dealt."""
        return self._clock() - self._asked_at

    def ask(self) -> Prompt:
        """Starts the clock. A question that is still open is not replaced."""
        if not self.is_ready():
            raise IllegalError("The coach is still working out the indices.")
        if not self.is_open:
            self.verdict = None
            self._open_question()
        assert self.question
        return self.question

    def finish_dealing(self) -> None:
        """The dealer sets the pace of a run of cards, so the learner is timed only from its end."""
        if self.is_open and isinstance(self._problem, Run):
            self._asked_at = self._clock()

    def answer(self, given: str) -> Mark:
        """The next question opens at once, unless there is a correction to read or cards to be ready for."""
        problem = self._problem
        if not (self.is_open and problem and self._problems):
            raise IllegalError("That question has been answered.")
        is_right = self._accepts(problem, given)
        score = self._count_in(is_right)
        text = f"{'Right' if is_right else 'No'}. {working_words(problem)}"
        if not is_right and isinstance(problem, IndexPlay) and isinstance(self._problems, IndexPlays):
            self._problems.ask_again_soon(problem)
        self._problem, self.is_open = next(self._problems), False
        if score.asked >= self.about.set_size:
            self._set = self._saved_as = None
            result = score_words(score, self.about.unit) if score.asked > 1 else f"{score.seconds:.1f} s"
            text += f" {'This set' if score.asked > 1 else 'Time'}: {result}."
        elif isinstance(self._problem, Division) or (is_right and not self.lead):
            self._open_question()
        self.verdict = Mark(is_right, text)
        return self.verdict

    def _accepts(self, problem: Problem, given: str) -> bool:
        if not isinstance(problem, IndexPlay):
            example = "2.5" if isinstance(problem, TrayReading) else "-2"
            return problem.accepts(read_number(given, f"a number, such as {example}"))
        if given not in problem.view.moves:
            raise IllegalError("Choose one of the moves offered.")
        return Move(given) is problem.move

    def _open_question(self) -> None:
        problem = self._problem
        assert problem
        self.question = Prompt(
            next(_QUESTION_NUMBERS),
            prompt_words(problem, self.setup.keeping),
            cards=problem.cards if isinstance(problem, Countdown | Run) else (),
            tray=problem.tray if isinstance(problem, TrayReading | TrueCount) else None,
            view=problem.view if isinstance(problem, IndexPlay) else None,
        )
        self.is_open, self._asked_at = True, self._clock()

    def _count_in(self, is_right: bool) -> Score:
        """Saved at every answer, so that a set left half done still counts."""
        if self._set:
            self.scores.pop()
        at, asked, right, seconds = self._set or Score(datetime.now(UTC), 0, 0, 0.0)
        self._set = Score(at, asked + 1, right + is_right, seconds + min(MOST_SECONDS, self.seconds))
        self.scores.append(self._set)
        if not self._past.database.trouble:
            try:
                self._saved_as, self.warning = self._saved.put(self._set, self._saved_as), None
            except SaveError as error:
                self.warning = str(error)
        return self._set

    def _make_problems(self) -> Iterator[Problem] | None:
        rules, keeping, _ = self.setup
        match self.drill:
            case Drill.COUNTDOWN:
                return countdowns(rules, keeping, self._chance)
            case Drill.COUNTING:
                return runs(rules, keeping, self._chance)
            case Drill.TRAY:
                return tray_readings(rules, self._chance)
            case Drill.TRUE_COUNT if keeping.system.imbalance:
                raise IllegalError(
                    f"{keeping.system.name} goes by the running count, so there is no true count to drill. "
                    "Choose another count or another drill."
                )
            case Drill.TRUE_COUNT:
                return true_counts(rules, keeping, self._chance)
            case Drill.INDICES:
                if not (strategy := self._strategy.found()):
                    return None
                missed = missed_indices(played_to_plans(self._past, rules).values(), strategy)
                return IndexPlays(rules, strategy, self._chance, missed)
