"""Blackjack for learning agents: `gymnasium.make("upcard.gym:Upcard-v0")`, and `make_vec` likewise."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    if error.name != "gymnasium":
        raise
    raise ModuleNotFoundError(
        'The environment needs Gymnasium. In Upcard\'s folder, run: pip install ".[gym]"', name=error.name
    ) from None

from upcard.gym.actions import ACTIONS
from upcard.gym.observation import Asked, Observation, observe

__all__ = ["ACTIONS", "Asked", "Observation", "observe"]

# The environment checks its own use. Gymnasium's wrappers for that would hide `action_masks` and `view`.
gymnasium.register(
    "Upcard-v0",
    entry_point="upcard.gym.single:UpcardEnv",
    vector_entry_point="upcard.gym.vector:UpcardVectorEnv",
    order_enforce=False,
    disable_env_checker=True,
)
