"""`upcard review`"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from upcard.cli import options
from upcard.cli.history import MOST_LISTED, chosen_history, nothing_found
from upcard.cli.output import has_terminal, print_json, screen
from upcard.coach.model import Standard
from upcard.errors import IllegalError
from upcard.text.commands import command_line

if TYPE_CHECKING:
    from upcard.counting.model import GradedRound
    from upcard.engine import Record
    from upcard.history.queries import History
    from upcard.review.model import Review


@click.command()
@click.option(
    "--hand", type=options.WholeRange(1, 2**62), help="Step through this round; history lists the numbers."
)
@click.option(
    "--last",
    type=options.WholeRange(1, MOST_LISTED),
    default=10000,
    show_default=True,
    help="How many rounds.",
)
@options.standard
@options.player_filter
@options.game_filter
@options.changes
@options.single("--plan", "plan_file", type=options.FILE, help="Only play to this plan.")
@options.as_json
def command(
    hand: int | None,
    last: int,
    standard: Standard,
    player: str | None,
    source: str | None,
    changes: Sequence[str],
    plan_file: Path | None,
    as_json: bool,
) -> None:
    """Go over saved play: accuracy, costly habits, and luck.

    Play to a plan is judged by that plan, and its cost is split into counting, betting and playing.

    \b
    Examples:
      upcard review
      upcard review --rules console --standard cards
      upcard review --hand 42
    """
    from upcard.counting.queries import graded_round
    from upcard.review.session import rounds_to_review, saved_round
    from upcard.store.database import Database

    with Database(create=False) as database:
        if hand:
            _step_through(hand, saved_round(database, hand), graded_round(database, hand), standard, as_json)
            return
        past = chosen_history(database, source, changes, player)
        if plan_file and past.game:
            raise IllegalError("A plan has its own table, so --rules and --set cannot go with --plan.")
        if plan_file:
            past = _played_to(plan_file, past)
        records, graded = rounds_to_review(past, last)

    from rich.progress import track

    from upcard.review.reviewer import review

    errors = screen(stderr=True)
    tracked = track(records, "Reviewing", console=errors, transient=True) if errors.is_terminal else records
    found = review(tracked, standard, past.player, graded)
    if as_json:
        print_json(found.to_dict())
    elif records:
        _show(found, standard)
        _show_drills(found, _table_options(source, changes))
    else:
        print(nothing_found(past))


def _played_to(path: Path, past: "History") -> "History":
    from upcard.formats.plan_file import read_plan
    from upcard.plans.queries import game_key
    from upcard.store.learners import Learners

    person = past.player or Learners(past.database).current()
    return replace(past, game=game_key(past.database, read_plan(path), person))


def _show(found: "Review", standard: Standard) -> None:
    from upcard.textart.reports import review_report

    out = screen()
    out.print(review_report(found, standard))
    if found.worst_round:
        measure = "" if standard is Standard.CHART else f" --standard {standard}"
        print(f"\nSee one again: upcard review --hand {found.worst_round}{measure}")


def _show_drills(found: "Review", table_options: list[str]) -> None:
    from upcard.counting.practice import drills_for
    from upcard.plans.queries import number_of
    from upcard.store.database import Database

    if found.plans:
        graded = found.plans[0]
        with Database(create=False) as database:
            whose = ["--saved-plan", str(number_of(database, graded.plan)), "--player", graded.player]
        drills = [[kind, *whose] for kind in drills_for(graded)]
    else:
        drills = [table_options] if found.worst_round else []
    for words in drills:
        print(f"Practise: {command_line('upcard', 'drill', *words)}")


def _table_options(source: str | None, changes: Sequence[str]) -> list[str]:
    """The table that was reviewed, as the drill takes it. The console deals the Videocart's rules."""
    table = ["--rules", "videocart" if source == "console" else source] if source else []
    return [*table, *(word for change in changes for word in ("--set", change))]


def _step_through(
    number: int, record: "Record", graded: "GradedRound | None", standard: Standard, as_json: bool
) -> None:
    from upcard.coach.jobs import round_hints
    from upcard.review.session import graded_moments, moments
    from upcard.solver.cached import best_chart

    hints = round_hints(record, standard).result()
    story = graded_moments(graded, hints, best_chart(graded.plan.rules)) if graded else moments(record, hints)
    steps = [{"text": text, "coach": remark.text if remark else ""} for _, text, remark in story]
    if as_json:
        print_json({"round": number, "steps": steps})
    elif has_terminal():
        from upcard.tui.app import run_screen
        from upcard.tui.review.screen import ReplayScreen

        run_screen(lambda: ReplayScreen(number, story))
    else:
        bets = ", ".join(f"{entry.name} bets {entry.bet:,}" for entry in record.entries)
        print(f"Round {number}, {record.rules.title}: {bets}.")
        for step in steps:
            print(step["text"] + (f"\n  Coach: {step['coach']}" if step["coach"] else ""))
