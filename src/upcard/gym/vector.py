"""Many tables at once, dealt by compiled code."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from gymnasium.envs.registration import EnvSpec
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space, iterate
from numpy.typing import NDArray

from upcard.arguments import native, whole_number
from upcard.errors import IllegalError, quoted, unknown
from upcard.gym.actions import ACTIONS, no_such_action, regrets
from upcard.gym.batch import Results, TableBatch
from upcard.gym.observation import Observed, observation_space, with_shoe
from upcard.gym.options import (
    RENDER_MODES,
    SEED_LISTS,
    NoRoundError,
    RulesSpec,
    check_reset_options,
    read_options,
    read_seed,
    read_seeds,
    read_step_limit,
    table_generators,
)
from upcard.gym.rendering import table_text
from upcard.kernels.binding import Int64s
from upcard.kernels.environment import RESET
from upcard.rules.compiled import Flags

MAX_ENVS = 2**20
Info = dict[str, Any]


class UpcardVectorEnv(VectorEnv[Observed, Any, NDArray[Any]]):
    """Behaves as `num_envs` of `UpcardEnv` would, each with a shoe and a generator of its own."""

    def __init__(
        self,
        num_envs: int = 1,
        rules: RulesSpec = "classic",
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        **options: Any,
    ) -> None:
        self.num_envs = whole_number("num_envs", num_envs)
        if not 1 <= self.num_envs <= MAX_ENVS:
            raise IllegalError(f"num_envs must be from 1 to {MAX_ENVS:,}, not {self.num_envs:,}.")
        self._options, self._autoreset = read_options(rules, options), _read_mode(autoreset_mode)
        self._step_limit = read_step_limit(max_episode_steps)
        self._spec: EnvSpec | None = None
        self.metadata = {"render_modes": RENDER_MODES, "render_fps": 1, "autoreset_mode": self._autoreset}
        self.render_mode = self._options.render_mode
        self.single_observation_space = observation_space(self._options)
        self.single_action_space = Discrete(len(ACTIONS))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

        self._tables = TableBatch(self._options.rules, self.num_envs)
        self._every = np.ones(self.num_envs, bool)
        self._has_dealt = False
        # Kept up only under a step limit.
        self._steps, self._truncated = np.zeros(self.num_envs, np.int64), np.zeros(self.num_envs, bool)

    @property
    def spec(self) -> EnvSpec | None:
        return self._spec

    @spec.setter
    def spec(self, spec: EnvSpec | None) -> None:
        """`make_vec` records its arguments as they were given, and `to_json` needs plain values."""
        self._spec = spec and replace(spec, kwargs={name: _plain(each) for name, each in spec.kwargs.items()})

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observed, Info]:
        """Deal at every table, or at those in `options["reset_mask"]`. A seed brings a new shoe."""
        chosen = self._read_reset_mask(options)
        seeds, is_seeded = read_seeds(seed, self.num_envs)
        super().reset(seed=None if isinstance(seed, SEED_LISTS) else read_seed(seed))
        if not self._has_dealt:
            seeds = np.where(
                is_seeded, seeds, self.np_random.integers(2**64, size=len(seeds), dtype=np.uint64)
            )
            is_seeded = self._every
        opened = np.flatnonzero(chosen & is_seeded)
        self._tables.open(opened, table_generators(seeds[opened]))
        self._has_dealt = True
        return self._report(self._deal(chosen), chosen)

    def step(self, actions: Any) -> tuple[Observed, NDArray[np.float64], Flags, Flags, Info]:
        self._check_dealt()
        if self._autoreset is AutoresetMode.DISABLED and self._ended().any():
            raise NoRoundError(
                'An episode has ended. Call reset(options={"reset_mask": terminated | truncated}) first.'
            )
        stepped = shown = self._tables.step(self._within_limit(self._read_actions(actions)))
        truncated, finals = self._truncated.copy(), {}
        if self._autoreset is AutoresetMode.SAME_STEP and (ended := stepped.terminated | truncated).any():
            finals = self._finals(stepped, ended)
            shown = self._deal(ended)
        observed, info = self._report(shown, self._every)
        return observed, stepped.rewards, stepped.terminated, truncated, info | finals

    def action_masks(self) -> Flags:
        self._check_dealt()
        masks: Flags = self._tables.masks().view(bool)
        return masks

    def render(self) -> Any:
        self._check_dealt()
        if self.render_mode is None:
            return None
        texts = tuple(table_text(self._tables.view(index)) for index in range(self.num_envs))
        if self.render_mode == "human":
            print(*texts, sep="\n\n", end="\n\n")
        return texts if self.render_mode == "ansi" else None

    def _ended(self) -> Flags:
        ended: Flags = self._tables.terminated | self._truncated
        return ended

    def _within_limit(self, actions: Int64s) -> Int64s:
        """Count this step as `TimeLimit` does. A table whose episode is over deals in place of its action."""
        if self._step_limit is None:
            return actions
        ended = self._ended()
        self._steps = np.where(ended, 0, self._steps + 1)
        self._truncated = self._steps >= self._step_limit
        return np.where(ended, RESET, actions)

    def _deal(self, chosen: Flags) -> Results:
        if self._step_limit is not None:
            self._steps[chosen], self._truncated[chosen] = 0, False
        return self._tables.deal(chosen)

    def _report(self, results: Results, chosen: Flags) -> tuple[Observed, Info]:
        if self.render_mode == "human":
            self.render()
        return self._observe(results, chosen)

    def _observe(self, results: Results, chosen: Flags) -> tuple[Observed, Info]:
        """Gymnasium pairs each key of `info` with a `_key`, which marks the tables that it is about."""
        options, size = self._options, self.num_envs
        observed: Observed = results.hands
        info: Info = {"action_mask": results.masks}
        if options.unseen or options.count:
            observed = with_shoe(options, observed, self._tables.unseen())
        if options.regret:
            info["regret"], info["regret_is_exact"] = np.zeros((size, len(ACTIONS))), np.ones(size, bool)
            for index in np.flatnonzero(chosen & results.hands.any(axis=1)):
                view = self._tables.view(int(index))
                info["regret"][index], info["regret_is_exact"][index] = regrets(view)
        return observed, info | {f"_{key}": chosen.copy() for key in info}

    def _finals(self, results: Results, ended: Flags) -> Info:
        observed, info = self._observe(results, ended)
        each = np.empty(self.num_envs, object)
        each[ended] = np.fromiter(iterate(self.observation_space, _rows(observed, ended)), object)
        return {
            "final_obs": each,
            "_final_obs": ended.copy(),
            "final_info": info,
            "_final_info": ended.copy(),
        }

    def _check_dealt(self) -> None:
        if not self._has_dealt:
            raise NoRoundError

    def _read_actions(self, actions: Any) -> Int64s:
        numbers = _one_each("step() takes a whole number", actions, "iu", self.num_envs)
        numbers = numbers.astype(np.int64)
        # Read as unsigned, a negative number is a huge one, so that one pass finds both faults.
        highest = int(numbers[numbers.view(np.uint64).argmax()])
        if not 0 <= highest < len(ACTIONS):
            raise no_such_action(highest)
        return numbers

    def _read_reset_mask(self, options: dict[str, Any] | None) -> Flags:
        check_reset_options(options, known=["reset_mask"])
        if not options:
            return self._every
        chosen = _one_each("reset_mask holds True or False", options["reset_mask"], "b", self.num_envs)
        if not (self._has_dealt or chosen.all()):
            raise NoRoundError("The first reset() deals at every table. Leave out reset_mask.")
        return chosen.copy()


def _plain(argument: object) -> object:
    if isinstance(argument, AutoresetMode):
        return argument.value
    return argument.tolist() if isinstance(argument, np.ndarray) else native(argument)


def _rows(observed: Observed, chosen: Flags) -> Observed:
    if isinstance(observed, dict):
        return {name: part[chosen] for name, part in observed.items()}
    return observed[chosen]


def _read_mode(mode: object) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        raise unknown("autoreset_mode", mode, (known.value for known in AutoresetMode)) from None


def _one_each(wanted: str, given: Any, kinds: str, size: int) -> NDArray[Any]:
    """`given` as an array with an item for each table, of one of NumPy's `kinds` of type."""
    try:
        array = np.asarray(given)
    except ValueError:
        array = np.array(None)
    if array.shape != (size,) or array.dtype.kind not in kinds:
        found = f"{array.dtype} of shape {array.shape}" if array.ndim else quoted(given)
        raise IllegalError(f"{wanted} for each of the {size:,} tables, not {found}.")
    return array
