"""How much to bet at each count."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise

from upcard.errors import UnreadableError, quoted
from upcard.files import plain_text
from upcard.strategy.numbers import number_within, whole_number_within

# Counts past this are treated as this.
MAX_COUNT = 50
COUNTS = range(-MAX_COUNT, MAX_COUNT + 1)
MAX_UNITS = 10_000

RampSpec = str | Mapping[int, float] | Iterable[tuple[int, float]]


@dataclass(frozen=True)
class Ramp:
    """Steps of (count, units), each from that count up. Below the first the bet is 1 unit.

    As text it is written the way that `read_ramp` reads it.
    """

    steps: tuple[tuple[int, float], ...] = ()

    @classmethod
    def of(cls, units: Callable[[int], float]) -> "Ramp":
        """The fewest steps that bet `units(count)` at every count."""
        changes = zip(COUNTS, pairwise([1.0, *map(units, COUNTS)]), strict=True)
        return cls(tuple((count, float(bet)) for count, (before, bet) in changes if bet != before))

    def units(self, count: int) -> float:
        return next((units for start, units in reversed(self.steps) if count >= start), 1.0)

    def sitting_out_below(self, lowest: int) -> "Ramp":
        return Ramp.of(lambda count: self.units(count) if count >= lowest else 0)

    def __str__(self) -> str:
        return ",".join(f"{count}:{units:.12g}" for count, units in self.steps or ((0, 1),))


def read_ramp(spec: RampSpec) -> Ramp:
    """A ramp written like `1:1,2:4,4:8`, or as a dict or a list of pairs of count and units."""
    steps = sorted(_written_steps(spec) if isinstance(spec, str) else _listed_steps(spec))
    for (count, _), (following, _) in pairwise(steps):
        if count == following:
            raise UnreadableError(f"The bet ramp gives count {count} twice. Keep one.")
    return Ramp(tuple(steps))


def _written_steps(text: str) -> list[tuple[int, float]]:
    steps = []
    items = re.split(r"[,;\s]+", re.sub(r"\s*:\s*", ":", plain_text(text)).strip(",; \n"))
    for place, item in enumerate(items, start=1):
        match = re.fullmatch(r"([+-]?\d{1,9})\+?:(\d{1,9}(?:\.\d+)?)", item)
        if not match or abs(int(match[1])) > MAX_COUNT or float(match[2]) > MAX_UNITS:
            raise UnreadableError(
                f"Step {place} of the bet ramp is {quoted(item)}. Write count:units, such as 2:4, with a "
                f"whole count from -{MAX_COUNT} to {MAX_COUNT} and 0 to {MAX_UNITS:,} units."
            )
        steps.append((int(match[1]), float(match[2])))
    return steps


def _listed_steps(spec: Mapping[int, float] | Iterable[tuple[int, float]]) -> list[tuple[int, float]]:
    try:
        pairs = [(count, units) for count, units in (spec.items() if isinstance(spec, Mapping) else spec)]
    except (TypeError, ValueError):
        raise UnreadableError(
            f"{quoted(spec)} is not a bet ramp. Give counts with their units: "
            '{1: 2, 3: 8}, [(1, 2), (3, 8)] or "1:2,3:8".'
        ) from None
    return [
        (
            whole_number_within("A count in the bet ramp", count, -MAX_COUNT, MAX_COUNT),
            number_within(f"The bet at count {count}", units, 0, MAX_UNITS),
        )
        for count, units in pairs
    ]
