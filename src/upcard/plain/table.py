"""The table line by line, for screen readers, pipes and dumb terminals."""

import re
import sys
from collections.abc import Sequence
from concurrent.futures import wait

from upcard.app.coaching import LOADING, Mode
from upcard.app.table import TableSession
from upcard.engine.view import Step
from upcard.errors import UnreadableError, UpcardError, quoted
from upcard.rules.hand import Move
from upcard.wording.guide import how_to_play, rules_line
from upcard.wording.hands import hand_words
from upcard.wording.narration import narrate
from upcard.wording.questions import KEY_MOVES, question

MAX_LINE = 1_000
# The longest that the game pauses for the coach; a later answer is printed at a later question.
PATIENCE = 0.25
MOVE_WORDS = {move.value: move for move in Move} | KEY_MOVES
_COMMANDS = """Type a number to bet, or just Enter to repeat the last bet. Type a move to make it.
Between rounds: join NAME, leave, skip (sit a round out), stake (when broke).
At any time: hint, table (say the cards again), help, quit.
The coach: coach off, request or mistakes; standard chart or cards; count hi-lo (or another, or off)."""


def ask(prompt: str) -> str | None:
    """The next line of input, or None at its end or on `quit`."""
    print(prompt, end=" " if sys.stdin and sys.stdin.isatty() else "\n", flush=True)
    line = rest = sys.stdin.readline(MAX_LINE) if sys.stdin else ""
    while len(rest) == MAX_LINE and not rest.endswith("\n"):
        rest = sys.stdin.readline(MAX_LINE)
    text = line.strip("\ufeff \t\r\n")
    return text if line and text.lower() not in ("quit", "q", "exit") else None


def either(moves: Sequence[Move]) -> str:
    *others, last = moves
    return f"{', '.join(others).capitalize()} or {last}"


class PlainTable:
    def __init__(self, session: TableSession) -> None:
        self._session = session
        self._warned = False

    def run(self) -> None:
        session = self._session
        print(f"{session.rules.title}: {', '.join(rules_line(session.rules))}.")
        print(f"{'Practice: nothing is saved. ' * session.is_practice}Type help for help, quit to leave.")
        if session.view.in_round:
            print("Your unfinished round is back.")
            self._describe()
        if session.coach.settings.mode is Mode.MISTAKES or sys.stdout.isatty():
            session.coach.warm_up()
        try:
            while (line := self._ask()) is not None:
                try:
                    for sentence in filter(None, map(narrate, self._obey(line))):
                        print(sentence)
                except UpcardError as error:
                    print(error)
            self._print_remarks(None)
        except KeyboardInterrupt:
            print()
        print("Goodbye." if session.is_practice or session.slot.warning else "Goodbye. Your game is saved.")

    def _ask(self) -> str | None:
        if self._session.slot.warning and not self._warned:
            self._warned = True
            print(self._session.slot.warning)
        view, coach = self._session.view, self._session.coach
        self._print_remarks(PATIENCE)
        if count := coach.count_line(view):
            print(count)
        if view.moves:
            return ask(f"{question(view)} {either(view.moves)}?")
        if view.seat.is_broke:
            return ask(f"\n{question(view)} Type stake.")
        return ask(f"\n{question(view)} Your bet{f' (Enter for {self._repeat})' if self._repeat else ''}?")

    @property
    def _repeat(self) -> int | None:
        view = self._session.view
        return self._session.suggested_bet() if view.seat.last_bet and not view.in_round else None

    def _obey(self, line: str) -> list[Step]:
        session = self._session
        word, _, rest = line.partition(" ")
        match word.lower(), rest:
            case "", "" if self._repeat:
                return session.bet(self._repeat)
            case number, "" if re.fullmatch(r"\d{1,15}|\d{1,3}(,\d{3}){1,4}", number):
                return session.bet(int(number.replace(",", "")))
            case name, "" if name in MOVE_WORDS:
                return session.play(MOVE_WORDS[name])
            case "join", name:
                return session.join(name)
            case "leave", name:
                return session.leave(name)
            case "skip", "":
                return session.sit_out()
            case "stake", "":
                return session.restake()
            case "hint" | "c", "":
                self._print_hint()
            case "coach" | "standard" | "count" as setting, value if value:
                session.coach.settings = session.coach.settings.changed(setting, value)
                session.coach.warm_up()
            case "table", "":
                self._describe()
            case "help" | "?", "":
                print(*(f"{heading}: {text}" for heading, text in how_to_play(session.rules)), sep="\n")
                print(_COMMANDS)
            case _:
                wanted = "a move" if session.view.moves else "a whole number of chips"
                raise UnreadableError(f"{quoted(line)} is not {wanted}. Type help for help.")
        return []

    def _print_remarks(self, patience: float | None) -> None:
        for remark in self._session.coach.remarks(patience):
            print(f"Coach: {remark.looking_back}")

    def _print_hint(self) -> None:
        answer = self._session.coach.hint(self._session.view)
        if not wait([answer], PATIENCE).done:
            print(LOADING, flush=True)
        hint = answer.result()
        scale = max(0.5, *map(abs, hint.values.values()))
        for move, value in hint.ranked:
            print(f"  {move:<9} {value:+.3f} {('+' if value > 0 else '-') * round(20 * abs(value) / scale)}")
        print(f"Coach: {hint.words}")

    def _describe(self) -> None:
        view = self._session.view
        if view.dealer:
            print(f"Dealer: {hand_words(view.dealer_hand)}.")
        for seat in view.seats:
            for hand in seat.hands:
                print(f"{seat.name}: {hand_words(hand)}, bet {hand.bet:,}.")
        print(f"{view.cards_left} cards are left in the shoe.")
