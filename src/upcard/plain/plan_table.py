"""A plan's table line by line."""

import re

from upcard.counting.grader import PlanGrader
from upcard.counting.help import counted_words
from upcard.counting.words import GRADING, bets_text
from upcard.engine import Step, events
from upcard.errors import UnreadableError, quoted
from upcard.plain.lines import ask, is_typed
from upcard.plain.table import PlainTable
from upcard.table.betting import is_amount
from upcard.table.session import TableSession
from upcard.table.tray import tray_of, tray_words
from upcard.table.words.seats import DOUBLE_TAP

_COMMANDS = """Type a number to bet, skip to sit a round out, or just Enter to do as last round.
Type a move to make it. Asked for the count, type it, or ? if you have lost it.
At any time: plan, hint (the plan's rule for this hand), score, table (say the cards and the tray again),
chart, history, review, help, quit. When broke: stake."""
_SEVERAL_HANDS = "For several hands, bet like 2x50."
_WHILE_ASKED = ("help", "hint", "c", "plan", "score", "table", "chart", "history", "review")


class PlainPlanTable(PlainTable):
    def __init__(self, session: TableSession) -> None:
        super().__init__(session)
        assert isinstance(session.grader, PlanGrader)
        self._grader, self._said = session.grader, 0

    def run(self, news: str = "") -> None:
        greeting = self._session.sit_down()
        self._said = len(self._grader.feedback)
        super().run(" ".join(filter(None, (news, greeting, self._hands_help))))

    @property
    def _commands(self) -> str:
        return f"{GRADING}\n{_COMMANDS} {self._hands_help}".rstrip()

    @property
    def _hands_help(self) -> str:
        return _SEVERAL_HANDS if self._session.betting.most_hands > 1 else ""

    def _narrate(self, step: Step) -> None:
        """The lines name no suits, so a card whose colour counts gets a line of its own."""
        super()._narrate(step)
        system = self._grader.plan.counting.system
        card = step.event.card if isinstance(step.event, events.Dealt | events.Revealed) else None
        if card and any(card.rank == suited.rank for suited in system.suited_cards):
            print(f"A {counted_words(system, [card])} is shown.")

    def _prompt(self) -> str | None:
        session = self._session
        if self._grader.question:
            return ask(f"\n{session.question} Type ? if you have lost it.")
        return super()._prompt()

    def _bet_prompt(self) -> str:
        session = self._session
        again = (
            "sit out"
            if self._grader.sat_out
            else self._repeat and bets_text([self._repeat] * session.betting.hands)
        )
        repeat = f" (Enter to {'bet ' if not self._grader.sat_out else ''}{again})" if again else ""
        return f"{self._shoe_words()} {session.question} Your bet, or skip{repeat}"

    def _shoe_words(self) -> str:
        return tray_words(tray_of(self._session.view))

    def _obey(self, line: str) -> list[Step]:
        session, word = self._session, line.lower()
        if self._grader.question and word not in _WHILE_ASKED:
            return session.answer(line)
        if word == "plan":
            self._say(*(f"{heading}: {text}" for heading, text in self._grader.card()))
        elif word == "score":
            print(f"{self._grader.score}.")
        elif not word and self._grader.sat_out and self._taps.is_doubled and is_typed():
            print(DOUBLE_TAP)
        elif word in ("skip", "o") or (not word and self._grader.sat_out):
            return self._dealt(session.sit_out())
        elif several := re.fullmatch(r"(?:(\d{1,3}) *[x×*] *)?(\d[\d,.]*k?)", word):
            if not is_amount(several[2]):
                raise UnreadableError(f"{quoted(line)} is not a whole number of chips. Type help for help.")
            return self._bet_on(int(several[1] or 1), several[2])
        elif word.partition(" ")[0] in ("count", "standard"):
            raise UnreadableError(
                "At this table your play is judged by the plan, and you must keep the count yourself."
            )
        else:
            return self._dealt(super()._obey(line))
        return []

    def _bet_on(self, hands: int, amount: str) -> list[Step]:
        if hands != self._session.betting.hands:
            self._session.set_hands(hands)
        return self._dealt(self._bet(amount))

    def _dealt(self, steps: list[Step]) -> list[Step]:
        if steps:
            self._said = 0
        return steps

    def _print_remarks(self, timeout: float | None) -> None:
        verdicts = self._grader.feedback
        self._say(*(f"Coach: {verdict.text}" for verdict in verdicts[self._said :]))
        self._said = len(verdicts)
