"""Puts a table's best chart into words: rules of thumb that hold for any first two cards, then the rest."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import combinations, groupby

from upcard.course.flashcards import Flashcard
from upcard.course.model import Topic, thumbs_in
from upcard.course.rules_of_thumb import RuleOfThumb, chart_of, first_move
from upcard.course.subjects import Subject, subjects_at
from upcard.rules import Move, Rules
from upcard.solver.analysis import Analysis, best_chart
from upcard.solver.shoes import read_shoe
from upcard.solver.sweeps import TIE
from upcard.strategy.chart import Chart
from upcard.strategy.codes import CODES
from upcard.strategy.rows import SECTIONS, UPCARDS, Cell, Row

# What a subject's further rule must save, of a bet each round, not to be left for the exceptions.
WORTH_ANOTHER_RULE = 0.0003
MOST_EXCEPTIONS_AT_ONCE = 6
_CLOSE_CALLS = "These are the hands that the rules of thumb leave out, being rare or close calls."
_LONG_HAND_REWARD = (
    "The more cards you hold, the nearer this table's reward for a long hand, which favours drawing."
)
_PAID_DOUBLE = "Only a double on two cards is free. With more you pay for it, so it is right less often."
_SMALL_CARDS_GONE = "Small cards in your hand are gone from the shoe, so now and then it pays to stand."
_WHY_FREE = "On the house's stake a loss costs nothing and a tie pays nothing, so bolder play is better."
_HANDS = {"hard": "hard totals", "soft": "soft totals", "pairs": "pairs", "doubled": "doubled hands"}


def rulebook(rules: Rules, cards: Sequence[Flashcard]) -> list[Topic]:
    """In no order. Someone who knows every topic plays as well as the chart."""
    best, topics = best_chart(rules), list[Topic]()
    for subject in subjects_at(rules):
        taught = {cell for thumb in thumbs_in(topics) if subject.move in thumb.moves for cell in thumb.cells}
        gains = {cell: gain for cell, gain in _gains(subject, best, cards) if cell not in taught}
        if thumbs := _rules_on(subject, gains):
            topics.append(
                Topic(
                    subject.key, f"{thumbs[0]}{', and more' if len(thumbs) > 1 else ''}", subject.why, thumbs
                )
            )
    # A rule for free hands can override a better general one, and so cost more than it saves.
    value = ChartValuer(rules)
    for topic in topics[::-1]:
        others = [other for other in topics if other != topic]
        if value(thumbs_in(others)) > value(thumbs_in(topics)) - TIE:
            topics = others
    return topics + list(_exception_topics(rules, _exceptions(rules, value, best, thumbs_in(topics))))


class ChartValuer:
    def __init__(self, rules: Rules) -> None:
        self._analysis = Analysis(rules, read_shoe(rules, None))
        self._columns: dict[tuple[int, frozenset[RuleOfThumb]], float] = {}

    def __call__(self, thumbs: Sequence[RuleOfThumb]) -> float:
        """The exact value of a round for someone who knows just these rules."""
        chart, total = cache(partial(chart_of, thumbs)), 0.0
        for up, chance in self._analysis.up_chances.items():
            if (key := (up, frozenset(thumb for thumb in thumbs if up in thumb.ups))) not in self._columns:
                self._columns[key] = self._analysis.openings[up].chart_value(
                    self._analysis.column(chart(), up)
                )
            total += chance * self._columns[key]
        return total


def _gains(subject: Subject, best: Chart, cards: Sequence[Flashcard]) -> Iterator[tuple[Cell, float]]:
    """The cells in which the chart has the subject's move, and roughly what it gains there in a round."""
    for card in cards:
        row, costs = card.cell.row, card.costs
        is_subject = row.kind == subject.kind and row.number in subject.numbers
        if is_subject and subject.move in costs and subject.move in CODES[best[card.cell]]:
            yield card.cell, card.frequency * max(TIE, costs[first_move(row)] - costs[subject.move])


def _rules_on(subject: Subject, gains: dict[Cell, float]) -> tuple[RuleOfThumb, ...]:
    def worth(thumb: RuleOfThumb) -> float:
        return sum(gains[cell] for cell in thumb.cells)

    thumbs, left = list[RuleOfThumb](), set(gains)
    while left:
        thumb = max(_possible_rules(subject, left), key=worth)
        if thumbs and worth(thumb) < WORTH_ANOTHER_RULE:
            break
        thumbs.append(thumb)
        left -= set(thumb.cells)
    return tuple(thumbs)


