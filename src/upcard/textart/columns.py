"""Tables of text, in the one style that every report has, and values as bars in them."""

from rich import box
from rich.table import Table
from rich.text import Text


def columns(*headings: str, title: str | None = None) -> Table:
    """A table. A heading that starts with `>` is a column of numbers."""
    table = Table(
        title=title and Text(title, style="bold"),
        title_justify="left",
        box=box.SIMPLE_HEAD,
        show_header=any(heading.strip(">") for heading in headings),
        show_edge=False,
        pad_edge=False,
        padding=(0, 1, 0, 0),
    )
    for heading in headings:
        if heading.startswith(">"):
            table.add_column(Text(heading.lstrip(">")), justify="right", no_wrap=True)
        else:
            table.add_column(Text(heading), overflow="fold")
    return table


def value_bar(value: float, scale: float, half: int) -> tuple[str, str]:
    """The two sides of a bar that grows left of its axis for a loss and right for a gain."""
    steps = round(min(1.0, abs(value) / scale) * half * 2)
    whole, part = "█" * (steps // 2), steps % 2
    return (
        (f"{('▐' if part else '') + whole:>{half}}", " " * half)
        if value < 0
        else (" " * half, f"{whole + ('▌' if part else ''):<{half}}")
    )
