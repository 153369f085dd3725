"""A game is a `Rules` value."""

import dataclasses
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from decimal import Decimal
from pathlib import Path
from typing import Any

from upcard.errors import IllegalError, UnreadableError, located, quoted, unknown
from upcard.files import FilePath, read_toml
from upcard.rules.cards import DECK_SIZE
from upcard.rules.presets import PRESETS

MAX_CHIPS = 1_000_000_000
UNNAMED = "Custom table"

_SWITCH = (True, False)
_AMOUNT = range(1, MAX_CHIPS + 1)
ALLOWED: dict[str, range | tuple[bool, ...] | tuple[str, ...]] = {
    "decks": range(1, 9),
    "hit_soft_17": _SWITCH,
    "blackjack_pays": ("3:2", "6:5", "7:5", "1:1", "2:1"),
    "peek": _SWITCH,
    "double": ("any", "9-11", "10-11", "none"),
    "double_after_split": _SWITCH,
    "max_hands": range(1, 5),
    "split_by": ("value", "rank"),
    "resplit_aces": _SWITCH,
    "hit_split_aces": _SWITCH,
    "surrender": ("none", "late"),
    "insurance": _SWITCH,
    "reshuffle_at": range(8 * DECK_SIZE + 1),
    "deal_order": ("players_first", "dealer_first"),
    "settle": ("at_once", "at_end"),
    "seats": range(1, 8),
    "min_bet": _AMOUNT,
    "max_bet": _AMOUNT,
    "stake": _AMOUNT,
}
_DOUBLE_TOTALS = {"any": range(21), "9-11": range(9, 12), "10-11": range(10, 12), "none": range(0)}
_SYNONYMS = {
    ("surrender", "false"): "none",
    ("surrender", "true"): "late",
    ("double", "false"): "none",
    ("blackjack_pays", "1.5"): "3:2",
    ("blackjack_pays", "1.2"): "6:5",
    ("blackjack_pays", "1.4"): "7:5",
}
_SWITCH_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass(frozen=True)
class Rules:
    """The rules of one table. The defaults are the `classic` preset.

    >>> rules = Rules.preset("uptime").replace(decks=2)
    >>> rules.double, rules.shoe_size
    ('9-11', 104)
    """

    _: KW_ONLY
    decks: int = 6
    hit_soft_17: bool = False
    blackjack_pays: str = "3:2"
    peek: bool = True
    double: str = "any"
    double_after_split: bool = True
    max_hands: int = 4
    split_by: str = "value"
    resplit_aces: bool = False
    hit_split_aces: bool = False
    surrender: str = "none"
    insurance: bool = True
    reshuffle_at: int | None = None
    deal_order: str = "players_first"
    settle: str = "at_once"
    seats: int = 7
    min_bet: int = 1
    max_bet: int = 500
    stake: int = 500
    # A name and a look change nothing about the game, so they do not count in comparisons.
    title: str = field(default=UNNAMED, compare=False)
    theme: str = field(default="felt", compare=False)

    def __post_init__(self) -> None:
        for key, allowed in ALLOWED.items():
            value = getattr(self, key)
            if key == "reshuffle_at":
                if value is None:
                    continue
                allowed = range(self.shoe_size + 1)
            if type(value) is not type(allowed[0]) or value not in allowed:
                raise IllegalError(f"{key} must be {_describe(allowed)}, not {quoted(value)}.")
        for key in ("max_bet", "stake"):
            if getattr(self, key) < self.min_bet:
                raise IllegalError(
                    f"{key} ({getattr(self, key)}) is below min_bet ({self.min_bet}). Raise {key}."
                )

    @classmethod
    def preset(cls, name: str) -> "Rules":
        """One of the named games, such as `classic`, `videocart` or `uptime`."""
        preset = PRESETS.get(name.strip().lower())
        if preset is None:
            raise unknown("preset", name, PRESETS)
        return cls(title=preset.title, theme=preset.theme, **preset.settings)

    @classmethod
    def load(cls, path: FilePath) -> "Rules":
        """Rules from a TOML file of keys and values, over `classic` or the file's own `preset`."""
        items = list(read_toml(path).items())
        items = [
            item
            for key, value in items
            for item in (value.items() if isinstance(value, dict) else [(key, value)])
        ]
        with located(path):
            settings = {_key(key): value for key, value in items}
            if not settings:
                raise UnreadableError("it sets no rule. Add a line such as decks = 2.")
            if len(settings) < len(items):
                twice = Counter(_key(key) for key, _ in items).most_common(1)[0][0]
                raise UnreadableError(f"{quoted(twice)} is set twice. Keep one.")
            title = settings.pop("title", None) or settings.pop("name", None) or Path(path).stem
            rules = with_settings(cls.preset(str(settings.pop("preset", "classic"))), settings)
        title = "".join(filter(str.isprintable, str(title)))[:30]
        return dataclasses.replace(rules, title=title) if rules.title == UNNAMED else rules

    def replace(self, /, **changes: Any) -> "Rules":
        """These rules with some keys changed."""
        for key in changes:
            if key not in ALLOWED:
                raise unknown("rule", key, ALLOWED)
        changed = dataclasses.replace(self, **changes)
        return self if changed == self else dataclasses.replace(changed, title=UNNAMED)

    def to_dict(self) -> dict[str, Any]:
        """Every key, with `reshuffle_at` worked out where it is unset."""
        return {key: getattr(self, key) for key in ALLOWED} | {"reshuffle_at": self.reshuffle_point}

    @property
    def shoe_size(self) -> int:
        return self.decks * DECK_SIZE

    @property
    def reshuffle_point(self) -> int:
        """The dealer shuffles between rounds with this many cards left, or fewer."""
        return max(26, self.shoe_size // 4) if self.reshuffle_at is None else self.reshuffle_at

    @property
    def blackjack_payout(self) -> Decimal:
        won, staked = self.blackjack_pays.split(":")
        return Decimal(won) / Decimal(staked)

    @property
    def double_totals(self) -> range:
        return _DOUBLE_TOTALS[self.double]

    def dealer_draws(self, total: int, soft: bool) -> bool:
        return total < 17 or (total == 17 and soft and self.hit_soft_17)


def with_settings(rules: Rules, settings: Mapping[str, object]) -> Rules:
    """`Rules.replace` for keys and values as people type them: `Hit-Soft-17` = `"Yes"`."""
    return rules.replace(**{_key(key): _typed_value(_key(key), value) for key, value in settings.items()})


def _key(typed: str) -> str:
    return re.sub(r"[-\s]+", "_", typed.strip().lower())


def _typed_value(key: str, value: object) -> object:
    if synonym := _SYNONYMS.get((key, str(value).strip().lower())):
        return synonym
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if not isinstance(value, str) or key not in ALLOWED:
        return value
    text = value.strip().strip("\"'").lower()
    if ALLOWED[key] is _SWITCH:
        return _SWITCH_WORDS.get(text, value)
    if key == "reshuffle_at" and text in ("unset", "auto", ""):
        return None
    if isinstance(ALLOWED[key], range):
        return int(text) if re.fullmatch(r"\d{1,12}", text) else value
    return text


def _describe(allowed: range | tuple[object, ...]) -> str:
    if isinstance(allowed, range):
        return f"a whole number from {allowed[0]} to {allowed[-1]:,}"
    *others, last = (str(choice).lower() for choice in allowed)
    return f"{', '.join(others)} or {last}"
