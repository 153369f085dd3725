import random
import re
from functools import cache
from itertools import pairwise

import pytest

from upcard import Chart, Move, Rules, best_chart, odds
from upcard.course.curriculum import course
from upcard.course.flashcards import deal
from upcard.course.model import chart_after, practice, thumbs_in
from upcard.course.rulebook import rulebook
from upcard.course.rules_of_thumb import chart_of, rule_broken
from upcard.course.syllabus import flashcards
from upcard.rules.presets import PRESETS
from upcard.solver.analysis import chart_ev
from upcard.strategy.rows import Cell, Row

TABLES = {
    **{name: Rules.preset(name) for name in PRESETS},
    "charlie": Rules(decks=1, charlie=5, surrender="early"),
    "paid-doubles": Rules.preset("free-bet").replace(double_cards="any"),
    "bare": Rules(double="none", max_hands=1),
}
RULE = re.compile(
    r"(?P<free>on a free stake, )?(?:with (?P<cards>\d) or more cards, )?(?P<doubled>after a double, )?"
    r"(?:always )?(?P<move>never stand|stand|hit|double|split|surrender)(?: on)? (?P<kind>hard|soft)? ?"
    r"(?P<hands>.+?)(?: against (?P<ups>.+?))?(?:, or if you cannot, (?P<otherwise>\w+))?\."
)
every_table = pytest.mark.parametrize("table", TABLES)


@cache
def made(table):
    rules = TABLES[table]
    cards = flashcards(rules)
    return rules, cards, course(rules, rulebook(rules, cards), cards)


def numbers(words):
    words = re.sub(r"(\d+) or less", r"4 to \1", words.replace("ace", "1"))
    runs = re.findall(r"(\d+)(?: to (\d+))?", words)
    return {number for low, high in runs for number in range(int(low), int(high or low) + 1)}


def reader_of(sentences):
    """A player who goes by the printed words alone, the most particular rule first."""
    rules = [RULE.fullmatch(sentence.lower()) for sentence in sentences]

    def applies(rule, view):
        hand, values = view.hand, [card.value for card in view.hand.cards]
        if rule["kind"] or rule["doubled"]:
            is_kind = rule["doubled"] or hand.is_soft == (rule["kind"] == "soft")
            is_hand = is_kind and hand.total in numbers(rule["hands"])
        else:
            is_pair = len(values) == 2 and len({card.rank for card in hand.cards}) == 1
            is_hand = is_pair and values[0] in numbers(rule["hands"])
        is_held = len(values) >= int(rule["cards"] or 2) and (hand.free or not rule["free"])
        is_up = view.upcard.value in numbers(rule["ups"] or "1 to 10")
        return is_hand and is_held and is_up and hand.doubled == bool(rule["doubled"])

    def rank(rule):
        is_bold = rule["move"] in ("double", "split", "surrender")
        return not rule["kind"], bool(rule["free"]), rule["cards"] or "", is_bold, rule["move"] == "surrender"

    def play(view):
        for rule in sorted((rule for rule in rules if applies(rule, view)), key=rank, reverse=True):
            for move in (rule["move"].replace("never stand", "hit"), rule["otherwise"]):
                if move in view.moves:
                    return move
        return "hit" if view.hand.total < 17 and Move.HIT in view.moves else "stand"

    return play


@pytest.mark.soak
@every_table
def test_each_lessons_edge_is_the_exact_value_of_its_chart_and_the_last_is_the_best_charts(table):
    rules, _, lessons = made(table)
    for count, lesson in enumerate(lessons, start=1):
        assert lesson.ev == pytest.approx(chart_ev(rules, chart_after(lessons[:count])), abs=1e-12)
    assert lessons[-1].ev == pytest.approx(chart_ev(rules, best_chart(rules)), abs=1e-11)
    assert all(later.saves == later.ev - earlier.ev > 0 for earlier, later in pairwise(lessons))


@pytest.mark.soak
@pytest.mark.parametrize("table", ["atlantic-city", "free-bet", "spanish-21"])
def test_someone_who_follows_the_printed_rules_has_the_printed_edge(table):
    rules, _, lessons = made(table)
    for count in (1, 5, len(lessons)):
        sentences = [rule for lesson in lessons[1:count] for rule in lesson.topic.rules]
        chart = Chart.from_function(rules, reader_of(sentences))
        assert chart_ev(rules, chart) == pytest.approx(lessons[count - 1].ev, abs=1e-11)


