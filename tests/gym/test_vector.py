"""The vector form keeps Gymnasium's conventions."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers.vector import RecordEpisodeStatistics

from upcard import Rules, UpcardError
from upcard.gym import Observation

NAME = "upcard.gym:Upcard-v0"
TABLES = 40
STAND = np.ones(TABLES, int)


def started(seed=1, **settings):
    envs = gymnasium.make_vec(NAME, TABLES, **settings)
    return envs, *envs.reset(seed=seed)


def observations(envs, steps=60):
    return np.array([envs.step(STAND[: envs.num_envs])[0] for _ in range(steps)])


def outline(value):
    """All but the numbers."""
    if isinstance(value, dict):
        return {key: outline(part) for key, part in value.items()}
    if isinstance(value, tuple):
        return [outline(part) for part in value]
    if value.dtype == object:
        return value.shape, outline(next(part for part in value if part is not None))
    return value.shape, value.dtype


@pytest.mark.soak
@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("settings", [{}, {"unseen": True, "count": "zen", "regret": True}], ids=str)
def test_it_answers_in_the_shapes_of_gymnasiums_own_vector(mode, settings):
    ours = gymnasium.make_vec(NAME, TABLES, autoreset_mode=mode, **settings)
    theirs = SyncVectorEnv([lambda: gymnasium.make(NAME, **settings)] * TABLES, autoreset_mode=mode)
    assert not isinstance(ours, SyncVectorEnv)
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)
    assert ours.metadata["autoreset_mode"] is mode
    assert outline(ours.reset(seed=1)) == outline(theirs.reset(seed=1))
    assert outline(ours.step(STAND)) == outline(theirs.step(STAND))


def test_the_three_ways_to_reset_play_the_same_rounds():
    def episodes(mode):
        envs, observed, _ = started(autoreset_mode=mode, rules="uptime", unseen=True)
        logs, resting = [[] for _ in range(TABLES)], np.zeros(TABLES, bool)
        for _ in range(40):
            before = observed["hand"]
            observed, rewards, terminated, _, info = envs.step((before[:, 1] > 14).astype(int))
            assert not rewards[resting].any()
            assert not terminated[resting].any()
            for index in np.flatnonzero(~resting):
                is_final = mode == "SameStep" and terminated[index]
                unseen = info["final_obs"][index]["unseen"] if is_final else observed["unseen"][index]
                logs[index].append((*before[index], rewards[index], terminated[index], *unseen))
            if mode == "NextStep":
                resting = terminated
            elif mode == "Disabled":
                observed, info = envs.reset(options={"reset_mask": terminated})
                assert (info["_action_mask"] == terminated).all()
        return [log[:20] for log in logs]

    assert episodes("NextStep") == episodes("SameStep") == episodes("Disabled")


def test_a_seed_repeats_every_table_and_so_does_a_copy():
    envs, _, _ = started(rules="uptime")
    copies = [copy.deepcopy(envs), pickle.loads(pickle.dumps(envs))]
    first = observations(envs)
    assert all((observations(other) == first).all() for other in copies)
    assert len({first[:, table].tobytes() for table in range(TABLES)}) == TABLES
    for seed, is_same in ((1, True), (2, False)):
        envs.reset(seed=seed)
        assert (observations(envs) == first).all() == is_same


def test_tables_given_one_seed_deal_alike_whatever_the_others_do():
    envs, _, _ = started(seed=[7, 8, None, *range(36), 7])
    alone = gymnasium.make_vec(NAME, 1)
    alone.reset(seed=7)
    seen = observations(envs)
    assert (seen[:, 0] == seen[:, -1]).all()
    assert (seen[:, 0] == observations(alone)[:, 0]).all()
    assert (seen[:, 0] != seen[:, 1]).any()


@pytest.mark.parametrize("seed", [0, 7, 2**64 - 3, 10**30])
def test_one_seed_stands_for_a_run_of_seeds_as_in_gymnasium(seed):
    by_one, by_each = started(seed)[0], started([seed + table for table in range(TABLES)])[0]
    assert (observations(by_one) == observations(by_each)).all()


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("limit", [1, 2])
def test_an_episode_is_cut_short_at_the_step_limit(mode, limit):
    envs, observed, _ = started(autoreset_mode=mode, max_episode_steps=limit)
    steps, resting, cut_in_mid_round = np.zeros(TABLES, int), np.zeros(TABLES, bool), 0
    for _ in range(20):
        observed, rewards, terminated, truncated, info = envs.step(STAND * 0)
        steps = np.where(resting, 0, steps + 1)
        assert (truncated == (steps == limit)).all()
        assert not rewards[~terminated].any()
        cut_in_mid_round += np.count_nonzero(truncated & ~terminated)
        dealt = ended = terminated | truncated
        if mode is AutoresetMode.NEXT_STEP:
            dealt, resting = resting, ended
        elif mode is AutoresetMode.SAME_STEP:
            assert (info["_final_obs"] == ended).all()
        else:
            with pytest.raises(UpcardError, match="reset_mask"):
                envs.step(STAND)
            observed, _ = envs.reset(options={"reset_mask": ended})
        steps[dealt] = 0
        assert all(Observation(*hand).cards <= 2 for hand in observed[dealt])
    assert cut_in_mid_round > 20


@pytest.mark.soak
@pytest.mark.parametrize(
    "settings",
    [
        {"rules": Rules.preset("spanish-21"), "autoreset_mode": AutoresetMode.SAME_STEP},
        {"rules": Rules(decks=1, side_bets="21+3"), "max_episode_steps": np.int64(2)},
        {"rules": Rules.preset("uptime"), "vectorization_mode": "sync", "max_episode_steps": 2},
    ],
    ids=range(3),
)
def test_a_spec_comes_back_from_json_as_the_same_game(settings):
    envs, _, _ = started(**settings)
    again = gymnasium.make_vec(EnvSpec.from_json(envs.spec.to_json()))
    again.reset(seed=1)
    assert (observations(again) == observations(envs)).all()


def test_what_a_step_gave_is_not_written_over():
    envs, _, _ = started(unseen=True)
    first = envs.step(STAND)
    kept = copy.deepcopy(first)
    envs.step(STAND)
    assert data_equivalence(first, kept, exact=True)


def test_gymnasiums_wrappers_fit():
    envs = RecordEpisodeStatistics(gymnasium.make_vec(NAME, TABLES))
    envs.reset(seed=1)
    for _ in range(6):
        _, rewards, terminated, _, info = envs.step(STAND)
        assert (info.get("episode", {"r": 0})["r"] == rewards * terminated).all()


def test_actions_come_in_any_kind_of_integer():
    kinds = (STAND.tolist(), STAND.astype(np.uint8), np.broadcast_to(np.int32(1), TABLES))
    assert len({started()[0].step(actions)[1].tobytes() for actions in (STAND, *kinds)}) == 1


def test_misuse_is_refused_and_changes_nothing():
    envs, _, _ = started()
    for actions in (1, STAND[1:], STAND * 1.0, [*STAND[1:], 7], [*STAND[1:], -1], [[1], 1], None):
        with pytest.raises(UpcardError, match="whole number"):
            envs.step(actions)
    bad_masks = [{"options": {"reset_mask": mask}} for mask in (STAND, [True])]
    for arguments in ({"seed": -1}, {"seed": [1, 2]}, {"seed": []}, {"options": {"x": 1}}, *bad_masks):
        with pytest.raises(UpcardError):
            envs.reset(**arguments)
    assert (observations(envs) == observations(started()[0])).all()


def test_a_table_with_no_round_cannot_be_stepped():
    envs = gymnasium.make_vec(NAME, TABLES, autoreset_mode="Disabled")
    with pytest.raises(UpcardError, match="reset"):
        envs.step(STAND)
    with pytest.raises(UpcardError, match="first reset"):
        envs.reset(options={"reset_mask": np.arange(TABLES) > 0})
    envs.reset(seed=1)
    envs.step(STAND)
    with pytest.raises(UpcardError, match="reset_mask"):
        envs.step(STAND)


@pytest.mark.parametrize(
    "settings",
    [
        {"num_envs": 0},
        {"num_envs": 10**9},
        {"num_envs": 2.5},
        {"autoreset_mode": "never"},
        {"max_episode_steps": 0},
        {"max_episode_steps": 1.5},
    ],
    ids=str,
)
def test_bad_sizes_and_modes_are_refused(settings):
    with pytest.raises(UpcardError, match=next(iter(settings))):
        gymnasium.make_vec(NAME, **settings)
