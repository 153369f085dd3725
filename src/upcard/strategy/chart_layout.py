"""A chart's sections, labels, key and colours, for whatever draws it."""

from collections.abc import Iterable
from html import escape
from typing import NamedTuple, Protocol

from upcard.rules import Rules
from upcard.strategy.rows import KINDS, LOWEST_DOUBLED, PRINTED_ROWS, ROWS, UPCARDS, Cell, Row, value_name

MEANINGS = {
    "H": "hit",
    "S": "stand",
    "P": "split",
    "Dh": "double, else hit",
    "Ds": "double, else stand",
    "Rh": "surrender, else hit",
    "Rs": "surrender, else stand",
    "Rp": "surrender, else split",
}
# By a code's first letter. All are light, so black letters read on them, in grey print too.
COLOURS = {"H": "#f4f1e4", "S": "#f5cd5b", "D": "#7fd39b", "P": "#8fc1f2", "R": "#f2998f"}
INK = "#1a1a22"
HEADINGS = {"hard": "Hard", "soft": "Soft", "pairs": "Pairs", "doubled": "Total"}


class Codes(Protocol):
    """All that is needed of a chart to lay it out."""

    @property
    def rows(self) -> tuple[Row, ...]: ...

    def __getitem__(self, cell: Cell) -> str: ...


class ChartSection(NamedTuple):
    """One grid. `heading` is for its corner. `title` goes over it, and is empty for the ordinary three."""

    heading: str
    title: str
    rows: list[Row]


def sections(rules: Rules, chart: Codes) -> list[ChartSection]:
    """The grids to show, in order: hard, soft and pairs, and then any that the table's rules call for."""

    def is_shown(row: Row) -> bool:
        if row.kind != "pairs":
            return row in PRINTED_ROWS or row.kind not in KINDS
        # Where nothing splits, a pair is shown only if it plays differently from its total.
        same = all(chart[Cell(row, up)] == chart[Cell(row.as_total, up)] for up in UPCARDS)
        return not (rules.max_hands == 1 and row.as_total in PRINTED_ROWS and same)

    return sections_of(filter(is_shown, chart.rows))


def sections_of(rows: Iterable[Row]) -> list[ChartSection]:
    """Any rows as grids. A total's rows for more and more cards stand together."""
    grids: dict[tuple[str, str], list[Row]] = {}
    for row in sorted(rows, key=_place):
        grids.setdefault((HEADINGS[row.section.base], title_of(row)), []).append(row)
    return [ChartSection(heading, title, members) for (heading, title), members in grids.items()]


def title_of(row: Row) -> str:
    base, cards, free = row.section
    if base == "doubled":
        return "After a free hand's double" if free else "After a double: rescue or stand"
    if cards > 2:
        return "A free hand of more cards" if free else "With more cards"
    return "A free hand" if free else ""


def row_label(row: Row) -> str:
    base, cards, _ = row.section
    if cards > 2:
        return f"{row.key} ({cards}+)"
    if base == "pairs":
        return f"{row.key},{row.key}"
    if base == "doubled" and row.number == LOWEST_DOUBLED:
        return f"to {row.key}"
    return f"A,{value_name(row.number - 11)}" if base == "soft" else row.key


def legend(chart: Codes) -> dict[str, str]:
    used = {chart[Cell(row, up)] for row in chart.rows for up in UPCARDS}
    return {code: meaning for code, meaning in MEANINGS.items() if code in used}


def footnotes(chart: Codes) -> list[str]:
    """How to read the further sections. An ordinary table's chart needs none."""
    shown = [row.section for row in chart.rows]
    notes = []
    if any(section.cards > 2 for section in shown):
        notes.append("(3+) means three cards or more. If several rows fit your hand, use the last.")
    if any(section.free for section in shown):
        notes.append(
            "A free hand is one that the house paid for in a split. With no row, use the main chart."
        )
    if any(section.base == "doubled" for section in shown):
        notes.append("After a double, Rs means give up half the doubled bet. If you have no row, stand.")
    return notes


def notebook_html(chart: Codes) -> str:
    """A table for a notebook. Its styles are inline, since notebooks strip or share style sheets."""

    def cell(tag: str, text: str, fill: str = "#e4e4e4", span: int = 1) -> str:
        style = f"background:{fill};color:{'white' if fill == INK else INK};text-align:center;padding:1px 8px"
        return f'<{tag} colspan="{span}" style="{style}">{escape(text)}</{tag}>'

    lines = []
    for heading, title, rows in sections_of(
        row for row in chart.rows if row in PRINTED_ROWS or row not in ROWS
    ):
        if title:
            lines.append(cell("th", title, span=1 + len(UPCARDS)))
        lines.append("".join(cell("th", text, INK) for text in (heading, *map(value_name, UPCARDS))))
        for row in rows:
            codes = [chart[Cell(row, up)] for up in UPCARDS]
            lines.append(
                cell("th", row_label(row)) + "".join(cell("td", code, COLOURS[code[0]]) for code in codes)
            )
    key = "; ".join(f"{code}: {meaning}" for code, meaning in legend(chart).items())
    notes = "".join(f"<p>{escape(note)}</p>" for note in [f"{key}.", *footnotes(chart)])
    return "<table>\n" + "".join(f"<tr>{line}</tr>\n" for line in lines) + f"</table>\n{notes}"


def _place(row: Row) -> tuple[int, ...]:
    base, cards, free = row.section
    number = UPCARDS.index(row.number) if base == "pairs" else row.number
    return free, base == "doubled", cards > 2, list(HEADINGS).index(base), number, cards
