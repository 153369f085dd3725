"""The table line by line, for screen readers, pipes and dumb terminals."""

import re
import sys
import time

from upcard import background
from upcard.coach.model import Hint, hint_bars
from upcard.coach.session import Mode
from upcard.engine import Step
from upcard.errors import IllegalError, UnreadableError, UpcardError, quoted, unknown
from upcard.plain.lines import ask, either, is_typed, move_named, pause
from upcard.plain.reports import QUIET_SECONDS, awaited, print_report
from upcard.rules.names import clean_name
from upcard.rules.side_bets import PAY_TABLES, side_bet_named
from upcard.table.bet_slip import MAIN_BET, BetSlip
from upcard.table.betting import is_amount, read_amount
from upcard.table.bots import Pace
from upcard.table.help import TableHelp
from upcard.table.offers import Action, latest_to_bet
from upcard.table.seating import seat_named
from upcard.table.session import TableSession
from upcard.table.taps import Taps
from upcard.table.words import seats as seat_words
from upcard.table.words.guide import rules_line
from upcard.table.words.hands import cards_in_shoe, circles, hand_words, next_bet_text, stake_text
from upcard.table.words.narration import narrate
from upcard.table.words.questions import question
from upcard.text.numbers import read_whole

BAR_WIDTH = 20
_PACES = "pace slow, usual, fast or instant"
_COMMANDS = f"""Type a number to bet, or just Enter to repeat the last bet. Type a move to make it.
Between rounds: join NAME, leave or leave NAME, rename NEW or rename OLD to NEW, skip (sit a round out),
undo (take back a bet before the deal), stake (when broke).
At any time: hint, table (say the cards again), chart, history, review, help, quit.
Computer players: bots N; {_PACES}. Enter skips their pauses.
The coach: coach off, request or mistakes; standard chart or cards; count hi-lo (or another, or off)."""
_WORDS = {
    Action.BET: "a bet",
    Action.SIDE_BET: "side",
    Action.RESTAKE: "stake",
    Action.TAKE_BACK: "undo",
    Action.SIT_OUT: "skip",
    Action.ANSWER: "the running count",
    Action.HANDS: "a bet on several hands",
    Action.DEAL: "Enter",
}


