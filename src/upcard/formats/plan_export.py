"""A plan as a TOML file that a person can read and edit."""

from collections.abc import Iterator, Mapping, Sequence
from zlib import crc32

from upcard.codec import digest
from upcard.rules import KEYS
from upcard.strategy.counting import SYSTEMS, count_text
from upcard.strategy.indices import Index
from upcard.strategy.plan import BetStep, Figures, Plan
from upcard.strategy.plays import PlayLine
from upcard.strategy.ramp import MAX_COUNT
from upcard.strategy.rows import value_name
from upcard.text.toml import toml_value

VERSION = 1
BELOW = "below"


def plan_toml(plan: Plan, plays: Sequence[PlayLine] = ()) -> str:
    """`plays` go in as comments, where a hand does more than its indices say."""
    rules = {name: getattr(plan.rules, name) for name in KEYS}
    figures = plan.figures and {**_rounded(plan.figures), "for_plan": fingerprint(plan)}
    parts = [
        "# An Upcard game plan. Edit it freely, then score it again with: upcard plan --plan FILE",
        _settings(_outline(plan)),
        "[count]\n# A back-counter has enter_at, leave_below and perhaps walk here too.\n"
        + _settings(_count(plan)),
        '[bets]\n# The money bet from each count up. "2 x 50" is two hands of 50, and 0 sits out.\n'
        + _settings({_step_name(step): _step_bet(step) for step in plan.steps}),
        "[indices]\n# Changes to the chart, one a line.\n"
        + "\n".join(['plays = """', *_index_lines(plan, plays), '"""']),
        "[rules]\n" + _settings({"title": plan.rules.title, **rules}),
    ]
    if figures:
        parts.append("[figures]\n# As scored. They lapse if anything above changes.\n" + _settings(figures))
    return "\n\n".join(parts) + "\n"


def fingerprint(plan: Plan) -> str:
    """Changes with anything that the figures depend on."""
    plays = sorted(map(index_line, plan.indices))
    return digest([_outline(plan), _changed_rules(plan), _count(plan), plan.bets_text, plays])


def first_fingerprint(plan: Plan) -> str:
    """The shorter one that older plan files have. It is only read, and its text must never change."""
    rules = ", ".join(f"{name}={value!r}" for name, value in _changed_rules(plan).items())
    plays = sorted(map(index_line, plan.indices))
    text = f"({_outline(plan)}, Rules({rules}), {_count(plan)}, {plan.bets_text!r}, {plays})"
    return f"{crc32(text.encode()):08x}"


def index_line(index: Index) -> str:
    hand = f"{index.cell.row} vs {value_name(index.cell.up)}" if index.cell else "insurance"
    upwards = index.counts[-1] == MAX_COUNT
    when = f"{count_text(index.counts[0])} and up" if upwards else f"{count_text(index.counts[-1])} and down"
    return f"{hand}: {index.move} at {when}" + (f", else {index.below}" if index.below else "")


def _index_lines(plan: Plan, plays: Sequence[PlayLine]) -> Iterator[str]:
    longer = {line.cell: line for line in plays if not line.is_simple}
    for index in plan.indices:
        whole = f"  # in full, as saved: {longer[index.cell].play}" if index.cell in longer else ""
        yield index_line(index) + whole


def _changed_rules(plan: Plan) -> dict[str, object]:
    """So that a new rule key changes no plan."""
    values = {name: getattr(plan.rules, name) for name in KEYS}
    return {name: value for name, value in values.items() if value != KEYS[name].default}


def _outline(plan: Plan) -> dict[str, object]:
    return {
        "version": VERSION,
        "bankroll": plan.bankroll,
        "seats": plan.seats,
        "rounds_per_hour": plan.rounds_per_hour,
        "hours": _tidy(plan.hours),
    }


def _count(plan: Plan) -> dict[str, object]:
    return {
        "system": system_spec(plan),
        "start": _tidy(plan.counting.start),
        "rounding": plan.counting.rounding,
        "deck_estimate": plan.counting.deck_estimate,
        "enter_at": plan.enter_at,
        "leave_below": plan.leave_below,
        **later_settings(plan),
    }


def later_settings(plan: Plan) -> dict[str, object]:
    """Those in use of the settings that older plans lack, whose fingerprints must not change."""
    settings = {"side_count": plan.counting.side_count, "walk": plan.walk}
    return {name: value for name, value in settings.items() if value is not None}


def system_spec(plan: Plan) -> str:
    """The count as `--count` takes it."""
    own = plan.counting.system.unnamed
    named = (name for name, system in SYSTEMS.items() if system.unnamed == own)
    return next(named, ",".join(f"{tag:g}" for tag in own.tags))


def _step_name(step: BetStep) -> str:
    return BELOW if step.count == -MAX_COUNT else str(step.count)


def _step_bet(step: BetStep) -> int | str:
    return step.bet if step.hands == 1 else f"{step.hands} x {step.bet}"


def _rounded(figures: Figures) -> dict[str, object]:
    named = figures._asdict().items()
    return {name: float(f"{value:.6g}") if isinstance(value, float) else value for name, value in named}


def _tidy(number: float) -> float:
    return int(number) if number == int(number) else number


def _settings(values: Mapping[str, object]) -> str:
    return "\n".join(f"{name} = {toml_value(value)}" for name, value in values.items() if value is not None)