def _possible_rules(subject: Subject, cells: set[Cell]) -> Iterator[RuleOfThumb]:
    """For each choice of rows, the upcards against which all of them have the move."""
    for size in range(1, len(subject.numbers) + 1):
        for numbers in combinations(subject.numbers, size):
            rows = [Row(subject.kind, number) for number in numbers]
            if ups := tuple(up for up in UPCARDS if all(Cell(row, up) in cells for row in rows)):
                yield RuleOfThumb((subject.move,), subject.kind, numbers, ups)


def _exceptions(
    rules: Rules, value: ChartValuer, best: Chart, thumbs: list[RuleOfThumb]
) -> list[RuleOfThumb]:
    """One for each row and move. A row's hands heed the rules for more general rows, so those go first."""
    found: list[RuleOfThumb] = []
    for _, rows in groupby(best.rows, lambda row: row.kind):
        known = chart_of(thumbs + found)
        for row in rows:
            ups: dict[tuple[Move, ...], list[int]] = {}
            for up in UPCARDS:
                wanted, now = (_allowed(rules, row, chart[Cell(row, up)]) for chart in (best, known))
                if wanted != now:
                    ups.setdefault(wanted[:1] if wanted[-1] is now[-1] else wanted, []).append(up)
            found += [RuleOfThumb(moves, row.kind, (row.number,), tuple(each)) for moves, each in ups.items()]

    # Some change nothing, as the hand never comes up or could not have made the other move.
    whole = value(thumbs + found)
    for thumb in found[::-1]:
        others = [other for other in found if other != thumb]
        if abs(value(thumbs + others) - whole) < TIE:
            found = others
    return found


def _allowed(rules: Rules, row: Row, code: str) -> tuple[Move, ...]:
    """A code's moves, less any that only a hand of two cards can make."""
    first, is_long = CODES[code][0], row.section.cards > 2
    is_barred = first is Move.SURRENDER or (first is Move.DOUBLE and rules.double_cards == "two")
    return CODES[code][1:] if is_long and is_barred else CODES[code]


def _exception_topics(rules: Rules, exceptions: list[RuleOfThumb]) -> Iterator[Topic]:
    def family(thumb: RuleOfThumb) -> tuple[bool, bool, str]:
        base, cards, free = SECTIONS[thumb.kind]
        return free, cards > 2, base

    ordered = sorted(exceptions, key=lambda thumb: (family(thumb), thumb.numbers))
    for (free, is_long, base), members in groupby(ordered, family):
        parts = _in_parts(list(members))
        for part in parts:
            low, high = part[0].rows[0].key, part[-1].rows[0].key
            hands = (
                _HANDS[base] if len(parts) == 1 else f"{base} {low}" + (f" to {high}" if high != low else "")
            )
            hands += (" of many cards" if is_long else "") + (" on a free stake" if free else "")
            why = _why(rules, part)
            yield Topic(
                hands.replace(" ", "-"), f"Exceptions: {hands}", why, _merged(part), is_exception=True
            )


def _why(rules: Rules, part: list[RuleOfThumb]) -> str:
    """Only those reasons that bear on these exceptions, which are all of one family."""
    base, cards, free = SECTIONS[part[0].kind]
    is_long = cards > 2
    loses_free_double = base == "hard" and any(
        Move.HIT in each.moves and min(each.numbers) < 12 for each in part
    )
    reasons = {
        _LONG_HAND_REWARD: is_long and (rules.charlie or rules.bonus_21),
        _PAID_DOUBLE: is_long and rules.free_bets and rules.double_cards == "any" and loses_free_double,
        _WHY_FREE: free,
        _SMALL_CARDS_GONE: is_long and any(Move.STAND in thumb.moves for thumb in part),
    }
    return " ".join(reason for reason, holds in reasons.items() if holds) or _CLOSE_CALLS


def _in_parts(thumbs: list[RuleOfThumb]) -> list[list[RuleOfThumb]]:
    """Each short enough for a lesson, with all the rules for one total together."""
    parts: list[list[RuleOfThumb]] = [[]]
    for _, grouped in groupby(thumbs, lambda thumb: thumb.numbers):
        same_total = list(grouped)
        if parts[-1] and len(_merged(parts[-1] + same_total)) > MOST_EXCEPTIONS_AT_ONCE:
            parts.append([])
        parts[-1] += same_total
    return parts


def _merged(thumbs: list[RuleOfThumb]) -> tuple[RuleOfThumb, ...]:
    """Rows with the same move against the same upcards share a rule."""
    numbers: dict[RuleOfThumb, tuple[int, ...]] = {}
    for thumb in thumbs:
        alike = thumb._replace(numbers=())
        numbers[alike] = numbers.get(alike, ()) + thumb.numbers
    return tuple(alike._replace(numbers=rows) for alike, rows in numbers.items())
