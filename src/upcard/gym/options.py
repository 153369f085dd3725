"""What both forms of the environment are given, checked: their options, and the seed for `reset`."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded

from upcard.arguments import native, require, whole_number
from upcard.errors import IllegalError, UnreadableError, quoted, unknown
from upcard.kernels.binding import Flags, UInt64s
from upcard.kernels.dealer import GENERATOR_WORDS
from upcard.rules import KEYS, Rules
from upcard.rules.keys import MAX_CHIPS
from upcard.strategy.counting import CountingSystem, read_system

AGENT = "Agent"
RENDER_MODES = ["ansi", "human"]
_LABELS = [field.name for field in fields(Rules) if field.name not in KEYS]
_SWITCHES = ("fresh_shoe", "unseen", "regret")
# The dict is what a `Rules` becomes in `EnvSpec.to_json`.
RulesSpec = Rules | str | Mapping[str, Any]

SEED_LISTS = (list, tuple, np.ndarray)


class OptionError(UnreadableError, TypeError):
    """Also a `TypeError`: that is how learning libraries find out that an option is not on offer."""


class NoRoundError(IllegalError, ResetNeeded):
    def __init__(self, message: str = "No round is in play. Call reset() first.") -> None:
        super().__init__(message)


@dataclass(frozen=True)
class Options:
    """`rules` have their limits opened up, so that a bet of 1 is allowed and chips are plentiful."""

    rules: Rules
    unseen: bool
    count: CountingSystem | None
    regret: bool
    render_mode: str | None


def read_options(rules: RulesSpec, given: Mapping[str, Any]) -> Options:
    for name in given:
        if name in KEYS:
            raise OptionError(f"{name} is one of the rules. Give it as rules=Rules({name}=...).")
        if name not in (known := ("rules", "count", "render_mode", *_SWITCHES)):
            raise OptionError(str(unknown("option", name, known)))
    fresh_shoe, unseen, regret = (_switch(name, given.get(name, False)) for name in _SWITCHES)
    count, render_mode = given.get("count"), given.get("render_mode")
    if render_mode not in (None, *RENDER_MODES):
        raise OptionError(str(unknown("render_mode", render_mode, RENDER_MODES)))

    rules = replace(_read_rules(rules), min_bet=1, stake=MAX_CHIPS)
    if fresh_shoe:
        rules = replace(rules, reshuffle_at=rules.shoe_size)
    system = None if count is None else read_system(count)
    if system and system.red_sevens:
        raise IllegalError(
            f"count: an observation has no suits, which {system.name} needs. "
            'To count each seven as a half, give the tags "-1,1,1,1,1,1,0.5,0,0,-1".'
        )
    return Options(rules, unseen, system, regret, render_mode)


def read_seed(seed: object) -> int | None:
    if seed is None:
        return None
    if (number := whole_number("The seed", seed)) < 0:
        raise IllegalError(f"The seed must be 0 or more, not {number}.")
    return number


def read_step_limit(steps: object) -> int | None:
    """`gymnasium.make` takes -1 for no limit, as well as None."""
    if steps is None or (number := whole_number("max_episode_steps", steps)) == -1:
        return None
    if number < 1:
        raise IllegalError(f"max_episode_steps must be 1 or more, not {number}.")
    return number


def check_reset_options(options: Mapping[str, Any] | None, known: Collection[str] = ()) -> None:
    for name in () if options is None else require("options", options, dict):
        if name not in known:
            raise OptionError(f"reset() has no option {quoted(name)}. Leave it out.")


def read_seeds(seed: int | Sequence[int | None] | None, tables: int) -> tuple[UInt64s, Flags]:
    """Each table's seed, and whether it was given one. As in Gymnasium, 7 stands for 7, 8, 9 and so on."""
    if not isinstance(seed, SEED_LISTS):
        first = read_seed(seed)
        seeds = np.arange(tables, dtype=np.uint64) + np.uint64((first or 0) % 2**64)
        return seeds, np.full(tables, first is not None)
    if np.shape(seed) != (tables,):
        raise IllegalError(f"Give one seed, or one for each of the {tables:,} tables.")
    own = [read_seed(each) for each in seed]
    seeds = np.array([(each or 0) % 2**64 for each in own], np.uint64)
    return seeds, np.array([each is not None for each in own])


def table_generators(seeds: UInt64s) -> UInt64s:
    """A row for each seed, by SplitMix64. NumPy's own seeding would take a call for each table."""
    words = seeds[:, None] + np.arange(1, GENERATOR_WORDS + 1, dtype=np.uint64) * 0x9E3779B97F4A7C15
    words = (words ^ words >> 30) * 0xBF58476D1CE4E5B9
    words = (words ^ words >> 27) * 0x94D049BB133111EB
    return (words ^ words >> 31).astype(np.uint64)


def _read_rules(rules: object) -> Rules:
    if isinstance(rules, str):
        return Rules.preset(rules)
    if isinstance(rules, Mapping):
        keys = {name: value for name, value in rules.items() if name not in _LABELS}
        return replace(Rules().replace(**keys), **{name: rules[name] for name in _LABELS if name in rules})
    if not isinstance(rules, Rules):
        raise IllegalError(f'rules must be a Rules or a preset\'s name, like "uptime", not {quoted(rules)}.')
    return rules


def _switch(name: str, value: object) -> bool:
    if not isinstance(plain := native(value), bool):
        raise IllegalError(f"{name} must be True or False, not {quoted(value)}.")
    return plain
