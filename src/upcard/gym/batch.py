"""The vector form's tables, which the compiled dealer deals. A card there is its place in `DECK`."""

from decimal import Decimal
from typing import NamedTuple

import numpy as np

from upcard.engine import Record, TableView
from upcard.engine.seat import Entry
from upcard.gym.actions import ACTIONS, action_mask
from upcard.gym.observation import Asked, Observation, describe
from upcard.gym.options import AGENT
from upcard.kernels import dealer, environment
from upcard.kernels.binding import Flags, Floats, Int8s, Int64s, UInt64s
from upcard.kernels.environment import RESET, WAIT, Environment
from upcard.rules import Rules
from upcard.rules.cards import DECK, RANKS, rank_counts
from upcard.rules.compiled import CompiledRules, compile_rules, moves_in
from upcard.rules.deck import census, shoe_of
from upcard.sim.arrays import rule_tables


class Results(NamedTuple):
    """What a step gives, with a row for each table."""

    hands: Int64s
    masks: Int8s
    rewards: Floats
    terminated: Flags


class TableBatch:
    def __init__(self, rules: Rules, count: int) -> None:
        self._rules, self._environment = rules, _environment(compile_rules(rules))
        self._words = np.zeros((count, environment.TABLE_WORDS), np.uint64)
        self.terminated = np.zeros(count, bool)
        self._step = environment.Step(
            environment=self._environment,
            tables=self._words,
            actions=np.zeros(count, np.int64),
            masks=np.zeros((count, len(ACTIONS)), np.int8),
            rewards=np.zeros(count),
            terminated=self.terminated,
        )

    def open(self, chosen: Int64s, seeds: UInt64s) -> None:
        """Give these tables new shoes. Every table needs one before it is dealt."""
        environment.open_tables(self._environment, self._words, chosen, seeds)

    def step(self, actions: Int64s) -> Results:
        step, hands = self._step, np.empty((len(actions), environment.FIELDS), np.int64)
        step.actions[:] = actions
        environment.step_tables(step, hands)
        return Results(hands, step.masks.copy(), step.rewards.copy(), step.terminated.copy())

    def deal(self, chosen: Flags) -> Results:
        """Start an episode at these tables, and leave the rest as they are."""
        return self.step(np.where(chosen, RESET, WAIT))

    def masks(self) -> Int8s:
        return self.step(np.full(len(self._words), WAIT)).masks

    def unseen(self) -> Int64s:
        unseen = np.empty((len(self._words), len(RANKS)), np.int64)
        environment.count_unseen(self._environment, self._words, unseen)
        return unseen

    def record(self, index: int) -> Record:
        """A table's latest round, as the engine would have recorded it."""
        places, actions = np.empty(dealer.MOST_CARDS, np.uint8), np.empty(environment.MOST_MOVES, np.uint8)
        lengths = np.empty(3, np.int64)
        environment.read_round(self._words[index], places, actions, lengths)
        discards, dealt, moves_made = lengths.tolist()
        cards = tuple(DECK[place] for place in places[:dealt].tolist())
        moves = tuple(ACTIONS[action] for action in actions[:moves_made])
        entry = Entry(AGENT, 1, Decimal(self._rules.stake))
        return Record(self._rules, (entry,), cards[discards:], moves, census(self._rules, cards[:discards]))

    def view(self, index: int) -> TableView:
        record = self.record(index)
        return record.view(record.replay())


def _environment(compiled: CompiledRules) -> Environment:
    rules, tables = compiled.rules, rule_tables(compiled, DECK)
    return Environment(
        rules=tables,
        observations=_observations(compiled),
        masks=np.array([action_mask(moves_in(bits)) for bits in range(1 << len(ACTIONS))]),
        card_ranks=np.array([RANKS.index(card.rank) for card in DECK], np.uint8),
        full_shoe=np.array(rank_counts(shoe_of(rules)), np.uint8),
        upcard_field=Observation._fields.index("upcard"),
        splits_field=Observation._fields.index("splits"),
        insured_field=Observation._fields.index("insured"),
        hole_turn=tables.deal_order[1].tolist().index(dealer.HOLE),
        cut=rules.shoe_size - rules.reshuffle_point,
    )


def _observations(compiled: CompiledRules) -> Int64s:
    """By question and class. Once the round is over, every field is 0."""
    hands = [describe(compiled.rules, hand) for hand in compiled.hands]
    observations = np.zeros((dealer.QUESTIONS, len(hands), len(Observation._fields)), np.int64)
    observations[: dealer.ROUND_OVER] = hands
    asked = observations[..., Observation._fields.index("asked")]
    asked[dealer.ASK_EARLY_SURRENDER], asked[dealer.ASK_INSURANCE] = Asked.EARLY_SURRENDER, Asked.INSURANCE
    asked[dealer.ASK_MOVE] = [Asked.RESCUE if hand.doubled else Asked.MOVE for hand in compiled.hands]
    return observations
