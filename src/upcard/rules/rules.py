"""A game is a `Rules` value."""

import dataclasses
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, cast

from upcard.arguments import native, require
from upcard.errors import IllegalError, UnreadableError, located, quoted, unknown
from upcard.files import FilePath
from upcard.rules.deck import deck_of
from upcard.rules.keys import KEYS, Keys
from upcard.rules.presets import PRESETS
from upcard.rules.settings import read_rules_file, typed_changes
from upcard.rules.side_bets import tidy_side_keys
from upcard.text.numbers import read_penetration

UNNAMED = "Custom table"

_DOUBLE_TOTALS = {"any": range(21), "9-11": range(9, 12), "10-11": range(10, 12), "none": range(0)}
_Arguments = ParamSpec("_Arguments")
# What players call some rules for short, and the setting that each stands for.
_SHORTHAND = {
    "h17": "hit_soft_17=true",
    "s17": "hit_soft_17=false",
    "das": "double_after_split=true",
    "ndas": "double_after_split=false",
    "rsa": "resplit_aces=true",
    "nrsa": "resplit_aces=false",
    "hsa": "hit_split_aces=true",
    "ls": "surrender=late",
    "es": "surrender=early",
    "enhc": "peek=false",
    "pen": "penetration=75%",
}

if TYPE_CHECKING:

    @dataclass(frozen=True, kw_only=True)
    class _Changes(Keys):
        penetration: float | str | None = None

else:
    _Changes = Keys


def _typed_like(
    _: Callable[_Arguments, object],
) -> Callable[[Callable[..., "Rules"]], Callable[Concatenate["Rules", _Arguments], "Rules"]]:
    """Tells a type checker that a method takes the same arguments as a constructor."""
    return lambda method: cast(Any, method)


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules(Keys):
    """The rules of one table. The defaults are the `classic` preset.

    >>> rules = Rules.preset("downtown").replace(surrender="late")
    >>> rules, rules.shoe_size
    (Rules(decks=2, hit_soft_17=True, surrender='late'), 104)
    """

    # A name and a look change nothing about the game, so they do not count in comparisons.
    title: str = field(default=UNNAMED, compare=False)
    theme: str = field(default="felt", compare=False)
    # Part of the look: a dealer who does not peek takes a card face down all the same.
    face_down: bool = field(default=False, compare=False)

    def __post_init__(self) -> None:
        for name, key in KEYS.items():
            object.__setattr__(self, name, native(getattr(self, name)))
            if key.allowed and name != "reshuffle_at":
                self._check(name, key.allowed)
        if self.reshuffle_at is not None:
            self._check("reshuffle_at", range(self.shoe_size + 1))
        for name in ("max_bet", "stake"):
            if (amount := getattr(self, name)) < self.min_bet:
                raise IllegalError(f"{name} ({amount}) is below min_bet ({self.min_bet}). Raise {name}.")
        side_bets, side_odds = tidy_side_keys(self.side_bets, self.side_odds)
        object.__setattr__(self, "side_bets", side_bets)
        object.__setattr__(self, "side_odds", side_odds)

    def __repr__(self) -> str:
        changed = (name for name, key in KEYS.items() if getattr(self, name) != key.default)
        return f"Rules({', '.join(f'{name}={getattr(self, name)!r}' for name in changed)})"

    @classmethod
    def preset(cls, name: str) -> "Rules":
        """One of the named games, such as `classic`, `videocart` or `uptime`."""
        preset = PRESETS.get(require("A preset's name", name, str).strip().lower())
        if preset is None:
            raise unknown("preset", name, PRESETS)
        return cls(title=preset.title, theme=preset.theme, face_down=preset.face_down, **preset.settings)

    @classmethod
    def load(cls, path: FilePath) -> "Rules":
        """Rules from a TOML file of keys and values, over `classic` or the file's own `preset`."""
        title, preset, settings = read_rules_file(path)
        with located(path):
            rules = with_settings(cls.preset(preset), settings)
        return dataclasses.replace(rules, title=title) if title and rules.title == UNNAMED else rules

    @_typed_like(_Changes)
    def replace(self, /, **changes: Any) -> "Rules":
        """These rules with some keys changed. `penetration`, the share dealt, sets `reshuffle_at`.

        >>> Rules().replace(decks=2, penetration=0.75).reshuffle_at
        26
        """
        penetration = changes.pop("penetration", None)
        for name in changes:
            if name not in KEYS:
                raise shorthand_refusal(name) or unknown("rule", name, [*KEYS, "penetration"])
        if penetration is not None:
            if changes.get("reshuffle_at") is not None:
                raise IllegalError("penetration and reshuffle_at both say when to shuffle. Keep one.")
            # The share dealt is of the shoe that the other changes make.
            changes["reshuffle_at"] = None
            cards = dataclasses.replace(self, **changes).shoe_size
            with located("penetration"):
                changes["reshuffle_at"] = round(cards * (1 - read_penetration(penetration)))
        changed = dataclasses.replace(self, **changes)
        return self if changed == self else dataclasses.replace(changed, title=UNNAMED)

    def to_dict(self) -> dict[str, Any]:
        """Every key, with `reshuffle_at` worked out where it is unset."""
        return {name: getattr(self, name) for name in KEYS} | {"reshuffle_at": self.reshuffle_point}

    @property
    def shoe_size(self) -> int:
        return self.decks * len(deck_of(self))

    @property
    def reshuffle_point(self) -> int:
        """The dealer shuffles between rounds with this many cards left, or fewer."""
        return max(26, self.shoe_size // 4) if self.reshuffle_at is None else self.reshuffle_at

    @property
    def shows_hole_card(self) -> bool:
        """Otherwise the dealer's second card is set aside unseen, and is shown as drawn after the players."""
        return self.peek or self.face_down

    @property
    def blackjack_payout(self) -> Decimal:
        won, staked = self.blackjack_pays.split(":")
        return Decimal(won) / Decimal(staked)

    @property
    def double_totals(self) -> range:
        return _DOUBLE_TOTALS[self.double]

    def dealer_draws(self, total: int, soft: bool) -> bool:
        return total < 17 or (total == 17 and soft and self.hit_soft_17)

    def _check(self, name: str, allowed: range | tuple[object, ...]) -> None:
        value = getattr(self, name)
        if type(value) is type(allowed[0]) and value in allowed:
            return
        if isinstance(allowed, range):
            choices = f"a whole number from {allowed[0]} to {allowed[-1]:,}"
        else:
            *others, last = (str(choice).lower() for choice in allowed)
            choices = f"{', '.join(others)} or {last}"
        raise IllegalError(f"{name} must be {choices}, not {quoted(value)}.")


def with_settings(rules: Rules, settings: Mapping[str, object]) -> Rules:
    """`Rules.replace` for keys and values as people type them: `Hit-Soft-17` = `"Yes"`."""
    changes, penetration = typed_changes(rules, settings)
    return rules.replace(**changes, penetration=penetration)


def shorthand_refusal(name: str) -> UnreadableError | None:
    """For a short name such as `h17`, the refusal that gives its key."""
    if (setting := _SHORTHAND.get(name.strip().lower())) is None:
        return None
    key = setting.partition("=")[0]
    return UnreadableError(f"Unknown rule {quoted(name)}. Did you mean '{key}'? Write it like {setting}.")
