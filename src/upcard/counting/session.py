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
from upcard.counting.problems import AcesSeen, Division, Problem, Prompt
from upcard.counting.queries import CountScores, Score
from upcard.counting.scores import ScorePlot, record_words, score_plot, score_words
from upcard.errors import IllegalError
from upcard.history.queries import History
from upcard.store.database import Database, SaveError
from upcard.store.learners import Learners
from upcard.table.words.questions import score_text

# Longer than this is a break, and would flatten every other bar of the plot.
MOST_SECONDS = 180.0
_QUESTION_NUMBERS = count(1)


class Mark(NamedTuple):
    is_right: bool
    text: str


class CountSession:
    """`question` stays after it is answered, to be looked at again. `is_open` is true until then.

    `number` tells that question from all others.
    """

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
        self.number = 0
        self.verdict: Mark | None = None
        self.is_open = False
        self._chance, self._clock, self._asked_at = random.Random(seed), clock, 0.0
        # A harder count is slower, so each has its own scores. The tray is the same for all.
        tags = [f"{tag:g}" for tag in setup.keeping.system.tags if self.about.uses_count]
        if self.about.uses_count:
            extras = {"red sevens": setup.keeping.system.red_sevens, "aces": setup.keeping.side_count}
            tags += [name for name, is_counted in extras.items() if is_counted]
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
        if not self._problems and (problems := self._make_problems()):
            self._problem, self._problems = next(problems), problems
        return self._problem is not None

    @property
    def is_between_sets(self) -> bool:
        return self._set is None and not self.is_open

    @property
    def lead(self) -> str:
        """What to know before the next question is asked."""
        return self._problem.prompt().lead if self._problem else ""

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
        if self._problem and self._problem.prompt().cards:
            return self.setup.keeping.system.step
        return 0.5 if self.drill is Drill.TRAY else 1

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
        if self.is_open and self.about.is_paced and self.question and self.question.cards:
            self._asked_at = self._clock()

    def answer(self, given: str) -> Mark:
        """The next question opens at once, unless there is a correction to read or cards to be ready for."""
        problem = self._problem
        if not (self.is_open and problem and self._problems):
            raise IllegalError("That question has been answered.")
        is_right = problem.accepts(given)
        score = self._count_in(is_right)
        text = f"{'Right' if is_right else 'No'}. {problem.working()}"
        if not is_right and isinstance(problem, IndexPlay) and isinstance(self._problems, IndexPlays):
            self._problems.ask_again_soon(problem)
        self._problem, self.is_open = next(self._problems), False
        if score.asked >= self.about.set_size:
            self._set = self._saved_as = None
            result = score_words(score, self.about.unit) if score.asked > 1 else f"{score.seconds:.1f} s"
            text += f" {'This set' if score.asked > 1 else 'Time'}: {result}."
        elif isinstance(self._problem, AcesSeen | Division) or (
            is_right and not self._problem.prompt().cards
        ):
            self._open_question()
        self.verdict = Mark(is_right, text)
        return self.verdict

    def _open_question(self) -> None:
        assert self._problem
        self.question, self.number = self._problem.prompt(), next(_QUESTION_NUMBERS)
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
        if self.about.problems:
            return self.about.problems(rules, keeping, self._chance)
        if not (strategy := self._strategy.found()):
            return None
        missed = missed_indices(played_to_plans(self._past, rules).values(), strategy)
        return IndexPlays(rules, strategy, self._chance, missed)
