"""Forms: reading what was typed, refusals that use their labels, and the cut as it would be typed."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from upcard.errors import UpcardError, located
from upcard.rules import KEYS, Rules
from upcard.rules.rules import with_settings
from upcard.rules.side_bets import PAY_TABLES

# Each field's label, and its reader.
FormFields = dict[str, tuple[str, Callable[[str], Any]]]

RULE_LABELS = {
    **{name: key.label for name, key in KEYS.items()},
    "penetration": "Penetration",
    **{
        f"{table.name}.{line.name}": f"{table.title}, {line.words}"
        for table in PAY_TABLES.values()
        for line in table.lines
    },
}


def read_form(typed: Mapping[str, str], fields: FormFields) -> dict[str, Any]:
    """The value of each field that is not empty."""
    values = {}
    for name, (label, read) in fields.items():
        if typed.get(name, "").strip():
            with located(label):
                values[name] = read(typed[name])
    return values


def penetration_text(rules: Rules) -> str:
    """The share dealt, with a decimal only if the cut would move without it."""
    share = 1 - rules.reshuffle_point / rules.shoe_size
    is_whole = with_settings(rules, {"penetration": f"{share:.0%}"}).reshuffle_at == rules.reshuffle_point
    return f"{share:.0%}" if is_whole else f"{share:.1%}"


@contextmanager
def labelled(labels: Mapping[str, str]) -> Iterator[None]:
    """Anything refused inside calls each key by its label.

    >>> with labelled({"max_bet": "Table maximum"}):
    ...     raise UpcardError("Raise max_bet.")
    Traceback (most recent call last):
    upcard.errors.UpcardError: Raise “Table maximum”.
    """
    try:
        yield
    except UpcardError as error:
        raise type(error)(_with_labels(str(error), labels)) from None


def _with_labels(message: str, labels: Mapping[str, str]) -> str:
    # A key that is also a plain word, such as decks, counts only where a refusal would name a key.
    keys = (re.escape(key) if not key.isalpha() else f"(?:^|(?<=Raise )){key}" for key in labels)
    pattern = rf"(?<= )'[^']*'|(?<![\w-])({'|'.join(keys)})(?![\w-])"
    # The first branch steps over the user's own text, which a refusal quotes.
    return re.sub(pattern, lambda found: f"“{labels[found[1]]}”" if found[1] else found[0], message)
