"""A table's strategy chart."""

from rich.console import Group, RenderableType
from rich.text import Text

from upcard.rules import Rules
from upcard.solver import cached
from upcard.strategy.chart import Chart
from upcard.strategy.chart_layout import footnotes
from upcard.textart.chart import whole_chart
from upcard.tui.blocks import as_text
from upcard.tui.report_screen import ReportScreen


class ChartScreen(ReportScreen):
    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self._rules = rules
        self._chart: Chart | None = None
        self.when_done(cached.chart_and_edge.job(rules), self._found)

    def heading(self) -> str:
        return f"Chart: {self._rules.title} · your hand down the side, the dealer's card along the top"

    def page(self, width: int) -> RenderableType:
        if self._chart is None:
            return ""
        grids = as_text(whole_chart(self._rules, self._chart, (), width))
        return Group(grids, *(Text(f"\n{note}") for note in footnotes(self._chart)))

    def _found(self, answer: tuple[Chart, float, float]) -> None:
        self._chart = answer[0]
