"""What `upcard plan` prints for a person."""

from collections.abc import Sequence
from pathlib import Path

from upcard.cli.output import columns, screen
from upcard.plans import words
from upcard.plans.model import Appraisal, Outlook
from upcard.strategy.plays import how_to_read
from upcard.text.commands import command_line

PLAYS_SHOWN = 12


def show(ranked: Sequence[Appraisal], save: Path | None, card: Path | None) -> None:
    console, best = screen(), ranked[0]
    if len(ranked) > 1:
        _show_ranking(ranked)
    console.print(words.heading(best.plan), style="bold")
    console.print(words.table_line(best.plan), style="dim", end="\n\n")
    console.print(
        words.verdict(best), style="green" if best.verdict is Outlook.SOUND else "yellow", end="\n\n"
    )

    counts, *numbers = words.bet_headings(best.plan)
    bets = columns(counts, *(f">{heading}" for heading in numbers))
    for line in words.bet_lines(best):
        bets.add_row(*line)
    figures = columns("", ">", "")
    for figure in words.figure_lines(best):
        figures.add_row(*figure)
    for part in (bets, figures, " ".join(words.how_to_count(best.plan))):
        console.print(part)
        console.print()
    _show_plays(best)

    console.print(f"Scored on {words.figures_of(best).rounds / 1e6:,.0f} million new rounds.", style="dim")
    if card:
        console.print(f"The card to print is {card}.", soft_wrap=True)
    if save:
        file = command_line(save)
        console.print(f"Practise the plan with: upcard play --plan {file}", soft_wrap=True)
        console.print(f"Check it with: upcard sim --plan {file} --rounds 2e8", soft_wrap=True)
    if not (save or card):
        console.print("Add --save plan.toml to keep the plan, and --card card.html for a page to print.")


def _show_ranking(ranked: Sequence[Appraisal]) -> None:
    console = screen()
    names, numbers = words.COMPARISON_HEADINGS[:2], words.COMPARISON_HEADINGS[2:]
    table = columns(*names, *(f">{heading}" for heading in numbers), title="The choices, best first")
    for row in words.comparison(ranked):
        table.add_row(*row)
    console.print(table, "")
    if notes := words.comparison_notes(ranked):
        console.print("\n".join(notes), end="\n\n")


def _show_plays(best: Appraisal) -> None:
    if not (lines := best.plays):
        return
    some = f": the first {PLAYS_SHOWN} of {len(lines)} hands on the card" if len(lines) > PLAYS_SHOWN else ""
    console, table = screen(), columns("", "")
    for line in lines[:PLAYS_SHOWN]:
        table.add_row(line.hand, line.play)
    console.print(f"Plays to learn{some}", style="bold")
    console.print(table)
    console.print(how_to_read(best.plan.rules), style="dim", end="\n\n")
