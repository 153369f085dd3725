"""`upcard chart`"""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from upcard.cli import options
from upcard.cli.output import columns, note, percent, print_json, screen
from upcard.errors import IllegalError
from upcard.files import is_standard_output, write_text
from upcard.rules import Rules
from upcard.solver import cached
from upcard.strategy import chart_layout
from upcard.strategy.chart import Chart
from upcard.strategy.rows import Cell, value_name
from upcard.table.lookup import choose_rules
from upcard.table.words.guide import rules_line

if TYPE_CHECKING:
    from upcard.solver.analysis import Leak

LEAKS_LISTED = 10


@click.command()
@options.strategy
@click.option("--csv", type=options.FILE, help="Save the chart as CSV.")
@click.option("--html", type=options.FILE, help="Save it as a page to print.")
@click.option("--svg", type=options.FILE, help="Save it as a picture.")
@options.rules
@options.changes
@options.as_json
def command(
    strategy: Sequence[Path],
    csv: Path | None,
    html: Path | None,
    svg: Path | None,
    source: str,
    changes: Sequence[str],
    as_json: bool,
) -> None:
    """Show the best strategy chart for the rules, or price your own.

    \b
    Examples:
      upcard chart --rules uptime --html chart.html
      upcard chart --strategy my-chart.csv
    """
    saved = [path for path in (csv, html, svg) if path]
    is_piped = any(map(is_standard_output, saved))
    if is_piped and as_json:
        raise IllegalError(
            "--json takes standard output for itself. Save the chart to a file, or leave it out."
        )
    rules = choose_rules(source, changes)
    own = _read(strategy, rules) if strategy else None
    best = cached.best_chart(rules)
    best_ev = cached.chart_ev(rules, best)
    ev, leaks = _priced(rules, own) if own else (best_ev, [])
    shown = own or best

    notes = [
        ", ".join(rules_line(rules)),
        f"Played by this chart, a round is worth {percent(ev)} of the bet.",
    ]
    if saved:
        _save(rules, shown, notes, csv, html, svg)
    if is_piped:
        return
    if as_json:
        print_json({"ev": ev, "best_ev": best_ev, **shown.to_dict(), "costliest": list(map(_as_json, leaks))})
        return
    _show(rules, shown, notes, {leak.cell for leak in leaks})
    if own:
        _show_leaks(leaks, best_ev)
    for path in saved:
        print(f"Saved {path}")


def _read(paths: Sequence[Path], rules: Rules) -> Chart:
    from upcard.formats.chart_file import read_chart

    return read_chart(paths, rules, tell=note)


def _priced(rules: Rules, chart: Chart) -> tuple[float, list["Leak"]]:
    from upcard.solver import analysis

    return analysis.chart_ev(rules, chart), analysis.leaks(rules, chart)


def _save(
    rules: Rules, chart: Chart, notes: list[str], csv: Path | None, html: Path | None, svg: Path | None
) -> None:
    from upcard.formats.chart_export import chart_csv, chart_html, chart_svg

    if csv:
        write_text(csv, chart_csv(chart))
    for path, page in ((html, chart_html), (svg, chart_svg)):
        if path:
            write_text(path, page(rules, chart, notes))


def _as_json(leak: "Leak") -> dict[str, object]:
    row, up = leak.cell
    return {
        "kind": row.kind,
        "row": row.key,
        "up": value_name(up),
        "code": leak.code,
        "best": leak.best,
        "cost": leak.cost,
    }


def _show(rules: Rules, shown: Chart, notes: list[str], wrong: set[Cell]) -> None:
    from rich.text import Text

    from upcard.textart.chart import whole_chart

    out = screen()
    out.print(Text.assemble((f"{rules.title}: ", "bold"), notes[0], "\n"))
    out.print(Text("\n").join(whole_chart(rules, shown, wrong, out.width)))
    if footnotes := chart_layout.footnotes(shown):
        out.print("\n" + "\n".join(footnotes))
    out.print(f"\n{notes[1]}")


def _show_leaks(leaks: list["Leak"], best_ev: float) -> None:
    out = screen()
    if not leaks:
        out.print("No cell loses anything to the best chart.")
        return
    out.print(f"The best chart is worth {percent(best_ev)}. Cells that lose to it: {len(leaks)}.\n")
    table = columns("Hand", "Yours", "Best", ">Cost a round", title="The costliest")
    for leak in leaks[:LEAKS_LISTED]:
        table.add_row(
            str(leak.cell),
            chart_layout.MEANINGS[leak.code],
            chart_layout.MEANINGS[leak.best],
            f"{leak.cost:.4%}",
        )
    out.print(table)
