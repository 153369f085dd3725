"""The rail above the felt: the table's name, its shoe and its rules."""

from rich.text import Text

from upcard.app.table import TableSession
from upcard.engine.view import TableView
from upcard.store.slot import preset_title
from upcard.tui.blocks import flow, padded
from upcard.tui.colours import Colours
from upcard.wording.guide import rules_line

SHOE_BAR_WIDTH = 12


def table_header(session: TableSession, view: TableView, colours: Colours, width: int) -> Text:
    rules = view.rules
    filled = round(SHOE_BAR_WIDTH * view.cards_left / rules.shoe_size)
    shoe = Text.assemble(
        "Shoe ", ("━" * filled, colours.gold), "┄" * (SHOE_BAR_WIDTH - filled), f" {view.cards_left:>3}"
    )
    name = rules.title + " blackjack" * (rules.title == preset_title(rules))
    title = Text.assemble((name, f"bold {colours.gold}"), " · practice, not saved" * session.is_practice)
    phrases = flow([Text(f"{phrase} ·") for phrase in rules_line(rules)], width + 2, gap=1)[0]
    lines = [
        Text.assemble(padded(title, max(1, width - shoe.cell_len - 1)), " ", shoe),
        Text(phrases.plain.removesuffix(" ·"), colours.muted),
    ]
    if count := session.count_line(view):
        lines.append(Text(count, "bold"))
    if warning := session.slot.warning:
        lines.append(Text(warning, "bold reverse"))
    return Text("\n").join(lines)
