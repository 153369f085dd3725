"""Rules as people type them, on a command line or in a file."""

import re
from collections.abc import Mapping
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from upcard.errors import IllegalError, UnreadableError, located, quoted
from upcard.files import FilePath
from upcard.rules.keys import KEYS, Keys
from upcard.rules.names import is_blank, is_printable
from upcard.rules.side_bets import side_bet_named
from upcard.text.numbers import read_penetration, read_whole
from upcard.text.reading import read_text
from upcard.text.toml import Setting, read_settings

MAX_TITLE_LENGTH = 30
_SWITCH_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
# By key and typed value; every word for a switch is looked up as true or false.
_SYNONYMS: dict[tuple[str, object], object] = {
    ("surrender", False): "none",
    ("surrender", True): "late",
    ("double", False): "none",
    ("side_bets", False): "none",
    ("charlie", False): 0,
    ("charlie", "none"): 0,
    ("double_cards", "2"): "two",
    ("blackjack_pays", "1.5"): "3:2",
    ("blackjack_pays", "1.2"): "6:5",
    ("blackjack_pays", "1.4"): "7:5",
    **{("reshuffle_at", word): None for word in ("unset", "auto", "")},
}


class RulesFile(NamedTuple):
    title: str
    preset: str
    settings: dict[str, object]


def read_rules_file(path: FilePath) -> RulesFile:
    if not isinstance(path, str | PathLike):
        raise IllegalError(f"A rules file is named by its path, not by {quoted(path)}.")
    text, found = read_text(path), dict[str, Setting]()
    with located(path):
        for setting in read_settings(text):
            if found.setdefault(name := rule_name(setting), setting) is not setting:
                raise UnreadableError(f"Line {setting.line}: {quoted(name)} is set twice. Keep one.")
            if setting.statement.rstrip().endswith("=") and not setting.value:
                raise UnreadableError(f"{quoted(name)} has no value on line {setting.line}. Give it one.")
        if not found:
            raise UnreadableError("it sets no rule. Add a line such as decks = 2.")
    title = read_title(found.pop("title", None)) or read_title(found.pop("name", None))
    settings = {name: setting.value for name, setting in found.items()}
    preset = str(settings.pop("preset", "classic"))
    return RulesFile(title or _tidy_title(Path(path).stem), preset, settings)


def rule_name(setting: Setting) -> str:
    """A heading only groups its keys, unless it names a side bet: then they are that bet's odds."""
    *_, heading, name = "", *setting.path
    return _key_name(f"{heading}.{name}" if side_bet_named(heading) else name)


def read_title(setting: Setting | None) -> str:
    return _tidy_title(str(setting.as_typed)) if setting else ""


def typed_changes(rules: Keys, settings: Mapping[str, object]) -> tuple[dict[str, Any], float | None]:
    """The keys to change, and the share of the shoe to deal if that was given as `penetration`."""
    changes: dict[str, Any] = {}
    odds, penetration = [], None
    for typed, value in settings.items():
        name = _key_name(typed)
        if name == "penetration":
            with located(name):
                penetration = read_penetration(value)
        elif "." in name and side_bet_named(name.partition(".")[0]):
            odds.append(f"{name}:{_without_thousands(str(value))}")
        else:
            changes[name] = _typed_value(name, value)
    if odds:
        changes["side_odds"] = ",".join([str(changes.get("side_odds", rules.side_odds)), *odds])
    return changes, penetration


def _tidy_title(text: str) -> str:
    title = "".join(filter(is_printable, text))[:MAX_TITLE_LENGTH]
    return "" if is_blank(title) else title


def _key_name(typed: str) -> str:
    return re.sub(r"[-\s]+", "_", typed.strip().lower())


def _without_thousands(text: str) -> str:
    return re.sub(r"(?<=\d)[,_ ](?=\d{3}(?!\d))", "", text)


def _typed_value(name: str, value: object) -> object:
    if name not in KEYS:
        return value
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, list) and not KEYS[name].allowed:
        value = ",".join(map(str, value))
    text = str(value).strip().strip("\"'").lower()
    if (said := (name, _SWITCH_WORDS.get(text, text))) in _SYNONYMS:
        return _SYNONYMS[said]
    if not isinstance(value, str):
        return value
    kind: type = type(next(iter(KEYS[name].allowed), ""))
    if kind is bool:
        return _SWITCH_WORDS.get(text, value)
    if kind is int:
        with suppress(UnreadableError):  # The rule's own refusal gives its range.
            return read_whole(text)
        return value
    return text
