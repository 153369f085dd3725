"""How much to bet at each count."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from upcard.arguments import number_within, whole_number_within
from upcard.errors import UnreadableError, quoted
from upcard.text.reading import plain_text

# Counts past this are treated as this.
MAX_COUNT = 50
COUNTS = range(-MAX_COUNT, MAX_COUNT + 1)
MAX_UNITS = 10_000
MOST_HANDS = 3

# Units on one hand; or hands and the units on each, as "2x6" or (2, 6).
BetSpec = float | str | tuple[int, float]
RampSpec = str | Mapping[int, BetSpec] | Iterable[tuple[int, BetSpec]]
_BET = r"(?:(?P<hands>\d{1,9})x)?(?P<units>\d{1,9}(?:\.\d+)?)"


class Bet(NamedTuple):
    """So many units on each of so many hands."""

    units: float = 1.0
    hands: int = 1

    @classmethod
    def of(cls, units: float, hands: int) -> "Bet":
        """Two hands of nothing are no different from one."""
        return cls(float(units), hands if units else 1)

    def __str__(self) -> str:
        return (f"{self.hands}x" if self.hands > 1 else "") + f"{self.units:.12g}"


@dataclass(frozen=True)
class Ramp:
    """Steps of (count, bet), each from that count up. Below the first the bet is 1 unit on one hand.

    As text it is written the way that `read_ramp` reads it.
    """

    steps: tuple[tuple[int, Bet], ...] = ()

    @classmethod
    def of(cls, units: Callable[[int], float], hands: Callable[[int], int] = lambda _: 1) -> "Ramp":
        """The fewest steps that bet `units(count)` on each of `hands(count)` at every count."""
        bets = [Bet.of(units(count), hands(count)) for count in COUNTS]
        changes = zip(COUNTS, pairwise([Bet(), *bets]), strict=True)
        return cls(tuple((count, bet) for count, (before, bet) in changes if bet != before))

    def bet(self, count: int) -> Bet:
        return next((bet for start, bet in reversed(self.steps) if count >= start), Bet())

    def units(self, count: int) -> float:
        """On each hand."""
        return self.bet(count).units

    def hands(self, count: int) -> int:
        return self.bet(count).hands

    def total(self, count: int) -> float:
        return self.hands(count) * self.units(count)

    @property
    def most_hands(self) -> int:
        return max((bet.hands for _, bet in self.steps), default=1)

    def sitting_out_below(self, lowest: int) -> "Ramp":
        return Ramp.of(lambda count: self.units(count) if count >= lowest else 0, self.hands)

    def __str__(self) -> str:
        return ",".join(f"{count}:{bet}" for count, bet in self.steps or ((0, Bet()),))


def read_ramp(spec: RampSpec) -> Ramp:
    """A ramp written like `1:1,2:4,4:2x6`, or as a dict or a list of pairs of count and bet."""
    steps = sorted(_written_steps(spec) if isinstance(spec, str) else _listed_steps(spec))
    for (count, _), (following, _) in pairwise(steps):
        if count == following:
            raise UnreadableError(f"The bet ramp gives count {count} twice. Keep one.")
    return Ramp(tuple(steps))


def _tidied(text: str) -> str:
    text = re.sub(r"\s*[xX*\N{MULTIPLICATION SIGN}]\s*(?=\d)", "x", plain_text(text))
    return re.sub(r"\s*:\s*", ":", text).strip(",; \n")


def _written_steps(text: str) -> list[tuple[int, Bet]]:
    steps = []
    for place, item in enumerate(re.split(r"[,;\s]+", _tidied(text)), start=1):
        match = re.fullmatch(r"([+-]?\d{1,9})\+?:" + _BET, item)
        if not match or abs(int(match[1])) > MAX_COUNT or float(match["units"]) > MAX_UNITS:
            raise UnreadableError(
                f"Step {place} of the bet ramp is {quoted(item)}. Write count:units, such as 2:4, with a "
                f"whole count from -{MAX_COUNT} to {MAX_COUNT} and 0 to {MAX_UNITS:,} units."
            )
        if not 1 <= (hands := int(match["hands"] or 1)) <= MOST_HANDS:
            raise UnreadableError(
                f"Step {place} of the bet ramp is {quoted(item)}, which is {hands} hands. Play 1 to "
                f"{MOST_HANDS}, and write the hands first: 2x6 is two hands of 6 units."
            )
        steps.append((int(match[1]), Bet.of(float(match["units"]), hands)))
    return steps


def _listed_steps(spec: Mapping[int, BetSpec] | Iterable[tuple[int, BetSpec]]) -> list[tuple[int, Bet]]:
    try:
        pairs = [(count, bet) for count, bet in (spec.items() if isinstance(spec, Mapping) else spec)]
    except (TypeError, ValueError):
        raise UnreadableError(
            f"{quoted(spec)} is not a bet ramp. Give counts with their units: "
            '{1: 2, 3: 8}, [(1, 2), (3, 8)] or "1:2,3:8".'
        ) from None
    return [
        (
            whole_number_within("A count in the bet ramp", count, -MAX_COUNT, MAX_COUNT),
            _listed_bet(count, bet),
        )
        for count, bet in pairs
    ]


def _listed_bet(count: int, bet: BetSpec) -> Bet:
    if isinstance(bet, str) and (match := re.fullmatch(_BET, _tidied(bet))):
        bet = (int(match["hands"] or 1), float(match["units"]))
    hands, units = bet if isinstance(bet, tuple | list) and len(bet) == 2 else (1, bet)
    return Bet.of(
        number_within(f"The bet at count {count}", units, 0, MAX_UNITS),
        whole_number_within(f"The number of hands at count {count}", hands, 1, MOST_HANDS),
    )
