"""The strategy drill, with its progress saved."""

import random
import time
from collections.abc import Callable, Sequence
from dataclasses import astuple
from functools import partial
from itertools import count
from typing import NamedTuple

from upcard.background import Job, run_long
from upcard.coach import jobs
from upcard.coach.model import DOING, Hint, Standard
from upcard.counting.model import GradedRound
from upcard.counting.practice import played_to_plans
from upcard.course import cached
from upcard.course.flashcards import KNOWN_AT_SIGHT, Flashcard, Memory, Miss, at_any_length, deal, next_card
from upcard.course.model import thumbs_in
from upcard.course.queries import CarryOver, Progress
from upcard.course.rules_of_thumb import RuleOfThumb, cell_words, rule_broken
from upcard.engine import Record, TableView
from upcard.errors import IllegalError
from upcard.history.queries import History
from upcard.rules import Move, Rules
from upcard.store.database import Database, SaveError
from upcard.store.learners import Learners
from upcard.store.slot import CONSOLE_KEY, table_key
from upcard.strategy.rows import Cell, Row
from upcard.table.words.questions import MOVE_KEYS, score_text
from upcard.videocart.console import RULES as CONSOLE_RULES

DRILL_KINDS = {
    "all": "All hands",
    "hard": "Hard totals",
    "soft": "Soft totals",
    "pairs": "Pairs",
    "long": "Three cards or more",
    "surrender": "Surrender",
}
ROUNDS_SCANNED = 1_000
# How well a card is known, and a sign for it that needs no colour.
GRADES = {"new": "·", "missed": "!", "learning": "?", "known": ""}
_QUESTION_NUMBERS = count(1)
Change = tuple[Cell, Callable[[Memory], Memory]]


class PosedCard(NamedTuple):
    card: Flashcard
    view: TableView
    number: int


class Answer(NamedTuple):
    """A mistake's `text` has the rule of thumb that it broke."""

    is_right: bool
    text: str
    move: Move


