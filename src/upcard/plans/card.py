"""A plan on one page: the chart, the bets, the figures and the indices."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from textwrap import wrap
from typing import NamedTuple

from upcard.formats import svg
from upcard.plans import words
from upcard.plans.choice_words import caveats
from upcard.plans.model import Appraisal
from upcard.strategy.chart import Chart
from upcard.strategy.chart_layout import COLOURS, INK, footnotes, legend, sections
from upcard.strategy.plays import PlayLine, how_to_read

_COLUMN, _GUTTER, _MARGIN, _LINE, _LETTERS = 304, 22, 16, 15, 50
# What A4 and US Letter both leave for printing, in millimetres.
_PAPER_WIDTH, _PAPER_HEIGHT = 190, 250
_PLAY_INDENT, _PLAY_LETTERS = 84, 38
_MOST_COLUMNS, _MOST_PLAYS = 4, 150
_SMALL, _BOLD = 'font-size="11"', 'font-size="11" font-weight="bold"'


class Block(NamedTuple):
    """A piece that stays in one column. `draw` takes its left and its top."""

    height: int
    draw: Callable[[int, int], Iterable[str]]


def card_svg(found: Appraisal, chart: Chart) -> str:
    plan = found.plan
    columns = max(
        (_flow(_blocks(found, chart), many) for many in range(2, _MOST_COLUMNS + 1)), key=_scale_on_paper
    )
    width = _width(columns)
    intro = wrap(f"{words.table_line(plan)}.", width // 6) + wrap(words.verdict(found), width // 6)
    heading = words.heading(plan)
    size = min(20, int(1.5 * width / len(heading)))
    parts = [svg.text_at(_MARGIN, 28, heading, f'font-size="{size}" font-weight="bold"')]
    parts += _lines(intro).draw(_MARGIN, 36)
    top = 44 + _LINE * len(intro)
    for place, column in enumerate(columns):
        y = top
        for block in column:
            parts += block.draw(_MARGIN + place * (_COLUMN + _GUTTER), y)
            y += block.height
    return svg.page(width, top + max(map(_height, columns)) + _MARGIN, parts)


def card_html(found: Appraisal, chart: Chart) -> str:
    return svg.printable_page(words.heading(found.plan), card_svg(found, chart))


def _blocks(found: Appraisal, chart: Chart) -> list[Block]:
    plan = found.plan
    grids = [
        Block(svg.grids_height([section]), partial(svg.grid, chart, section, widths=svg.NARROW))
        for section in sections(plan.rules, chart)
    ]
    bets = [_bet(words.count_heading(plan), "Bet", INK, INK)]
    bets += [_bet(line.counts, line.bet, svg.LABEL_FILL, COLOURS["S"]) for line in words.bet_lines(found)]
    figures = [_pair(line.name, line.value, 150) for line in words.figure_lines(found)]
    pace = f"At {plan.rounds_per_hour:,} rounds an hour, and {plan.hours:,g} hours to a trip."
    notes = [f"{pace} The win is good to {words.money(found.win.margin)} either way.", *caveats(found)]
    return [
        *grids,
        _joined([_key(chart), _paragraphs(footnotes(chart)), _gap()]),
        _joined([*bets, _gap()]),
        _joined([_title(plan.counting.title), _paragraphs(words.how_to_count(plan)), _gap()]),
        _joined([_title("What to expect"), *figures, _paragraphs(notes), _gap()]),
        *_plays(found),
    ]


def _plays(found: Appraisal) -> list[Block]:
    if not (lines := list(map(_play, found.plays[:_MOST_PLAYS]))):
        return []
    if len(found.plays) > _MOST_PLAYS:
        lines.append(_lines([f"{len(found.plays) - _MOST_PLAYS} more hands do not fit."]))
    first = _joined([_title("Plays that go by the count"), *lines[:3]])
    return [first, *lines[3:], _joined([_gap(), _paragraphs([how_to_read(found.plan.rules)])])]


def _play(line: PlayLine) -> Block:
    first, *rest = wrap(line.play, _PLAY_LETTERS)
    return _joined([_pair(line.hand, first, _PLAY_INDENT), *(_pair("", more, _PLAY_INDENT) for more in rest)])


def _flow(blocks: Sequence[Block], many: int) -> list[list[Block]]:
    """In order, down the shortest columns that hold them all."""
    tallest = _height(blocks) // many
    while True:
        columns: list[list[Block]] = [[]]
        for block in blocks:
            if columns[-1] and _height([*columns[-1], block]) > tallest:
                columns.append([])
            columns[-1].append(block)
        if len(columns) <= many:
            return columns
        tallest += _LINE


def _scale_on_paper(columns: list[list[Block]]) -> float:
    return min(_PAPER_WIDTH / _width(columns), _PAPER_HEIGHT / max(map(_height, columns)))


def _width(columns: list[list[Block]]) -> int:
    return 2 * _MARGIN + len(columns) * (_COLUMN + _GUTTER) - _GUTTER


def _height(blocks: Iterable[Block]) -> int:
    return sum(block.height for block in blocks)


def _joined(blocks: Sequence[Block]) -> Block:
    def draw(left: int, top: int) -> Iterable[str]:
        for place, block in enumerate(blocks):
            yield from block.draw(left, top + _height(blocks[:place]))

    return Block(_height(blocks), draw)


def _gap() -> Block:
    return Block(10, lambda left, top: ())


def _title(text: str) -> Block:
    return Block(
        svg.ROW, lambda left, top: [svg.text_at(left, top + 15, text, 'font-size="14" font-weight="bold"')]
    )


def _lines(lines: Sequence[str]) -> Block:
    return _joined([_pair("", line, 0) for line in lines])


def _paragraphs(paragraphs: Iterable[str]) -> Block:
    return _lines([line for paragraph in paragraphs for line in wrap(paragraph, _LETTERS)])


def _pair(name: str, words: str, indent: int) -> Block:
    def draw(left: int, top: int) -> Iterable[str]:
        if name:
            yield svg.text_at(left, top + 11, name, _BOLD)
        yield svg.text_at(left + indent, top + 11, words, _SMALL)

    return Block(_LINE, draw)


def _bet(counts: str, bet: str, *fills: str) -> Block:
    half = _COLUMN // 2
    return Block(
        svg.ROW,
        lambda left, top: [
            svg.cell_at(left, top, half, counts, fills[0]),
            svg.cell_at(left + half, top, half, bet, fills[1]),
        ],
    )


def _key(chart: Chart) -> Block:
    meanings = legend(chart)

    def draw(left: int, top: int) -> Iterable[str]:
        for place, (code, meaning) in enumerate(meanings.items()):
            x, y = left + place % 2 * _COLUMN // 2, top + place // 2 * svg.ROW
            yield svg.cell_at(x, y, 26, code, COLOURS[code[0]]) + svg.text_at(x + 30, y + 15, meaning, _SMALL)

    return Block(svg.ROW * ((len(meanings) + 1) // 2) + 4, draw)
