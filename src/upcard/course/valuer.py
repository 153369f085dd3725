"""Values many charts that differ little, at one table."""

from collections.abc import Sequence
from functools import cache, partial

from upcard.course.rules_of_thumb import Thumb, chart_of
from upcard.rules.rules import Rules
from upcard.solver.analysis import Analysis
from upcard.solver.shoes import read_shoe


class Valuer:
    def __init__(self, rules: Rules) -> None:
        self._analysis = Analysis(rules, read_shoe(rules, None))
        self._columns: dict[tuple[int, frozenset[Thumb]], float] = {}

    def __call__(self, thumbs: Sequence[Thumb]) -> float:
        """The exact value of a round for someone who knows just these rules."""
        chart, total = cache(partial(chart_of, thumbs)), 0.0
        for up, chance in self._analysis.up_chances.items():
            if (key := (up, frozenset(thumb for thumb in thumbs if up in thumb.ups))) not in self._columns:
                self._columns[key] = self._analysis.openings[up].chart_value(
                    self._analysis.column(chart(), up)
                )
            total += chance * self._columns[key]
        return total
