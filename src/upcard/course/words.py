"""The course in words. Every figure is in chips, out of 100 bet."""

from collections.abc import Collection, Sequence

from upcard.course.model import Lesson
from upcard.course.rules_of_thumb import DEALER_STANDS
from upcard.engine import Step, events
from upcard.rules import Hand, Move, Rules
from upcard.strategy.chart import Chart
from upcard.strategy.codes import CODES
from upcard.strategy.rows import UPCARDS, Cell
from upcard.table.words.guide import how_to_play
from upcard.table.words.narration import narrate
from upcard.text.grammar import listed, plural

RESULT_HEADING = "Per 100 chips bet"
ON_TO_COUNTING = (
    "Drill the chart until it takes no thought. Then the course in counting shows how the cards already "
    "dealt can tell you when to bet more."
)
_FIRST_TOPICS = ("The aim", "Cards", "A round", "The dealer", "Hit", "Stand")
_WAYS_TO_WIN = ("21", "Charlie")
_NO_INSURANCE = "When the dealer shows an ace you are offered a side bet on a blackjack. Always decline."


def result_text(ev: float) -> str:
    return f"{'win' if ev > 0 else 'lose'} {abs(ev) * 100:.2f}"


def introduction(rules: Rules) -> list[tuple[str, str]]:
    """All that the first hands need. The other moves wait for the lessons that call for them."""
    return [(topic, text) for topic, text in how_to_play(rules) if topic in _FIRST_TOPICS + _WAYS_TO_WIN]


def drill_guide(rules: Rules) -> list[tuple[str, str]]:
    drill = (
        "You are shown a hand and the dealer's face-up card. Choose the move that the chart makes: the one "
        "that wins most in the long run. A miss is explained, and comes back soon. Learn teaches the chart."
    )
    return [("The drill", drill), *how_to_play(rules)]


def standing(lessons: Sequence[Lesson], known: int) -> str:
    """For the contents, where the first `known` lessons have been passed."""
    whole = result_text(lessons[-1].ev)
    if known == len(lessons):
        return f"You know this table's whole chart. By it you {whole} of every 100 chips that you bet."
    if known:
        so_far = f"With {'lesson 1' if known == 1 else f'lessons 1 to {known}'}"
        now = result_text(lessons[known - 1].ev)
        return f"{so_far} you {now} of every 100 chips that you bet. With them all you {whole}."
    thumbs = sum(not lesson.topic.is_exception for lesson in lessons[1:])
    then = ", then the exceptions" if lessons[-1].topic.is_exception else ""
    parts = f"{thumbs} rules of thumb, the most valuable first{then}"
    return f"From your first hand to this table's whole chart: {parts}."


def carried_words(changes: str, kept: int, new: Sequence[int]) -> str:
    """`new` are the numbers of the lessons that the changes bring."""
    still = f"{plural(kept, 'lesson')} that you passed still {'applies' if kept == 1 else 'apply'}"
    which = f"{'lesson' if len(new) == 1 else 'lessons'} {listed([str(number) for number in new])}"
    return (
        f"This table differs from one that you have studied: {changes}. {still}. "
        f"{f'New or changed here: {which}.' if new else 'No lesson is new.'}"
    )


def worth(lesson: Lesson) -> str:
    result = f"{result_text(lesson.ev)} of every 100 chips that you bet"
    if not lesson.topic.thumbs:
        return f"Knowing only this, on average you {result}. Each lesson will improve on that."
    saved = f"{lesson.saves * 100:.2f}" if lesson.saves >= 0.00005 else "under 0.01"
    return f"With the lessons up to here you {result}. This one saves {saved}."


def explanation(rules: Rules, lessons: Sequence[Lesson]) -> list[tuple[str, str]]:
    """Of the last of these lessons. A move is described in the first that calls for it."""
    *earlier, lesson = lessons
    new_moves = _opening_moves(lessons) - _opening_moves(earlier) - {Move.HIT, Move.STAND}
    paragraphs = [(topic, text) for topic, text in how_to_play(rules) if topic.lower() in new_moves]
    paragraphs += [("Why", lesson.topic.why), ("Example", lesson.example)]
    paragraphs += [("Insurance", _NO_INSURANCE)] if rules.insurance and not earlier else []
    return [(label, text) for label, text in (*paragraphs, ("Worth", worth(lesson))) if text]


def _opening_moves(lessons: Sequence[Lesson]) -> set[Move]:
    """Giving up a double is not the surrender that the guide describes."""
    return {thumb.moves[0] for lesson in lessons for thumb in lesson.topic.thumbs if thumb.kind != "doubled"}


def excerpt_key(chart: Chart, cells: Collection[Cell]) -> str:
    letters = {chart[Cell(cell.row, up)][0] for cell in cells for up in UPCARDS}
    moves = {code[0]: f"{code[0]} {moves[0]}" for code, moves in CODES.items() if code[0] in letters}
    return f"Upcards along the top; T is any ten-card. {', '.join(moves.values())}."


def first_tip(hand: Hand) -> str:
    if hand.total >= DEALER_STANDS:
        return "That is high enough, so stand: take no more cards."
    if hand.is_soft:
        return "Soft means that the ace can drop from 11 to 1. No card can bust you, so hit."
    if hand.total <= 11:
        return "No card can bust you, so hit: take another."
    ace = "The ace now counts 1. " if any(card.rank == "A" for card in hand.cards) else ""
    return f"{ace}A dealer who does not bust will beat {hand.total}, so hit."


def first_result(steps: Sequence[Step], *, took_the_tips: bool) -> str:
    """What the dealer did, and how the hand came out. Luck is not mistaken for skill, either way."""
    hand = steps[-1].view.seats[0].hands[0]
    moral = "" if took_the_tips else " Following the tip does better in the long run."
    if hand.is_bust:
        return f"{hand.total} is over 21: a bust. You lose, whatever the dealer has.{moral}"
    dealers = (
        narrate(step)
        for step in steps
        if isinstance(step.event, events.Revealed)
        or (isinstance(step.event, events.Dealt) and step.event.player is None)
    )
    if hand.net < 0:
        result = f"Your {hand.total} loses.{moral or ' Even the best play loses many hands.'}"
    else:
        result = f"Your {hand.total} {'wins' if hand.net else 'ties, so you keep your bet'}.{moral}"
    return " ".join([*filter(None, dealers), result])
