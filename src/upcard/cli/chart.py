"""`upcard chart`"""

from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING

import click

from upcard.app.tables import choose_rules
from upcard.cli import options
from upcard.cli.output import columns, compile_notice, note, percent, print_json, screen
from upcard.files import write_text
from upcard.rules.rules import Rules
from upcard.strategy.chart import KINDS, Cell, Chart, value_name
from upcard.wording import charts
from upcard.wording.guide import rules_line

if TYPE_CHECKING:
    from upcard.solver.analysis import Leak

LEAKS_LISTED = 10


@click.command()
@options.strategy
@click.option("--csv", type=options.FILE, metavar="FILE", help="Save the chart as CSV.")
@click.option("--html", type=options.FILE, metavar="FILE", help="Save it as a page to print.")
@click.option("--svg", type=options.FILE, metavar="FILE", help="Save it as a picture.")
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
    from upcard.strategy.files.chart_file import chart_csv, read_chart

    rules = choose_rules(source, changes)
    own = read_chart(strategy, rules, tell=note) if strategy else None
    from upcard.solver import analysis

    with compile_notice():
        best = analysis.best_chart(rules)
        shown = own or best
        best_ev = analysis.chart_ev(rules, best)
        ev = analysis.chart_ev(rules, own) if own else best_ev
        leaks = analysis.leaks(rules, own) if own else []

    notes = [
        ", ".join(rules_line(rules)),
        f"Played by this chart, a round is worth {percent(ev)} of the bet.",
    ]
    if csv:
        write_text(csv, chart_csv(shown))
    for path, page in ((html, charts.chart_html), (svg, charts.chart_svg)):
        if path:
            write_text(path, page(rules, shown, notes))
    if as_json:
        print_json({"ev": ev, "best_ev": best_ev, **shown.to_dict(), "costliest": list(map(_as_json, leaks))})
        return
    _show(rules, shown, notes, {leak.cell for leak in leaks})
    if own:
        _show_leaks(leaks, best_ev)
    for path in filter(None, (csv, html, svg)):
        print(f"Saved {path}")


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

    from upcard.textart.chart import GRID_WIDTH, grid

    def style(code: str) -> str:
        return f"{charts.INK} on {charts.COLOURS[code[0]]}"

    def draw(cell: Cell) -> tuple[str, str]:
        return shown[cell], "bold white on red" if cell in wrong else style(shown[cell])

    out = screen()
    out.print(Text.assemble((f"{rules.title}: ", "bold"), notes[0], "\n"))
    hard, soft, pairs = (grid(charts.printed_rows(rules, shown, kind), draw) for kind in KINDS)
    key = [
        Text.assemble(" ", (f" {code:<2}", style(code)), f" {words}")
        for code, words in charts.legend(shown).items()
    ]
    left, right = [*hard, Text(), *key], [*soft, Text(), *pairs]
    if out.width < 2 * GRID_WIDTH + 4:
        left, right = [*hard, Text(), *right, Text(), *key], []
    for first, second in zip_longest(left, right, fillvalue=Text()):
        out.print(Text.assemble(first, " " * (GRID_WIDTH + 4 - first.cell_len) * bool(second), second))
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
            str(leak.cell), charts.MEANINGS[leak.code], charts.MEANINGS[leak.best], f"{leak.cost:.4%}"
        )
    out.print(table)
