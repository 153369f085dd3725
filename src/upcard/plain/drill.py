"""The drills line by line."""

import re
import sys
import time
from collections import Counter

from upcard.app.drill import GRADES, DrillSession
from upcard.coach.count_drill import CountDrill
from upcard.engine.view import TableView
from upcard.plain.lines import ask, either, move_named
from upcard.rules.rules import Rules
from upcard.store.database import Database
from upcard.strategy.counting import CountingSystem, count_text
from upcard.wording.hands import card_words
from upcard.wording.questions import drill_question, score_text


def strategy(rules: Rules, database: Database, kind: str, seed: int | None) -> None:
    drill = DrillSession(rules, database, kind, seed=seed)
    print(f"Strategy drill: {rules.title}. Type quit to stop.", flush=True)
    drill.is_ready(patience=None)
    view = drill.ask().view
    while (line := ask(_question(view))) is not None:
        move = move_named(line, view)
        if move and move in view.moves:
            print(drill.answer(move).text)
            view = drill.ask().view
        else:
            print("Type one of those moves.")
    grades = Counter(drill.grades().values())
    cards = ", ".join(f"{grades[name]} {name}" for name in GRADES)
    print(f"{drill.score}. Cards: {cards}.")
    if drill.warning:
        print(f"Progress was not saved. {drill.warning}")


def _question(view: TableView) -> str:
    return f"\n{drill_question(view)} {either(view)}?"


def counting(system: CountingSystem, rules: Rules, pace: float, seed: int | None) -> None:
    drill = CountDrill(system, rules, seed)
    print(f"Counting drill: {system.name}. {system.tags_text()}. Type quit to stop.")
    while True:
        print(
            f"\n{'A fresh shoe: start' if drill.is_fresh else 'Carry on'} from {count_text(drill.running)}."
        )
        for card in drill.deal():
            print(card_words([card]), flush=True)
            time.sleep(pace * sys.stdout.isatty())
        if (running := _number("Running count?")) is None:
            break
        print(drill.check_running(running))
        if drill.converts:
            if (true := _number(f"Decks left: about {drill.decks_left:g}. True count?")) is None:
                break
            print(drill.check_true(true))
        drill.shuffle_if_low()
    print(f"{score_text(drill.right, drill.asked)}.")


def _number(prompt: str) -> float | None:
    while (line := ask(prompt)) is not None:
        if re.fullmatch(r"[+-]?\d*\.?\d+", line):
            return float(line)
        print("Type a number, such as -2.")
    return None
