from contextlib import suppress

import pytest

from upcard import Chart, Rules, best_chart
from upcard.background import wait_until
from upcard.course.queries import Progress
from upcard.course.session import CourseSession, first_hands
from upcard.errors import IllegalError
from upcard.rules.presets import PRESETS
from upcard.solver.analysis import chart_ev
from upcard.store.learners import Learners
from upcard.store.slot import table_key
from upcard.table.session import TableSession
from upcard.table.words.questions import MOVE_KEYS

from helpers import CLASSIC

FIRST_HANDS = ["", "", "stand", "", "hit", "hit", "stand", "", "h", "h", "s", ""]


def opened(database, rules=CLASSIC):
    learning = CourseSession(rules, database, seed=1)
    assert wait_until(learning.is_ready)
    return learning


def right_key(sheet):
    if len(sheet.options) < 3 or not sheet.view:
        return "enter"
    if "first hands" in sheet.heading:
        return "s" if "so stand" in sheet.prompt else "h"
    return MOVE_KEYS[best_chart(sheet.view.rules).move(sheet.view)]


def finish_lesson(learning):
    """Returns the sheets that were shown."""
    sheets = []
    while not (sheets and learning.sheet.remark.startswith("Passed")):
        sheets.append(learning.sheet)
        learning.choose(right_key(learning.sheet))
    return sheets


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["uptime", "free-bet", "spanish-21"])
def test_the_next_thing_offered_leads_through_the_whole_course_to_the_drill(database, preset):
    learning = opened(database, Rules.preset(preset))
    for known in range(1, len(learning.lessons) + 1):
        assert not any(sheet.is_mistake for sheet in finish_lesson(learning))
        assert learning.known == known
    for sheet in (learning.sheet, opened(database, learning.rules).sheet):
        assert [option.leads for option in sheet.options if option.is_main] == ["drill"]


@pytest.mark.parametrize("preset", PRESETS)
def test_the_first_hands_show_a_win_a_loss_and_a_soft_hand(preset):
    sheets, key, prompts = first_hands(Rules.preset(preset).replace(surrender="early")), None, []
    with suppress(StopIteration):
        while sheet := sheets.send(key):
            prompts.append(sheet.prompt)
            key = right_key(sheet)
    story = " ".join(prompts)
    assert all(words in story for words in ("Your 19 wins", "Your 19 loses", "ace now counts 1", "25, bust"))


def test_a_loss_is_not_put_down_to_luck_when_the_tip_was_ignored():
    def second_result(keys):
        sheets = first_hands(CLASSIC)
        return [sheets.send(key) for key in (None, "s", "enter", *keys)][-1].prompt

    assert second_result("hhs").endswith("Your 19 loses. Even the best play loses many hands.")
    assert second_result("hs").endswith("Your 12 loses. Following the tip does better in the long run.")


@pytest.mark.slow
def test_the_first_lesson_quotes_no_rule_from_a_later_one(database):
    learning, rules = opened(database), set()
    for _ in range(8):
        learning.open(1)
        learning.choose("k")
        learning.choose("enter")
        for _ in range(6):
            learning.choose("h" if right_key(learning.sheet) == "s" else "s")
            rules.add(learning.sheet.remark.partition("The rule: ")[2])
            learning.choose("enter")
    assert {rule for rule in rules if not rule.startswith("Never ")} == {
        "Hit 16 or less, and stand on 17 or more."
    }


@pytest.mark.slow
def test_the_table_seats_the_learner_unless_their_mistakes_are_theirs_already(database):
    def seated():
        table = opened(database).sit_at(TableSession(CLASSIC, database))
        return [seat.name for seat in table.view.seats]

    TableSession(CLASSIC, database).seat(None, ["Sam"])
    assert seated() == ["Sam"]
    Learners(database).choose("Ann")
    assert seated() == ["Ann"]
    TableSession(CLASSIC, database).seat(None, ["Sam", "ANN"])
    assert [name.casefold() for name in seated()] == ["sam", "ann"]


@pytest.mark.slow
def test_plain_mode_seats_the_learner(upcard):
    assert "Ann has 500" in upcard.typing(["t"], "learn", "--player", "Ann")


@pytest.mark.slow
def test_progress_is_remembered_for_each_learner_and_table(database):
    finish_lesson(opened(database))
    assert opened(database).sheet.options[0].label == "Lesson 2"
    assert opened(database, Rules.preset("uptime")).known == 0
    Learners(database).choose("Ann")
    assert opened(database).known == 0


