"""What the counting drills show: cards one after another, a tray, and past scores."""

from collections.abc import Sequence

from rich.text import Text

from upcard.counting.session import CountSession
from upcard.course.sheet import LaidCard
from upcard.rules import Card
from upcard.table.tray import Tray
from upcard.textart.plot import score_lines, tray_bar
from upcard.tui.blocks import Block, beside, centred, padded, width_of
from upcard.tui.colours import Colours
from upcard.tui.table.card_art import fan, inline

WIDEST_TRAY, TRAY_ROWS = 98, 3
TALLEST_BARS = 8
MOST_DRAWN_LARGE = 3
_LABEL_WIDTH, _COLUMN_WIDTH = 7, 6
# Lines of the scores that are not bars: the words above and below, two titles and the days.
_AROUND_THE_BARS = 7


def turned_cards(cards: Sequence[Card], turned: int, at_a_time: int, colours: Colours, width: int) -> Block:
    """The latest cards turned, over a mark for each card. Once all have gone by, a back."""
    latest: Sequence[Card | None] = cards[max(0, turned - at_a_time) : turned] or [None]
    marks = ("●" * min(turned, len(cards))).ljust(len(cards), "·")
    spaced = " ".join(marks) if 2 * len(marks) < width else marks
    return centred([*fan(latest, colours, width, large=True), Text(), Text(spaced, colours.muted)], width)


def laid_cards(cards: Sequence[LaidCard], colours: Colours, width: int) -> Block:
    """A few are drawn large. More go in rows, each card over its tag and the count after it."""
    is_few = len(cards) <= MOST_DRAWN_LARGE
    across, lines = max(1, (width - 2 * _LABEL_WIDTH) // _COLUMN_WIDTH), list[Text]()
    for start in range(0, len(cards), across):
        columns = []
        for card, tag, count in cards[start : start + across]:
            face = fan([card], colours, width, large=True) if is_few else [inline(card, colours)]
            below = [Text(tag, f"bold {colours.gold}"), Text(count, "bold")]
            columns.append(centred([*face, *below], max(_COLUMN_WIDTH - 1, width_of(face))))
        labels = [Text("Tag" if cards[0].tag else ""), Text("Count" if cards[0].running else "")]
        margin = [Text(" " * (_LABEL_WIDTH - 1))] * (len(columns[0]) - len(labels))
        lines += [*beside([[*margin, *labels], *columns, margin], gap=1), Text()]
    return centred([padded(line, width_of(lines)) for line in lines], width)


def tray_picture(tray: Tray, colours: Colours, width: int) -> Block:
    bar, ruler = (
        tray_bar(each, min(width - 2, WIDEST_TRAY))[1:-1] for each in (tray, tray._replace(cards=0))
    )
    rows = [Text(f"│{bar.rstrip('·╵'):<{len(bar)}}│", colours.card)] * TRAY_ROWS
    floor = Text(f"└{ruler.replace('·', '─').replace('╵', '┬')}┘", colours.card)
    return centred(
        [*rows, floor, Text("The discard tray, filling from the left. A mark is a deck.", colours.muted)],
        width,
    )


def scores_picture(session: CountSession, colours: Colours, width: int, height: int) -> Block:
    plot, bars = session.plot, list[Text]()
    if plot:
        rows = max(1, min(TALLEST_BARS, (height - _AROUND_THE_BARS) // 2))
        bars = [Text(line, colours.gold if "┤" in line else "") for line in score_lines(plot, width, rows)]
        bars = [*(padded(line, width_of(bars)) for line in bars), Text()]
    record = Text(session.record, colours.muted)
    return centred([Text(session.about.blurb), Text(), *bars, record], width)
