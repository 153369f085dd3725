"""The course as a learner goes through it, one sheet at a time, with their progress saved."""

import random
from collections import deque

from upcard.background import Job
from upcard.course import cached, words
from upcard.course.base import Course
from upcard.course.drill import DrillSession
from upcard.course.model import Lesson, chart_after, moves_met, practice, thumbs_in
from upcard.course.rules_of_thumb import DEALER_STANDS
from upcard.course.sheet import CONTENTS, Entry, Excerpt, Option, Sheet, Sheets, go_on, move_options
from upcard.course.words import first_result, first_tip
from upcard.engine import Table, people
from upcard.engine.round import deal_order
from upcard.errors import IllegalError
from upcard.rules import Move, Rules
from upcard.rules.titles import changes_text
from upcard.store.database import Database
from upcard.store.learners import Learners
from upcard.strategy.examples import with_moves
from upcard.table.session import TableSession
from upcard.table.words.questions import KEY_MOVES, drill_question
from upcard.text.grammar import plural

_TABLE = Option("t", "Play at the table", leads="table")
_DRILL = Option("enter", "Drill the whole chart", is_main=True, leads="drill")
_COUNTING = Option("c", "Learn to count", leads="count-course")
_SKIP = Option("k", "Skip ahead")
_RULE = Option("b", "See the rule")

# The player's cards, the dealer's, and those to come. By the tips they show a win, a loss and a soft hand.
_DEALS = (("K 9", "7 Q", ""), ("5 3", "K Q", "4 7"), ("A 4", "9 6", "K 3 Q"))
_LATER_MOVES = (Move.DOUBLE, Move.SPLIT, Move.SURRENDER)