class PlainTable:
    def __init__(self, session: TableSession) -> None:
        self._session = session
        self._slip = BetSlip(session)
        self._taps = Taps()
        self._warned = False

    def run(self, news: str = "") -> None:
        session = self._session
        print(f"{session.rules.title}: {', '.join(rules_line(session.rules))}.")
        practice = "Practice: nothing is saved. " if session.is_practice else ""
        print(f"{practice}Type help for help, quit to leave.")
        self._say(news, side_bet_help(self._slip))
        if session.view.in_round:
            print(seat_words.RESUMED)
            self._describe()
        self._open()
        if session.coach.settings.mode is Mode.MISTAKES or sys.stdout.isatty():
            session.coach.prepare()
        try:
            while (line := self._ask()) is not None:
                self._taps.note("enter", time.monotonic())
                try:
                    self._tell(self._obey(line))
                except UpcardError as error:
                    print(error)
            self._print_remarks(None)
        except KeyboardInterrupt:
            print()
        print("Goodbye." if session.is_practice or session.slot.warning else "Goodbye. Your game is saved.")

    def _open(self) -> None:
        """Anything to do before the first question."""

    def _tell(self, steps: list[Step]) -> None:
        """A person hears the bots' moves at their pace, and can cut that short. A script is never held up."""
        is_paced = is_typed()
        for step in steps:
            self._narrate(step)
            if is_paced and (seconds := self._session.bots.move_seconds(step)):
                sys.stdout.flush()
                is_paced = pause(seconds)

    def _narrate(self, step: Step) -> None:
        self._say(narrate(step))

    def _ask(self) -> str | None:
        if self._session.slot.warning and not self._warned:
            self._warned = True
            print(self._session.slot.warning)
        self._print_remarks(QUIET_SECONDS)
        return self._prompt()

    def _prompt(self) -> str | None:
        view = self._session.view
        self._say(self._session.count_line(view))
        if view.moves:
            return ask(f"{question(view)} {either(view)}?")
        # A script gets the same game whether or not the chart was remembered; a person is not kept waiting.
        if self._session.bot_count and not background.wait_until(
            self._session.bots.learn, QUIET_SECONDS if is_typed() else None
        ):
            print(seat_words.BOTS_LEARNING)
        if view.seat.is_broke:
            return ask(f"\n{question(view)} Type stake.")
        beside = chosen_side_bets(self._slip)
        return ask(f"\n{self._bet_prompt()}{beside and f', with {beside}'}?")

    def _bet_prompt(self) -> str:
        repeat = f" (Enter for {self._repeat})" if self._repeat else ""
        return f"{self._session.question} Your bet{repeat}"

    def _shoe_words(self) -> str:
        return f"{cards_in_shoe(self._session.view)} cards are left in the shoe."

    @property
    def _commands(self) -> str:
        return _COMMANDS

    @property
    def _repeat(self) -> int | None:
        view = self._session.view
        return self._session.bet_limits.suggested if view.seat.last_bet and not view.in_round else None

    def _obey(self, line: str) -> list[Step]:
        session = self._session
        if move := move_named(line, session.view):
            return session.play(move)
        word, _, rest = line.partition(" ")
        match word.lower(), rest.strip():
            case "", "" if self._repeat and self._taps.is_doubled and is_typed():
                print(seat_words.DOUBLE_TAP)
            case "", "" if self._repeat:
                return self._bet(str(self._repeat))
            case number, "" if is_amount(number):
                return self._bet(number)
            case "side", _ if session.view.in_round:
                raise IllegalError("Side bets go down with the bet, before the deal.")
            case "side", words:
                choose_side_bet(self._slip, words)
            case "undo", name:
                self._take_back(name)
            case "join", name:
                session.join(name)
            case "leave", name:
                leaving = seat_named(session.view, name).name
                session.leave(leaving)
                print(seat_words.left_words(leaving))
            case "rename", names if names:
                self._rename(names)
            case "bots", number if number.isdecimal():
                session.seat_bots(read_whole(number))
                print(seat_words.bots_words(session.bot_count, in_round=session.view.in_round))
            case "bots" | "pace", pace if pace.lower() in list(Pace):
                session.set_bot_pace(Pace(pace.lower()))
                print(f"The computer players' pace is {session.bots.pace}.")
            case "bots" | "pace", _:
                raise UnreadableError(
                    f"Say how many computer players, up to {session.most_bots}: bots 2. Or: {_PACES}."
                )
            case "skip", "":
                return session.sit_out()
            case "stake", "":
                session.restake()
            case "hint" | "c", "":
                self._print_hint()
            case "coach" | "standard" | "count" as setting, value if value:
                session.coach.settings = session.coach.settings.changed(setting, value)
                session.coach.prepare()
            case "chart" | "history" | "review" as report, "":
                print_report(report, session)
            case "table", "":
                session.refresh()
                self._describe()
            case "help" | "?", "":
                self._print_help()
            case _:
                wanted = "a move" if session.view.moves else "a whole number of chips"
                fault = f"{quoted(line)} is not {wanted}" if line else f"It takes {wanted} to go on"
                raise UnreadableError(f"{fault}. Type help for help.")
        return []

    def _bet(self, amount: str) -> list[Step]:
        self._slip.write(MAIN_BET, amount)
        return self._slip.place()

    def _take_back(self, name: str) -> None:
        seat = seat_named(self._session.view, name) if name else latest_to_bet(self._session.view)
        self._session.take_back(name)
        self._say(seat_words.taken_back_words(seat) if seat else None)

    def _rename(self, words: str) -> None:
        *old, new_name = re.split(r"\s+to\s+", words, maxsplit=1, flags=re.IGNORECASE)
        name = seat_named(self._session.view, *old).name
        self._session.rename(name, new_name)
        self._slip.rename(name, clean_name(new_name))
        print(f"{name} is now {clean_name(new_name)}.")

    def _print_remarks(self, timeout: float | None) -> None:
        background.wait_until(self._session.coach.has_judged, timeout)
        for remark in self._session.coach.remarks():
            print(f"Coach: {remark.looking_back}")

    def _print_hint(self) -> None:
        hint = awaited(self._session.hint())
        if isinstance(hint, Hint):
            for move, value, share, _ in hint_bars(hint):
                bar = ("+" if value > 0 else "-") * round(BAR_WIDTH * abs(share))
                print(f"  {move:<9} {value:+.3f} {bar}")
        print(f"Coach: {hint if isinstance(hint, str) else hint.words}")

    def _print_help(self) -> None:
        guide = TableHelp(self._session.rules)
        is_priced = background.wait_until(guide.is_complete, QUIET_SECONDS)
        self._say(
            *(f"{heading}: {text}" for heading, text in guide.sections()),
            self._commands,
            side_bet_help(self._slip),
        )
        offers = self._session.offers()
        print(
            f"Now: {', '.join(_WORDS.get(offer.action) or offer.move or offer.action for offer in offers)}."
        )
        if not is_priced:
            print("Type help again in a moment for the cost.")

    def _describe(self) -> None:
        view = self._session.view
        if view.dealer:
            print(f"Dealer: {hand_words(view.dealer_hand)}.")
        for seat in view.seats:
            for hand in seat.hands:
                print(f"{seat.name}: {hand_words(hand)}, bet {stake_text(hand)}.")
            for title, text, _ in circles(seat):
                print(f"{seat.name}'s {title}: {text}.")
            if chosen := next_bet_text(seat):
                print(f"{seat.name} {chosen}.")
        self._say(seat_words.away_line(view), self._shoe_words())

    @staticmethod
    def _say(*sentences: str | None) -> None:
        for sentence in filter(None, sentences):
            print(sentence)


def side_bet_help(slip: BetSlip) -> str:
    """Empty at a table with none."""
    names = list(slip.side_circles)
    if not names:
        return ""
    how = f"Before you bet, type side {names[0]} 5 to add one, side off to stop, or hint for their worth."
    return f"Side bets: {', '.join(names)}. {how}"


def chosen_side_bets(slip: BetSlip) -> str:
    """Such as `5 on 21+3 and 1 on Lucky Ladies`."""
    chosen = [name for name in slip.side_circles if slip.amount(name)]
    return " and ".join(f"{slip.amount(name):,} on {PAY_TABLES[name].title}" for name in chosen)


def choose_side_bet(slip: BetSlip, words: str) -> None:
    """`words` are a name and an amount, or `off`. Where only one is on offer the name can be left out."""
    offered = slip.side_circles
    if not offered:
        raise IllegalError("This table has no side bets.")
    if words.lower() in ("off", "none", "0"):
        for name in offered:
            slip.write(name, "0")
        return
    typed, _, amount = words.replace("=", " ").rpartition(" ")
    if not any(map(str.isdecimal, amount)) or side_bet_named(amount) or (not typed and len(offered) > 1):
        raise UnreadableError(side_bet_help(slip))
    named = side_bet_named(typed) if typed else next(iter(offered))
    if named not in offered:
        raise unknown("side bet", typed, offered)
    if read_amount(amount) > offered[named].most:
        raise IllegalError(f"That is too much: this side bet can be up to {offered[named].most:,}.")
    slip.write(named, amount)
