import random
import re

import pytest

import upcard as library
from upcard import Rules, UpcardError, background
from upcard.counting.drills import CountSetup, Drill
from upcard.counting.help import TERMS, drill_help
from upcard.counting.plan_table import plan_table
from upcard.counting.session import CountSession
from upcard.course.counting import figures
from upcard.course.counting.session import CountingCourse
from upcard.course.sheet import Sheet
from upcard.store.learners import Learners
from upcard.strategy.counting import SYSTEMS, read_system

from helpers import CLASSIC, SPANISH, VIDEOCART
from pupil import Pupil, number_after
from runners import Stalled, Stopped, use_runner

HI_LO = SYSTEMS["hi-lo"]


@pytest.fixture(autouse=True)
def shared_answers(monkeypatch, tmp_path_factory):
    """Each table's figures are worked out once for all these tests, and its shoes are the same each run."""
    monkeypatch.setattr("upcard.store.cache.cache_folder", lambda: tmp_path_factory.getbasetemp() / "answers")
    monkeypatch.setattr(random, "_urandom", random.Random(1).randbytes)
    use_runner(monkeypatch, background.InlineRunner())


def opened(database, title, system=HI_LO, rules=CLASSIC):
    course = CountingCourse(rules, system, database, seed=1)
    course.open(next(entry.number for entry in course.sheet.entries if title in entry.title))
    assert course.is_ready()
    return course


def at_the_first_question(database, title):
    course = opened(database, title)
    while not course.sheet.is_question:
        course.choose("enter")
    return course


def pages(course):
    return {lesson.key: lesson.read(course.material) for lesson in course.lessons}


def words_of(readings):
    return " ".join(" ".join([point, *(text for _, text in paragraphs)]) for point, paragraphs, _ in readings)


def percent(text):
    return 0 if text == "next to nothing" else float(re.search(r"[+-]?[\d.]+(?=%)", text)[0]) / 100


@pytest.mark.slow
@pytest.mark.parametrize("name", SYSTEMS)
def test_a_pupil_goes_from_the_first_lesson_to_a_clean_graded_shoe(database, name):
    course, pupil = CountingCourse(CLASSIC, SYSTEMS[name], database, seed=2), Pupil(CLASSIC)
    pupil.study(course)
    assert course.sheet.options[0].leads == "graded"
    table = plan_table(course.plan, database, course.learner)
    table.sit_down()
    assert len(table.view.seats) == 3

    pupil.play_a_shoe(table, overbet=1)
    course.show_contents()
    assert [entry.title for entry in course.sheet.entries if not entry.is_passed] == ["A graded shoe"]
    pupil.play_a_shoe(table)
    assert any("first clean shoe" in said.text for said in table.grader.feedback)
    assert all(entry.is_passed for entry in CountingCourse(CLASSIC, SYSTEMS[name], database).sheet.entries)


