"""Dealt the same cards, a compiled trip and a real table agree on every bet and every chip."""

import random
from collections import Counter
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache

import pytest

from upcard import Move, Table, best_chart
from upcard.engine import events
from upcard.kernels.trips import CHIPS, ROUNDS, WAGERED
from upcard.rules.hand import Question
from upcard.rules.legality import legal_moves
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.counting import SYSTEMS as COUNTS
from upcard.strategy.plan import BetStep, Plan
from upcard.trips.model import Progression, TripRequest
from upcard.trips.runner import TripRunner
from upcard.trips.systems import SYSTEMS

from helpers import CLASSIC, FREE_BET, any_indices, deal_kinds, random_chart, random_rules

DEEP_POCKETS = 10**8
FIBONACCI = [1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377, 610, 987]
casino_for = lru_cache(maxsize=1)(TripRunner)


def units_by_the_book(system, results, opening, limit):
    """The next bet in opening bets, from every result so far, as each system is usually told."""
    decided = "".join("W" if net > 0 else "L" for net in results if net)
    wins_running = len(decided) - len(decided.rstrip("W"))
    if system == "martingale":
        return 2 ** (len(decided) - len(decided.rstrip("L")))
    if system in ("flat", "paroli", "1-3-2-6"):
        cycle = {"flat": [1], "paroli": [1, 2, 4], "1-3-2-6": [1, 3, 2, 6]}[system]
        return cycle[wins_running % len(cycle)]
    series, back = (FIBONACCI, 2) if system == "fibonacci" else (range(1, 999), 1)
    place = 0
    for result in decided:
        place = max(0, place - back) if result == "W" else place + (series[place] * opening <= limit)
    return series[place]


def compiled_rounds(request, chart, seed):
    """Each round's chips afterwards, chips bet and cards: the last round of ever longer trips."""
    casino, wagered = casino_for(request, chart), 0
    for rounds in range(1, request.rounds + 2):
        casino.terms = replace(casino.terms, rounds=min(rounds, request.rounds))
        [row], cards = (found.tolist() for found in casino.play(seed, 0, 1))
        if row[ROUNDS] < rounds:
            return
        yield Decimal(row[CHIPS]) / 10, row[WAGERED] - wagered, cards
        wagered = row[WAGERED]


class Visit:
    """A trip at a real table. `seen` counts what came up."""

    def __init__(self, request, chart, hands=1):
        self.request, self.chart, self.seen, self.kinds = request, chart, Counter(), []
        self.others = request.seats - 1
        self.table = Table(request.rules.replace(stake=DEEP_POCKETS), self.others + hands)
        deal_kinds(self.table, self.kinds)

    def give(self, seat, chips):
        seated = self.table._between_rounds().seated
        seated[seat] = replace(seated[seat], bankroll=Decimal(chips))

    def is_over(self, chips, rounds):
        asked = self.request
        return rounds == asked.rounds or chips < asked.rules.min_bet or chips >= (asked.goal or chips + 1)

    def play(self, bets, cards, choose):
        """The others bet the least and play the chart. A bet of 0 leaves its seat empty."""
        self.kinds += cards
        steps = []
        for bet in [self.request.rules.min_bet] * self.others + bets:
            steps += self.table.bet(bet) if bet else self.table.sit_out()
        while (view := self.table.view).moves:
            steps += self.table.play(self.chart.move(view) if view.turn < self.others else choose(view))
        assert self.kinds == []
        self.seen.update(type(event) for event, _ in steps)
        return sum(seat.net for seat in self.table.view.seats[self.others :] if seat.hands)


def replay_system(request, chart, seed):
    """Here the table itself holds the bankroll, and so refuses what it does not cover."""
    visit, results, rules = Visit(request, chart), [], request.rules
    name = next(key for key, system in SYSTEMS.items() if system is request.betting.system)
    chips, opening = request.bankroll, request.betting.bet
    visit.give(-1, chips)

    def choose(view):
        move = chart.move(view)
        if view.question is Question.MOVE:
            unlimited = legal_moves(rules, view.hand, view.upcard, len(view.seat.hands))
            wished = chart.decide(rules, view.hand, view.upcard, unlimited)
            visit.seen["cannot", wished] += wished is not move
            visit.seen["all in", move] += bet == int(chips)
        return move

    for chips_after, wagered, cards in compiled_rounds(request, chart, seed):
        assert not visit.is_over(chips, len(results))
        wanted = opening * units_by_the_book(name, results, opening, rules.max_bet)
        bet = min(wanted, rules.max_bet, int(chips))
        visit.seen.update(["at the limit"] * (wanted > bet == rules.max_bet))
        results.append(visit.play([bet], cards, choose))
        chips = visit.table.view.seats[-1].bankroll
        assert (wagered, chips_after) == (bet, chips)
    assert visit.is_over(chips, len(results))
    visit.seen.update(["ruin"] * (chips < rules.min_bet) + ["goal"] * (chips >= (request.goal or chips + 1)))
    return +visit.seen


def replay_many(request, chart, trips):
    replay = replay_plan if isinstance(request.betting, Plan) else replay_system
    return sum((replay(request, chart, seed) for seed in range(trips)), Counter())


