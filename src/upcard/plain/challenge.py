"""A challenge line by line."""

from upcard.challenge import words
from upcard.challenge.session import ChallengeSession
from upcard.engine import Step
from upcard.errors import UnreadableError, quoted
from upcard.plain.lines import ask, either, is_typed, move_named
from upcard.plain.reports import awaited
from upcard.plain.table import PlainTable
from upcard.table.words.seats import DOUBLE_TAP

_COMMANDS = "Type a move to make it, and Enter to deal. At any time: table (say the cards again), help, quit."


class PlainChallenge(PlainTable):
    def __init__(self, session: ChallengeSession) -> None:
        super().__init__(session)
        self._challenge = session
        # Enter starts another try only for someone who has come back. Otherwise it may be one too many.
        self._came_back = session.is_over

    @property
    def _commands(self) -> str:
        return f"{words.ABOUT}\n{_COMMANDS}"

    def _open(self) -> None:
        session = self._challenge
        if not (session.records or session.view.in_round):
            print(words.opening(session.rules))
            self._tell(self._deal())

    def _prompt(self) -> str | None:
        while self._challenge.is_over:
            if not self._finish():
                return None
        session = self._challenge
        if session.view.moves:
            return ask(f"{session.question} {either(session.view)}?")
        return ask("Press Enter for the next round.")

    def _obey(self, line: str) -> list[Step]:
        session, word = self._challenge, line.lower()
        if move_named(line, session.view) or word in ("hint", "c", "table", "help", "?"):
            return super()._obey(line)
        if word not in ("", "deal") or session.view.in_round:
            wanted = "Type a move" if session.view.in_round else "Bets are set here. Press Enter to deal"
            raise UnreadableError(
                f"{f'{quoted(line)} is not on offer. ' if line else ''}{wanted}, or type help."
            )
        if self._taps.is_doubled and is_typed():
            print(DOUBLE_TAP)
            return []
        return self._deal()

    def _deal(self) -> list[Step]:
        steps = self._challenge.deal()
        print(f"\n{self._challenge.progress(steps[0].view)}.")
        return steps

    def _finish(self) -> bool:
        """Tell the result, and say whether another try has begun."""
        session, came_back, self._came_back = self._challenge, self._came_back, False
        result = awaited(session.result())
        print(f"\nChallenge {session.code} is over{': this was your first try' if came_back else ''}.")
        self._say(*(f"{name}: {value}" for name, value in words.result_rows(result, session.streak)))
        self._say(words.verdict(result), words.mistake_words(result))
        if session.is_practice:
            print(words.PRACTICE)
        else:
            lines = words.share_lines(session.table, session.code, result, session.streak)
            self._say("\nTo send to a friend:", *lines, words.command(session.table, session.code))
        replay = "replay to go over that round, " if result.costliest else ""
        question = f"\nType {replay}again to practise{' (or Enter)' if came_back else ''}, or quit."
        while (line := ask(question)) is not None and (line or came_back):
            if line.lower() in ("again", ""):
                self._session = self._challenge = session.another_try()
                self._open()
                return True
            if line.lower() == "replay" and result.costliest:
                for _, text, remark in awaited(session.replay(result.costliest.round)):
                    self._say(text, remark and remark.text and f"Coach: {remark.text}")
        return False
