"""`upcard review`"""

from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from upcard.cli import options
from upcard.cli.history import MOST_LISTED, chosen_history, nothing_found
from upcard.cli.output import compile_notice, has_terminal, print_json, screen
from upcard.coach.verdict import Standard
from upcard.rules.chips import chips_number

if TYPE_CHECKING:
    from upcard.coach.findings import Review
    from upcard.engine.record import Record


@click.command()
@click.option(
    "--hand",
    type=click.IntRange(1, 2**62),
    metavar="N",
    help="Step through this round; history lists the numbers.",
)
@click.option(
    "--last",
    type=click.IntRange(1, MOST_LISTED),
    default=10000,
    show_default=True,
    metavar="N",
    help="How many rounds.",
)
@options.standard
@options.player_filter
@options.game_filter
@options.changes
@options.as_json
def command(
    hand: int | None,
    last: int,
    standard: Standard,
    player: str | None,
    source: str | None,
    changes: Sequence[str],
    as_json: bool,
) -> None:
    """Go over saved play: accuracy, costly habits, and luck.

    \b
    Examples:
      upcard review
      upcard review --rules console --standard cards
      upcard review --hand 42
    """
    from upcard.app.reviewing import saved_round
    from upcard.store.database import Database

    with Database(create=False) as database:
        if hand:
            _step_through(hand, saved_round(database, hand), standard, as_json)
            return
        past = chosen_history(database, source, changes, player)
        records = list(past.records(newest=last))

    from rich.progress import track

    from upcard.coach import review as reviewing

    errors = screen(stderr=True)
    with compile_notice():
        tracked = (
            track(records, "Reviewing", console=errors, transient=True) if errors.is_terminal else records
        )
        found = reviewing.review(tracked, standard, past.player)
    if as_json:
        derived = {name: getattr(found, name) for name in ("mistakes", "accuracy", "given_away", "luck")}
        print_json(
            asdict(found)
            | derived
            | {name: chips_number(getattr(found, name)) for name in ("net", "abandoned", "side_net")}
        )
    elif records:
        _show(found, standard)
    else:
        print(nothing_found(past))


def _show(found: "Review", standard: Standard) -> None:
    from upcard.textart.review import review_report

    out = screen()
    out.print(review_report(found, standard))
    if found.habits:
        out.print(
            f"\nSee one again: upcard review --hand {found.habits[0].worst_round}    Practise: upcard drill"
        )


def _step_through(number: int, record: "Record", standard: Standard, as_json: bool) -> None:
    from upcard.app.replay import moments
    from upcard.coach.review import round_hints

    with compile_notice():
        story = moments(record, round_hints(record, standard))
    steps = [{"text": text, "coach": remark.text if remark else ""} for _, text, remark in story]
    if as_json:
        print_json({"round": number, "steps": steps})
    elif has_terminal():
        from upcard.tui.app import run_screen
        from upcard.tui.replay_screen import ReplayScreen

        run_screen(lambda: ReplayScreen(number, story))
    else:
        bets = ", ".join(f"{entry.name} bets {entry.bet:,}" for entry in record.entries)
        print(f"Round {number}, {record.rules.title}: {bets}.")
        for step in steps:
            print(step["text"] + f"\n  Coach: {step['coach']}" * bool(step["coach"]))
