"""The table line by line, for screen readers, pipes and dumb terminals."""

import re
import sys

from upcard.engine.hand import Move
from upcard.engine.view import Step
from upcard.errors import UnreadableError, UpcardError, quoted
from upcard.session.guide import how_to_play, rules_line
from upcard.session.narration import MOVE_KEYS, hand_words, narrate, question
from upcard.session.table import TableSession

MAX_LINE = 1_000
_MOVES = {move.value: move for move in Move} | {key: move for move, key in MOVE_KEYS.items()}
_COMMANDS = """Type a number to bet, or just Enter to repeat the last bet. Type a move to make it.
Between rounds: join NAME, leave, skip (sit a round out), stake (when broke).
At any time: table (say the cards again), help, quit."""


def ask(prompt: str) -> str | None:
    """The next line of input, or None at its end."""
    print(prompt, end=" " if sys.stdin and sys.stdin.isatty() else "\n", flush=True)
    line = rest = sys.stdin.readline(MAX_LINE) if sys.stdin else ""
    while len(rest) == MAX_LINE and not rest.endswith("\n"):
        rest = sys.stdin.readline(MAX_LINE)
    return line.strip("\ufeff \t\r\n") if line else None


class PlainTable:
    def __init__(self, session: TableSession) -> None:
        self._session = session
        self._warned = False

    def run(self) -> None:
        session = self._session
        print(f"{session.rules.title} blackjack: {', '.join(rules_line(session.rules))}.")
        print(f"{'Practice: nothing is saved. ' * session.is_practice}Type help for help, quit to leave.")
        if session.view.in_round:
            print("Your unfinished round is back.")
            self._describe()
        try:
            while (line := self._ask()) is not None and line.lower() not in ("quit", "q", "exit"):
                try:
                    for sentence in filter(None, map(narrate, self._obey(line))):
                        print(sentence)
                except UpcardError as error:
                    print(error)
        except KeyboardInterrupt:
            print()
        print("Goodbye." if session.is_practice or session.slot.warning else "Goodbye. Your game is saved.")

    def _ask(self) -> str | None:
        if self._session.slot.warning and not self._warned:
            self._warned = True
            print(self._session.slot.warning)
        view = self._session.view
        if view.moves:
            *others, last = view.moves
            return ask(f"{question(view)} {', '.join(others).capitalize()} or {last}?")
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
            case name, "" if name in _MOVES:
                return session.play(_MOVES[name])
            case "join", name:
                return session.join(name)
            case "leave", name:
                return session.leave(name)
            case "skip", "":
                return session.sit_out()
            case "stake", "":
                return session.restake()
            case "table", "":
                self._describe()
            case "help" | "?", "":
                print(*(f"{heading}: {text}" for heading, text in how_to_play(session.rules)), sep="\n")
                print(_COMMANDS)
            case _:
                wanted = "a move" if session.view.moves else "a whole number of chips"
                raise UnreadableError(f"{quoted(line)} is not {wanted}. Type help for help.")
        return []

    def _describe(self) -> None:
        view = self._session.view
        if view.dealer:
            print(f"Dealer: {hand_words(view.dealer_hand)}.")
        for seat in view.seats:
            for hand in seat.hands:
                print(f"{seat.name}: {hand_words(hand)}, bet {hand.bet:,}.")
        print(f"{view.cards_left} cards are left in the shoe.")
