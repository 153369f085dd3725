"""Tables of text, in the one style that every report has."""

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
