"""Options that several commands share."""

from collections.abc import Callable, Iterable
from pathlib import Path

import click
from click.shell_completion import CompletionItem

from upcard.coach.verdict import Standard
from upcard.rules.presets import PRESETS
from upcard.rules.rules import ALLOWED
from upcard.strategy.counting import SYSTEMS

# Whether a file can be read is left to the reader, whose message says more.
FILE = click.Path(path_type=Path, readable=False)


def _completing(words: Iterable[str], *, or_file: bool = False) -> Callable[..., list[CompletionItem]]:
    def complete(_context: click.Context, _option: click.Parameter, typed: str) -> list[CompletionItem]:
        found = [CompletionItem(word) for word in words if word.startswith(typed)]
        return found or [CompletionItem(typed, type="file")] * or_file

    return complete


complete_rules = _completing(PRESETS, or_file=True)
rules = click.option(
    "--rules",
    "source",
    default="classic",
    show_default=True,
    metavar="PRESET|FILE.toml",
    help="The game; `upcard rules` lists the presets.",
    shell_complete=complete_rules,
)
changes = click.option(
    "--set",
    "changes",
    multiple=True,
    metavar="KEY=VALUE",
    help="Change a rule. Repeatable.",
    shell_complete=_completing([f"{key}=" for key in ALLOWED]),
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object and nothing else.")
seed = click.option(
    "--seed", type=int, metavar="N", help="Repeatable shuffles, for practice: nothing is saved."
)
shoe = click.option(
    "--shoe", metavar="A,2,...,T", help="Cards left, as ten counts (or thirteen), with any hand and upcard."
)
strategy = click.option(
    "--strategy",
    type=FILE,
    multiple=True,
    metavar="FILE",
    help="Your own chart. Repeat it for a chart in parts.",
)
plain = click.option("--plain", is_flag=True, help="Line by line, for screen readers and pipes.")
standard = click.option(
    "--standard",
    type=click.Choice(Standard, case_sensitive=False),
    default="chart",
    show_default=True,
    help="Measure play by the chart, or by the cards left.",
)
count = click.option(
    "--count",
    metavar="SYSTEM|TAGS",
    help=f"{', '.join(SYSTEMS)}; or ten tags for A, 2 to 9 and T.",
    shell_complete=_completing(SYSTEMS),
)
game_filter = click.option(
    "--rules",
    "source",
    metavar="PRESET|FILE.toml",
    help="Only this table's play, or `console` for the Videocart console's.",
    shell_complete=_completing([*PRESETS, "console"], or_file=True),
)
player_filter = click.option("--player", metavar="NAME", help="Only this player's play.")
