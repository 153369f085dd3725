"""Values many charts that differ little, at one table."""

from collections.abc import Iterable

from upcard.coach.thumbs import Thumb, chart_of
from upcard.rules.rules import Rules
from upcard.solver.analysis import Analysis
from upcard.solver.shoes import read_shoe


class Valuer:
    def __init__(self, rules: Rules) -> None:
        self._analysis = Analysis(rules, read_shoe(rules, None))
        self._columns: dict[tuple[int, tuple[str, ...]], float] = {}

    def __call__(self, thumbs: Iterable[Thumb]) -> float:
        """The exact value of a round for someone who knows just these rules."""
        chart, total = chart_of(thumbs), 0.0
        for up, chance in self._analysis.up_chances.items():
            column = self._analysis.column(chart, up)
            if (key := (up, tuple(column.values()))) not in self._columns:
                self._columns[key] = self._analysis.openings[up].chart_value(column)
            total += chance * self._columns[key]
        return total
