"""The questions that follow each lesson. None has a clock."""

import random
from collections.abc import Callable, Sequence
from decimal import Decimal
from itertools import accumulate, islice
from typing import NamedTuple

from upcard.counting.help import counted_words
from upcard.counting.index_plays import IndexPlay, IndexPlays
from upcard.counting.model import to_half_decks
from upcard.counting.problems import tray_readings, true_counts
from upcard.course.counting.figures import ShoeFigures, Starter
from upcard.course.counting.words import HOURS_QUOTED, chance_behind, counts_words, division_words
from upcard.course.sheet import LaidCard, Option, move_options
from upcard.engine import Table, TableView, events
from upcard.engine.table import set_bankroll
from upcard.errors import IllegalError
from upcard.rules import ACE, DECK_SIZE, TEN, Card, Move, Rules
from upcard.rules.deck import deck_of
from upcard.strategy.chart import Chart
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.counting import CountingSystem, count_text
from upcard.strategy.indices import Index
from upcard.strategy.plan import Plan
from upcard.strategy.strategy import Strategy
from upcard.table.tray import Tray, decks_text, fullness_words
from upcard.table.words.hands import card_words
from upcard.table.words.questions import KEY_MOVES
from upcard.text.grammar import listed
from upcard.text.numbers import read_number

_LETTERS = "abcd"


class Exercise(NamedTuple):
    """It is answered by the key of one of its `options`, or else by a number that goes in `step`s.

    `working` gives the answer and its reason, in words that still make sense beside the next question. After
    a miss, the `worked` cards take the place of the picture.
    """

    prompt: str
    accepts: Callable[[str], bool]
    working: str
    options: Sequence[Option] = ()
    step: float = 0
    cards: Sequence[Card] = ()
    tray: Tray | None = None
    view: TableView | None = None
    shown_words: str = ""
    worked: Sequence[LaidCard] = ()
    # The working's own answer, where others near it are accepted too.
    nearest: float | None = None


def good_or_bad(rules: Rules, figures: ShoeFigures, chance: random.Random) -> list[Exercise]:
    """A few cards have gone, all small or all high."""
    exercises = []
    for values in chance.sample([(3, 4, 5, 6), (TEN, ACE)] * 2, 4):
        cards = chance.sample([card for card in deck_of(rules) if card.value in values], 3)
        change = sum(figures.effects[card.value - 1] for card in cards)
        rest = "fewer tens and aces" if TEN in values else "a larger share of tens and aces"
        gone = listed([card_words([card]) for card in cards])
        moved = f"your edge {'rises' if change > 0 else 'falls'} by about {abs(change):.2%}"
        question = _choice(
            "These cards have just been dealt. Is that good or bad for your next round?",
            ["Good", "Bad"],
            0 if change > 0 else 1,
            f"With the {gone} gone, the shoe has {rest}, and {moved}.",
            keys="gb",
        )
        exercises.append(question._replace(cards=cards, shown_words=f"Dealt: {card_words(cards)}."))
    return exercises


def single_cards(rules: Rules, system: CountingSystem, chance: random.Random) -> list[Exercise]:
    """One of each value, and a second where the tag depends on the colour."""
    deck = chance.sample(deck_of(rules), len(deck_of(rules)))
    kinds = {(card.value, system.tag(card)): card for card in deck}
    return [_adding(system, [card], "What is this card's tag?") for card in kinds.values()]


def pairs(rules: Rules, system: CountingSystem, chance: random.Random) -> list[Exercise]:
    """Half of them cancel, if any pair can."""
    deck = deck_of(rules)
    every = [(one, other) for one in deck for other in deck if one != other]
    cancelling = [(one, other) for one, other in every if system.tag(one) == -system.tag(other) != 0]
    others = [pair for pair in every if sum(map(system.tag, pair))]
    chosen = [pair for kind in (cancelling or every, others or every) for pair in chance.sample(kind, 4)]
    return [
        _adding(system, pair, "What do these two cards' tags add up to?") for pair in chance.sample(chosen, 8)
    ]


