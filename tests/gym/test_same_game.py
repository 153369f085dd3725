"""The compiled environment against the engine and the solver."""

import random
from collections import Counter

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector.utils import iterate

from upcard import Move, Rules, best_chart, chart_ev
from upcard.engine.table import stack
from upcard.gym import ACTIONS, Asked, Observation
from upcard.gym.observation import describe
from upcard.rules.compiled import DOUBLE, HIT, NONE, SPLIT, compile_rules

from helpers import FREE_BET, RULE_CHOICES, SPANISH, random_rules

NAME = "upcard.gym:Upcard-v0"
EVERYTHING = SPANISH.replace(free_bets=True, charlie=7, split_by="rank", double_split_aces=False)


def varied_rules(count):
    chance = random.Random(13)
    for number in range(count):
        rules = random_rules(chance, side_bets=chance.choice(["none", "21+3"]))
        if number % 2:
            yield rules.replace(decks=chance.choice([1, 1, 2]), reshuffle_at=chance.choice([0, 0, 3]))
        else:
            yield rules.replace(reshuffle_at=chance.choice([None, chance.randint(0, rules.shoe_size)]))


class Twin:
    """A `Table`, in the single environment, that is dealt one lane's cards and must hold each of them."""

    def __init__(self, envs, index, **settings):
        self.tables, self.index, self.env = envs._tables, index, gymnasium.make(NAME, **settings)
        self.env.reset(seed=0)
        if self.env.view.in_round:
            self.env._table.forfeit()
        self.env._table.shuffle()
        self.stacked, self.terminated = 0, True

    def follow(self, action, is_reset):
        is_reset = is_reset or self.terminated
        cards = self.tables.record(self.index).cards
        unused = stack(self.env._table, cards[0 if is_reset else self.stacked :])
        self.stacked = len(cards)
        if is_reset:
            observed, info = self.env.reset()
            reward, self.terminated = 0, False
        else:
            observed, reward, self.terminated, _, info = self.env.step(action)
        assert not unused
        return observed, reward, self.terminated, info


def play_side_by_side(steps, seed, tables=2, **settings):
    """Random actions, some illegal, and now and then a reset in mid-round. Returns what came up."""
    settings |= {"unseen": True, "count": "halves", "render_mode": "ansi"}
    envs, chance, met = gymnasium.make_vec(NAME, tables, **settings), np.random.default_rng(seed), Counter()
    twins = [Twin(envs, index, **settings) for index in range(tables)]
    actions = np.zeros(tables, int)
    for step in range(steps):
        if is_reset := step % 97 == 0:
            observed, info = envs.reset(seed=None if step else seed)
            rewards = terminated = np.zeros(tables)
        else:
            observed, rewards, terminated, _, info = envs.step(actions)
        texts = envs.render() if step % 5 == 0 else None
        assert observed in envs.observation_space
        assert (envs.action_masks() == info["action_mask"]).all()
        for index, own in enumerate(iterate(envs.observation_space, observed)):
            twin = twins[index]
            expected, reward, ended, own_info = twin.follow(actions[index], is_reset)
            assert data_equivalence(own, expected, exact=True), (settings, twin.env.view)
            assert (rewards[index], terminated[index]) == (reward, ended)
            assert all(np.array_equal(info[key][index], own_info[key]) for key in own_info)
            assert not texts or texts[index] == twin.env.render()

            hand = Observation(*own["hand"])
            met.update([Asked(hand.asked), f"splits {hand.splits}"])
            met.update(name for name, value in hand._asdict().items() if value)
            met["dry shoe"] += len(twin.env._table._round.cards) > sum(twin.env._table._undealt_before)
            met["inexact"] += not own_info.get("regret_is_exact", True)
        scores = chance.random((tables, len(ACTIONS))) + 0.8 * info["action_mask"]
        scores[:, SPLIT] += info["action_mask"][:, SPLIT]
        actions = scores.argmax(axis=1)
    return met


