"""The lessons and the strategy drill line by line."""

from collections import Counter

from upcard import background
from upcard.coach.session import LOADING
from upcard.course.base import Course
from upcard.course.drill import GRADES, DrillSession
from upcard.course.sheet import Option, Sheet
from upcard.course.words import drill_guide
from upcard.errors import UpcardError
from upcard.plain.lines import HELP, ask, either, move_named, print_sections
from upcard.plain.reports import QUIET_SECONDS
from upcard.rules import Rules
from upcard.store.database import Database
from upcard.table.words.guide import how_to_play
from upcard.table.words.questions import MOVE_KEYS, drill_question
from upcard.text.grammar import listed
from upcard.textart.plot import tray_bar

TRAY_WIDTH = 74
_MOST_DIGITS = 6


def learn(learning: Course) -> str:
    """Returns where the learner has chosen to go next, if anywhere."""
    print(
        f"Learning as {learning.learner}. Type ? for help or quit to stop; each lesson passed is remembered."
    )
    shown, leads = 0, ""
    while not leads:
        if not background.wait_until(learning.is_ready, QUIET_SECONDS):
            print(LOADING, flush=True)
            background.wait_until(learning.is_ready)
        sheet = learning.sheet
        if shown != learning.number:
            shown = learning.number
            _show(sheet)
        if (line := ask(_question(sheet))) is None:
            break
        try:
            leads = _obey(learning, line)
        except UpcardError as error:
            print(error)
    if learning.warning:
        print(f"Progress was not saved. {learning.warning}")
    return leads


def _obey(learning: Course, line: str) -> str:
    sheet = learning.sheet
    option = _option_named(line, sheet)
    if option and option.leads:
        return option.leads
    if option:
        learning.choose(option.key)
    elif line.lower() in HELP:
        print_sections(sheet.help or how_to_play(learning.rules))
    elif sheet.step:
        learning.answer(line)
    elif sheet.entries and line.isdecimal():
        learning.open(int(line[:_MOST_DIGITS]))
    else:
        print("Type one of those.")
    return ""


def strategy(rules: Rules, database: Database, kind: str, seed: int | None) -> None:
    drill = DrillSession(rules, database, kind, seed=seed)
    print(
        f"Strategy drill: {rules.title}, for {drill.learner}. Type ? for help, or quit to stop.", flush=True
    )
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
        elif line.lower() in HELP:
            print_sections(drill_guide(rules))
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
    if sheet.figures:
        headings, *rows = sheet.figures
        lines += ["; ".join(map(": ".join, zip(headings, row, strict=True))) + "." for row in rows]
    if sheet.result_heading:
        lines.append(f"Each figure is {sheet.result_heading.lower()}, with the lessons up to there.")
    lines += [
        f"{entry.number}. {entry.title}{entry.result and ': '}{entry.result}"
        f"{', passed' if entry.is_passed else ''}"
        for entry in sheet.entries
    ]
    if sheet.reminder and not sheet.is_mistake:
        lines.append(f"Tags: {sheet.reminder}.")
    if sheet.tray:
        lines.append(tray_bar(sheet.tray, TRAY_WIDTH))
    print("\n".join(filter(None, (*lines, sheet.shown_words, sheet.prompt))))


def _question(sheet: Sheet) -> str:
    options = [
        f"{option.label} ({'Enter' if option.key == 'enter' else option.key})" for option in sheet.options
    ]
    answers = [*(["Your answer"] if sheet.step else []), *options]
    return listed([*answers, "a lesson's number"] if sheet.entries else answers, "or") + "?"


def _option_named(line: str, sheet: Sheet) -> Option | None:
    move = move_named(line, sheet.view) if sheet.view and sheet.view.moves else None
    typed = MOVE_KEYS[move] if move else " ".join(line.lower().split()) or "enter"
    # A label that opens with a number, such as "5 in ten", is also chosen by the number alone.
    return next(
        (
            option
            for option in sheet.options
            if typed in (option.key, option.label.lower())
            or (typed[0].isdecimal() and typed.replace(",", "") == option.label.split()[0].replace(",", ""))
        ),
        None,
    )