def test_the_classic_course_has_a_dozen_familiar_rules_in_order_of_what_they_save():
    _, _, lessons = made("classic")
    thumbs = [lesson for lesson in lessons[1:] if not lesson.topic.is_exception]
    assert len(thumbs) == 12
    assert [lesson.saves for lesson in thumbs] == sorted((lesson.saves for lesson in thumbs), reverse=True)
    assert [lesson.topic.title for lesson in thumbs[:4]] == [
        "Stand on hard 13 to 16 against 2 to 6",
        "Double hard 11 against 2 to 10",
        "Double hard 10 against 2 to 9",
        "Always split aces and 8s",
    ]


@pytest.mark.soak
@pytest.mark.parametrize("table", ["european", "free-bet"])
def test_no_later_rule_of_thumb_would_have_saved_more(table):
    rules, _, lessons = made(table)
    topics = [lesson.topic for lesson in lessons if not lesson.topic.is_exception]
    for place in range(1, len(topics)):
        for later in topics[place + 1 :]:
            assert chart_ev(rules, chart_of(thumbs_in([*topics[:place], later]))) < lessons[place].ev


@pytest.mark.soak
@every_table
def test_every_lesson_has_a_why_and_a_drill_that_its_rules_and_the_whole_chart_agree_on(table):
    rules, cards, lessons = made(table)
    chance = random.Random(1)
    assert len({lesson.topic.key for lesson in lessons}) == len(lessons)
    assert [lesson.topic.is_exception for lesson in lessons] == sorted(
        each.topic.is_exception for each in lessons
    )
    for count, lesson in enumerate(lessons, start=1):
        hands = [(card, deal(rules, card, chance)) for card in practice(lessons[:count], cards, chance)]
        before, known = chart_after(lessons[: count - 1]), chart_after(lessons[:count])
        assert 6 <= len(hands) <= 8
        assert all(card.answer is known.move(view) is best_chart(rules).move(view) for card, view in hands)
        if count > 1:
            assert re.match(r"With \S+ against \w+, ", lesson.example)
            assert before.move(hands[0][1]) is not hands[0][0].answer


@pytest.mark.soak
@every_table
def test_the_rule_given_for_a_mistake_never_calls_for_that_mistake(table):
    rules, cards, lessons = made(table)
    thumbs, chance = thumbs_in([lesson.topic for lesson in lessons]), random.Random(1)
    for card in (each for short in cards for each in (short, *short.longer[:1])):
        view = deal(rules, card, chance)
        for move in set(card.costs) - {card.answer}:
            rule = rule_broken(thumbs, card.cell, move, card.answer)
            if "never" in rule.lower():
                assert f"never {move}" in rule.lower()
                continue
            if ", not against" in rule:
                assert move in rule.lower()
                assert view.upcard.value not in numbers(
                    RULE.fullmatch(rule.lower().split(", not")[0] + ".")["ups"]
                )
            else:
                is_first_rule = rule.startswith(("Hit 16 or less", "Otherwise"))
                assert reader_of([] if is_first_rule else [f"{rule}."])(view) != move, (card.cell, move, rule)


def test_a_wrong_move_with_soft_17_is_told_a_rule_about_that_move():
    _, _, lessons = made("atlantic-city")
    thumbs, cell = thumbs_in([lesson.topic for lesson in lessons]), Cell(Row("soft", 17), 10)
    hitting = [thumb for thumb in thumbs if thumb.moves[0] is Move.HIT]
    assert rule_broken(thumbs, cell, Move.STAND, Move.HIT) == "Never stand on soft 17"
    assert rule_broken(thumbs, cell, Move.SURRENDER, Move.HIT) == "Never surrender soft 17"
    assert rule_broken(thumbs, cell, Move.DOUBLE, Move.HIT, hitting) == "Hit soft 17 against 10"


@every_table
def test_what_the_lessons_say_of_18_is_so(table):
    rules, _, lessons = made(table)
    whys = {lesson.topic.key: lesson.topic.why for lesson in lessons}
    assert "against a 9, a ten-card or an ace it loses more often than it wins" in whys["soft-18"]
    assert all(odds(rules, "A 7", up).ev[Move.STAND] < 0 for up in "9KA")
    if "nines" in whys:
        against_7, against_ten = odds(rules, "9 9", "7"), odds(rules, "9 9", "K").ev
        assert against_7.dealer["17"] + against_7.dealer["bust"] > 0.5
        assert against_ten[Move.SPLIT] < against_ten[Move.STAND] < 0


@every_table
def test_a_lesson_names_only_rules_that_the_table_has(table):
    rules, _, lessons = made(table)
    whys = " ".join(lesson.topic.why for lesson in lessons)
    assert ("reward for a long hand" in whys) == bool(rules.charlie or rules.bonus_21)
    assert ("With more you pay for it" in whys) == (table == "paid-doubles")
