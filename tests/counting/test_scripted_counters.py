"""A counter who follows the plan is charged nothing, and one with a fault is charged for just that."""

import random

import pytest
from counters import HI_LO, Counter, make_plan

from upcard import simulate
from upcard.coach.model import Standard
from upcard.counting.model import Skill
from upcard.counting.plan_table import plan_table
from upcard.review.reviewer import review
from upcard.review.session import rounds_to_review
from upcard.rules.hand import Move
from upcard.store.database import Database

ROUNDS = 400
PLAN = make_plan()
BACK_COUNTING = {"bets": 'below = 25\n4 = "2 x 75"', "count": "enter_at = 2\nleave_below = 0"}


@pytest.fixture(scope="module")
def shared_home(tmp_path_factory):
    return tmp_path_factory.mktemp("counters")


@pytest.fixture
def sitting(shared_home, monkeypatch, tmp_path):
    """Plays a counter at a saved game with seeded shoes, and reviews it. The edges are worked out once."""
    monkeypatch.setenv("UPCARD_HOME", str(shared_home))
    monkeypatch.setattr("upcard.counting.count_edges.HANDS", 10_000_000)

    def sit(kind, plan=PLAN, rounds=ROUNDS):
        with Database(tmp_path / "save.db") as database:
            session = plan_table(plan, database, "North")
            session._table._shoe.random, session.grader._gaps = random.Random(1), random.Random(1)
            session._table._shoe.stock.sort()
            session._table.shuffle()
            counter = kind(session).play(rounds)
            records, graded = rounds_to_review(session.history, rounds)
            return counter, review(records, Standard.CHART, None, graded)

    return sit


def charged(found):
    [plan] = found.plans
    return {skill for skill, score in plan.skills.items() if score.wrong or score.cost or score.cost_per_hour}


class ByHalfDecks(Counter):
    def cards_left(self):
        return 26 * max(1, round(super().cards_left() / 26))


class Squinter(Counter):
    """Up to a fifth out on the cards left, either way."""

    eye = random.Random(2)

    def cards_left(self):
        return super().cards_left() * self.eye.uniform(0.8, 1.2)


class BackCounter(Counter):
    def wager(self, count):
        if count < (0 if self.is_playing else 2):
            return 0, 0
        return (2, 75) if count >= 4 else (1, 25)


class NeverLeaves(BackCounter):
    def wager(self, count):
        return (1, 25) if self.is_playing and count < 0 else super().wager(count)


class FlatBettor(Counter):
    def wager(self, count):
        return 1, 10


class Plunger(Counter):
    def wager(self, count):
        return (1, 300) if count >= 4 else super().wager(count)


class ChartPlayer(Counter):
    def move(self, view, count):
        return super().move(view, count) if Move.INSURE in view.moves else self.chart.move(view)


class AlwaysInsures(Counter):
    def move(self, view, count):
        return Move.INSURE if Move.INSURE in view.moves else super().move(view, count)


class MissesAces(Counter):
    tags = HI_LO | {1: 0}


@pytest.mark.slow
@pytest.mark.parametrize("kind", [Counter, ByHalfDecks, Squinter])
def test_one_who_follows_the_plan_is_charged_nothing(sitting, kind):
    counter, found = sitting(kind)
    [plan] = found.plans
    assert counter.departures >= 10
    assert (counter.verdicts, charged(found), found.given_away, found.accuracy) == ([], set(), 0, 1)
    assert plan.win_per_hour == plan.plan_win_per_hour > 0
    assert plan.skills[Skill.BETTING].judged == ROUNDS
    assert ROUNDS / 12 < plan.skills[Skill.COUNTING].judged == counter.asked <= ROUNDS / 4


@pytest.mark.soak
@pytest.mark.parametrize("seats", [1, 3])
def test_so_is_a_back_counter_who_spreads_to_two_hands(sitting, seats):
    counter, found = sitting(BackCounter, make_plan(**BACK_COUNTING, outline=f"seats = {seats}"), 200)
    assert found.plans[0].win_per_hour == found.plans[0].plan_win_per_hour > 0
    assert (counter.verdicts, charged(found)) == ([], set())
    assert 20 < found.rounds == 200 - found.plans[0].watched < 100
    assert counter.session.view.seat.bankroll == 20_000 + found.net


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "skill"),
    [
        (FlatBettor, Skill.BETTING),
        (ChartPlayer, Skill.PLAYING),
        (AlwaysInsures, Skill.PLAYING),
        (MissesAces, Skill.COUNTING),
    ],
)
def test_one_with_a_fault_is_charged_for_just_that(sitting, kind, skill):
    counter, found = sitting(kind)
    [plan] = found.plans
    assert charged(found) == {skill}
    assert found.given_away == pytest.approx(plan.skills[skill].cost)
    assert found.given_away > 0
    assert plan.win_per_hour < plan.plan_win_per_hour
    assert len(counter.verdicts) >= plan.skills[skill].wrong > 0
    if kind is AlwaysInsures:
        assert [habit.situation for habit in found.habits] == ["insurance"]


def test_a_back_counter_who_stays_too_long_is_charged_for_betting(sitting):
    _, found = sitting(NeverLeaves, make_plan(**BACK_COUNTING))
    assert charged(found) == {Skill.BETTING}
    assert [(habit.bets, habit.planned) for habit in found.plans[0].bet_habits] == [((25,), ())]
    assert found.given_away > 0
    options = {"count": "hi-lo", "bets": "-50:2.5,4:2x7.5", "enter_at": 2, "leave_below": 0}
    by_chart = simulate(PLAN.rules, 5_000_000, seed=1, **options).ev * 10 * 100
    # The plan has a few indices, which the chart has not.
    assert by_chart < found.plans[0].plan_win_per_hour < 1.25 * by_chart


@pytest.mark.slow
def test_a_flat_bettors_hourly_win_is_that_of_flat_betting(sitting):
    _, found = sitting(FlatBettor)
    [plan] = found.plans

    an_hour = simulate(PLAN.rules, 10_000_000, seed=1).ev * 10 * 100
    # The indices add a chip or so an hour to the chart alone.
    assert plan.win_per_hour == pytest.approx(an_hour, abs=0.15 * plan.plan_win_per_hour)
    assert {habit.planned for habit in plan.bet_habits} == {(40,), (100,)}


@pytest.mark.slow
def test_betting_too_much_is_a_fault_and_earns_no_credit(sitting):
    counter, found = sitting(Plunger)
    [plan] = found.plans
    assert charged(found) == {Skill.BETTING}
    assert plan.overbets == plan.skills[Skill.BETTING].wrong > 0
    assert plan.win_per_hour == plan.plan_win_per_hour
    assert all(verdict.startswith("Betting 300 ") for verdict in counter.verdicts)
