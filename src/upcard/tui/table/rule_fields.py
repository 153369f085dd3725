"""The lines of the form of rules."""

from typing import NamedTuple

from upcard.rules import KEYS, Rules, pay_tables
from upcard.rules.key import Group, Key
from upcard.rules.side_bets import PAY_TABLES, PayTable

# A key with more values than this is typed, and not stepped through.
MOST_STEPPED = 10
_YES_OR_NO = {True: "yes", False: "no"}


class Field(NamedTuple):
    """One line of the form. `choices` are values of `key`, and with none the value is typed."""

    key: Key
    label: str
    meaning: str
    shown: str
    choices: tuple[object, ...]


def fields_of(rules: Rules) -> list[Field]:
    fields = []
    for key in sorted(KEYS.values(), key=lambda key: list(Group).index(key.group)):
        if key.name == "side_bets":
            fields += [_side_bet_field(rules, key, table) for table in PAY_TABLES.values()]
        else:
            choices = tuple(key.allowed) if len(key.allowed) <= MOST_STEPPED else ()
            fields.append(Field(key, key.label, key.meaning, _shown(rules, key), choices))
    return fields


def _side_bet_field(rules: Rules, key: Key, table: PayTable) -> Field:
    offered = set(pay_tables(rules))
    choices = (rules.side_bets, ",".join(offered ^ {table.name}))
    return Field(
        key, table.title, f"a side bet that {table.about}", _YES_OR_NO[table.name in offered], choices
    )


def _shown(rules: Rules, key: Key) -> str:
    value = rules.to_dict()[key.name]
    if key.name == "reshuffle_at":
        return f"{value} ({1 - value / rules.shoe_size:.0%} dealt)"
    if isinstance(value, bool):
        return _YES_OR_NO[value]
    return f"{value:,}" if isinstance(value, int) else str(value)
