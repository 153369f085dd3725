"""Watches a counter at a plan's table: asks for the count now and then, and says what was off the plan."""

import random
import sqlite3
from dataclasses import dataclass, field, replace

from upcard.codec import Json, from_json, to_json
from upcard.counting import words
from upcard.counting.model import Check, GradedRound, Skill, aces_seen, mark_bet, mark_plays
from upcard.counting.queries import decode_graded, encode_notes, grade_latest
from upcard.engine import Record, Table, TableView, people
from upcard.engine.table import snapshot
from upcard.errors import IllegalError
from upcard.formats.plan_export import plan_toml
from upcard.plans.words import bets_words
from upcard.strategy.plan import Plan
from upcard.strategy.strategy import Strategy
from upcard.table.grading import COUNT_WANTED, Feedback
from upcard.text.numbers import read_number

ROUNDS_BETWEEN_CHECKS = (4, 8)
# A question that falls due at a shuffle waits, though not for ever: some tables shuffle every round.
LONGEST_WAIT = 4
LOST = ("?", "lost")


@dataclass
class GraderState:
    """What is saved with the game, under these names."""

    until_check: int
    # The counter's slip when they were last told the count, until a round ends.
    told: float | None = 0
    was_playing: bool = False
    is_asking: bool = False
    judged: dict[Skill, int] = field(default_factory=dict)
    wrong: dict[Skill, int] = field(default_factory=dict)
    verdicts: list[Feedback] = field(default_factory=list)
    # A clean shoe is one with no wrong count, bet or play.
    is_shoe_clean: bool = True
    clean_shoes: int = 0