class DrillSession:
    def __init__(
        self,
        rules: Rules,
        database: Database,
        kind: str = "all",
        *,
        seed: int | None = None,
        clock: Callable[[], float] = time.time,
    ) -> None:
        check_kind(rules, kind)
        self.rules, self.kind = rules, kind
        self.warning = database.trouble
        self.asked = self.right = 0
        self.question: PosedCard | None = None
        self._answered = False
        self._chance, self._clock = random.Random(seed), clock
        self.learner = Learners(database).current()
        self._progress = Progress(database, self.learner, table_key(rules))
        self._memories = self._saved_memories()
        self._unsaved: list[Change] = []
        self.carry_over = CarryOver.to(rules, database, self.learner)
        self._scanned = self._progress.scanned()
        games = [table_key(rules), *([CONSOLE_KEY] if table_key(rules) == table_key(CONSOLE_RULES) else [])]
        self._rounds = dict(
            item
            for game in games
            for item in History(database, game).records(after=self._scanned, newest=ROUNDS_SCANNED)
        )
        self._graded = played_to_plans(History(database), rules, after=self._scanned)
        self._newest = max([*self._rounds, *self._graded], default=self._scanned)
        self._cards: dict[Cell, Flashcard] = {}
        self._thumbs: list[RuleOfThumb] = []
        self._study_job: Job[cached.StudyMaterial] | None = None
        self._missed_job: Job[list[Miss]] | None = None
        self._start_jobs()

    @property
    def score(self) -> str:
        return score_text(self.right, self.asked)

    @property
    def cards(self) -> list[Flashcard]:
        return list(self._cards.values())

    def has_every_mistake(self) -> bool:
        """Whether it is ready, and the mistakes made at the table have come in too."""
        return self.is_ready() and not self._missed_job

    def is_ready(self) -> bool:
        """Whether the coach has made the cards.

        If the coach has stopped this raises its error, and the next call starts the work again.
        """
        study = self._study_job or self._start_jobs()
        if not study.done() or (self.carry_over and not self.carry_over.job.done()):
            return False
        if study.exception():
            self._study_job = None
        cards, topics = study.result()
        self._thumbs = self._thumbs or thumbs_in(topics)
        if not self._cards:
            self._cards = {card.cell: card for card in cards}
            self._take_up_progress()
        self._queue_mistakes()
        return True

    def ask(self) -> PosedCard:
        self._queue_mistakes()
        cards = [card for card in self.cards if card.is_of(self.kind)]
        last = self.question and self.question.card.cell
        cards = [card for card in cards if card.cell != last] or cards
        card = next_card(cards, self._memories, self._clock(), self._chance)
        return self.pose(at_any_length(card, self.kind, self._chance))

    def pose(self, card: Flashcard) -> PosedCard:
        self.question = PosedCard(card, deal(self.rules, card, self._chance), next(_QUESTION_NUMBERS))
        self._answered = False
        return self.question

    def answer(self, move: Move, taught: Sequence[RuleOfThumb] | None = None) -> Answer:
        """`taught` is as for `rule_broken`."""
        if self.question is None or self._answered:
            raise IllegalError("That card has been answered.")
        if move not in self.question.view.moves:
            raise IllegalError(f"This hand cannot {move}.")
        self._answered = True
        card, now = self.question.card, self._clock()
        hand = cell_words(card.cell, len(card.held))
        self.asked += 1
        if move is card.answer:
            self.right += 1
            self._remember([(card.cell, partial(Memory.right, now=now))])
            return Answer(True, f"Right: {move} with {hand}.", move)
        cost, rule = card.costs[move], rule_broken(self._thumbs, card.cell, move, card.answer, taught)
        self._remember([(card.cell, partial(Memory.wrong, now=now, cost=cost))])
        price = f"{cost:.1%} of the bet" if cost >= 0.0005 else "next to nothing"
        loss = f"{DOING[move].capitalize()} gives up {price}."
        return Answer(False, f"No: {card.answer} with {hand}. {loss} The rule: {rule}.", move)

    def hint(self) -> Job[Hint]:
        """The coach's figures and reasons for the latest card."""
        if self.question is None:
            raise IllegalError("No card has been asked.")
        return jobs.hint(self.question.view, Standard.CHART)

    def grades(self) -> dict[Cell, str]:
        """One of `GRADES` for every card, for a heat map."""
        return {cell: _grade(self._memories.get(cell)) for cell in self._cards}

    def heat_text(self, cell: Cell) -> str:
        """The answer's letter, once the card has been met, and the sign of its grade."""
        if cell not in self._memories:
            return GRADES["new"]
        return MOVE_KEYS[self._cards[cell].answer].upper() + GRADES[_grade(self._memories[cell])]

    def _start_jobs(self) -> Job[cached.StudyMaterial]:
        """Any that are not under way. The result is that for the cards and their rules."""
        self._study_job = self._study_job or cached.study_material.long_job(self.rules)
        if self._newest > self._scanned and not self._missed_job:
            rounds, graded = list(self._rounds.values()), list(self._graded.values())
            self._missed_job = run_long(missed_cells, rounds, graded)
        return self._study_job

    def _take_up_progress(self) -> None:
        """If the coach stopped while it worked on the other table, this waits for the next visit."""
        if self.carry_over and self.carry_over.job.exception():
            self.carry_over = None
        carried = self.carry_over.cards(self.cards) if self.carry_over else {}
        if unmet := carried.keys() - self._memories.keys():
            self._remember([(cell, partial(_unless_met, carried[cell])) for cell in unmet])

    def _queue_mistakes(self) -> None:
        """Those made at the table, once the coach has found them. The drill does not wait for that."""
        if not (self._missed_job and self._missed_job.done()):
            return
        missed, self._missed_job = self._missed_job, None
        if not missed.exception():
            owners = Learners(self._progress.database).owners(player for player, _, _ in missed.result())
            changes: list[Change] = [
                (self._card_for(cell), partial(Memory.wrong, now=0.0, cost=cost))
                for player, cell, cost in missed.result()
                if owners[player] == self.learner
            ]
            self._remember(changes, self._newest)
            self._scanned = self._newest

    def _card_for(self, cell: Cell) -> Cell:
        """A hand with no row of its own in the chart is drilled in the row that it plays by."""
        nearest = (
            Cell(Row(section.kind, cell.row.number), cell.up) for section in cell.row.section.fallbacks
        )
        return next((found for found in nearest if found in self._cards), cell)

    def _saved_memories(self) -> dict[Cell, Memory]:
        saved = self._progress.cards()
        return {
            Cell(Row(kind, number), up): Memory(*figures) for (kind, number, up), figures in saved.items()
        }

    def _remember(self, changes: list[Change], scanned: int | None = None) -> None:
        """Changes that a lock kept out of the save go in with the next."""
        if not self._progress.database.trouble:
            try:
                with self._progress.database.transaction():
                    # Read again under the lock, so that two copies both count.
                    memories = self._saved_memories()
                    is_new = scanned is None or self._progress.scanned() == self._scanned
                    changed = _applied(memories, self._unsaved + (changes if is_new else []))
                    rows = [((*cell.row, cell.up), astuple(memory)) for cell, memory in changed.items()]
                    self._progress.put(rows, scanned if is_new else None)
                self._memories, self._unsaved, self.warning = memories | changed, [], None
                return
            except SaveError as error:
                self.warning = str(error)
                # Mistakes at the table need no keeping, since they are found again.
                self._unsaved += changes if scanned is None else []
        self._memories |= _applied(self._memories, changes)


def _unless_met(carried: Memory, memory: Memory) -> Memory:
    return memory if memory.asked else carried


def kinds_at(rules: Rules) -> dict[str, str]:
    """The drills that this table has hands for."""
    may_surrender = rules.surrender != "none" or (rules.double_rescue and rules.double != "none")
    return {kind: title for kind, title in DRILL_KINDS.items() if kind != "surrender" or may_surrender}


def check_kind(rules: Rules, kind: str) -> None:
    if kind not in kinds_at(rules):
        raise IllegalError(f"{rules.title} offers no {kind}. Drill another table, such as atlantic-city.")


def _applied(memories: dict[Cell, Memory], changes: list[Change]) -> dict[Cell, Memory]:
    changed: dict[Cell, Memory] = {}
    for cell, change in changes:
        changed[cell] = change(changed.get(cell) or memories.get(cell, Memory()))
    return changed


def _grade(memory: Memory | None) -> str:
    if memory is None:
        return "new"
    return "missed" if memory.level == 0 else "learning" if memory.level < KNOWN_AT_SIGHT else "known"


def missed_cells(records: list[Record], graded: list[GradedRound]) -> list[Miss]:
    """The solver is loaded only where this is run."""
    from upcard.course import syllabus

    return syllabus.missed_cells(records, graded)
