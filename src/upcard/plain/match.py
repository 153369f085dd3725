"""A match line by line."""

from upcard import background
from upcard.match.session import MatchSession
from upcard.plain.lines import ask
from upcard.plain.table import PlainTable
from upcard.table.words.match import ABOUT_MATCHES, ACCURACY, standing_row, winners_words
from upcard.text.grammar import plural


class PlainMatch(PlainTable):
    def __init__(self, session: MatchSession) -> None:
        super().__init__(session)
        self._match = session

    @property
    def _commands(self) -> str:
        return f"{ABOUT_MATCHES}\n{super()._commands}"

    def _bet_prompt(self) -> str:
        return f"{self._match.progress(self._match.view)}. {super()._bet_prompt()}"

    def _prompt(self) -> str | None:
        session = self._match
        if session.match.is_over:
            self._print_scoreboard()
            if (ask("Type again for another match, or Enter to leave.") or "").lower() != "again":
                return None
            session.start(session.players, session.match.rounds)
        return super()._prompt()

    def _print_scoreboard(self) -> None:
        background.wait_until(self._match.is_marked)
        standings = self._match.standings()
        print(f"\nAfter {plural(self._match.match.played, 'round')}: {winners_words(standings)}")
        for place, name, chips, accuracy in map(standing_row, standings):
            print(f"{place}. {name}: {chips}. Accuracy: {accuracy}.")
        print(ACCURACY)
