"""Plays a program's own functions at a real `Table`, for the same tally as the kernels give."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import replace
from itertools import islice
from math import ceil
from typing import NamedTuple

import numpy as np

from upcard.arguments import whole_number_within
from upcard.engine import Table, TableView
from upcard.engine.events import Shuffled
from upcard.rules import Move
from upcard.rules.compiled import BET
from upcard.rules.keys import MAX_CHIPS
from upcard.sim.scenario import Scenario
from upcard.sim.tally import Tally, batch_sums
from upcard.strategy.ramp import MAX_UNITS
from upcard.strategy.tabulating import ask

PlayFunction = Callable[[TableView], Move | str]
BetFunction = Callable[[TableView], int]

BATCHES_WANTED, LARGEST_BATCH = 64, 1_000


class Played(NamedTuple):
    count_at_bet: int
    # On each hand.
    units: float
    hands: int
    # The result of them all, in tenths of one hand's bet.
    tenths: int


def ask_bet(bet: BetFunction, view: TableView) -> int:
    """A function's bet. Whatever goes wrong comes back with the moment that caused it."""
    try:
        return whole_number_within("The bet", bet(view), 0, MAX_UNITS)
    except Exception as error:
        last_hands = f", after {', '.join(map(repr, view.seat.hands))}" if view.seat.hands else ""
        error.add_note(f"The strategy was asked for a bet with {view.cards_left} cards left{last_hands}")
        raise


def rounds_played(
    scenario: Scenario, play: PlayFunction | None, bet: BetFunction | None, seed: int
) -> Iterator[Played]:
    """Rounds without end, from the top of a shoe. The scenario's strategy does what the functions leave."""
    strategy, others = scenario.strategy, scenario.seats - 1
    unlimited = replace(scenario.rules, min_bet=1, max_bet=MAX_UNITS, stake=MAX_CHIPS)
    table, watching = Table(unlimited, others + strategy.ramp.most_hands, seed=seed), True
    while True:
        count = strategy.bet_count(table.view)
        if scenario.leaves(count):
            yield from [Played(count, 0, 1, 0)] * (scenario.walk or 0)
            table.shuffle()
            watching = True
            continue
        for _ in range(others):
            table.bet(1)
        watching = scenario.watches(count, watching)
        units, hands = (ask_bet(bet, table.view), 1) if bet else strategy.ramp.bet(count)
        if watching:
            units, hands = 0, 1
        # A round that is sat out is played for a chip all the same, so that its cards are dealt.
        chips = max(1, ceil(units))
        steps = [
            step
            for hand in range(strategy.ramp.most_hands)
            for step in (table.bet(chips) if hand < hands else table.sit_out())
        ]
        while (view := table.view).moves:
            if view.turn is not None and view.turn < others:
                steps += table.play(strategy.chart.move(view))
            else:
                steps += table.play(ask(play, view) if play else strategy.move(view))
        net = sum(seat.net for seat in view.seats[others : others + hands])
        yield Played(count, units, hands, int(net * BET / chips))
        if scenario.fresh_shoe:
            table.shuffle()
        watching = watching or scenario.fresh_shoe or any(isinstance(event, Shuffled) for event, _ in steps)


def totals_on_the_engine(
    scenario: Scenario, played: Iterator[Played], rounds: int
) -> Generator[Tally, None, None]:
    """The tally so far, after each batch."""
    size = max(1, min(LARGEST_BATCH, rounds // BATCHES_WANTED))
    total: Tally | None = None
    for done in range(0, rounds, size):
        batch = _tally(scenario.counts, list(islice(played, min(size, rounds - done))))
        total = total + batch if total else batch
        yield total


def _tally(counts: range, batch: list[Played]) -> Tally:
    by_count = np.zeros((len(counts), 2, 5))
    for count, units, hands, tenths in batch:
        by_count[counts.index(count), int(not units)] += (1, tenths, tenths**2, hands, hands * units)
    nets = [units * tenths / BET for _, units, _, tenths in batch]
    return Tally(by_count, batch_sums([sum(nets)], [len(batch)]), sum(net**2 for net in nets))