class CourseSession(Course):
    """The course in a table's chart."""

    def __init__(self, rules: Rules, database: Database, *, seed: int | None = None) -> None:
        super().__init__(rules, database, f"Learn: {rules.title}")
        self._drill = DrillSession(rules, database, seed=seed)
        self.lessons: list[Lesson] = []
        self._carried_words = ""
        self._chance = random.Random(seed)
        self._job: Job[list[Lesson]] | None = None

    @property
    def warning(self) -> str | None:
        return self._unsaved or self._drill.warning

    @property
    def known(self) -> int:
        """How many lessons have been passed, from the first and with no gap."""
        passed = [lesson.topic.key in self._passed for lesson in self.lessons]
        return [*passed, False].index(False)

    def is_ready(self) -> bool:
        self._job = job = self._job or cached.lessons.long_job(self.rules)
        if not job.done():
            return False
        if job.exception():
            self._job = None
        lessons = job.result()
        if not self.lessons and self._drill.is_ready():
            self.lessons = lessons
            self._take_up_progress()
            self.show_contents()
        return bool(self.lessons)

    def show_contents(self) -> None:
        self._passed |= self._progress.lessons()
        entries = [
            Entry(
                place + 1,
                lesson.topic.title,
                words.result_text(lesson.ev),
                lesson.topic.key in self._passed,
                place == self.known,
            )
            for place, lesson in enumerate(self.lessons)
        ]
        paragraphs = [("", words.standing(self.lessons, self.known))]
        paragraphs += [("", self._carried_words)] if self._carried_words else []
        options = [self._option_for(self.known), _COUNTING, _TABLE]
        self._sheets = None
        contents = Sheet(f"Learn: {self.rules.title}", options, paragraphs=paragraphs, entries=entries)
        self._show(contents._replace(result_heading=words.RESULT_HEADING))

    def open(self, number: int) -> None:
        if not 1 <= number <= len(self.lessons):
            raise IllegalError(f"This table's lessons run from 1 to {len(self.lessons)}.")
        self._sheets = self._lessons_from(number - 1)
        self._show(next(self._sheets))

    def sit_at(self, table: TableSession) -> TableSession:
        """So that mistakes there come back in their drill. Anyone who makes way keeps their chips."""
        seated = [seat.name for seat in people(table.view.seats)]
        if self.learner not in Learners(self._progress.database).owners(seated).values():
            table.seat(None, [self.learner])
        return table

    def _take_up_progress(self) -> None:
        if not (carried := self._drill.carry_over):
            return
        kept, passed = carried.passed(self.lessons), self._progress.lessons()
        unseen = carried.new(self.lessons) - passed
        new = [number for number, lesson in enumerate(self.lessons, 1) if lesson.topic.key in unseen]
        if kept - passed or (kept and new):
            changes = changes_text(carried.origin, self.rules)
            self._carried_words = words.carried_words(changes, len(kept), new)
            self._pass(kept)

    def _take(self, key: str) -> None:
        if self._sheets:
            self._show(self._sheets.send(key))
        else:
            self.open(self.known + 1)

    def _option_for(self, place: int) -> Option:
        if place == len(self.lessons):
            return _DRILL
        return go_on(f"Lesson {place + 1}" if place else "Start")

    def _lessons_from(self, place: int) -> Sheets:
        while True:
            lesson, heading = self.lessons[place], f"Lesson {place + 1} of {len(self.lessons)}"
            if place == 0:
                options, paragraphs = [go_on("Deal a hand"), _SKIP, CONTENTS], words.introduction(self.rules)
                if (yield Sheet(f"{heading}: how to play", options, paragraphs=paragraphs)) != _SKIP.key:
                    yield from first_hands(self.rules)
            yield from self._rule_and_practice(heading, self.lessons[: place + 1])
            self._pass({lesson.topic.key})

            later = range(place + 1, len(self.lessons))
            place = next((at for at in later if self.lessons[at].topic.key not in self._passed), self.known)
            paragraphs = [("So far", words.standing(self.lessons, self.known))] if self.known else []
            paragraphs += [("Next", f"{each.topic.title}.") for each in self.lessons[place : place + 1]]
            options = [self._option_for(place), _TABLE, CONTENTS]
            if place == len(self.lessons):
                paragraphs.append(("Next", words.ON_TO_COUNTING))
                options.insert(1, _COUNTING)
            remark = f"Passed, with {self._drill.score}."
            yield Sheet(heading, options, lesson.topic.rules, paragraphs, remark=remark)

    def _rule_and_practice(self, heading: str, lessons: list[Lesson]) -> Sheets:
        """A hand that is missed goes to the back, so a lesson ends once each has been played right."""
        drill, topic = self._drill, lessons[-1].topic
        cells = frozenset(cell for thumb in topic.thumbs for cell in thumb.cells)
        excerpt = Excerpt(chart_after(lessons), cells) if cells else None
        paragraphs = words.explanation(self.rules, lessons)
        rule = Sheet(heading, [go_on("Practise"), CONTENTS], topic.rules, paragraphs, excerpt=excerpt)
        yield rule

        cards, remark = deque(practice(lessons, drill.cards, self._chance)), ""
        unmet = tuple(set(Move) - moves_met(lessons))
        taught = thumbs_in([lesson.topic for lesson in lessons])
        drill.right = drill.asked = 0
        while cards:
            view = with_moves(drill.pose(cards[0]).view, without=unmet)
            to_go = f"{heading}: {plural(len(cards), 'hand')} to go"
            options = [*move_options(view), _RULE, CONTENTS]
            asking = Sheet(to_go, options, view=view, remark=remark, prompt=drill_question(view))
            while (key := (yield asking)) == _RULE.key:
                yield rule
            answer = drill.answer(KEY_MOVES[key], taught)
            if answer.is_right:
                cards.popleft()
                remark = answer.text
            else:
                cards.rotate(-1)
                remark = ""
                yield Sheet(to_go, [go_on("Next"), CONTENTS], view=view, remark=answer.text, is_mistake=True)


def first_hands(rules: Rules) -> Sheets:
    for number, (own, dealers, draws) in enumerate(_DEALS, start=1):
        heading = f"Your first hands: {number} of {len(_DEALS)}"
        table, hands = Table(rules, ["You"]), {0: own.split(), None: dealers.split()}
        table.stack([*(hands[seat].pop(0) for seat in deal_order(rules, 1)), *draws.split()])
        steps, took_the_tips = table.bet(rules.min_bet), True
        while table.view.moves:
            if Move.DECLINE in table.view.moves:
                steps = table.play(Move.DECLINE)
                continue
            view = with_moves(table.view, without=_LATER_MOVES)
            prompt = f"{drill_question(view)} {first_tip(view.hand)}"
            key = yield Sheet(heading, [*move_options(view), CONTENTS], view=view, prompt=prompt)
            took_the_tips &= (KEY_MOVES[key] is Move.STAND) == (view.hand.total >= DEALER_STANDS)
            steps = table.play(KEY_MOVES[key])
        result = first_result(steps, took_the_tips=took_the_tips)
        yield Sheet(heading, [go_on("Next"), CONTENTS], view=table.view, prompt=result)
