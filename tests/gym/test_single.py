"""The environment of one table, on stacked cards whose results are worked out by hand."""

import copy
import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from upcard import Move, Rules, UpcardError, odds
from upcard.gym import Asked, Observation, options
from upcard.rules.presets import PRESETS

from helpers import FREE_BET, SPANISH

NAME = "upcard.gym:Upcard-v0"
HIT, STAND, DOUBLE, SPLIT, SURRENDER, INSURE, DECLINE = range(7)
EARLY = Rules(surrender="early")


def dealt(cards, rules="classic", **settings):
    """An environment with these cards off the top of a full shoe: agent, upcard, agent, hole card, draws."""
    env = gymnasium.make(NAME, rules=rules, **settings)
    env.reset(seed=0)
    while not env.step(STAND)[2]:
        pass
    env._table.shuffle()
    env._table.stack(cards)
    return env, *env.reset()


def legal(info):
    return np.flatnonzero(info["action_mask"]).tolist()


def play(env, rounds):
    return [
        (env.reset()[0].tolist(), env.step(STAND)[1], env.view.unseen, env.view.dealer) for _ in range(rounds)
    ]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "settings",
    [{"rules": name} for name in PRESETS]
    + [{"rules": "spanish-21", "unseen": True, "count": "ko", "regret": True, "render_mode": "ansi"}],
    ids=str,
)
def test_gymnasium_finds_nothing_to_warn_of(settings):
    check_env(gymnasium.make(NAME, **settings))


@pytest.mark.parametrize(
    ("rules", "cards", "actions", "reward"),
    [
        ("classic", "T 9 6 9 5", [HIT], 1),
        ("classic", "6 6 5 T T T", [DOUBLE], 2),
        ("classic", "8 6 8 T 3 9 T 7", [SPLIT, DOUBLE, STAND], 3),
        ("classic", "T A 9 K", [INSURE], 0),
        ("classic", "T A 9 7", [INSURE, STAND], 0.5),
        ("atlantic-city", "T T 6 7", [SURRENDER], -0.5),
        (EARLY, "T A 6 K", [SURRENDER], -0.5),
        (EARLY, "T A 6 K", [DECLINE, DECLINE], -1),
        (SPANISH, "6 K 5 K 2", [DOUBLE, SURRENDER], -1),
        (SPANISH, "6s K 7s K 8s", [HIT], 3),
        (FREE_BET, "6 T 5 T 2", [DOUBLE], -1),
        (Rules(min_bet=25, stake=25), "6 6 5 T T T", [DOUBLE], 2),
        # Illegal actions stand, or decline.
        ("classic", "T 9 9 9", [SPLIT], 1),
        ("classic", "T A 9 K", [HIT], -1),
        (EARLY, "T T 9 8", [INSURE, SURRENDER], 1),
        # Rounds that end on the deal.
        ("six-five", "A 9 K 9", [DOUBLE], 1.2),
        ("classic", "T K 9 A", [HIT], -1),
    ],
)
def test_a_round_is_rewarded_at_its_last_step(rules, cards, actions, reward):
    env, _, _ = dealt(cards, rules)
    steps = [env.step(action)[1:4] for action in actions]
    assert steps == [(0, False, False)] * (len(actions) - 1) + [(reward, True, False)]


def test_each_question_has_its_own_mask():
    env, observed, info = dealt("8 A 8 7 3 2", EARLY.replace(double_rescue=True))
    asked = [(observed[0], legal(info))]
    for action in (DECLINE, DECLINE, SPLIT, DOUBLE):
        observed, *_, info = env.step(action)
        asked.append((observed[0], legal(info)))
        assert env.action_masks().tolist() == [number in legal(info) for number in range(7)]
    assert asked == [
        (Asked.EARLY_SURRENDER, [SURRENDER, DECLINE]),
        (Asked.INSURANCE, [INSURE, DECLINE]),
        (Asked.MOVE, [HIT, STAND, DOUBLE, SPLIT]),
        (Asked.MOVE, [HIT, STAND, DOUBLE]),
        (Asked.RESCUE, [STAND, SURRENDER]),
    ]
    assert env.action_space.sample(mask=info["action_mask"]) in (STAND, SURRENDER)


