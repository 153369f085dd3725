"""How one rule is declared: the values it takes, and all that is said of it to a player."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from typing import Any, Literal, TypeVar, get_args, get_origin

Value = TypeVar("Value")
# Text for each value of a key. `...` stands for any other value, and `{value}` is filled in.
# A function of the rules gives text that depends on more than this key.
Words = Mapping[object, str | Callable[[Any], str]]


class Group(StrEnum):
    """The parts of a form of rules, in order."""

    COMMON = "Common rules"
    DOUBLES_AND_SPLITS = "Doubles and splits"
    DEALING = "The deal"
    VARIANTS = "Variants"
    SIDE_BETS = "Side bets"
    TABLE = "Seats and limits"


@dataclass(frozen=True)
class Key:
    """`phrases` go in the line of house rules, and `sentences` in the help, under `topic`.

    Nothing is said of a key at a table where it does not `matter`. `allowed` is empty for a key
    whose text is checked elsewhere.
    """

    group: Group
    label: str
    meaning: str
    allowed: range | tuple[Any, ...] = ()
    phrases: Words = field(default_factory=dict)
    topic: str = ""
    sentences: Words = field(default_factory=dict)
    matters: Callable[[Any], bool] = lambda rules: True
    name: str = ""
    default: object = None

    def phrase(self, rules: object) -> str:
        return self._say(self.phrases, rules)

    def sentence(self, rules: object) -> str:
        return self._say(self.sentences, rules)

    def _say(self, words: Words, rules: object) -> str:
        value = getattr(rules, self.name)
        text = words.get(value, words.get(..., "")) if self.matters(rules) else ""
        return text(rules) if callable(text) else text.format(value=value)


def key(default: Value, group: Group, label: str, meaning: str, **details: Any) -> Value:
    """A dataclass field that is a rule. A switch or a `Literal` takes its values from its type."""
    return field(default=default, metadata={"key": Key(group, label, meaning, **details)})


def keys_of(declarations: Any) -> dict[str, Key]:
    keys = {}
    for declared in fields(declarations):
        found: Key = declared.metadata["key"]
        allowed = found.allowed
        if declared.type is bool:
            allowed = (True, False)
        elif get_origin(declared.type) is Literal:
            allowed = get_args(declared.type)
        keys[declared.name] = replace(found, name=declared.name, default=declared.default, allowed=allowed)
    return keys
