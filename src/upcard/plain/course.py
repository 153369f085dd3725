"""The lessons and the strategy drill line by line."""

from collections import Counter

from upcard import background
from upcard.course.drill import GRADES, DrillSession
from upcard.course.session import CourseSession
from upcard.course.sheet import Option, Sheet
from upcard.course.words import RESULT_HEADING
from upcard.errors import IllegalError
from upcard.plain.lines import ask, either, move_named
from upcard.rules import Rules
from upcard.store.database import Database
from upcard.table.words.questions import MOVE_KEYS, drill_question

_MOST_DIGITS = 6


def learn(learning: CourseSession) -> str:
    """Returns where the learner has chosen to go next, if anywhere."""
    print(f"Learning as {learning.learner}. Type quit to stop; each lesson passed is remembered.")
    shown, leads = 0, ""
    while not leads:
        sheet = learning.sheet
        if shown != learning.number:
            shown = learning.number
            _show(sheet)
        if (line := ask(_question(sheet))) is None:
            break
        option = _option_named(line, sheet)
        if option and option.leads:
            leads = option.leads
        elif option:
            learning.choose(option.key)
        elif sheet.entries and line.isdecimal():
            try:
                learning.open(int(line[:_MOST_DIGITS]))
            except IllegalError as error:
                print(error)
        else:
            print("Type one of those.")
    if learning.warning:
        print(f"Progress was not saved. {learning.warning}")
    return leads


def strategy(rules: Rules, database: Database, kind: str, seed: int | None) -> None:
    drill = DrillSession(rules, database, kind, seed=seed)
    print(f"Strategy drill: {rules.title}, for {drill.learner}. Type quit to stop.", flush=True)
    background.wait_until(drill.has_every_mistake)
    view = drill.ask().view
    while (line := ask(f"\n{drill_question(view)} {either(view)}?")) is not None:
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


def _show(sheet: Sheet) -> None:
    lines = [sheet.remark]
    if not sheet.is_mistake:
        lines += [f"\n{sheet.heading}.", *sheet.rules]
    lines += [f"{label}: {text}" if label else text for label, text in sheet.paragraphs]
    if sheet.entries:
        lines.append(f"Each figure is {RESULT_HEADING.lower()}, with the lessons up to there.")
    lines += [
        f"{entry.number}. {entry.title}: {entry.result}{', passed' if entry.is_passed else ''}"
        for entry in sheet.entries
    ]
    print("\n".join(filter(None, (*lines, sheet.prompt))))


def _question(sheet: Sheet) -> str:
    options = [
        f"{option.label} ({'Enter' if option.key == 'enter' else option.key})" for option in sheet.options
    ]
    *others, last = options + (["a lesson's number"] if sheet.entries else [])
    return f"{', '.join(others)} or {last}?"


def _option_named(line: str, sheet: Sheet) -> Option | None:
    move = move_named(line, sheet.view) if sheet.view and sheet.view.moves else None
    typed = MOVE_KEYS[move] if move else " ".join(line.lower().split()) or "enter"
    return next((option for option in sheet.options if typed in (option.key, option.label.lower())), None)
