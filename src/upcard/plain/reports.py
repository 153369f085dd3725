"""The chart, the history and the review, printed without leaving the table."""

from concurrent.futures import wait

from upcard.background import Answer, Job
from upcard.coach.session import LOADING
from upcard.errors import IllegalError
from upcard.history.queries import History
from upcard.history.words import NOTHING_YET
from upcard.review.session import start_review
from upcard.solver import cached
from upcard.strategy.chart_layout import footnotes
from upcard.table.session import TableSession

# The longest that the game pauses for the coach without a word.
QUIET_SECONDS = 0.25
HANDS_LISTED = 5


def awaited(job: Job[Answer]) -> Answer:
    if not wait([job], QUIET_SECONDS).done:
        print(LOADING, flush=True)
    return job.result()


def print_report(name: str, session: TableSession) -> None:
    """`name` is chart, history or review. Rich is slow to load, and most games never ask for these."""
    from rich.console import Console

    from upcard.textart.chart import whole_chart
    from upcard.textart.reports import careers_report, hands_table, review_report

    out, standard = Console(markup=False, emoji=False, highlight=False), session.coach.settings.standard
    if name == "chart":
        chart, _, _ = awaited(cached.chart_and_edge.job(session.rules))
        # One column, since a screen reader would run two together.
        out.print(*whole_chart(session.rules, chart, (), width=0), *footnotes(chart), sep="\n")
    elif name == "history":
        if not (past := _saved(session)).totals()[0]:
            raise IllegalError(NOTHING_YET)
        out.print(careers_report(past.careers()), "", hands_table(past.page(HANDS_LISTED), "Latest hands"))
    elif (found := awaited(start_review(_saved(session), standard))).is_empty:
        raise IllegalError(NOTHING_YET)
    else:
        out.print(review_report(found, standard))


def _saved(session: TableSession) -> History:
    if session.history is None:
        raise IllegalError("Practice keeps no history.")
    return session.history
