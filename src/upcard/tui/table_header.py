"""The rail above the felt: the table's name, its shoe and its rules."""

from rich.text import Text

from upcard.app.plan_table import PlanSession
from upcard.app.table import TableSession
from upcard.coach.tray import tray_of
from upcard.engine.view import TableView
from upcard.store.slot import preset_title
from upcard.textart.tray import tray_bar
from upcard.tui.blocks import flow, padded
from upcard.tui.colours import Colours
from upcard.wording.counting import decks_text
from upcard.wording.guide import rules_line

SHOE_BAR_WIDTH = 12
TRAY_WIDTH = 50


def table_header(session: TableSession, view: TableView, colours: Colours, width: int) -> Text:
    filled = round(SHOE_BAR_WIDTH * view.cards_left / view.rules.shoe_size)
    shoe = Text.assemble(
        "Shoe ", ("━" * filled, colours.gold), "┄" * (SHOE_BAR_WIDTH - filled), f" {view.cards_left:>3}"
    )
    count = session.count_line(view)
    return _header(session, colours, width, shoe, Text(count or "", "bold"))


def plan_header(
    session: PlanSession, view: TableView, colours: Colours, width: int, *, with_score: bool
) -> Text:
    """With the tray to judge by eye, and no number of cards."""
    tray, score = tray_of(view), Text(session.grader.score * with_score, colours.muted)
    bar = Text(tray_bar(tray, min(TRAY_WIDTH, width - len("Tray  8 decks"))), colours.gold)
    return _header(session, colours, width, score, Text.assemble("Tray ", bar, f" {decks_text(tray.decks)}"))


def _header(session: TableSession, colours: Colours, width: int, corner: Text, below: Text) -> Text:
    rules = session.rules
    name = rules.title + " blackjack" * (rules.title == preset_title(rules))
    title = Text.assemble((name, f"bold {colours.gold}"), " · practice, not saved" * session.is_practice)
    phrases = flow([Text(f"{phrase} ·") for phrase in rules_line(rules)], width + 2, gap=1)[0]
    lines = [
        Text.assemble(padded(title, max(1, width - corner.cell_len - 1)), " ", corner),
        Text(phrases.plain.removesuffix(" ·"), colours.muted),
        below,
        Text(session.slot.warning or "", "bold reverse"),
    ]
    return Text("\n").join(filter(None, lines))
