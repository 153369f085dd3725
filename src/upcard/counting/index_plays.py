"""Problems in playing by the count: a hand, and a count close to its index."""

import random
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, replace

from upcard.background import Job
from upcard.counting.drills import CountSetup
from upcard.counting.model import situation_of
from upcard.counting.problems import Problem, Prompt
from upcard.engine import TableView
from upcard.errors import IllegalError
from upcard.rules import ACE, Move, Question, Rules
from upcard.rules.legality import first_moves
from upcard.solver import cached
from upcard.strategy.counting import count_text
from upcard.strategy.examples import example_view, with_moves
from upcard.strategy.indices import Index, IndexSet
from upcard.strategy.plays import play_words
from upcard.strategy.ramp import MAX_COUNT
from upcard.strategy.rows import Cell, Row
from upcard.strategy.strategy import Strategy
from upcard.table.words.questions import drill_question

# From the count at which the move changes: as many on each side, and the nearest most often.
_OFFSETS = (-3, -2, -1, -1, -1, 0, 0, 0, 1, 2)
_QUESTIONS_BEFORE_A_RETRY = 2
# Insurance is the same whatever is held.
_INSURED = Cell(Row("hard", 14), ACE)

INDICES_DRILLED = 18


@dataclass(frozen=True)
class IndexPlay(Problem):
    index: Index
    view: TableView
    count: int
    strategy: Strategy

    @property
    def move(self) -> Move:
        return _move_at(self.strategy, self.view, self.count)

    def prompt(self) -> Prompt:
        view, keeping = self.view, self.strategy.counting
        count = (
            f"{'Running' if keeping and keeping.system.imbalance else 'True'} count {count_text(self.count)}."
        )
        if Move.INSURE in view.moves:
            return Prompt(f"The dealer shows an ace, and offers insurance. {count}", view=view)
        barred = (
            ""
            if view.moves == first_moves(view.rules, view.hand, view.upcard)
            else " No surrender this time."
        )
        return Prompt(f"{drill_question(view)} {count}{barred}", view=view)

    def working(self) -> str:
        situation = situation_of(self.view)
        asked = f"{situation[0].upper()}{situation[1:]}, at {count_text(self.count)}"
        return f"{asked}: {self.move}. The rule: {play_words(self.strategy, self.view)}."

    def accepts(self, typed: str) -> bool:
        if typed not in self.view.moves:
            raise IllegalError("Choose one of the moves offered.")
        return Move(typed) is self.move


class IndexPlays:
    """Every index once in any order, and then again. `idle` are those that change no play at the table.

    Any that were `missed` in play come before all that.
    """

    def __init__(
        self, rules: Rules, strategy: Strategy, chance: random.Random, missed: Iterable[Index] = ()
    ) -> None:
        self._rules, self._strategy, self._chance = rules, strategy, chance
        self.indices = [index for index in strategy.indices if self._hand_for(index)]
        self.idle = [index for index in strategy.indices if index not in self.indices]
        if not self.indices:
            raise IllegalError("No play changes with the count here, so there are no indices to drill.")
        self.missed = [index for index in missed if index in self.indices]
        self._coming, self._retried = deque(self.missed), set[Index]()

    def __iter__(self) -> "IndexPlays":
        return self

    def __next__(self) -> IndexPlay:
        while True:
            if not self._coming:
                self._coming.extend(self._chance.sample(self.indices, len(self.indices)))
                self._retried.clear()
            index = self._coming.popleft()
            if view := self._hand_for(index):
                count = _turning_point(index) + self._chance.choice(_OFFSETS)
                return IndexPlay(index, view, max(-MAX_COUNT, min(MAX_COUNT, count)), self._strategy)

    def ask_again_soon(self, play: IndexPlay) -> None:
        """Once in each pass, or a few hard ones would keep the rest from ever coming up."""
        if play.index not in self._retried:
            self._retried.add(play.index)
            self._coming.insert(_QUESTIONS_BEFORE_A_RETRY, play.index)

    def _hand_for(self, index: Index) -> TableView | None:
        """One whose move changes at the index. A surrender that would hide the change is not offered."""
        view = example_view(self._rules, index.cell or _INSURED, self._chance)
        if view is None or not (index.cell or self._rules.insurance):
            return None
        if not index.cell:
            view = replace(view, moves=(Move.INSURE, Move.DECLINE), question=Question.INSURANCE)
        turn = _turning_point(index)
        for each in (view, with_moves(view, without=(Move.SURRENDER,))):
            if _move_at(self._strategy, each, turn - 1) is not _move_at(self._strategy, each, turn):
                return each
        return None


class DrilledStrategy:
    def __init__(self, setup: CountSetup) -> None:
        self._setup = setup
        self._jobs: tuple[Job[cached.ChartAndEdge], Job[IndexSet] | None] | None = None

    def found(self) -> Strategy | None:
        """None while the coach is at work. After an error, the next call starts the work again."""
        rules, keeping, indices = self._setup
        if indices == ():
            raise IllegalError("This plan has no indices. Choose another plan or another drill.")
        self._jobs = self._jobs or (
            cached.chart_and_edge.job(rules),
            None if indices else cached.index_set_job(rules, keeping),
        )
        chart, generated = self._jobs
        if not chart.done() or (generated and not generated.done()):
            return None
        self._jobs = None
        drilled = generated.result().top(INDICES_DRILLED) if generated else indices
        return Strategy(chart.result().chart, keeping, drilled or ())


def _turning_point(index: Index) -> int:
    return index.counts.start if index.counts.stop > MAX_COUNT else index.counts.stop


def _move_at(strategy: Strategy, view: TableView, count: int) -> Move:
    return strategy.move_at(count, view.rules, view.hand, view.upcard, view.moves)
