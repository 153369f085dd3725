"""How much to bet at each count."""

import re
from dataclasses import dataclass
from itertools import pairwise

from upcard.errors import UnreadableError, quoted
from upcard.files import plain_text

# Counts past this are treated as this.
MAX_COUNT = 50
MAX_UNITS = 10_000


@dataclass(frozen=True)
class Ramp:
    """Steps of (count, units), each from that count up. Below the first the bet is 1 unit."""

    steps: tuple[tuple[int, float], ...] = ()

    def units(self, count: int) -> float:
        return next((units for start, units in reversed(self.steps) if count >= start), 1.0)

    def __str__(self) -> str:
        return ",".join(f"{count}:{units:g}" for count, units in self.steps)


def read_ramp(text: str) -> Ramp:
    """A ramp written like `1:1,2:4,4:8`."""
    steps = []
    items = re.split(r"[,;\s]+", re.sub(r"\s*:\s*", ":", plain_text(text)).strip(",; \n"))
    for number, item in enumerate(items, start=1):
        match = re.fullmatch(r"([+-]?\d{1,9})\+?:(\d{1,9}(?:\.\d+)?)", item)
        if not match or abs(int(match[1])) > MAX_COUNT or float(match[2]) > MAX_UNITS:
            raise UnreadableError(
                f"Step {number} of the bet ramp is {quoted(item)}. Write count:units, such as 2:4, with a "
                f"whole count from -{MAX_COUNT} to {MAX_COUNT} and 0 to {MAX_UNITS:,} units."
            )
        steps.append((int(match[1]), float(match[2])))
    steps.sort()
    for (count, _), (following, _) in pairwise(steps):
        if count == following:
            raise UnreadableError(f"The bet ramp gives count {count} twice. Keep one.")
    return Ramp(tuple(steps))
