"""The rail above the felt: the table's name, its shoe and its rules."""

from rich.text import Text

from upcard.engine import TableView
from upcard.store.slot import preset_title
from upcard.table.session import TableSession
from upcard.table.words.guide import rules_line
from upcard.table.words.hands import cards_in_shoe
from upcard.tui.blocks import flow, padded
from upcard.tui.colours import Colours

SHOE_BAR_WIDTH = 12


def table_header(session: TableSession, view: TableView, colours: Colours, width: int) -> Text:
    left = cards_in_shoe(view)
    filled = round(SHOE_BAR_WIDTH * left / view.rules.shoe_size)
    shoe = Text.assemble(
        "Shoe ", ("━" * filled, colours.gold), "┄" * (SHOE_BAR_WIDTH - filled), f" {left:>3}"
    )
    below = filter(None, (session.progress(view), session.count_line(view)))
    return header_rail(session, colours, width, shoe, Text("\n".join(below), "bold"))


def header_rail(session: TableSession, colours: Colours, width: int, corner: Text, below: Text) -> Text:
    """`corner` goes opposite the table's name, and `below` under its rules."""
    rules = session.rules
    name = rules.title + (" blackjack" if rules.title == preset_title(rules) else "")
    title = Text.assemble(
        (name, f"bold {colours.gold}"), " · practice, not saved" if session.is_practice else ""
    )
    phrases = flow([Text(f"{phrase} ·") for phrase in rules_line(rules)], width + 2, gap=1)[0]
    lines = [
        Text.assemble(padded(title, max(1, width - corner.cell_len - 1)), " ", corner),
        Text(phrases.plain.removesuffix(" ·"), colours.muted),
        below,
        Text(session.slot.warning or "", "bold reverse"),
    ]
    return Text("\n").join(filter(None, lines))
