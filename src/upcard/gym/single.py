"""One table, dealt by the engine."""

from itertools import count
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from upcard.engine import Table, TableView
from upcard.gym.actions import ACTIONS, action_mask, played_as, read_action, regrets
from upcard.gym.observation import Observed, observation_space, observe, with_shoe
from upcard.gym.options import (
    AGENT,
    RENDER_MODES,
    NoRoundError,
    RulesSpec,
    check_reset_options,
    read_options,
    read_seed,
)
from upcard.gym.rendering import table_text

# More than any round can take.
ENOUGH_CHIPS = 100


class UpcardEnv(gymnasium.Env[Observed, Any]):
    """An episode is one round at a bet of 1, and its last step is rewarded with the chips won or lost."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012 (Gymnasium's declaration)

    def __init__(self, rules: RulesSpec = "classic", **options: Any) -> None:
        self._options = read_options(rules, options)
        self.render_mode = self._options.render_mode
        self.observation_space = observation_space(self._options)
        self.action_space = gymnasium.spaces.Discrete(len(ACTIONS))
        self._table: Table | None = None
        self._in_episode = False

    @property
    def view(self) -> TableView:
        """What a player at this table would see."""
        if self._table is None:
            raise NoRoundError
        return self._table.view

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observed, dict[str, Any]]:
        """Deal a round: from a new shoe if there is a `seed`, and otherwise from what is left of this one."""
        check_reset_options(options)
        super().reset(seed=read_seed(seed))
        if self._table is None or seed is not None:
            self._table = Table(self._options.rules, [AGENT], seed=int(self.np_random.integers(2**63)))
        elif self.view.in_round:
            self._table.forfeit()
        if self.view.seats[0].bankroll < ENOUGH_CHIPS:
            _seat_anew(self._table)
        self._table.bet(1)
        self._in_episode = True
        return self._report()

    def step(self, action: Any) -> tuple[Observed, float, bool, bool, dict[str, Any]]:
        move = read_action(action)
        if self._table is None or not self._in_episode:
            raise NoRoundError
        if legal := self.view.moves:
            self._table.play(played_as(move, legal))
        self._in_episode = self.view.in_round
        reward = 0.0 if self._in_episode else float(self.view.seats[0].net)
        observed, info = self._report()
        return observed, reward, not self._in_episode, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        return action_mask(self.view.moves).astype(bool)

    def render(self) -> Any:
        if self.render_mode == "human":
            print(table_text(self.view), end="\n\n")
        return table_text(self.view) if self.render_mode == "ansi" else None

    def _report(self) -> tuple[Observed, dict[str, Any]]:
        view, options = self.view, self._options
        observed: Observed = np.array(observe(view), np.int64)
        if options.unseen or options.count:
            observed = with_shoe(options, observed, np.array(view.unseen, np.int64))
        info: dict[str, Any] = {"action_mask": action_mask(view.moves)}
        if options.regret:
            info["regret"], info["regret_is_exact"] = regrets(view)
        if self.render_mode == "human":
            self.render()
        return observed, info


def _seat_anew(table: Table) -> None:
    """Give the agent a whole stake again. A table restakes only the broke, but stakes any newcomer."""
    gone = {seat.name for seat in table.view.away}
    name = next(name for number in count(1) if (name := f"{AGENT} {number}") not in gone)
    table.rename(AGENT, name)
    table.leave(name)
    table.join(AGENT)