def test_with_nothing_to_decide_the_observation_is_empty_and_the_mask_is_not():
    _, observed, info = dealt("A 9 K 9")
    assert (observed.any(), legal(info)) == (False, [STAND])


@pytest.mark.parametrize(
    ("rules", "cards", "actions", "fields"),
    [
        ("classic", "A 9 2 9 4", [HIT], {"total": 17, "soft": 1, "cards": 3}),
        ("classic", "K 9 Q 9", [], {"total": 20, "pair": 1}),
        (Rules(split_by="rank"), "K 9 Q 9", [], {"total": 20}),
        (Rules(charlie=5), "2 9 3 9 2 4", [HIT, HIT], {"total": 11, "cards": 4}),
        (SPANISH, "A 9 A 9 5", [SPLIT], {"total": 16, "soft": 1, "splits": 1, "split_ace": 1}),
        (FREE_BET, "8 9 8 9 T 2", [SPLIT, STAND], {"total": 10, "splits": 1, "free_stakes": 1}),
        (SPANISH, "6h 9 7s 9", [], {"total": 13, "bonus": 1}),
        (SPANISH, "6h 9 8h 9", [], {"total": 14, "bonus": 2}),
        (SPANISH, "7s 9 7s 9", [], {"total": 14, "pair": 1, "bonus": 3}),
        ("classic", "T A 5 9", [INSURE], {"total": 15, "upcard": 1, "insured": 1}),
    ],
)
def test_the_observation_describes_the_hand(rules, cards, actions, fields):
    env, observed, _ = dealt(cards, rules)
    for action in actions:
        observed = env.step(action)[0]
    assert Observation(*observed) == Observation(asked=Asked.MOVE, upcard=9, cards=2)._replace(**fields)


def test_the_shoe_is_observed_without_the_hole_card():
    env, observed, _ = dealt("5 6 4 K 9", Rules(decks=1), unseen=True, count="hi-lo")
    assert observed["unseen"].tolist() == [4, 4, 4, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4]
    assert observed["count"] == pytest.approx([3, 3 * 52 / 49])
    observed = env.step(STAND)[0]
    assert observed["unseen"].tolist() == [4, 4, 4, 3, 3, 3, 4, 4, 3, 4, 4, 4, 3]
    assert observed["count"] == pytest.approx([2, 2 * 52 / 47])


def test_an_unbalanced_count_starts_where_its_players_start_it():
    assert dealt("8 9 8 K", count="ko")[1]["count"][0] == -20


def test_regret_is_the_value_given_up():
    _, _, info = dealt("T T 6 7", regret=True)
    ev = odds(Rules(), "T 6", "T").ev
    stand, double = (ev[Move.HIT] - ev[move] for move in (Move.STAND, Move.DOUBLE))
    assert info["regret"] == pytest.approx([0, stand, double, stand, stand, stand, stand])
    assert info["regret_is_exact"]


def test_the_regret_of_splitting_tens_assumes_no_resplit():
    _, _, info = dealt("T 6 T 7", regret=True)
    assert info["regret"][SPLIT] == pytest.approx(0.136, abs=0.0005)


def test_the_regret_of_insuring_goes_by_the_tens_unseen():
    _, _, info = dealt("9 A 9 7", regret=True)
    assert info["regret"] == pytest.approx([0, 0, 0, 0, 0, 0.5 - 1.5 * 96 / 309, 0])


