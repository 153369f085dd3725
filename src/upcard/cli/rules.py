"""`upcard rules`"""

from typing import Annotated

import typer

from upcard.cli.options import JsonOption, SetOption, complete_preset
from upcard.cli.output import columns, print_json, screen
from upcard.engine.presets import PRESETS
from upcard.engine.rules import choose_rules
from upcard.session.guide import rules_line

MEANINGS = {
    "decks": "decks in the shoe",
    "hit_soft_17": "the dealer draws on soft 17",
    "blackjack_pays": "what a blackjack wins",
    "peek": "the dealer checks for blackjack first",
    "double": "totals that may double",
    "double_after_split": "a split hand may double",
    "max_hands": "most hands a seat can split to",
    "split_by": "what makes a pair",
    "resplit_aces": "split aces may split again",
    "hit_split_aces": "split aces play on",
    "surrender": "giving up half the bet",
    "insurance": "offered under an ace",
    "reshuffle_at": "shuffle with this many cards left, or fewer",
    "deal_order": "who gets cards first",
    "settle": "when a bust or a blackjack moves chips",
    "seats": "most players",
    "min_bet": "least bet",
    "max_bet": "greatest bet",
    "stake": "chips a new player gets",
}


def rules(
    preset: Annotated[
        str | None, typer.Argument(help="A preset or a TOML file.", autocompletion=complete_preset)
    ] = None,
    source: Annotated[str | None, typer.Option("--rules", help="The same, as an option.")] = None,
    changes: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show a game's rules, and list the presets.

    \b
    Examples:
      upcard rules
      upcard rules uptime --set decks=2 --json
    """
    chosen = choose_rules(preset or source or "classic", changes)
    if as_json:
        print_json(chosen.to_dict())
        return
    out = screen()
    out.print(f"{chosen.title}: {', '.join(rules_line(chosen))}\n", style="bold")
    table = columns("Key", "Value", "Meaning")
    for key, value in chosen.to_dict().items():
        table.add_row(key, str(value).lower(), MEANINGS[key])
    out.print(table)
    if not (preset or source or changes):
        listing = columns("Preset", "Game")
        for name, entry in PRESETS.items():
            listing.add_row(name, entry.blurb)
        out.print("", listing)