class PlanGrader:
    """A bet or play that a miscount could explain brings the question forward, and is judged by the answer.

    `latest` is the round just ended. It lasts until the next deal.
    """

    def __init__(self, plan: Plan, strategy: Strategy, player: str, seed: int | None) -> None:
        self.plan, self._plan_text, self._strategy, self._player = plan, plan_toml(plan), strategy, player
        self._gaps = random.Random(seed)
        self._state = GraderState(self._gaps.randint(*ROUNDS_BETWEEN_CHECKS))
        self.latest: GradedRound | None = None
        self._has_just_slipped = False

    @property
    def question(self) -> str | None:
        asked = self._asked
        return words.count_question(shuffled=asked.ends_the_shoe) if asked else None

    @property
    def feedback(self) -> list[Feedback]:
        return self._state.verdicts

    @property
    def score(self) -> str:
        """Over all the rounds that this person has played to this plan."""
        judged, wrong = self._state.judged, self._state.wrong
        return words.score_words({skill: (judged.get(skill, 0), wrong.get(skill, 0)) for skill in Skill})

    @property
    def sat_out(self) -> bool:
        return bool(self.latest and not self.latest.entries)

    def card(self) -> list[tuple[str, str]]:
        return words.plan_sections(self.plan, self._strategy)

    def greet(self, view: TableView) -> str:
        """With the count. A question left open is dropped, as nobody keeps a count overnight."""
        if asked := self._asked:
            self._judge(asked)
        if not view.in_round:
            self._state.told = 0
        now = words.count_now_words(self.plan.counting.running_in(view), view)
        return f"{words.briefing(self.plan)} {now}{words.aces_words(aces_seen(self.plan, view))}"

    def hint(self, view: TableView) -> str:
        """The plan's rule for this moment, and never the count."""
        return words.hint_words(self._strategy, view) if view.moves else bets_words(self.plan)

    def saw_deal(self) -> None:
        self.latest, self._state.verdicts = None, []

    def saw_round(self, record: Record) -> None:
        state = self._state
        before = None if state.told is None else Check(state.told)
        self.latest = graded = GradedRound(self.plan, self._player, record, state.was_playing, before)
        state.told, state.was_playing = None, bool(graded.entries)
        state.until_check -= 1
        is_due = state.until_check <= (-LONGEST_WAIT if graded.ends_the_shoe else 0)
        is_in_doubt = mark_bet(graded).in_doubt or any(
            play.in_doubt for play in mark_plays(graded, self._strategy)
        )
        if (is_due or is_in_doubt) and not graded.was_refilled:
            state.is_asking = True
        else:
            self._judge(graded)

    def answer(self, text: str) -> None:
        if not (asked := self._asked):
            raise IllegalError("The count has not been asked for.")
        running, is_lost = asked.running_at_end, text.strip().lower() in LOST
        check = Check(None if is_lost else read_number(text, COUNT_WANTED) - running)
        self._state.until_check = self._gaps.randint(*ROUNDS_BETWEEN_CHECKS)
        # One who had lost the count has no other to go on with.
        self._state.told = check.slip or 0
        self._tally(Skill.COUNTING, is_wrong=not check.is_right)
        verdict = words.check_verdict(check, running, shuffled=asked.ends_the_shoe)
        verdict += words.aces_words(asked.aces_at_end)
        self.feedback.append(Feedback(verdict, not check.is_right))
        self.latest = replace(asked, after=check)
        self._judge(self.latest)

    def encode(self) -> Json:
        return {**to_json(self._state), "latest": self.latest and encode_notes(self.latest)}

    def restore(self, saved: Json, table: Table) -> None:
        # The player's name is as it was first spelt.
        self._state, self._player = from_json(GraderState, saved), people(table.view.seats)[0].name
        if "is_shoe_clean" not in saved:  # It was saved before shoes were judged.
            self._state.is_shoe_clean = not any(self._state.wrong.values())
        record, notes = snapshot(table).round, saved["latest"]
        self.latest = decode_graded(self.plan, self._player, record, notes) if record and notes else None

    def write(self, connection: sqlite3.Connection, game: str) -> None:
        if self.latest:
            grade_latest(connection, game, self._plan_text, self._player, encode_notes(self.latest))

    @property
    def _asked(self) -> GradedRound | None:
        return self.latest if self._state.is_asking else None

    def _judge(self, graded: GradedRound) -> None:
        self._state.is_asking = False
        bet = mark_bet(graded)
        self._tally(Skill.BETTING, is_wrong=bool(bet.charge))
        if bet.charge:
            self.feedback.append(Feedback(words.bet_verdict(bet), is_mistake=True))
        for play in mark_plays(graded, self._strategy):
            self._tally(Skill.PLAYING, is_wrong=bool(play.charge))
            if play.charge:
                self.feedback.append(Feedback(words.play_verdict(play, self._strategy), is_mistake=True))
        if self._has_just_slipped and not (graded.ends_the_shoe or self._state.clean_shoes):
            self.feedback.append(Feedback(words.SHOE_SPOILT))
        self._has_just_slipped = False
        if graded.ends_the_shoe:
            self._state.told, self._state.was_playing = 0, False
            self._end_shoe()
            start = self.plan.counting.after_a_shuffle(self.plan.rules)
            self.feedback.append(Feedback(words.new_shoe_words(start, has_walked=graded.leaves_the_shoe)))
        elif graded.was_refilled:
            self._state.told = 0
            self.feedback.append(
                Feedback(words.refilled_words(graded.running_at_end) + words.aces_words(graded.aces_at_end))
            )

    def _end_shoe(self) -> None:
        state = self._state
        if state.is_shoe_clean and not state.clean_shoes:
            self.feedback.append(Feedback(words.FIRST_CLEAN_SHOE))
        state.clean_shoes, state.is_shoe_clean = state.clean_shoes + int(state.is_shoe_clean), True

    def _tally(self, skill: Skill, *, is_wrong: bool) -> None:
        self._has_just_slipped |= is_wrong and self._state.is_shoe_clean
        self._state.is_shoe_clean &= not is_wrong
        self._state.judged[skill] = self._state.judged.get(skill, 0) + 1
        self._state.wrong[skill] = self._state.wrong.get(skill, 0) + int(is_wrong)