def rounds(rules: Rules, keeping: CountKeeping, chart: Chart, chance: random.Random) -> list[Exercise]:
    """Six in a row from one shoe, played by the chart. A second player joins for the last three."""
    table, system = Table(rules, ["You"], seed=chance.getrandbits(64)), keeping.system
    count, is_fresh, exercises = keeping.after_a_shuffle(rules), True, list[Exercise]()
    while len(exercises) < 6:
        if len(exercises) >= 3 and len(table.view.seats) < min(2, rules.seats):
            table.join("Player 2")
        for seat in table.view.seats:
            set_bankroll(table, seat.name, Decimal(100 * rules.min_bet))
        steps = [step for _ in table.view.seats for step in table.bet(rules.min_bet)]
        while table.view.moves:
            steps += table.play(chart.move(table.view))
        view = table.view
        if any(isinstance(step.event, events.Refilled) for step in steps):
            table.shuffle()
            count, is_fresh = keeping.after_a_shuffle(rules), True
            continue
        hands = [("Dealer", view.dealer_hand.cards)]
        hands += [(seat.name, hand.cards) for seat in view.seats for hand in seat.hands]
        cards = [card for _, held in hands for card in held]
        lead = "A fresh shoe starts at" if is_fresh else "Before this round the count was"
        prompt = f"{lead} {count_text(count)}. Add the tag of every card. What is the running count now?"
        said = " ".join(f"{name}: {counted_words(system, held)}." for name, held in hands)
        exercises.append(
            _adding(system, cards, prompt, count)._replace(cards=(), view=view, shown_words=said)
        )
        is_fresh = isinstance(steps[-1].event, events.Shuffled)
        count = keeping.after_a_shuffle(rules) if is_fresh else count + sum(map(system.tag, cards))
    return exercises


def trays(rules: Rules, keeping: CountKeeping, chance: random.Random) -> list[Exercise]:
    return [
        Exercise(
            f"The shoe began with {decks_text(rules.decks)}. How many are left to deal, to the nearest half?",
            problem.accepts,
            _tray_working(problem.tray),
            step=0.5,
            tray=problem.tray,
            shown_words=fullness_words(problem.tray),
            nearest=to_half_decks(problem.tray.cards_left) / DECK_SIZE,
        )
        for problem in islice(tray_readings(rules, keeping, chance), 5)
    ]


def divisions(rules: Rules, keeping: CountKeeping, chance: random.Random) -> list[Exercise]:
    """First with the decks left given, where only rounding down will do. Then by the tray."""
    exercises = []
    # Within one deck, every division by a half comes out whole.
    lefts: list[float] = [2, 3, 4] if rules.decks > 4 else [1.5, 2] if rules.decks > 1 else [0.5, 0.75]
    for sign in (1, 1, -1, -1, 1, -1):
        left = chance.choice(lefts)
        sizes = [size for size in range(2, 12) if size % left] or [2, 3]
        running, cards = sign * chance.choice(sizes), round(left * DECK_SIZE)
        prompt = f"The running count is {count_text(running)}, with {decks_text(left)} left. True count?"
        working = division_words(keeping, running, cards)
        exercises.append(Exercise(prompt, _is(keeping.judge(running, cards)), working, step=1))
    for problem in islice(true_counts(rules, keeping, chance), 3):
        tray, count = problem.tray, problem.running
        began = f"The shoe began with {decks_text(rules.decks)}"
        prompt = f"{began}, and the running count is {count_text(count)}. True count?"
        halves = to_half_decks(tray.cards_left)
        working = f"{_tray_working(tray)} {division_words(keeping, count, halves)}"
        asked = Exercise(
            prompt, problem.accepts, working, step=1, tray=tray, shown_words=fullness_words(tray)
        )
        exercises.append(asked._replace(nearest=keeping.judge(count, halves)))
    return exercises


def bets(plan: Plan, chance: random.Random) -> list[Exercise]:
    """A count for each bet, and then some that have to be worked out, or lie just under a step."""
    keeping, steps = plan.counting, plan.steps
    if len(steps) == 1:
        return []
    counts = [steps[1].count - chance.randint(2, 4), *(step.count for step in steps[1:])]
    exercises = []
    further = [steps[1].count - 1, steps[-1].count + 2, chance.choice(steps[1:]).count]
    for place, count in enumerate([*chance.sample(counts, len(counts)), *further]):
        step, divided = plan.step_at(count), ""
        told = f"The {'running' if keeping.system.imbalance else 'true'} count is {count_text(count)}"
        if place >= len(counts) and not keeping.system.imbalance and plan.rules.decks > 1:
            left = chance.randint(2, max(2, plan.rules.decks - 1))
            running = count * left + chance.randrange(left)
            told = f"The running count is {count_text(running)}, with {decks_text(left)} left"
            divided = f"{division_words(keeping, running, left * DECK_SIZE)} "
        working = f"{divided}At {counts_words(plan, step)}, bet {step.bet:,}."
        labels = [f"{each.bet:,}" for each in steps]
        exercises.append(_choice(f"{told}. How many chips do you bet?", labels, steps.index(step), working))
    return exercises


