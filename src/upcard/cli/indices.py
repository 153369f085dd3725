"""`upcard indices`"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from upcard.cli import options
from upcard.cli.output import check_outputs, columns, note, print_json, screen
from upcard.files import write_text
from upcard.strategy.counting import count_text
from upcard.strategy.indices import RankedIndex
from upcard.strategy.plays import how_to_read
from upcard.text.grammar import plural

if TYPE_CHECKING:
    from upcard.sim.index_report import Indices

LISTED = 20
CSV_COLUMNS = ("hand", "up", "index", "above", "below", "gain")


@click.command()
@options.count
@options.single(
    "--top", type=options.WholeRange(min=1), help=f"Only the most valuable.  [default: all, {LISTED} shown]"
)
@options.single("--bets", metavar="RAMP", help="The ramp to rank them by.  [default: 1 to 8, by the edge]")
@options.start_count
@options.rounding
@options.deck_estimate
@options.side_count
@click.option("--risk-averse", is_flag=True, help="Allow for the swings of doubling and splitting.")
@options.without
@options.single("--csv", type=options.FILE, help="Save them, for --indices to read.")
@options.rules
@options.changes
@options.as_json
def command(csv: Path | None, source: str, changes: Sequence[str], as_json: bool, **asked: Any) -> None:
    """Work out the plays that change with any count, at any table.

    \b
    Examples:
      upcard indices
      upcard indices --count zen --rules downtown --set penetration=65%
      upcard indices --count ko --top 18 --csv ko.csv
    """
    from upcard.sim.index_report import generate_indices

    is_piped = check_outputs([csv], as_json)
    found = generate_indices(options.table_rules(source, changes), tell=note, **asked)
    if csv:
        write_text(csv, _csv(found.ranked))
    if as_json:
        print_json(found.to_dict())
    elif not is_piped:
        _show(replace(found, top=found.top or LISTED), is_risk_averse=asked["risk_averse"])
        if csv:
            print(f"Saved {plural(len(found.ranked), 'play')} to {csv}")


def _csv(ranked: Sequence[RankedIndex]) -> str:
    rows = [index.to_dict() | {"gain": f"{index.gain:.8f}"} for index in ranked]
    lines = [CSV_COLUMNS, *([str(row[column]) for column in CSV_COLUMNS] for row in rows)]
    return "".join(",".join(line) + "\n" for line in lines)


def _show(indices: "Indices", *, is_risk_averse: bool) -> None:
    out, rules, keeping, found, shown = (
        screen(),
        indices.rules,
        indices.keeping,
        indices.whole_set,
        indices.ranked,
    )
    dealt = 1 - rules.reshuffle_point / rules.shoe_size
    kind = "risk-averse indices" if is_risk_averse else "indices"
    out.print(f"{rules.title}, dealt {dealt:.0%}: {kind} for the {keeping.name}", style="bold")
    start = keeping.after_a_shuffle(rules)
    out.print(
        f"{keeping.system.tags_text()}. After a shuffle the count is {count_text(start)}.\n", style="dim"
    )
    if shown:
        table, so_far = columns("Hand", "Play", ">Gain per 100", ">Share so far"), 0.0
        for line, worth in indices.by_hand():
            so_far += worth
            table.add_row(line.hand, line.play, f"{100 * worth:.4f}", f"{so_far / (found.gain or 1):.0%}")
        out.print(table)
        out.print(how_to_read(rules), style="dim", end="\n\n")
        gain = f"{100 * found.gain:.3f} units per 100 rounds to the chart, with --bets={found.ramp}"
        out.print(f"All {len(found.ranked)} indices add about {gain}", soft_wrap=True)
        if len(shown) < len(found.ranked):
            out.print(
                f"These lines hold the best {len(shown)}, which give {found.share(len(shown)):.0%} of that. "
                "--top N shows more or fewer."
            )
    else:
        out.print("No play changes with this count at this table.\n")
    for play, cost in indices.left_out.items():
        out.print(f"Leaving out {play} costs about {100 * cost:.4f} units per 100 rounds.")
    with_aces = " with the aces" if keeping.side_count else ""
    out.print(
        f"Betting correlation {found.betting_correlation:.2f}{with_aces}, insurance correlation "
        f"{found.insurance_correlation:.2f}; a perfect count has 1."
    )