def request_for(rules, system, bet, **settings):
    return TripRequest(rules=rules, betting=Progression(SYSTEMS[system], bet), trips=1, **settings)


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_system_to_ruin_the_goal_and_the_limit(system):
    rules = CLASSIC.replace(min_bet=3, max_bet=25, decks=2, surrender="late")
    request = request_for(rules, system, 7, bankroll=45, goal=130, rounds=80)
    seen = replay_many(request, best_chart(rules), 16)
    assert {"ruin", "goal", ("cannot", Move.DOUBLE), events.Shuffled} <= set(seen)
    assert ("at the limit" in seen) == (system != "flat")


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(18))
def test_random_rules_charts_seats_and_short_bankrolls(seed, vector_width):
    chance = random.Random(seed)
    sizes = {"decks": chance.choice([1, 1, 2, 6]), "reshuffle_at": chance.choice([None, 0, 5, 48])}
    rules = random_rules(chance, **sizes, min_bet=chance.choice([1, 2, 5]), max_bet=chance.choice([9, 40]))
    request = request_for(
        rules,
        list(SYSTEMS)[seed % len(SYSTEMS)],
        chance.randint(5, 11),
        bankroll=chance.randint(5, 60),
        rounds=30,
        seats=chance.choice([1, 1, 3, 7]),
    )
    chart = random_chart(chance, rules=rules)
    seen = replay_many(request, chart, 6)
    assert seen[events.Settled] >= 6


def all_in(rules):
    request = request_for(rules, "flat", 500, bankroll=11, rounds=4)
    return replay_many(request, best_chart(rules), 250)


def test_with_every_chip_bet_there_is_no_double_or_split():
    seen = all_in(CLASSIC)
    assert {("cannot", Move.DOUBLE), ("cannot", Move.SPLIT)} <= set(seen)
    assert not {("all in", Move.DOUBLE), ("all in", Move.SPLIT)} & set(seen)


def test_free_doubles_and_splits_need_no_cover():
    assert {("all in", Move.DOUBLE), ("all in", Move.SPLIT), ("cannot", Move.DOUBLE)} <= set(all_in(FREE_BET))


def test_a_shoe_that_runs_dry_takes_back_its_discards():
    rules = CLASSIC.replace(decks=1, reshuffle_at=0)
    request = request_for(rules, "martingale", 1, bankroll=900, rounds=60, seats=4)
    assert events.Refilled in replay_system(request, best_chart(rules), 1)


def replay_plan(request, chart, seed):
    """A table gives each seat its own chips, so the one purse of several hands is kept here."""
    plan, rules = request.betting, request.rules
    visit, strategy = Visit(request, chart, hands=3), plan.strategy(chart)
    chips, rounds, is_in = Decimal(request.bankroll), 0, False

    def choose(view):
        mine = view.seats[visit.others :]
        spare = chips - sum(seat.insurance + sum(hand.bet for hand in seat.hands) for seat in mine)
        moves = view.moves
        if bet and view.question is Question.MOVE:
            moves = legal_moves(rules, view.hand, view.upcard, len(view.seat.hands), spare)
        move = strategy.move_at(strategy.count(view), rules, view.hand, view.upcard, moves)
        if move is Move.INSURE and 2 * spare < bet:
            visit.seen["cannot insure"] += 1
            return Move.DECLINE
        visit.seen[move] += bool(bet)
        return move

    for chips_after, wagered, cards in compiled_rounds(request, chart, seed):
        assert not visit.is_over(chips, rounds)
        view = visit.table.view
        count, was_in = strategy.count(view), is_in and view.cards_left < rules.shoe_size
        is_in = plan.enter_at is None or count >= (plan.leave_below if was_in else plan.enter_at)
        step = plan.step_at(count)
        bet = min(step.bet, int(chips)) * is_in
        hands = min(step.hands, int(chips) // bet) if bet else 1
        visit.seen.update([f"{hands} of {step.hands} hands" if bet else "sat out" if is_in else "watched"])
        visit.seen["stayed"] += is_in and count < (plan.enter_at or count)
        net = visit.play([bet or rules.min_bet] * hands + [0] * (3 - hands), cards, choose)
        chips, rounds = chips + net * bool(bet), rounds + 1
        assert (wagered, chips_after) == (bet * hands, chips)
    assert visit.is_over(chips, rounds)
    return +visit.seen


def trips_by_plan(rules, chart, chance, trips, count="hi-lo", **settings):
    counting = CountKeeping(COUNTS[count], COUNTS[count].start(rules.decks))
    steps = (BetStep(-50, 0), BetStep(-3, 3), BetStep(1, 7, 2), BetStep(3, 13, 3))
    plan = Plan(
        rules=rules, counting=counting, steps=steps, bankroll=44, indices=any_indices(chance), **settings
    )
    request = TripRequest(
        rules=rules, betting=plan, bankroll=44, goal=150, rounds=50, trips=1, seats=plan.seats
    )
    return replay_many(request, chart, trips)


def test_a_plan_counts_insures_sits_out_and_plays_the_hands_that_it_can_cover():
    rules = CLASSIC.replace(decks=2, min_bet=3)
    seen = trips_by_plan(rules, best_chart(rules), random.Random(1), 40)
    assert {"sat out", "3 of 3 hands", "2 of 3 hands", "1 of 2 hands", Move.INSURE, "cannot insure"} <= set(
        seen
    )


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(6))
def test_a_back_counter_among_others_at_random_rules(seed):
    chance = random.Random(seed)
    rules = random_rules(chance, decks=2, reshuffle_at=chance.choice([None, 0]), min_bet=3)
    count = ("hi-lo", "ko", "halves")[seed % 3]
    chart = random_chart(chance, rules=rules)
    seen = trips_by_plan(rules, chart, chance, 6, count, seats=1 + seed % 4, enter_at=1, leave_below=-2)
    assert {"watched", "stayed"} <= set(seen)
