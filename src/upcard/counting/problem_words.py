"""The counting drills' problems in words: what comes before one, what it asks, and its working."""

from typing import assert_never

from upcard.counting.index_plays import IndexPlay
from upcard.counting.model import situation_of
from upcard.counting.problems import HELD_BACK, Countdown, Division, Run, TrayReading, TrueCount
from upcard.counting.words import count_working
from upcard.rules.cards import DECK_SIZE
from upcard.rules.hand import Move
from upcard.rules.legality import first_moves
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.counting import count_text
from upcard.strategy.plays import play_words
from upcard.table.tray import Tray, decks_text
from upcard.table.words.hands import card_words
from upcard.table.words.questions import drill_question

Problem = Countdown | Run | Division | TrayReading | TrueCount | IndexPlay


def lead_words(problem: Problem) -> str:
    """What must be known before the cards come."""
    if isinstance(problem, Countdown):
        return f"Start from 0, with {HELD_BACK} cards held back. The clock stops at your answer."
    if isinstance(problem, Run):
        return (
            f"{'A fresh shoe: start' if problem.is_fresh else 'Carry on'} from {count_text(problem.start)}."
        )
    return ""


def prompt_words(problem: Problem, keeping: CountKeeping) -> str:
    match problem:
        case Countdown() | Run():
            return "Running count?"
        case Division():
            return f"Decks left: about {problem.cards_left / DECK_SIZE:g}. True count?"
        case TrayReading():
            return f"Decks left to deal, of {problem.tray.decks}?"
        case TrueCount():
            shoe = decks_text(problem.tray.decks)
            return f"Running count {count_text(problem.running)}, in a shoe of {shoe}. True count?"
        case IndexPlay(view=view):
            count = f"{'Running' if keeping.system.imbalance else 'True'} count {count_text(problem.count)}."
            if Move.INSURE in view.moves:
                return f"The dealer shows an ace, and offers insurance. {count}"
            is_barred = view.moves != first_moves(view.rules, view.hand, view.upcard)
            return f"{drill_question(view)} {count}" + (" No surrender this time." if is_barred else "")
    assert_never(problem)


def working_words(problem: Problem) -> str:
    match problem:
        case Countdown():
            return f"The count is {count_text(problem.count)}. Held back: {card_words(problem.held_back)}."
        case Run():
            return f"The running count is {count_text(problem.count)}."
        case Division():
            decks = problem.cards_left / DECK_SIZE
            return f"{count_text(problem.running)} ÷ {decks:g} is {float(problem.exact):+.1f}."
        case TrayReading(tray=tray, cards_left=left):
            size = f" of {DECK_SIZE}" if tray.capacity != tray.decks * DECK_SIZE else ""
            return f"That was {decks_text(round(left / DECK_SIZE, 1))}{size} left: {left} cards."
        case TrueCount():
            return f"{count_working(problem.keeping, problem.running, problem.cards_left).capitalize()}."
        case IndexPlay(view=view):
            situation = situation_of(view)
            asked = f"{situation[0].upper()}{situation[1:]}, at {count_text(problem.count)}"
            return f"{asked}: {problem.move}. The rule: {play_words(problem.strategy, view)}."
    assert_never(problem)


def fullness_words(tray: Tray) -> str:
    """For someone who cannot see the tray. To name the decks in it would give the answer away."""
    return f"The tray is about {round(tray.share * 20) * 5}% full."