@pytest.mark.slow
@pytest.mark.parametrize("name", SYSTEMS)
def test_every_figure_is_the_solvers_or_the_simulators(upcard, tmp_path, database, name):
    system = SYSTEMS[name]
    course = CountingCourse(CLASSIC, system, database)
    read, plan, pupil = pages(course), course.plan, Pupil(CLASSIC)
    for point, paragraphs, rows in (page for lesson in read.values() for page in lesson):
        pupil.read(Sheet("", (), [point], paragraphs, figures=rows))

    shoes = [None, "24,21,21,21,21,21,24,24,24,96", "21,24,24,24,24,24,24,24,24,84"]
    edges = [percent(edge) for _, edge in read["why"][1].figures[1:]]
    assert edges == [round(library.edge(CLASSIC, shoe).ev, 4) for shoe in shoes]
    effects = figures.cached.removal_effects(CLASSIC)
    for cards, _, effect in read["tags"][0].figures[1:]:
        named = [effects.get(face, effects["T"]) for face in re.findall(r"10|[2-9JQKA]", cards)]
        assert min(named) - 0.00005 <= percent(effect) <= max(named) + 0.00005

    indices = {each.cell: each for each in figures.cached.index_set(CLASSIC, plan.counting).ranked}
    assert pupil.insures_at == indices.pop(None).index
    best = [f"{each.above} from {each.index:+}".replace("+0", "0") for each in list(indices.values())[:5]]
    assert set(best) <= {re.split("[,;]", play)[0] for play in pupil.plays.values()}

    # Other shoes, through the public simulator, playing the bets as the lesson prints them.
    assert [bet for _, bet in pupil.bets] == [step.bet for step in plan.steps] == [10, 20, 40, 80]
    (tmp_path / "plan.toml").write_text(course.material.starter.plan_text)
    run = upcard.json("sim", "--plan", tmp_path / "plan.toml", "--rounds", 10**7, "--seed", 77, "--jobs", 1)
    said = words_of(read["expect"])
    win, swing = number_after("wins about", said), number_after("more than", said)
    assert win == pytest.approx(100 * run["ev"], abs=400 * run["se"])
    assert swing == pytest.approx(10 * run["sd"], rel=0.02)
    hours = float(re.search(r"about ([\d,]+) hours", said)[1].replace(",", ""))
    assert hours == pytest.approx((swing / win) ** 2, rel=0.03)
    # A risk of 5% takes ln(20) / 2 times the variance over the win, and that is rounded up.
    assert 0.98 < plan.bankroll / (1.498 * swing**2 / win) < 1.12
    rows = read["bets"][0].figures[1:]
    from_the_table = sum(int(bet) * percent(often) * percent(edge) for _, bet, often, edge in rows)
    assert 100 * from_the_table == pytest.approx(win, abs=2.5)


@pytest.mark.slow
def test_hi_los_lessons_agree_with_the_published_figures(database):
    read = pages(CountingCourse(CLASSIC, HI_LO, database))
    assert read["insurance"][0].point.startswith("Insure at a true count of +3")
    assert ("Hard 16 against a 10", "stand from 0, else hit") in read["plays"][0].figures
    assert [row[0] for row in read["bets"][0].figures[1:]] == ["0 or less", "+1", "+2", "+3 or more"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "system", "wins"),
    [
        (VIDEOCART, "hi-lo", True),
        (SPANISH, "hi-lo", True),
        (Rules(decks=1, reshuffle_at=52, blackjack_pays="6:5", seats=1, min_bet=25, max_bet=30), "ko", False),
    ],
    ids=["one deck", "spanish", "shuffled every round"],
)
def test_every_lesson_opens_at_an_odd_table_and_a_plan_that_loses_says_so(database, rules, system, wins):
    course = CountingCourse(rules, read_system(system), database, seed=1)
    for lesson in course.lessons:
        assert all(each.prompt for each in lesson.ask(course.material, random.Random(1)))
    assert ("does not beat this table" not in words_of(pages(course)["expect"])) == wins
    assert plan_table(course.plan, database, "North").bet(course.plan.steps[0].bet)


@pytest.mark.parametrize("name", SYSTEMS)
def test_the_contents_need_no_wait_and_only_a_balanced_count_is_divided(database, monkeypatch, name):
    use_runner(monkeypatch, Stalled())
    course = CountingCourse(Rules(decks=5), SYSTEMS[name], database)
    assert course.is_ready()
    is_divided = any("true count" in entry.title for entry in course.sheet.entries)
    assert is_divided == (not SYSTEMS[name].imbalance)
    course.open(1)
    assert not course.is_ready()
    course.choose("l")
    course.open(3)
    assert course.is_ready()


def test_a_coach_that_has_stopped_says_so_and_is_asked_again(database, monkeypatch):
    use_runner(monkeypatch, Stopped())
    course = CountingCourse(Rules(decks=3), HI_LO, database)
    course.open(1)
    with pytest.raises(UpcardError, match="The coach stopped"):
        course.is_ready()
    use_runner(monkeypatch, background.InlineRunner())
    assert course.is_ready()
    assert "3 decks" in course.sheet.paragraphs[0][1]


