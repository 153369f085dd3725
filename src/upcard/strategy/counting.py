"""Card counting systems."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from upcard.errors import UnreadableError, quoted, unknown
from upcard.rules import ACE, DECK_SIZE, TEN, Card
from upcard.rules.cards import RED_SEVENS, value_counts, words
from upcard.strategy.rows import value_name
from upcard.text.reading import plain_text

MAX_TAG = 10
_SEVEN = 7
_IN_A_DECK = (4,) * 9 + (16,)


@dataclass(frozen=True)
class CountingSystem:
    """A tag for each card value, from the ace to the tens, in whole or half points.

    With `red_sevens`, a seven's tag is the mean of its suits: a red one counts twice that, and a black one 0.
    """

    name: str
    tags: tuple[float, ...]
    red_sevens: bool = False

    @property
    def unnamed(self) -> "CountingSystem":
        """Equal for systems that count alike."""
        return CountingSystem("", self.tags, self.red_sevens)

    @property
    def suited_cards(self) -> tuple[Card, ...]:
        """Those that count otherwise than the rest of their rank."""
        return RED_SEVENS if self.red_sevens else ()

    @property
    def ace_weight(self) -> float:
        """What a side count adds for each ace over the usual share: enough to make an ace weigh as a ten."""
        return max(0, self.tags[ACE - 1] - self.tags[TEN - 1])

    @property
    def imbalance(self) -> float:
        """What one whole deck adds up to."""
        return sum(tag * cards for tag, cards in zip(self.tags, _IN_A_DECK, strict=True))

    def tag(self, card: Card) -> float:
        tag = self.tags[card.value - 1]
        if self.red_sevens and card.value == _SEVEN and card.suit:
            return 2 * tag if card.is_red else 0
        return tag

    @property
    def step(self) -> float:
        """The least by which the running count can change."""
        return 0.5 if any(tag % 1 for tag in self.tags) and not self.red_sevens else 1

    def start(self, decks: int) -> float:
        """The count after a shuffle: 0 if balanced, for KO 4 less 4 a deck, and for Red 7 -2 a deck."""
        return self.imbalance * (-decks if self.red_sevens else 1 - decks) + 0.0

    def running(self, decks: int, unseen: tuple[int, ...], red_sevens_seen: int | None = None) -> float:
        """All of the full decks that is not unseen counts as seen: a Spanish deck's ten-spots too.

        Without `red_sevens_seen`, half of the sevens are taken to have been red.
        """
        left = sum(tag * cards for tag, cards in zip(self.tags, value_counts(unseen), strict=True))
        running = self.start(decks) + self.imbalance * decks - left
        if self.red_sevens and red_sevens_seen is not None:
            sevens_seen = _IN_A_DECK[_SEVEN - 1] * decks - unseen[_SEVEN - 1]
            running += self.tags[_SEVEN - 1] * (2 * red_sevens_seen - sevens_seen)
        return running

    def tags_text(self) -> str:
        named = {value_name(value): self.tags[value - 1] for value in (*range(2, TEN + 1), ACE)}
        if self.red_sevens:
            named["and red 7"] = 2 * named.pop(value_name(_SEVEN))
        groups = {tag: "" for tag in sorted(named.values(), reverse=True) if tag}
        for name, tag in named.items():
            if tag:
                groups[tag] += f"{name} "
        return ",  ".join(f"{cards}= {tag:+g}" for tag, cards in groups.items())


SystemSpec = str | CountingSystem | Mapping[Any, float] | Iterable[float]

SYSTEMS = {
    "hi-lo": CountingSystem("Hi-Lo", (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)),
    "ko": CountingSystem("KO", (-1, 1, 1, 1, 1, 1, 1, 0, 0, -1)),
    "hi-opt-1": CountingSystem("Hi-Opt I", (0, 0, 1, 1, 1, 1, 0, 0, 0, -1)),
    "hi-opt-2": CountingSystem("Hi-Opt II", (0, 1, 1, 2, 2, 1, 1, 0, 0, -2)),
    "omega-2": CountingSystem("Omega II", (0, 1, 1, 2, 2, 2, 1, 0, -1, -2)),
    "zen": CountingSystem("Zen", (-1, 1, 1, 2, 2, 2, 1, 0, 0, -2)),
    "halves": CountingSystem("Halves", (-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1)),
    "red-7": CountingSystem("Red 7", (-1, 1, 1, 1, 1, 1, 0.5, 0, 0, -1), red_sevens=True),
}


def count_text(count: float) -> str:
    return f"{count:+g}" if count else "0"


def true_count(running: float, unseen: int) -> Fraction:
    """The running count for each deck unseen, exactly."""
    return Fraction(running) * DECK_SIZE / max(1, unseen)


def read_system(spec: SystemSpec) -> CountingSystem:
    """A system by name; ten tags in the order A, 2 to 9, T; or a dict of tags by card, 0 for any left out."""
    if isinstance(spec, CountingSystem):
        return spec
    if isinstance(spec, str):
        if spec in SYSTEMS:
            return SYSTEMS[spec]
        for key, system in SYSTEMS.items():
            if bare_name(spec) in (bare_name(key), bare_name(system.name)):
                return system
        items = words(plain_text(spec))
        if len(items) < 3:
            raise unknown("counting system", spec, SYSTEMS)
    elif isinstance(spec, Mapping):
        items = _tags_in_order(spec)
    elif isinstance(spec, Iterable):
        items = [str(tag) for tag in spec]
    else:
        raise UnreadableError(
            f'{quoted(spec)} is not a counting system. Give a name, such as "hi-lo", or tags.'
        )
    if len(items) != TEN:
        raise UnreadableError(f"Give ten tags, for A, 2 to 9 and T, not {len(items)}.")
    for value, item in enumerate(items, start=1):
        if not re.fullmatch(r"[+-]?(\d{1,2}(\.[05]0?)?|\.5)", item) or abs(float(item)) > MAX_TAG:
            raise UnreadableError(
                f"The tag for {value_name(value)} is {quoted(item)}. "
                f"Use whole or half points from -{MAX_TAG} to {MAX_TAG}."
            )
    return CountingSystem("Your tags", tuple(map(float, items)))


def _tags_in_order(by_card: Mapping[Any, float]) -> list[str]:
    tags: dict[int, float] = {}
    for name, tag in by_card.items():
        value = ACE if str(name) in ("1", "11") else Card.parse(str(name)).value
        if tags.setdefault(value, tag) is not tag and tags[value] != tag:
            raise UnreadableError(f"Cards worth {value} have two tags, {tags[value]} and {tag}. Keep one.")
    return [str(tags.get(value, 0)) for value in range(ACE, TEN + 1)]


def bare_name(text: str) -> str:
    """Its letters and digits alone, so that `Hi-Lo` and `hilo` match."""
    return re.sub(r"[\W_]", "", text.lower())
