"""Options that several commands share."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click
from click.core import ParameterSource
from click.shell_completion import CompletionItem

from upcard.cli.output import note
from upcard.coach.model import Standard
from upcard.errors import located, quoted
from upcard.rules import KEYS, PRESETS, Rules
from upcard.strategy.counting import SYSTEMS
from upcard.table.lookup import choose_rules
from upcard.text.numbers import read_money, read_number, read_risk, read_spread, read_whole

# Whether a file can be read is left to the reader, whose message says more.
FILE = click.Path(path_type=Path, readable=False)
FILE.name = "FILE"
Command = TypeVar("Command", bound=Callable[..., Any])


class Typed(click.ParamType):  # type: ignore[type-arg]  # Click 8.2's takes no type argument.
    """An option's value, read as the forms and files read it."""

    def __init__(self, read: Callable[[object], float], name: str = "N") -> None:
        self._read, self.name = read, name

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> float:
        with located(param.opts[0] if param else self.name):
            return self._read(value)


NUMBER, WHOLE = Typed(read_number), Typed(read_whole)
SPREAD = Typed(read_spread)
MONEY, RISK = Typed(read_money, "MONEY"), Typed(read_risk, "N%")


class WholeRange(click.IntRange):
    """A `WHOLE` within limits, which the help shows."""

    name = "N"

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(int(WHOLE.convert(value, param, ctx)), param, ctx)


def single(*names: str, default: object = None, **settings: Any) -> Callable[[Command], Command]:
    """`click.option` for one value. Given twice, it takes the last as Click would, and says so."""
    defaults = () if default is None else (default,)
    settings.setdefault("show_default", default is not None)
    return click.option(*names, multiple=True, default=defaults, callback=_last_given, **settings)


def was_given(name: str) -> bool:
    """Whether the running command's parameter of this name was typed, and not left to its default."""
    return click.get_current_context().get_parameter_source(name) is not ParameterSource.DEFAULT


def flags_given(*names: str) -> list[str]:
    """The flag of each of these parameters that was typed."""
    flags = {option.name: option.opts[0] for option in click.get_current_context().command.params}
    return [flags[name] for name in names if was_given(name)]


def port(usual: int) -> Callable[[Command], Command]:
    ports = click.IntRange(0, 65535)
    return single("--port", type=ports, default=usual, metavar="N", help="0 picks a free one.")


def warn(text: str) -> None:
    """A note on the options, which is also kept for a game that is about to cover the screen."""
    note(text)
    warnings().append(text)


def warnings() -> list[str]:
    kept: list[str] = click.get_current_context().meta.setdefault("upcard.warnings", [])
    return kept


def table_rules(source: str, changes: Sequence[str]) -> Rules:
    """`choose_rules`, with a warning for each change that the other rules leave idle."""
    rules = choose_rules(source, changes)
    for name in dict.fromkeys(map(changed_key, changes)):
        if name in KEYS and not KEYS[name].matters(rules):
            warn(f"--set {name} does nothing with this table's other rules.")
    return rules


def changed_key(change: str) -> str:
    return "_".join(change.partition("=")[0].lower().replace("-", " ").split())


def _warn_of_repeats(context: click.Context, _option: click.Parameter, changes: tuple[str, ...]) -> object:
    for name, times in Counter(map(changed_key, changes)).items():
        if times > 1 and not context.resilient_parsing:
            warn(f"--set changes {quoted(name)} {times} times; using the last.")
    return changes


def _last_given(context: click.Context, option: click.Parameter, values: tuple[object, ...]) -> object:
    if len(values) > 1 and not context.resilient_parsing:
        warn(f"{option.opts[0]} was given {len(values)} times; using the last, {quoted(values[-1])}.")
    return values[-1] if values else None


def _completing(words: Iterable[str], *, or_file: bool = False) -> Callable[..., list[CompletionItem]]:
    def complete(_context: click.Context, _option: click.Parameter, typed: str) -> list[CompletionItem]:
        found = [CompletionItem(word) for word in words if word.startswith(typed)]
        return found or ([CompletionItem(typed, type="file")] if or_file else [])

    return complete


complete_rules = _completing(PRESETS, or_file=True)
rules = single(
    "--rules",
    "source",
    default="classic",
    metavar="NAME|FILE.toml",
    help="The game: a preset (see `upcard rules`), one of `upcard tables`, or a file.",
    shell_complete=complete_rules,
)
changes = click.option(
    "--set",
    "changes",
    multiple=True,
    metavar="KEY=VALUE",
    help="Change a rule. Repeatable.",
    callback=_warn_of_repeats,
    shell_complete=_completing([f"{key}=" for key in KEYS]),
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object and nothing else.")
seed = single("--seed", type=int, metavar="N", help="Repeatable shuffles, for practice: nothing is saved.")
shoe = single(
    "--shoe",
    metavar="A,2,...,T",
    help="How many are left of A, 2 to 9 and T (or all 13 ranks), with your hand and the upcard.",
)
strategy = click.option(
    "--strategy", type=FILE, multiple=True, help="Your own chart. Repeat it for a chart in parts."
)
plain = click.option("--plain", is_flag=True, help="Line by line, for screen readers and pipes.")
standard = single(
    "--standard",
    type=click.Choice(Standard, case_sensitive=False),
    default="chart",
    help="Measure play by the chart, or by the cards left.",
)
count = single(
    "--count",
    metavar="SYSTEM|TAGS",
    help=f"{', '.join(SYSTEMS)}; or ten tags for A, 2 to 9 and T.",
    shell_complete=_completing(SYSTEMS),
)
start_count = single("--start-count", type=NUMBER, help="The running count after a shuffle.")
rounding = single(
    "--rounding", default="floor", metavar="floor|nearest|truncate", help="How the true count is rounded."
)
deck_estimate = single(
    "--deck-estimate",
    default="exact",
    metavar="exact|half|whole",
    help="How finely you judge the decks left.",
)
enter_at = single(
    "--enter-at", type=WHOLE, metavar="COUNT", help="Back-count: watch each shoe until this count."
)
leave_below = single("--leave-below", type=WHOLE, metavar="COUNT", help="Play until the count is under this.")
walk = single(
    "--walk", type=WHOLE, metavar="ROUNDS", help="Under --leave-below, reach a fresh shoe this much later."
)
side_count = single("--side-count", metavar="aces", help="Count aces apart, and correct the bets for them.")
without = click.option(
    "--without", multiple=True, metavar="PLAY", help='Leave out a play, such as "split tens". Repeatable.'
)
jobs = single("--jobs", type=WHOLE, help="Cores to use.  [default: all]")
game_filter = single(
    "--rules",
    "source",
    metavar="NAME|FILE.toml",
    help="Only this table's play, or `console` for the Videocart console's.",
    shell_complete=_completing([*PRESETS, "console"], or_file=True),
)
name = single("--name", metavar="NAME", help="Keep these rules as a table of this name.")
player_filter = single("--player", metavar="NAME", help="Only this player's play.")
learner = single("--player", metavar="NAME", help="Whose progress to keep, from now on.")
