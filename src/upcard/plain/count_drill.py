"""The counting drills line by line."""

import sys
import time

from upcard import background
from upcard.coach.session import LOADING
from upcard.counting.help import counted_words, drill_help
from upcard.counting.problems import Prompt
from upcard.counting.session import CountSession
from upcard.counting.words import keeping_words
from upcard.errors import UpcardError
from upcard.plain.lines import HELP, ask, either, move_named, print_sections
from upcard.plain.reports import QUIET_SECONDS
from upcard.table.tray import fullness_words
from upcard.table.words.questions import score_text
from upcard.textart.plot import score_lines, tray_bar

CARDS_A_LINE = 4
WIDTH, PLOT_ROWS, SCORES_LISTED = 74, 4, 5


class PlainCountDrill:
    def __init__(self, session: CountSession, pace: float) -> None:
        self._session, self._pace = session, pace
        self._asked = self._right = 0

    def run(self) -> None:
        session = self._session
        if not background.wait_until(session.is_ready, QUIET_SECONDS):
            print(LOADING, flush=True)
            background.wait_until(session.is_ready)
        print(f"Counting drill for {session.learner}: {session.setup.title}. {session.about.blurb}")
        if session.about.uses_count:
            print(f"{keeping_words(session.setup.keeping)}. {session.note}".strip())
        print(f"{session.record} Type ? for help, scores to see them plotted, or quit to stop.")
        while (question := self._next()) and self._answer(question):
            if session.is_between_sets:
                print(session.record)
        print(f"{score_text(self._right, self._asked)}.")
        if session.warning:
            print(f"Scores were not saved. {session.warning}")

    def _next(self) -> Prompt | None:
        """With its cards or its tray shown. None if the learner has quit."""
        session = self._session
        is_countdown = session.about.is_turned_by_hand
        if not session.is_open:
            print(f"\n{session.lead}".rstrip())
            if is_countdown and self._line("Enter starts, and then turns more cards.") is None:
                return None
        question = session.ask()
        if question.tray:
            print(tray_bar(question.tray, WIDTH), fullness_words(question.tray), sep="\n")
        if is_countdown:
            return question if self._turn_by_hand(question) else None
        for card in question.cards:
            print(counted_words(session.setup.keeping.system, [card]), flush=True)
            time.sleep(self._pace * sys.stdout.isatty())
        session.finish_dealing()
        return question

    def _turn_by_hand(self, question: Prompt) -> bool:
        cards, system = question.cards, self._session.setup.keeping.system
        *lines, last = (
            counted_words(system, cards[at : at + CARDS_A_LINE]) for at in range(0, len(cards), CARDS_A_LINE)
        )
        if any(self._line(line) is None for line in lines):
            return False
        print(last)
        return True

    def _answer(self, question: Prompt) -> bool:
        view = question.view
        while (line := self._line(f"{question.text} {either(view)}?" if view else question.text)) is not None:
            try:
                verdict = self._session.answer(move_named(line, view) or "" if view else line)
            except UpcardError as error:
                print(error)
            else:
                print(verdict.text)
                self._asked, self._right = self._asked + 1, self._right + verdict.is_right
                return True
        return False

    def _line(self, prompt: str) -> str | None:
        while (line := ask(prompt)) and line.lower() in ("scores", *HELP):
            if line.lower() == "scores":
                self._print_scores()
            else:
                print_sections(drill_help(self._session.drill, self._session.setup))
        return line

    def _print_scores(self) -> None:
        if plot := self._session.plot:
            print(*score_lines(plot, WIDTH, PLOT_ROWS), sep="\n")
            # A screen reader makes nothing of the bars.
            for series in plot.series:
                print(f"{series.title}, lately: {'; '.join(series.words[-SCORES_LISTED:])}.")
        print(self._session.record)