@pytest.mark.slow
def test_a_miss_is_shown_card_by_card_and_comes_back(database):
    course = at_the_first_question(database, "running count")
    asked = course.sheet
    with pytest.raises(UpcardError, match="a number"):
        course.answer("ten")
    course.answer("40")
    cards, running = course.sheet.cards, 0
    assert len(cards) == len(asked.view.dealer) + sum(len(hand.cards) for hand in asked.view.seats[0].hands)
    for card, tag, after in cards:
        assert float(tag) == (1 if card.rank in "23456" else 0 if card.rank in "789" else -1)
        assert float(after) == (running := running + float(tag))
    course.choose("enter")
    assert course.sheet.heading == asked.heading == "Lesson 4 of 11: 6 to go"
    course.choose("e")
    course.choose("enter")
    assert course.sheet.reminder == "2 3 4 5 6 = +1 · 7 8 9 = 0 · 10 J Q K A = -1"


@pytest.mark.slow
def test_a_negative_true_count_must_be_rounded_away_from_zero(database):
    course = at_the_first_question(database, "true count")
    while (running := number_after("count is", course.sheet.prompt)) > 0:
        course.answer(str(running // number_after("with", course.sheet.prompt)))
    course.answer(str(int(running / number_after("with", course.sheet.prompt))))
    assert course.sheet.is_mistake
    assert "rounds down to -" in course.sheet.remark


@pytest.mark.slow
def test_a_word_is_explained_by_the_lesson_that_first_uses_it(database):
    read = pages(CountingCourse(CLASSIC, HI_LO, database))
    words = {"shoe": "why", "edge": "why", "tag": "tags", "running count": "running", "tray": "tray"}
    words |= {"true count": "true", "index": "insurance", "bankroll": "expect"}
    first = {word: next(key for key in read if word in words_of(read[key]).lower()) for word in words}
    assert first == words
    assert {word.capitalize() for word in words} <= set(TERMS)


@pytest.mark.slow
def test_progress_names_what_to_practise_and_is_kept_for_each_learner_and_count(database):
    course = CountingCourse(CLASSIC, HI_LO, database, seed=2)
    course.choose("p")
    assert course.sheet.rules == ["Next: lesson 1, why counting works."]
    Pupil(CLASSIC).study(course)

    def advice():
        course.show_contents()
        course.choose("p")
        return course.sheet.options[0].leads

    assert advice() == "graded"
    drill = CountSession(Drill.TRAY, course.drill_setup(Drill.TRAY), database)
    for _ in range(10):
        drill.ask()
        drill.answer("99")
    assert advice() == "tray"
    assert ("Decks left", "passed", "0 of 10", "–") in course.sheet.figures
    assert not CountingCourse(CLASSIC, SYSTEMS["ko"], database).sheet.entries[0].is_passed
    Learners(database).choose("North")
    assert not CountingCourse(CLASSIC, HI_LO, database).sheet.entries[0].is_passed


@pytest.mark.slow
def test_the_command_lists_the_lessons_and_teaches_line_by_line(upcard, monkeypatch):
    monkeypatch.setattr(background, "use", lambda runner: None)
    lessons = upcard.json("learn", "--count", "hi-lo")["lessons"]
    assert [lesson["title"] for lesson in lessons][5] == "The true count"
    out = upcard.typing(["", "?", "x", "40", "l", "11", "", "10", "quit"], "learn", "3", "--count", "hi-lo")
    for said in ("Tray: The holder", "Not 40.", ", making ", "The plan's bets: 10 below +1", "Dealer shows"):
        assert said in out
    assert "Learn to count: Hi-Lo" in upcard.typing(["c"], "learn")
    assert "Unknown counting system" in upcard.refusal("learn", "--count", "lo-hi")
    assert "from 1 to 11" in upcard.refusal("learn", "12", "--count", "hi-lo")


@pytest.mark.parametrize("drill", [drill for drill in Drill if drill is not Drill.INDICES])
def test_a_question_mark_helps_in_a_drill(upcard, drill):
    heading, text = drill_help(drill, CountSetup.of_table(CLASSIC, HI_LO))[0]
    assert f"{heading}: {text}" in upcard.typing(["?"], "drill", drill.value)
