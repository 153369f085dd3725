"""The history, a review and the ends of trips, as tables of text."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from upcard.coach.model import Standard
from upcard.counting.findings import PlanReview
from upcard.counting.words import SKILL_HEADINGS, hourly_words, plan_heading, plan_notes, skill_rows
from upcard.history.model import Career, Page
from upcard.history.queries import History
from upcard.history.words import result_lines
from upcard.review.model import Review
from upcard.review.words import HABITS_LISTED, accuracy_words, result_parts, review_heading
from upcard.rules import chips_text
from upcard.rules.cards import parse_cards
from upcard.textart.columns import columns
from upcard.textart.plot import AXIS_WIDTH, EIGHTHS, bankroll_plot
from upcard.trips.model import Band, Ending
from upcard.trips.words import band_label, share_text

WIDEST_PLOT = 100

LONGEST_BAR = 50
_SHARE_WIDTH = len(" >99.9% ")
_COLOURS = {
    Ending.GOAL: "bright_green",
    Ending.AHEAD: "green",
    Ending.EVEN: "",
    Ending.BEHIND: "red",
    Ending.RUINED: "bright_red",
}


def review_report(found: Review, standard: Standard) -> Group:
    parts: list[RenderableType] = [*map(_plan_report, found.plans)]
    parts.append(Text(review_heading(found, standard), "bold"))
    if accuracy := accuracy_words(found):
        parts.append(Text(f"{accuracy}\n"))
    split = columns("Where the result came from", ">Chips")
    for name, chips in result_parts(found).items():
        split.add_row(name, f"{chips:+,.2f}")
    split.add_row("Result", f"{found.net:+,.2f}", style="bold")
    parts.append(split)
    if found.habits:
        table = columns("Hand", "You", "Better", ">Times", ">Chips", ">Worst round", title="Costliest habits")
        for habit in found.habits[:HABITS_LISTED]:
            figures = (f"{habit.times:,}", f"{habit.cost:,.2f}", str(habit.worst_round))
            table.add_row(habit.situation, habit.move, habit.advised, *figures)
        parts += [Text(), table]
    return Group(*parts)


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


def trip_bars(bands: Sequence[Band], width: int, *, is_ascii: bool = False) -> list[Text]:
    """A band that holds any trip at all gets a sliver."""
    labels = [band_label(band) for band in bands]
    label_width, tallest = max(map(len, labels)), max(band.share for band in bands)
    room = max(1, min(LONGEST_BAR, width - label_width - _SHARE_WIDTH - 1))
    lines = []
    for label, band in zip(labels, bands, strict=True):
        whole, part = divmod(max(band.share > 0, round(band.share / tallest * room * 8)), 8)
        bar = "#" * (whole + (part > 0)) if is_ascii else "█" * whole + EIGHTHS[part].strip()
        start = f"{label:<{label_width}}{share_text(band.share):>{_SHARE_WIDTH - 1}} "
        lines.append(Text.assemble(start, (bar, _COLOURS[band.ending])))
    return lines


def _plan_report(found: PlanReview) -> Group:
    skill, *figures = SKILL_HEADINGS
    table = columns(skill, *(f">{heading}" for heading in figures))
    for row in skill_rows(found):
        table.add_row(*row)
    notes = map(Text, plan_notes(found))
    return Group(Text(plan_heading(found), "bold"), Text(f"{hourly_words(found)}\n"), table, *notes, Text())


def _with_symbols(codes: str) -> str:
    return " ".join(map(str, parse_cards(codes)))
