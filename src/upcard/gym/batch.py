"""The compiled loops over every lane."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.gym.actions import ACTIONS
from upcard.gym.dealer import NOTHING, answer, deal, settle
from upcard.gym.layout import House, Lane, Masks, Records
from upcard.gym.observation import Observation
from upcard.gym.shoe import count_undealt, is_due_a_shuffle
from upcard.jit import compiled, inlined, internal
from upcard.rules.cards import RANKS
from upcard.rules.compiled import BET, Flags
from upcard.sim.generator import STREAMS
from upcard.sim.layout import Ints, Longs

_ASKED, _UPCARD, _SPLITS, _INSURED = map(Observation._fields.index, ("asked", "upcard", "splits", "insured"))
_FIELDS, _ACTIONS, _RANKS = len(Observation._fields), len(ACTIONS), len(RANKS)
_WORDS = 4
# In place of an action: start an episode whatever is in play, and do nothing.
RESET, WAIT = -1, -2


class Results(NamedTuple):
    """What a step gives, with a row for each lane."""

    hands: Ints
    masks: Masks
    rewards: NDArray[np.float64]
    terminated: Flags


def new_results(lanes: int) -> Results:
    hands, masks = np.empty((lanes, _FIELDS), np.int64), np.empty((lanes, _ACTIONS), np.int8)
    return Results(hands, masks, np.empty(lanes), np.empty(lanes, bool))


def new_generators(lanes: int) -> Longs:
    """Room for a generator for each lane, in rows laid out as `sim.generator` has them."""
    return np.zeros((-(-lanes // STREAMS), _WORDS * STREAMS), np.uint64)


def seed_generators(generators: Longs, lanes: Ints, words: Longs) -> None:
    generators.reshape(-1, _WORDS, STREAMS)[lanes // STREAMS, :, lanes % STREAMS] = words


@compiled
def step_all(houses: Records, lanes: Records, generators: Longs, actions: Ints, results: Results) -> None:
    """Take each lane's action, or start an episode where one has ended."""
    _step_each(houses[0], lanes, generators, actions, results)


@compiled
def count_unseen(houses: Records, lanes: Records, unseen: Ints) -> None:
    """Fill a row of thirteen ranks for each lane."""
    _count_each(houses[0], lanes, unseen)


@internal
def _step_each(house: House, lanes: Records, generators: Longs, actions: Ints, results: Results) -> None:
    for index in range(len(lanes)):
        lane, random = lanes[index], generators[index // STREAMS, index % STREAMS :]
        won = 0 if actions[index] == WAIT else _step(house, lane, random, actions[index])
        results.rewards[index], results.terminated[index] = won / BET, lane.terminated
        _observe(house, lane, results.hands[index], results.masks[index])


@inlined
def _step(house: House, lane: Lane, random: Longs, action: int) -> int:
    if lane.terminated or action == RESET:
        deal(house, lane, random)
        lane.terminated = 0
        return 0
    if lane.asked != NOTHING:
        answer(house, lane, random, action)
    lane.terminated = lane.asked == NOTHING
    return settle(house, lane) if lane.terminated else 0


@inlined
def _observe(house: House, lane: Lane, observed: Ints, mask: Masks) -> None:
    hand, legal, is_asked = lane.hand, lane.legal, lane.asked != NOTHING
    for field in range(_FIELDS):
        observed[field] = house.described[hand, field]
    observed[_ASKED] = lane.asked
    observed[_UPCARD] = (lane.up + 1) * is_asked
    observed[_SPLITS] = (lane.hands_finished + lane.hands_waiting) * is_asked
    observed[_INSURED] = lane.insured * is_asked
    for action in range(_ACTIONS):
        mask[action] = house.masks[legal, action]


@internal
def _count_each(house: House, lanes: Records, unseen: Ints) -> None:
    for index in range(len(lanes)):
        lane: Lane = lanes[index]
        count_undealt(house, lane)
        in_round = lane.asked != NOTHING
        left = house.full_shoe if is_due_a_shuffle(house, lane) and not in_round else lane.undealt
        for rank in range(_RANKS):
            unseen[index, rank] = left[rank]
        unseen[index, house.card_ranks[lane.hole]] += in_round
