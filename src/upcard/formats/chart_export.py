"""A chart as CSV."""

from upcard.strategy.chart import Chart


def chart_csv(chart: Chart) -> str:
    # Labels are words, since a spreadsheet would take 8-8 for a date.
    rows = chart.to_rows()
    lines = [",".join(rows[0]), *(",".join(row.values()) for row in rows)]
    return "\n".join(lines) + "\n"
