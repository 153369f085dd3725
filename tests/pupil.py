"""A learner who knows the chart, and knows of counting only what the lessons have put on the screen."""

import math
import re

from upcard import Move
from upcard.course.rules_of_thumb import cell_words
from upcard.engine import events
from upcard.solver.cached import best_chart
from upcard.strategy.rows import cell_of
from upcard.table.words.questions import MOVE_KEYS

NUMBER = r"[+-]?\d+(?:\.\d+)?"


def number_after(words, text):
    found = re.search(rf"{words} ({NUMBER})", text, re.I)
    return found and float(found[1])


class Pupil:
    def __init__(self, rules):
        self.rules, self.chart = rules, best_chart(rules)
        self.tags, self.bets, self.plays = {}, [], {}
        self.start, self.insures_at, self.divides = 0, math.inf, False

    def tag(self, card):
        return self.tags.get(f"{'red' if card.is_red else 'black'} {card.face}", self.tags.get(card.face))

    def read(self, sheet):
        said = " ".join([*sheet.rules, *(text for _, text in sheet.paragraphs)])
        headings, *rows = sheet.figures or [("", "")]
        if headings[1] == "Tag":
            for cards, tag, _ in rows:
                self.tags |= dict.fromkeys(re.findall(r"(?:red |black )?\w+", cards), float(tag))
        elif headings[1] == "Bet":
            lowest = [-math.inf, *(float(counts.split()[0]) for counts, *_ in rows[1:])]
            self.bets = [(low, int(row[1].replace(",", ""))) for low, row in zip(lowest, rows, strict=True)]
        elif headings[1] == "Move":
            self.plays = {hand.lower(): play for hand, play in rows}
        if (start := number_after("Start at", said)) is not None:
            self.start = start
        if (index := number_after(r"Insure at a \w+ count of", said)) is not None:
            self.insures_at = index
        self.divides |= "÷ decks left" in said

    def bet(self, count):
        return [bet for lowest, bet in self.bets if count >= lowest][-1]

    def move(self, view, count):
        if Move.INSURE in view.moves:
            return Move.INSURE if count >= self.insures_at else Move.DECLINE
        cell = cell_of(view.rules, view.hand, view.upcard).plain
        by_chart = self.chart.move(view)
        play = self.plays.get(cell_words(cell))
        if not play and by_chart is not Move.SPLIT:
            play = self.plays.get(cell_words(cell.as_total))
        for move, index in re.findall(rf"(hit|stand|double|split)(?: from ({NUMBER}))?", play or ""):
            if move in view.moves and (not index or count >= float(index)):
                return Move(move)
        return by_chart

    def answer(self, sheet):
        """A number to type, or an option's key."""
        prompt, cards, view = sheet.prompt, [each.card for each in sheet.cards], sheet.view
        keys = {option.label: option.key for option in sheet.options}
        left = number_after("with", prompt.partition(",")[2])
        if sheet.tray:
            left = max(0.5, round(2 * sheet.tray.cards_left / 52) / 2)
        count = number_after("count(?: is| was)?", prompt)
        if count is not None and left:
            count = math.floor(count / left)
        if "good or bad" in prompt:
            return keys["Good" if 2 <= cards[0].value <= 6 else "Bad"]
        if cards:
            return sum(map(self.tag, cards))
        if view and sheet.step:
            held = [card for seat in view.seats for hand in seat.hands for card in hand.cards]
            return number_after("(?:starts at|count was)", prompt) + sum(map(self.tag, [*view.dealer, *held]))
        if view:
            return MOVE_KEYS[self.move(view, count)]
        if sheet.step:
            return left if count is None else count
        if "evenings" in prompt:
            return keys["5 in ten"]
        return keys["The plan's least bet" if "in a row" in prompt else f"{self.bet(count):,}"]

    def study(self, course):
        """From the sheet on show to the door of the graded table, with no wrong answer."""
        while not course.sheet.options[0].leads:
            sheet = course.sheet
            assert not sheet.is_mistake, sheet.remark
            if not sheet.is_question:
                self.read(sheet)
                course.choose("enter")
            elif sheet.step:
                course.answer(f"{self.answer(sheet):g}")
            else:
                course.choose(self.answer(sheet))
            assert course.is_ready()

    def play_a_shoe(self, table, overbet=0):
        running, seen = self.start, 0

        def count():
            return math.floor(running * 52 / (self.rules.shoe_size - seen)) if self.divides else running

        is_over = False
        while not is_over or table.grader.question:
            if table.grader.question:
                steps = table.answer(f"{running:g}")
            elif table.view.in_round:
                steps = table.play(self.move(table.view, count()))
            else:
                steps, overbet = table.bet(self.bet(count()) + overbet), 0
            for event, _ in steps:
                if isinstance(event, events.Dealt | events.Revealed) and event.card:
                    running, seen = running + self.tag(event.card), seen + 1
                is_over |= isinstance(event, events.Shuffled)
