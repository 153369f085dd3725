"""What each of a table's rules gives or takes, against `classic`."""

from upcard.rules import KEYS, Rules
from upcard.rules.key import Group
from upcard.solver.analysis import best_value
from upcard.solver.results import RuleEffect
from upcard.solver.sweeps import TIE

# These have no say in one round off the top, and could clash with `classic`'s own on the way.
_ASIDE = {
    "reshuffle_at",
    *(name for name, key in KEYS.items() if key.group in (Group.TABLE, Group.SIDE_BETS)),
}


def explain(rules: Rules) -> list[RuleEffect]:
    """Rules are changed one at a time, so the effects add up to the whole difference in best play's value."""
    so_far, effects = Rules(), []
    value = best_value(so_far)
    for name, key in KEYS.items():
        if name not in _ASIDE and (chosen := getattr(rules, name)) != key.default:
            so_far = so_far.replace(**{name: chosen})
            before, value = value, best_value(so_far)
            if abs(value - before) > TIE:
                words = key.phrase(rules) or f"{key.label.lower()}: {'no' if chosen is False else chosen}"
                effects.append(RuleEffect(name, words, value - before))
    return effects
