"""Careers and past hands as tables of text."""

from collections.abc import Sequence

from rich.console import Group
from rich.table import Table
from rich.text import Text

from upcard.history.model import Career, Page
from upcard.history.queries import History
from upcard.history.words import result_lines
from upcard.rules.cards import parse_cards
from upcard.rules.chips import chips_text
from upcard.textart.columns import columns
from upcard.textart.plot import AXIS_WIDTH, bankroll_plot

WIDEST_PLOT = 100


def careers_report(careers: Sequence[Career]) -> Group:
    table = columns(
        "Game", "Player", ">Rounds", ">Won", ">Tied", ">Lost", ">BJ", ">Bet", ">Net", ">Peak", ">Chips"
    )
    notes = []
    for career in careers:
        counts = (career.rounds, career.won, career.tied, career.lost, career.blackjacks, career.wagered)
        chips = (chips_text(career.net, signed=True), chips_text(career.peak), chips_text(career.bankroll))
        table.add_row(Text(career.game), Text(career.player), *(f"{count:,}" for count in counts), *chips)
        if career.side_wagered:
            net = chips_text(career.side_net, signed=True)
            share = f"{net} of the net is from {career.side_wagered:,} on side bets"
            notes.append(Text(f"{career.player} at {career.game}: {share}."))
    return Group(table, *notes)


def career_plot(past: History, career: Career, width: int) -> Text:
    bars = max(10, min(width, WIDEST_PLOT) - AXIS_WIDTH - 1)
    return Text("\n".join(bankroll_plot(past.plot(career, bars), bars)))


def hands_table(page: Page, title: str) -> Table:
    table = columns(">#", "Game", "Player", ">Bet", "Hand", "Dealer", "Result", ">Net", title=title)
    for played in page.played:
        result = played.result
        table.add_row(
            str(result.round),
            Text(result.game),
            Text(result.player),
            f"{result.bet:,}",
            "\n".join(map(_with_symbols, result.hands.split("|"))),
            _with_symbols(result.dealer),
            "\n".join(result_lines(played)),
            chips_text(result.net, signed=True),
        )
    return table


def _with_symbols(codes: str) -> str:
    return " ".join(map(str, parse_cards(codes)))
