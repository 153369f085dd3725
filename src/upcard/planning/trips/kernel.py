"""Whole trips, compiled: choose a bet, have the simulator's dealer play the round, and pay it.

Bets are in chips and all other money in tenths of a chip. The dealer works in tenths of the bet, so its
result times the bet is exact.
"""

from typing import NamedTuple

import numpy as np

from upcard.jit import compiled, inlined, internal
from upcard.planning.trips.request import Progression, TripRequest
from upcard.rules.compiled import BET
from upcard.sim.dealer import UNLIMITED, Felt, play_round
from upcard.sim.house import House
from upcard.sim.layout import Bytes, Ints, signed
from upcard.sim.scenario import Scenario
from upcard.sim.seating import WATCHING, situation_at
from upcard.sim.shoe import Shoe, open_at

NO_GOAL = np.iinfo(np.int64).max
# The columns of a trip's row: its last chips, its rounds, its opening bets, and whether any was cut.
CHIPS, ROUNDS, WAGERED, WAS_CUT, COLUMNS = range(5)


class Terms(NamedTuple):
    """How every trip bets, and when it ends. A system goes by its rung, and a plan by the situation."""

    # [rung, situation]: the bet called for on each hand, or 0 to sit out.
    bets: Ints
    # [rung, the sign of a round's result plus one]
    next_rung: Ints
    bankroll: int
    goal: int
    rounds: int
    min_bet: int
    max_bet: int


def terms_of(request: TripRequest, scenario: Scenario) -> Terms:
    rules, betting = request.rules, request.betting
    if isinstance(betting, Progression):
        bets = [[bet] * len(scenario.situations) for bet in betting.system.ladder(betting.bet, rules.max_bet)]
        next_rung = [betting.system.rungs_after(rung, len(bets)) for rung in range(len(bets))]
    else:
        bets = [[0 if watching else betting.step_at(count).bet for count, watching in scenario.situations]]
        next_rung = [(0, 0, 0)]
    return Terms(
        bets=np.array(bets, np.int64),
        next_rung=np.array(next_rung, np.int64),
        bankroll=request.bankroll * BET,
        goal=NO_GOAL if request.goal is None else request.goal * BET,
        rounds=request.rounds,
        min_bet=rules.min_bet,
        max_bet=rules.max_bet,
    )


@compiled
def play_trips(house: House, terms: Terms, shoe: Shoe, felt: Felt, rows: Ints, stop: Bytes) -> None:
    """Fill in a row for each trip. Another thread may set `stop[0]`, and then the rows mean nothing."""
    for trip in range(len(rows)):
        _play_trip(house, terms, shoe, felt, rows[trip], stop)


@internal
def _play_trip(house: House, terms: Terms, shoe: Shoe, felt: Felt, row: Ints, stop: Bytes) -> None:
    cursor, chips, situation = shoe.cursor, terms.bankroll, WATCHING
    rung = rounds = wagered = was_cut = 0
    while rounds < terms.rounds and terms.min_bet * BET <= chips < terms.goal and not stop[0]:
        if rounds == 0 or cursor.next >= house.cut:
            open_at(cursor, 0, 0, house.shoe_size, house.counts.top)
            situation = WATCHING
        cursor.round_start = cursor.next
        situation = situation_at(house.seating, house.counts.slots[cursor.marker], situation)
        wanted_bet, wanted_hands = terms.bets[rung, situation], signed(house.seating.hands[situation])
        bet = min(wanted_bet, terms.max_bet, chips // BET)
        hands, spare = _cover(chips, bet, wanted_hands)
        won = bet * play_round(house, shoe, felt, spare, hands)
        chips, rung = chips + won, terms.next_rung[rung, 1 + (won > 0) - (won < 0)]
        rounds, wagered = rounds + 1, wagered + bet * hands
        was_cut |= bet * hands < wanted_bet * wanted_hands
    row[CHIPS], row[ROUNDS], row[WAGERED], row[WAS_CUT] = chips, rounds, wagered, was_cut


@inlined
def _cover(chips: int, bet: int, wanted_hands: int) -> tuple[int, int]:
    """The hands covered, and what is then spare in tenths of the bet. With no bet a stand-in plays."""
    if not bet:
        return wanted_hands, UNLIMITED
    tenths_of_bet = chips // bet
    hands = min(wanted_hands, tenths_of_bet // BET)
    return hands, tenths_of_bet - hands * BET
