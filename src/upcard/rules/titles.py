"""What to call rules that were made by changing others, and how they look."""

from dataclasses import replace

from upcard.rules.key import Key
from upcard.rules.keys import KEYS
from upcard.rules.presets import PRESETS
from upcard.rules.rules import UNNAMED, Rules
from upcard.rules.settings import MAX_TITLE_LENGTH
from upcard.rules.side_bets import pay_tables

_PRESETS = [Rules.preset(name) for name in PRESETS]
_CHANGED = " (changed)"


def changed_keys(before: Rules, after: Rules) -> list[Key]:
    """A cut that only follows the size of the shoe is no change."""
    usual_cuts = all(
        rules.reshuffle_point == replace(rules, reshuffle_at=None).reshuffle_point
        for rules in (before, after)
    )
    old, new = before.to_dict(), after.to_dict()
    return [
        key
        for name, key in KEYS.items()
        if old[name] != new[name] and not (name == "reshuffle_at" and usual_cuts)
    ]


def changes_text(before: Rules, after: Rules) -> str:
    """
    >>> changes_text(Rules(), Rules(decks=2, double_after_split=False, min_bet=25))
    '2 decks, no double after a split, least bet 25'
    """
    return ", ".join(_new_value_words(key, after) for key in changed_keys(before, after))


def named_after(table: Rules, changed: Rules) -> Rules:
    """A changed table says which one it came from, so that several can be told apart."""
    if changed == table or table.title == UNNAMED:
        return replace(changed, title=table.title)
    return replace(
        changed,
        title=table.title.removesuffix(_CHANGED)[: MAX_TITLE_LENGTH - len(_CHANGED)].rstrip() + _CHANGED,
    )


def truly_titled(rules: Rules, title: str) -> Rules:
    """Under a title from a file. A preset's title is marked if the rules are not the preset's."""
    namesake = next((preset for preset in _PRESETS if preset.title == title), None)
    return named_after(namesake, rules) if namesake else replace(rules, title=title)


def custom_title(rules: Rules) -> str:
    """For rules with no name: how they differ from the defaults, or from a preset that is much nearer."""
    nearest = nearest_preset(rules)
    if len(changed_keys(Rules(), rules)) <= len(changed_keys(nearest, rules)) + 2:
        return f"Custom ({changes_text(Rules(), rules)})"
    return f"Custom {nearest.title} ({changes_text(nearest, rules)})"


def with_likely_look(rules: Rules) -> Rules:
    """For rules kept without their look. Those made from the Videocart's show its card face down."""
    return rules if rules.peek else replace(rules, face_down=nearest_preset(rules).face_down)


def nearest_preset(rules: Rules) -> Rules:
    return min(_PRESETS, key=lambda preset: len(changed_keys(preset, rules)))


def _new_value_words(key: Key, rules: Rules) -> str:
    label, value = key.label.lower(), rules.to_dict()[key.name]
    if key.name == "side_bets" and (offered := pay_tables(rules)):
        return " and ".join(table.title for table in offered.values())
    if phrase := key.phrase(rules):
        return phrase
    if value is True:
        return label
    if value is False or value == "none" or (key.name, value) == ("charlie", 0):
        return f"no {label}"
    return f"{label} {value:,}" if isinstance(value, int) else f"{label} {value.replace('_', ' ')}"
