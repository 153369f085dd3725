"""Watches a counter at a plan's table: asks for the count now and then, and says what was off the plan."""

import random
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from upcard.codec import Json
from upcard.counting import words
from upcard.counting.model import Check, GradedRound, Skill, mark_bet, mark_plays, running_count
from upcard.counting.queries import decode_graded, encode_notes
from upcard.engine.record import Record
from upcard.engine.view import TableView
from upcard.errors import IllegalError
from upcard.rules.deck import by_rank, full_census
from upcard.strategy.plan import Plan
from upcard.strategy.strategy import Strategy
from upcard.text.numbers import read_number

ROUNDS_BETWEEN_CHECKS = (4, 8)
# A question that falls due at a shuffle waits, though not for ever: some tables shuffle every round.
LONGEST_WAIT = 4
LOST = ("?", "lost")


class Feedback(NamedTuple):
    text: str
    is_mistake: bool = False


class Grader:
    """A bet or play that a miscount could explain brings the question forward, and is judged by the answer.

    `latest` is the round just ended, and `verdicts` are on it. Both last until the next deal.
    """

    def __init__(self, plan: Plan, strategy: Strategy, player: str, seed: int | None) -> None:
        self._plan, self.strategy, self._player = plan, strategy, player
        self._gaps = random.Random(seed)
        self._until_check = self._gaps.randint(*ROUNDS_BETWEEN_CHECKS)
        # Set while the counter has been told the count, and no round has ended since.
        self._told: Check | None = Check(0)
        self._was_playing = self._is_asking = False
        self._judged, self._wrong = Counter[str](), Counter[str]()
        self.latest: GradedRound | None = None
        self.verdicts: list[Feedback] = []

    @property
    def question(self) -> str | None:
        asked = self._asked
        return words.count_question(shuffled=asked.ends_the_shoe) if asked else None

    @property
    def score(self) -> str:
        """Over all the rounds that this person has played to this plan."""
        return words.score_words({skill: (self._judged[skill], self._wrong[skill]) for skill in Skill})

    def require_answered(self) -> None:
        if self._asked:
            raise IllegalError(f"First give {words.COUNT_WANTED}.")

    def tell_count(self, view: TableView) -> float:
        """For one who sits down. A question left open is dropped, as nobody keeps a count overnight."""
        if asked := self._asked:
            self._judge(asked)
        if not view.in_round:
            self._told = Check(0)
        return running_count(self._plan, view.unseen)

    def saw_deal(self) -> None:
        self.latest, self.verdicts = None, []

    def saw_round(self, record: Record) -> None:
        self.latest = graded = GradedRound(self._plan, self._player, record, self._was_playing, self._told)
        self._told, self._was_playing = None, bool(graded.entries)
        self._until_check -= 1
        is_due = self._until_check <= (-LONGEST_WAIT if graded.ends_the_shoe else 0)
        is_in_doubt = mark_bet(graded).in_doubt or any(
            mark.in_doubt for mark in mark_plays(graded, self.strategy)
        )
        if (is_due or is_in_doubt) and not graded.was_refilled:
            self._is_asking = True
        else:
            self._judge(graded)

    def answer(self, text: str) -> None:
        if not (asked := self._asked):
            raise IllegalError("The count has not been asked for.")
        running, is_lost = asked.running_at_end, text.strip().lower() in LOST
        check = Check(None if is_lost else read_number(text, words.COUNT_WANTED) - running)
        self._until_check = self._gaps.randint(*ROUNDS_BETWEEN_CHECKS)
        # One who had lost the count has no other to go on with.
        self._told = Check(check.slip or 0)
        self._tally(Skill.COUNTING, is_wrong=not check.is_right)
        verdict = words.check_verdict(check, running, shuffled=asked.ends_the_shoe)
        self.verdicts.append(Feedback(verdict, not check.is_right))
        self.latest = replace(asked, after=check)
        self._judge(self.latest)

    def encode(self) -> Json:
        return {
            "until_check": self._until_check,
            "told": self._told and self._told.slip,
            "was_playing": self._was_playing,
            "is_asking": self._is_asking,
            "judged": self._judged,
            "wrong": self._wrong,
            "latest": self.latest and encode_notes(self.latest),
            "verdicts": self.verdicts,
        }

    def restore(self, saved: Json, record: Record | None) -> None:
        """`record` is of the table's latest round."""
        self._until_check = int(saved["until_check"])
        self._told = None if saved["told"] is None else Check(float(saved["told"]))
        self._was_playing, self._is_asking = bool(saved["was_playing"]), bool(saved["is_asking"])
        self._judged, self._wrong = Counter(saved["judged"]), Counter(saved["wrong"])
        notes = saved["latest"]
        self.latest = decode_graded(self._plan, self._player, record, notes) if record and notes else None
        self.verdicts = [Feedback(str(text), bool(is_mistake)) for text, is_mistake in saved["verdicts"]]

    @property
    def _asked(self) -> GradedRound | None:
        return self.latest if self._is_asking else None

    def _judge(self, graded: GradedRound) -> None:
        self._is_asking = False
        bet = mark_bet(graded)
        self._tally(Skill.BETTING, is_wrong=bool(bet.charge))
        if bet.charge:
            self.verdicts.append(Feedback(words.bet_verdict(bet), is_mistake=True))
        for play in mark_plays(graded, self.strategy):
            self._tally(Skill.PLAYING, is_wrong=bool(play.charge))
            if play.charge:
                self.verdicts.append(Feedback(words.play_verdict(play, self.strategy), is_mistake=True))
        if graded.ends_the_shoe:
            self._told, self._was_playing = Check(0), False
            start = running_count(self._plan, by_rank(full_census(self._plan.rules)))
            self.verdicts.append(Feedback(words.new_shoe_words(start)))
        elif graded.was_refilled:
            self._told = Check(0)
            self.verdicts.append(Feedback(words.refilled_words(graded.running_at_end)))

    def _tally(self, skill: Skill, *, is_wrong: bool) -> None:
        self._judged[skill] += 1
        self._wrong[skill] += is_wrong
