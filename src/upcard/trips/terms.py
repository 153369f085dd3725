"""A request for trips as the arrays that the kernel reads."""

import numpy as np

from upcard.kernels.trips import TripTerms
from upcard.rules.compiled import BET
from upcard.sim.scenario import Scenario
from upcard.trips.model import Progression, TripRequest

NO_GOAL = np.iinfo(np.int64).max


def terms_of(request: TripRequest, scenario: Scenario) -> TripTerms:
    rules, betting = request.rules, request.betting
    if isinstance(betting, Progression):
        bets = [[bet] * len(scenario.situations) for bet in betting.system.ladder(betting.bet, rules.max_bet)]
        next_rung = [betting.system.rungs_after(rung, len(bets)) for rung in range(len(bets))]
    else:
        bets = [[0 if watching else betting.step_at(count).bet for count, watching in scenario.situations]]
        next_rung = [(0, 0, 0)]
    return TripTerms(
        bets=np.array(bets, np.int64),
        next_rung=np.array(next_rung, np.int64),
        bankroll=request.bankroll * BET,
        goal=NO_GOAL if request.goal is None else request.goal * BET,
        rounds=request.rounds,
        min_bet=rules.min_bet,
        max_bet=rules.max_bet,
    )
