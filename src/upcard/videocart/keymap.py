"""Which key works which of the console's controls, and the settings file that changes them."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path

from upcard.errors import UnreadableError, located, quoted, unknown
from upcard.store.database import home
from upcard.text.reading import read_text
from upcard.text.toml import read_settings
from upcard.videocart.model import MOTIONS

RESERVED_KEYS = ("q", "?")
NAMED_KEYS = ("up", "down", "left", "right", "space", "enter", "backspace", "home", "end", "insert", "delete")
_CONTROLLERS = {"left": "L", "right": "R"}
_DEFAULT_KEYS = {
    "reset": "0",
    **{button: button for button in "1234"},
    "swap": "x",
    **dict(zip((f"left.{motion}" for motion in MOTIONS), "swad", strict=True)),
    **dict(zip((f"right.{motion}" for motion in MOTIONS), ("down", "up", "left", "right"), strict=True)),
}


@dataclass(frozen=True)
class Keymap:
    keys: dict[str, str] = field(default_factory=_DEFAULT_KEYS.copy)
    swapped: bool = False

    def by_input(self) -> dict[str, str]:
        """The key for each of the console's inputs, and for `swap`."""
        sides = dict(zip(_CONTROLLERS, "RL", strict=True)) if self.swapped else _CONTROLLERS
        keys = {}
        for control, key in self.keys.items():
            side, dot, motion = control.partition(".")
            keys[f"{sides[side]}.{motion}" if dot else control] = key
        return keys

    def input_for(self, key: str) -> str | None:
        return next((name for name, bound in self.by_input().items() if bound == key), None)

    def swap(self) -> "Keymap":
        return replace(self, swapped=not self.swapped)


def settings_path() -> Path:
    return home() / "settings.toml"


def load_keymap() -> Keymap:
    path = settings_path()
    # A folder that cannot be looked into has no settings to give, and the save says what is wrong.
    if not os.path.isfile(path):  # noqa: PTH113
        return Keymap()
    text = read_text(path)
    with located(path):
        return _read_keymap({".".join(setting.path): setting.value for setting in read_settings(text)})


def _read_keymap(settings: dict[str, object]) -> Keymap:
    swapped = settings.pop("console.swapped", False)
    if not isinstance(swapped, bool):
        raise UnreadableError("swapped must be true or false.")
    known = {f"console.keys.{control}": control for control in _DEFAULT_KEYS}
    keys = _DEFAULT_KEYS.copy()
    for name, value in settings.items():
        if name not in known:
            raise unknown("setting", name, ["console.swapped", *known])
        key = "space" if value == " " else str(value).strip().lower()
        if key in RESERVED_KEYS or not (key in NAMED_KEYS or (len(key) == 1 and key.isprintable())):
            raise UnreadableError(
                f"{known[name]} cannot be {quoted(value)}. Use one character other than "
                f"{' and '.join(RESERVED_KEYS)}, or one of: {', '.join(NAMED_KEYS)}."
            )
        keys[known[name]] = key
    for control, key in keys.items():
        first = next(other for other in keys if keys[other] == key)
        if first != control:
            raise UnreadableError(f"{first} and {control} are both on {quoted(key)}. Move one of them.")
    return Keymap(keys, swapped)
