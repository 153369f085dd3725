"""The strategy drill line by line."""

from collections import Counter

from upcard import background
from upcard.course.drill import GRADES, DrillSession
from upcard.engine.view import TableView
from upcard.plain.lines import ask, either, move_named
from upcard.rules.rules import Rules
from upcard.store.database import Database
from upcard.table.words.questions import drill_question


def strategy(rules: Rules, database: Database, kind: str, seed: int | None) -> None:
    drill = DrillSession(rules, database, kind, seed=seed)
    print(f"Strategy drill: {rules.title}, for {drill.learner}. Type quit to stop.", flush=True)
    background.wait_until(drill.has_every_mistake)
    view = drill.ask().view
    while (line := ask(_question(view))) is not None:
        move = move_named(line, view)
        if move and move in view.moves:
            answer = drill.answer(move)
            print(answer.text, flush=True)
            if not answer.is_right and not (hint := drill.hint()).exception():
                print(hint.result().why_not(move))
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