def plays(plan: Plan, chart: Chart, indices: Sequence[Index], chance: random.Random) -> list[Exercise]:
    """Each index from both sides. One alone is asked twice over."""
    strategy = Strategy(chart, plan.counting, plan.indices)
    try:
        problems = IndexPlays(plan.rules, strategy, chance)
    except IllegalError:  # None changes a play at this table.
        return []
    wanted = [index for index in indices if index in problems.indices]
    sides: dict[tuple[Index, Move], dict[int, IndexPlay]] = {}
    for problem in islice(problems, 16 * len(problems.indices)):
        if problem.index in wanted:
            sides.setdefault((problem.index, problem.move), {})[problem.count] = problem
    chosen = [each for side in sides.values() for each in islice(side.values(), 1 if wanted[1:] else 2)]
    return list(map(_play, chance.sample(chosen, len(chosen))))


def expectations(starter: Starter) -> list[Exercise]:
    plan, hours = starter.plan, HOURS_QUOTED[0]
    behind = chance_behind(starter, hours)
    tenths = min(range(11), key=lambda tenths: abs(tenths / 10 - behind))
    guesses = sorted({0, 1, tenths, 9})
    return [
        _choice(
            f"You count perfectly for {hours} hours. On how many such evenings in ten do you lose?",
            [f"{guess} in ten" for guess in guesses],
            guesses.index(tenths),
            f"The chance is {behind:.0%}. Over one evening, luck is far larger than skill.",
        ),
        _choice(
            "You have lost five rounds in a row, and the count is low. What do you bet?",
            ["More, to win it back", "The plan's least bet"],
            1,
            f"Only the cards left matter, and never the last results. Bet {plan.steps[0].bet:,}.",
        ),
    ]


def _adding(
    system: CountingSystem, cards: Sequence[Card], prompt: str, start: float | None = None
) -> Exercise:
    tags = [system.tag(card) for card in cards]
    _, *counts = accumulate(tags, initial=start or 0)
    total, said = count_text(counts[-1]), counted_words(system, cards)
    if start is not None:
        working = f"From {count_text(start)}, that round took the running count to {total}."
    elif len(cards) == 1:
        working = f"The {said} counts {total}."
    else:
        both = " and the ".join(
            f"{counted_words(system, [it])} ({count_text(system.tag(it))})" for it in cards
        )
        working = f"The {both} {'cancel out, and ' if tags[0] and not counts[-1] else ''}make {total}."
    worked = [
        LaidCard(card, count_text(tag), count_text(count) if len(cards) > 1 else "")
        for card, tag, count in zip(cards, tags, counts, strict=True)
    ]
    shown = f"{said.capitalize()}."
    return Exercise(prompt, _is(counts[-1]), working, (), system.step, cards, None, None, shown, worked)


def _choice(prompt: str, labels: Sequence[str], right: int, working: str, keys: str = _LETTERS) -> Exercise:
    options = [Option(key, label, is_main=True) for key, label in zip(keys, labels, strict=False)]
    return Exercise(prompt, lambda key: key == keys[right], working, options)


def _play(problem: IndexPlay) -> Exercise:
    return Exercise(
        problem.prompt().text,
        lambda key: problem.accepts(KEY_MOVES[key]),
        problem.working(),
        move_options(problem.view),
        view=problem.view,
    )


def _is(number: float) -> Callable[[str], bool]:
    return lambda typed: read_number(typed, "a number") == number


def _tray_working(tray: Tray) -> str:
    left = to_half_decks(tray.cards_left) / DECK_SIZE
    if tray.capacity != tray.decks * DECK_SIZE:
        return f"That tray left {tray.cards_left} cards, which is about {decks_text(left)} of {DECK_SIZE}."
    return f"That tray held about {tray.decks - left:g} of {decks_text(tray.decks)}, which left {left:g}."