@pytest.mark.slow
def test_the_vector_form_and_the_table_agree_on_the_same_cards(vector_width):
    tables = [*varied_rules(36), EVERYTHING, FREE_BET]
    for key in RULE_CHOICES.keys() - {"decks"}:
        assert {getattr(rules, key) for rules in tables} == set(RULE_CHOICES[key]), key
    met = sum((play_side_by_side(200, seed, rules=rules) for seed, rules in enumerate(tables)), Counter())
    wanted = [*Asked, *Observation._fields, "splits 3", "dry shoe"]
    assert [what for what in wanted if met[what] < 5] == []


def test_they_agree_on_regret_down_to_the_last_card():
    rules = SPANISH.replace(decks=1, reshuffle_at=0, surrender="early")
    assert play_side_by_side(120, seed=1, rules=rules, regret=True)["inexact"]


@pytest.mark.soak
@pytest.mark.parametrize("rules", [*varied_rules(6), EVERYTHING], ids=range(7))
def test_hands_that_look_alike_have_the_same_moves_and_the_same_future(rules):
    """So nothing that the best move depends on is missing from the observation, but the cards left."""
    compiled = compile_rules(rules)

    def outlook(hand, held):
        """Where a card leads: to a hand that is still asked, or to a row of payouts."""
        if hand == NONE:
            return None
        if (compiled.legal[hand, :, held] == 1 << ACTIONS.index(Move.STAND)).all():
            return compiled.payout[hand].tobytes()
        return compiled.hands[hand].doubled, describe(rules, compiled.hands[hand])

    futures = {}
    for held in range(rules.max_hands):
        for number, hand in enumerate(compiled.hands):
            is_held = len(hand.cards) > 1 and (hand.doubled or hand.from_split == (held > 0))
            if is_held and isinstance(looks := outlook(number, held), tuple):
                ever_legal = np.bitwise_or.reduce(compiled.legal[number, :, held])
                # Which card completes a bonus follows from the total, and its suit is as likely as any other.
                after = [
                    Counter(
                        (card.value, outlook(to, held))
                        for card, to in zip(compiled.kinds, row[number], strict=True)
                    )
                    for move, row in ((HIT, compiled.next), (DOUBLE, compiled.doubled))
                    if ever_legal >> move & 1
                ]
                future = (compiled.legal[number, :, held].tobytes(), compiled.payout[number].tobytes(), after)
                assert futures.setdefault((held, looks), future) == future, hand
    assert len(futures) > 40


class ChartPlayer:
    """Plays a chart at every table, asking it once about each observation."""

    def __init__(self, envs, rules):
        self.envs, self.chart = envs, best_chart(rules)
        self.sizes = envs.single_observation_space.nvec
        self.actions = np.full(self.sizes.prod(), -1)
        self.actions[0] = 0

    def __call__(self, observed):
        keys = np.ravel_multi_index(observed.T, self.sizes)
        for index in np.flatnonzero(self.actions[keys] < 0):
            if self.actions[keys[index]] < 0:
                view = self.envs._tables.view(index)
                self.actions[keys[index]] = ACTIONS.index(self.chart.move(view))
        return self.actions[keys]


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules", [Rules(), SPANISH, FREE_BET.replace(decks=1, surrender="early", charlie=5)], ids=range(3)
)
def test_a_charts_mean_reward_is_the_solvers_value(rules):
    tables, rounds = 8192, 500
    envs = gymnasium.make_vec(NAME, tables, rules=rules, fresh_shoe=True)
    player, won, played = ChartPlayer(envs, rules), np.zeros(tables), np.zeros(tables)
    observed, _ = envs.reset(seed=3)
    # The same number of rounds at each table: stopping after so many steps would favour short rounds.
    while played.min() < rounds:
        observed, rewards, terminated, _, _ = envs.step(player(observed))
        won += rewards * (played < rounds)
        played += terminated
    error = won.std() / rounds / tables**0.5
    assert error < 0.0007
    assert won.mean() / rounds == pytest.approx(chart_ev(rules, player.chart), abs=3.5 * error)