@pytest.mark.slow
def test_a_new_limit_keeps_the_course_where_it_was(database):
    finish_lesson(opened(database))
    learning = opened(database, CLASSIC.replace(min_bet=25))
    assert (learning.known, learning.sheet.options[0].label) == (1, "Lesson 2")
    assert "least bet 25. 1 lesson that you passed still applies." in learning.sheet.paragraphs[1][1]
    again = opened(database, CLASSIC.replace(min_bet=25))
    assert (again.known, len(again.sheet.paragraphs)) == (1, 1)


@pytest.mark.slow
def test_a_new_rule_keeps_the_lessons_that_still_apply_and_names_the_new(database):
    progress = Progress(database, "Player 1", table_key(CLASSIC))
    for lesson in opened(database).lessons:
        progress.pass_lesson(lesson.topic.key)
    sheet = opened(database, CLASSIC.replace(surrender="late")).sheet
    lessons = opened(database, CLASSIC.replace(surrender="late")).lessons
    new = [number for number, each in enumerate(lessons, 1) if "urrender" in " ".join(each.topic.rules)]
    assert [entry.number for entry in sheet.entries if not entry.is_passed] == new
    assert sheet.paragraphs[1][1].endswith(f"New or changed here: lessons {new[0]} and {new[1]}.")
    Learners(database).choose("Ann")
    assert opened(database, CLASSIC.replace(surrender="late")).known == 0


@pytest.mark.slow
def test_a_drill_card_keeps_its_level_only_if_its_answer_is_the_same(database):
    before = CLASSIC.replace(side_bets="21+3,perfect-pairs", side_odds="21+3.flush:9", min_bet=5)
    sixteen, twelve, figures = ("hard", 16, 10), ("hard", 12, 2), (3, 1.0, 4, 0, 0.0)
    with database.transaction():
        Progress(database, "Player 1", table_key(before)).put([(sixteen, figures), (twelve, figures)])
    after = before.replace(surrender="late")
    opened(database, after)
    assert Progress(database, "Player 1", table_key(after)).cards() == {twelve: figures}


@pytest.mark.slow
def test_a_missed_hand_gets_its_rule_and_comes_back(database):
    learning = opened(database)
    learning.open(2)
    learning.choose("enter")
    asked = learning.sheet
    assert [option.label for option in asked.options if option.is_main] == ["Hit", "Stand"]
    learning.choose("b")
    assert learning.sheet.rules == ["Stand on hard 13 to 16 against 2 to 6."]
    learning.choose("enter")
    assert learning.sheet == asked
    learning.choose("h")
    assert learning.sheet.remark.endswith("The rule: Stand on hard 13 to 16 against 2 to 6.")
    with pytest.raises(IllegalError):
        learning.choose("s")
    last = finish_lesson(learning)[-1].view
    assert (last.hand.total, last.upcard.value) == (asked.view.hand.total, asked.view.upcard.value)
    assert learning.sheet.remark == "Passed, with 6 of 7 right."
    # The first lesson was passed over, so no edge is claimed.
    assert (learning.known, learning.sheet.options[0].label) == (0, "Lesson 3")


@pytest.mark.slow
def test_a_beginner_in_plain_mode(upcard):
    text = upcard.typing([*FIRST_HANDS[:2], "double", *FIRST_HANDS[2:], "l", "99", "5", "l", "t"], "learn")
    for words in (
        "The aim: Get closer to 21",
        "Type one of those.",
        "Dealer turns over queen: 17. Your 19 wins.",
        "Knowing only this, on average you lose 5.68",
        "lessons run from 1 to 15",
        "Always split aces and 8s.\nSplit: A pair can become two hands",
        "Player 1 has 500",
    ):
        assert words in text


@pytest.mark.slow
def test_the_course_as_json(upcard):
    course = upcard.json("learn", "--rules", "downtown", "--player", "Ann")
    assert course["player"] == upcard.json("learn")["player"] == "Ann"
    for lesson in course["lessons"]:
        assert lesson["ev"] == pytest.approx(
            chart_ev(Rules.preset("downtown"), Chart.from_dict(lesson["chart"]))
        )
    assert "run from 1 to 15" in upcard.refusal("learn", 16)
    assert "A name is" in upcard.refusal("learn", "--player", " ")
