"""What `upcard plan` prints for a person."""

from collections.abc import Callable, Sequence
from itertools import groupby
from pathlib import Path

from upcard.cli.output import columns, screen
from upcard.plans import choice_words, words
from upcard.plans.model import SWEPT_SPREADS, Appraisal, Outlook, SweepRow
from upcard.strategy.plays import how_to_read
from upcard.text.commands import command_line

PLAYS_SHOWN = 12
_REMEDY_FLAGS = {"min_bet": "--set min_bet={}", "enter_at": "--enter-at={}", "bankroll": "--bankroll {}"}


def show(ranked: Sequence[Appraisal], save: Path | None, card: Path | None) -> None:
    console, best = screen(), ranked[0]
    if len(ranked) > 1:
        _show_ranking(ranked)
    console.print(words.heading(best.plan), style="bold")
    console.print(words.table_line(best.plan), style="dim", end="\n\n")
    console.print(
        words.verdict(best), style="green" if best.verdict is Outlook.SOUND else "yellow", end="\n\n"
    )

    _show_remedies(best)
    counts, *numbers = words.bet_headings(best.plan)
    bets = columns(counts, *(f">{heading}" for heading in numbers))
    for line in words.bet_lines(best):
        bets.add_row(*line)
    figures = columns("", ">", "")
    for figure in words.figure_lines(best):
        figures.add_row(*figure)
    for part in (bets, figures, *choice_words.caveats(best)):
        console.print(part)
        console.print()
    _show_ladder(best)
    console.print(" ".join(words.how_to_count(best.plan)), end="\n\n")
    _show_plays(best)
    _show_sweep(best.sweep)

    console.print(
        f"Scored on {best.figures.rounds / 1e6:,.0f} million new rounds. {words.MARGINS}", style="dim"
    )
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


def _show_remedies(best: Appraisal) -> None:
    if not best.remedies:
        return
    table = columns("With", "", title=choice_words.REMEDIES_TITLE)
    table.columns[0].no_wrap = True
    for remedy in best.remedies:
        table.add_row(_REMEDY_FLAGS[remedy.setting].format(remedy.value), choice_words.remedy_words(remedy))
    screen().print(table, "")


def _show_ladder(best: Appraisal) -> None:
    if len(best.ladder) < 2:
        return
    bets, *numbers = choice_words.LADDER_HEADINGS
    table = columns(
        bets,
        *(f">{heading}" for heading in numbers),
        "With" if best.spread else "",
        title=choice_words.LADDER_TITLE,
    )
    for column in table.columns[1:]:
        column.no_wrap = True
    for rung in best.ladder:
        if rung.risk_to_ask is None:
            table.add_row(*choice_words.ladder_cells(rung), "this plan", style="bold")
        else:
            flag = f"--risk {choice_words.risk_text(rung.risk_to_ask)}" if best.spread else ""
            table.add_row(*choice_words.ladder_cells(rung), flag)
    screen().print(table, "")


def _show_sweep(rows: Sequence[SweepRow]) -> None:
    def score(row: SweepRow) -> str:
        return f"{row.figures.score:,.1f}±{row.figures.score_margin:,.1f}" if row.figures.score else "none"

    def win(row: SweepRow) -> str:
        digits = 1 if abs(row.win.value) < 100 else 0
        mark = " " if row.verdict is Outlook.SOUND else "*"
        return f"{row.win.value:+,.{digits}f}±{row.win.margin:,.{digits}f}{mark}"

    grids: dict[str, Callable[[SweepRow], str]] = {
        "Win an hour": win,
        "Lifetime risk": lambda row: words.chance_words(row.risk).replace(" ± ", "±"),
        "SCORE": score,
    }
    for title, cell in grids.items() if rows else ():
        table = columns(
            "Dealt", *(f">1-{spread}" for spread in SWEPT_SPREADS), title=f"{title}, by cut and spread"
        )
        for penetration, alike in groupby(rows, lambda row: row.penetration):
            table.add_row(f"{penetration:.0%}", *map(cell, alike))
        screen().print(table)
        if cell is win and any(row.verdict is not Outlook.SOUND for row in rows):
            screen().print("* No winning ramp is within your risk.", style="dim")
        screen().print()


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
