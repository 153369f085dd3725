"""`upcard indices`"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from upcard.cli import options
from upcard.cli.output import check_outputs, columns, note, print_json, screen
from upcard.files import write_text
from upcard.rules import Rules
from upcard.strategy.count_keeping import CountKeeping, DeckEstimate, Rounding
from upcard.strategy.counting import count_text
from upcard.strategy.indices import IndexSet, RankedIndex
from upcard.strategy.plays import PlayLine, how_to_read, play_lines
from upcard.strategy.strategy import Strategy
from upcard.text.grammar import plural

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
@options.single("--csv", type=options.FILE, help="Save them, for --indices to read.")
@options.rules
@options.changes
@options.as_json
def command(
    count: str | None,
    top: int | None,
    bets: str | None,
    start_count: float | None,
    rounding: Rounding,
    deck_estimate: DeckEstimate,
    csv: Path | None,
    source: str,
    changes: Sequence[str],
    as_json: bool,
) -> None:
    """Work out the plays that change with any count, at any table.

    \b
    Examples:
      upcard indices
      upcard indices --count zen --rules downtown --set penetration=65%
      upcard indices --count ko --top 18 --csv ko.csv
    """
    from upcard.sim.request import CountingOptions
    from upcard.solver.cached import best_chart, index_set

    is_piped = check_outputs([csv], as_json)
    rules = options.table_rules(source, changes)
    asked = CountingOptions(count or "hi-lo", bets, (), start_count, None, rounding, deck_estimate)
    strategy = asked.strategy(rules, best_chart(rules), note)
    keeping = strategy.counting
    assert keeping
    found = index_set(rules, keeping, strategy.ramp if bets else None)
    chosen = found.ranked[:top]
    if csv:
        write_text(csv, _csv(chosen))
    if as_json:
        plays = [line.to_dict() for line, _ in _by_hand(rules, strategy, chosen)]
        print_json(_as_json(found, chosen) | {"plays": plays})
    elif not is_piped:
        _show(rules, strategy, keeping, found, top or LISTED)
        if csv:
            print(f"Saved {plural(len(chosen), 'play')} to {csv}")


def _csv(ranked: Sequence[RankedIndex]) -> str:
    rows = [index.to_dict() | {"gain": f"{index.gain:.8f}"} for index in ranked]
    lines = [CSV_COLUMNS, *([str(row[column]) for column in CSV_COLUMNS] for row in rows)]
    return "".join(",".join(line) + "\n" for line in lines)


def _as_json(found: IndexSet, chosen: Sequence[RankedIndex]) -> dict[str, object]:
    return {
        "indices": [index.to_dict() | {"share": found.share(place)} for place, index in enumerate(chosen, 1)],
        "gain": found.gain,
        "bets": str(found.ramp),
        "betting_correlation": found.betting_correlation,
        "insurance_correlation": found.insurance_correlation,
    }


def _by_hand(rules: Rules, basic: Strategy, learnt: Sequence[RankedIndex]) -> list[tuple[PlayLine, float]]:
    """The lines of someone who has learnt just these indices, with what each gains. The best come first."""
    lines = play_lines(rules, replace(basic, indices=tuple(index.as_index() for index in learnt)))
    gains = [sum(index.gain for index in learnt if index.cell == line.cell) for line in lines]
    return sorted(zip(lines, gains, strict=True), key=lambda pair: -pair[1])


def _show(rules: Rules, basic: Strategy, keeping: CountKeeping, found: IndexSet, most: int) -> None:
    out, shown = screen(), found.ranked[:most]
    dealt = 1 - rules.reshuffle_point / rules.shoe_size
    out.print(f"{rules.title}, dealt {dealt:.0%}: indices for the {keeping.name}", style="bold")
    start = keeping.after_a_shuffle(rules)
    out.print(
        f"{keeping.system.tags_text()}. After a shuffle the count is {count_text(start)}.\n", style="dim"
    )
    if shown:
        table, so_far = columns("Hand", "Play", ">Gain per 100", ">Share so far"), 0.0
        for line, worth in _by_hand(rules, basic, shown):
            so_far += worth
            table.add_row(line.hand, line.play, f"{100 * worth:.4f}", f"{so_far / (found.gain or 1):.0%}")
        out.print(table)
        out.print(how_to_read(rules), style="dim", end="\n\n")
        gain = f"{100 * found.gain:.3f} units per 100 rounds to the chart, with --bets={found.ramp}"
        out.print(f"All {len(found.ranked)} indices add about {gain}", soft_wrap=True)
        if len(shown) < len(found.ranked):
            out.print(
                f"These lines hold the best {len(shown)}, which give {found.share(most):.0%} of that. "
                "--top N shows more or fewer."
            )
    else:
        out.print("No play changes with this count at this table.\n")
    out.print(
        f"Betting correlation {found.betting_correlation:.2f}, insurance correlation "
        f"{found.insurance_correlation:.2f}; a perfect count has 1."
    )
