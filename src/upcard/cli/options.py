"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from upcard.coach.verdict import Standard
from upcard.engine.presets import PRESETS
from upcard.engine.rules import ALLOWED
from upcard.strategy.counting import SYSTEMS


def complete_preset(incomplete: str) -> list[str]:
    return [name for name in PRESETS if name.startswith(incomplete)]


def _complete_key(incomplete: str) -> list[str]:
    return [f"{key}=" for key in ALLOWED if key.startswith(incomplete)]


RulesOption = Annotated[
    str,
    typer.Option(
        "--rules",
        metavar="PRESET|FILE.toml",
        help="The game; `upcard rules` lists the presets.",
        autocompletion=complete_preset,
    ),
]
SetOption = Annotated[
    list[str] | None,
    typer.Option(
        "--set", metavar="KEY=VALUE", help="Change a rule. Repeatable.", autocompletion=_complete_key
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
SeedOption = Annotated[
    int | None, typer.Option(metavar="N", help="Repeatable shuffles, for practice: nothing is saved.")
]
ShoeOption = Annotated[
    str | None,
    typer.Option(
        "--shoe",
        metavar="A,2,...,T",
        help="Cards left, as ten counts (or thirteen), with any hand and upcard.",
    ),
]
StrategyOption = Annotated[Path | None, typer.Option("--strategy", metavar="FILE", help="Your own chart.")]
PlainOption = Annotated[bool, typer.Option("--plain", help="Line by line, for screen readers and pipes.")]
StandardOption = Annotated[
    Standard, typer.Option("--standard", help="Measure play by the chart, or by the cards left.")
]
CountOption = Annotated[
    str | None,
    typer.Option(
        "--count",
        metavar="SYSTEM|TAGS",
        help=f"{', '.join(SYSTEMS)}; or ten tags for A, 2 to 9 and T.",
        autocompletion=lambda: list(SYSTEMS),
    ),
]
GameFilter = Annotated[
    str | None,
    typer.Option(
        "--rules",
        metavar="PRESET|FILE.toml",
        help="Only this table's play, or `console`.",
        autocompletion=complete_preset,
    ),
]
PlayerFilter = Annotated[
    str | None, typer.Option("--player", metavar="NAME", help="Only this player's play.")
]