def test_the_shoe_lasts_until_the_cut_card_unless_it_is_to_be_fresh():
    for fresh_shoe, left in ((False, [309, 305, 301]), (True, [309] * 3)):
        env, observed, _ = dealt("T 9 9 9 " * 3, unseen=True, fresh_shoe=fresh_shoe)
        found = [observed["unseen"].sum()]
        for _ in range(2):
            env.step(STAND)
            found.append(env.reset()[0]["unseen"].sum())
        assert found == left


def test_a_reset_in_mid_round_discards_its_cards():
    env, _, _ = dealt("T 9 9 9 T 9 9 9", unseen=True)
    assert env.reset()[0]["unseen"].sum() == 312 - 7


def test_a_seed_repeats_every_shoe_and_so_does_a_copy():
    env = gymnasium.make(NAME, rules="uptime")
    env.reset(seed=np.int64(5))
    copies = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    first = play(env, 30)
    assert [play(other, 30) for other in copies] == [first, first]
    for seed, is_same in ((5, True), (6, False)):
        env.reset(seed=seed)
        assert (play(env, 30) == first) == is_same


def test_an_agent_that_loses_its_stake_can_still_double(monkeypatch):
    monkeypatch.setattr(options, "MAX_CHIPS", 110)
    env, lost = gymnasium.make(NAME), 0
    env.reset(seed=1)
    while lost < 300:
        observed, info = env.reset()
        assert info["action_mask"][DOUBLE] == (observed[0] == Asked.MOVE)
        lost -= env.step(DOUBLE)[1]


def test_the_table_is_rendered_as_text(capsys):
    env, _, _ = dealt("8 A 8 6 3 T T", render_mode="ansi")
    for move in ("insure", Move.SPLIT):
        env.step(move)
    assert env.render().splitlines() == [
        "Dealer: ace",
        "Agent: 8, 3 (11), bet 1",
        "Agent: 8 (8), bet 1",
        "Insurance: -0.5",
        "Agent, hand 1 of 2: 11 against ace. [Hit, Stand, Double]",
    ]
    env, _, _ = dealt("T 9 9 9", render_mode="human")
    env.step(STAND)
    assert capsys.readouterr().out.endswith("Dealer: 9, 9 (18)\nAgent: 10, 9 (19), bet 1  WIN +1\n\n")


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
@pytest.mark.filterwarnings("ignore:.*render_mode")
@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"rules": "uptme"}, "Did you mean 'uptime'"),
        ({"rules": None}, "a Rules or a preset's name"),
        ({"rules": {"deks": 2}}, "Did you mean 'decks'"),
        ({"decks": 2}, r"rules=Rules\(decks="),
        ({"regrets": True}, "Did you mean 'regret'"),
        ({"unseen": "no"}, "True or False"),
        ({"count": True}, "not a counting system"),
        ({"render_mode": "rgb_array"}, "ansi, human"),
    ],
)
def test_bad_options_are_refused(make, settings, words):
    with pytest.raises(UpcardError, match=words):
        make(NAME, **settings)


def test_misuse_is_refused_and_changes_nothing():
    with pytest.raises(gymnasium.error.ResetNeeded):
        gymnasium.make(NAME).step(STAND)
    env, _, _ = dealt("T 9 9 9")
    for action in (7, -1, 1.0, None, True, "fold", np.array([1, 1])):
        with pytest.raises(UpcardError):
            env.step(action)
    for arguments in ({"seed": -1}, {"seed": "1"}, {"options": {"decks": 1}}, {"options": 3}):
        with pytest.raises(UpcardError):
            env.reset(**arguments)
    assert env.step(np.array(STAND))[1] == 1
    with pytest.raises(UpcardError, match="reset"):
        env.step(STAND)


def test_without_gymnasium_the_import_says_how_to_get_it():
    program = "import sys; sys.modules['gymnasium'] = None; import upcard.gym"
    assert (
        'pip install ".[gym]"'
        in subprocess.run([sys.executable, "-c", program], capture_output=True).stderr.decode()
    )
