"""Judges a round by a counter's plan. Nothing here needs the solver."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from upcard.engine import Record, TableView, is_bot, people
from upcard.engine.seat import Entry
from upcard.rules import ACE, DECK_SIZE, Move, Question
from upcard.rules.cards import RANKS
from upcard.rules.deck import by_rank
from upcard.strategy.count_keeping import CountKeeping, aces_in
from upcard.strategy.plan import BetStep, Plan, sits_out
from upcard.strategy.ramp import COUNTS
from upcard.strategy.rows import cell_of
from upcard.strategy.strategy import Strategy

HALF_DECK = DECK_SIZE // 2
# With few cards left, a half deck out is no longer a fair reading.
_FAIR_SHARE = 0.25


class Skill(StrEnum):
    """What a fault is charged to."""

    COUNTING = "counting"
    BETTING = "betting"
    PLAYING = "playing"


class Check(NamedTuple):
    """The running count asked for. `slip` is the answer less the truth, and None for a count lost."""

    slip: float | None

    @property
    def is_right(self) -> bool:
        return self.slip == 0


@dataclass(frozen=True)
class GradedRound:
    """A round at a plan's table, where every seat that is no bot's is a hand of `player`.

    `before` is set if they began the round just told the count, and `after` if asked for it at the end.
    """

    plan: Plan
    player: str
    record: Record
    was_playing: bool = False
    before: Check | None = None
    after: Check | None = None

    @property
    def entries(self) -> list[Entry]:
        """Empty for a round sat out."""
        return people(self.record.entries)

    @property
    def was_refilled(self) -> bool:
        """Whether the shoe ran out in mid-round, so that the discards came back."""
        return len(self.record.cards) > sum(self.record.undealt)

    @property
    def ends_the_shoe(self) -> bool:
        return self.leaves_the_shoe or self._end.cards_left <= self.record.rules.reshuffle_point

    @property
    def leaves_the_shoe(self) -> bool:
        """Whether the round was sat out at a count where the plan walks away."""
        plan = self.plan
        if plan.walk is None or plan.leave_below is None or self.entries:
            return False
        reading = _before_the_deal(self)
        # One who is waiting to enter sits out in any case, so a doubtful count is not taken for leaving.
        return (reading.fair_counts()[0] if plan.enter_at is None else reading.count) < plan.leave_below

    @property
    def aces_at_end(self) -> int | None:
        return aces_seen(self.plan, self._end)

    @property
    def running_at_end(self) -> float:
        return self.plan.counting.running_in(self._end)

    @cached_property
    def _end(self) -> TableView:
        return self.record.view(self.record.replay())


@dataclass(frozen=True)
class Reading:
    """The count at one moment. `not_in_tray` is `unseen` and the cards face up on the felt.

    It has `aces_unseen` if it is for a bet, and they are counted apart.
    """

    keeping: CountKeeping
    running: float
    unseen: int
    not_in_tray: int
    aces_unseen: int | None = None

    @property
    def count(self) -> int:
        return self.keeping.judge(self.running, self.unseen, self.aces_unseen)

    @property
    def for_aces(self) -> float:
        """What the side count adds to the running count."""
        if self.aces_unseen is None:
            return 0
        return self.keeping.ace_weight * (self.aces_unseen - self.unseen / len(RANKS))

    def fair_counts(self, slip: float = 0) -> range:
        """Every count that a fair reading of the tray gives, with the running count up to `slip` out.

        The aces due are held to the nearest half deck, since a looser reading would excuse ignoring them.
        """
        exactly = replace(self.keeping, deck_estimate="exact")
        readings = (fair_readings(self.unseen)[0], fair_readings(self.not_in_tray)[1])
        counts = []
        for running in (self.running, self.running + slip):
            counts += [exactly.judge(running + self.for_aces, round(cards)) for cards in readings]
            counts += [
                self.keeping.judge(running, cards, self.aces_unseen)
                for cards in (self.unseen, self.not_in_tray)
            ]
            if self.aces_unseen is not None:
                counts.append(exactly.judge(running, to_half_decks(self.unseen), self.aces_unseen))
        return range(min(counts), max(counts) + 1)


class BetMark(NamedTuple):
    """`charge` is None for a right bet. One `in_doubt` is wrong, unless a wrong count explains it.

    `planned` is what the plan bets at the true count, as far as the chips in hand allow.
    `count_is_out` if a verdict may give the count, since the player has it by then.
    """

    bets: tuple[int, ...]
    planned: tuple[int, ...]
    reading: Reading
    charge: Skill | None
    in_doubt: bool
    count_is_out: bool


class PlayMark(NamedTuple):
    view: TableView
    move: Move
    planned: Move
    reading: Reading
    charge: Skill | None
    in_doubt: bool


def aces_seen(plan: Plan, view: TableView) -> int | None:
    """None unless the plan counts them."""
    return aces_in(plan.rules) - view.unseen[ACE - 1] if plan.counting.side_count else None


def situation_of(view: TableView) -> str:
    is_insurance = view.question is Question.INSURANCE
    return "insurance" if is_insurance else str(cell_of(view.rules, view.hand, view.upcard))


def planned_step(plan: Plan, count: int, *, was_playing: bool) -> BetStep:
    """A back-counter who is watching needs a higher count to sit down than to stay."""
    is_out = sits_out(count, plan.enter_at, plan.leave_below, was_playing=was_playing)
    return BetStep(count, 0) if is_out else plan.step_at(count)


def mark_bet(graded: GradedRound) -> BetMark:
    plan, bets = graded.plan, tuple(entry.bet for entry in graded.entries)
    chips = int(sum(entry.bankroll for entry in graded.entries)) if bets else plan.bankroll
    reading = _before_the_deal(graded)

    def planned(count: int) -> tuple[int, ...]:
        step = planned_step(plan, count, was_playing=graded.was_playing)
        hands = min(step.hands, chips // plan.rules.min_bet)
        return (min(step.bet, chips // hands),) * hands if step.bet else ()

    def is_right(count: int) -> bool:
        return planned(count) == bets

    # A slip found after the round cannot excuse a bet made when the count had just been told.
    charge = _charge(is_right, reading, Skill.BETTING, [graded.before or graded.after])
    in_doubt = charge is Skill.BETTING and not graded.before and any(map(is_right, COUNTS))
    count_is_out = bool(in_doubt or graded.before or graded.after)
    return BetMark(bets, planned(reading.count), reading, charge, in_doubt, count_is_out)


def mark_plays(graded: GradedRound, strategy: Strategy) -> list[PlayMark]:
    """Those of the round's decisions that were the counter's."""
    return [
        _mark_play(graded, strategy, view, move)
        for view, move in graded.record.decisions()
        if not is_bot(view.seat)
    ]


def to_half_decks(cards: int) -> int:
    """Still in cards, and never less than half a deck."""
    return HALF_DECK * max(1, (cards + HALF_DECK // 2) // HALF_DECK)


def fair_readings(cards_left: int) -> tuple[float, float]:
    """The fewest and the most cards that an honest eye could take so many for."""
    slack, rounded = min(HALF_DECK, cards_left * _FAIR_SHARE), to_half_decks(cards_left)
    return min(rounded, max(1, cards_left - slack)), max(rounded, cards_left + slack)


def _mark_play(graded: GradedRound, strategy: Strategy, view: TableView, move: Move) -> PlayMark:
    def planned(count: int) -> Move:
        return strategy.move_at(count, view.rules, view.hand, view.upcard, view.moves)

    def is_right(count: int) -> bool:
        return planned(count) is move

    reading = _reading(graded, view.unseen, view.red_sevens_seen)
    charge = _charge(is_right, reading, Skill.PLAYING, [graded.before, graded.after])
    in_doubt = charge is Skill.PLAYING and any(map(is_right, COUNTS))
    if in_doubt and graded.was_refilled:  # Nobody's count survives a shuffle with cards on the felt.
        charge, in_doubt = None, False
    return PlayMark(view, move, planned(reading.count), reading, charge, in_doubt)


def _before_the_deal(graded: GradedRound) -> Reading:
    unseen = by_rank(graded.record.undealt)
    reading = _reading(graded, unseen, graded.record.red_sevens)
    return replace(reading, aces_unseen=unseen[ACE - 1]) if graded.plan.counting.side_count else reading


def _reading(graded: GradedRound, unseen: tuple[int, ...], red_sevens_seen: int) -> Reading:
    plan, left = graded.plan, sum(unseen)
    # An eye takes each deck in the tray for 52 cards, though a Spanish one has fewer.
    by_eye = sum(graded.record.undealt) * DECK_SIZE * plan.rules.decks // plan.rules.shoe_size
    return Reading(
        plan.counting,
        plan.counting.running(plan.rules.decks, unseen, red_sevens_seen),
        left,
        max(left, by_eye),
    )


def _charge(
    is_right: Callable[[int], bool], reading: Reading, skill: Skill, checks: Iterable[Check | None]
) -> Skill | None:
    if any(map(is_right, reading.fair_counts())):
        return None
    for check in filter(None, checks):
        if any(map(is_right, COUNTS if check.slip is None else reading.fair_counts(check.slip))):
            return Skill.COUNTING
    return skill
