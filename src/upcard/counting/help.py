"""Counting's words explained, and the help for each drill."""

from collections.abc import Iterable
from itertools import groupby

from upcard.counting.drills import ABOUT, CountSetup, Drill
from upcard.rules import Card, Rules
from upcard.rules.cards import RANKS
from upcard.rules.deck import deck_of
from upcard.strategy.counting import CountingSystem, count_text
from upcard.table.words.hands import card_words

TERMS = {
    "Shoe": "All the cards that the dealer deals from, until the next shuffle.",
    "Tag": "The points that a card adds to your count, or takes away from it.",
    "Running count": "The total of the tags of every card that you have seen since the shuffle.",
    "Tray": "The holder where the dealer stacks used cards. The fuller it is, the fewer are left to deal.",
    "True count": "The running count divided by the decks left to deal, and usually rounded down: -5 with 2 "
    "decks left is -2.5, which goes down to -3.",
    "Edge": "What you win or lose on average. An edge of +1% wins 1 chip for every 100 that you bet.",
    "Chart": "The best move for each hand when you are not counting. The first course teaches it.",
    "Index": "The count at which the best move for a hand changes. The plural is indices.",
    "Plan": "What to bet at each count, and which plays change with the count.",
    "Bankroll": "All the chips that you have set aside to play with.",
}
_ONLY_IF_BALANCED = ("True count",)
_HOW = {
    Drill.COUNTDOWN: "Add up the tags as you turn the cards, and give the total at the end. Be right first: "
    "speed comes later.",
    Drill.COUNTING: "Cards are turned for you. Add each one's tag to the count that you start from, and give "
    "the total when asked. Slow the pace until you keep up.",
    Drill.TRAY: "Judge how many decks are in the tray, and take them from the decks in the whole shoe. "
    "Answer with those left, such as 3.5.",
    Drill.TRUE_COUNT: "Judge the decks left from the tray, divide the running count by them, and round "
    "the result to a whole number.",
    Drill.INDICES: "You are shown a hand and the count. Make one move at the hand's index and over it, and "
    "another under it. Each answer gives the rule.",
}
_TERMS_OF = {
    Drill.COUNTDOWN: ("Tag", "Running count"),
    Drill.COUNTING: ("Tag", "Running count", "Shoe", "True count"),
    Drill.TRAY: ("Tray", "Shoe"),
    Drill.TRUE_COUNT: ("Running count", "Tray", "True count"),
    Drill.INDICES: ("Index", "Running count", "True count"),
}
_NEW = "The course in counting explains all this from the start, with no clock: Learn, then Learn to count."


def terms(system: CountingSystem, names: Iterable[str] = TERMS) -> list[tuple[str, str]]:
    return [(name, TERMS[name]) for name in names if not (system.imbalance and name in _ONLY_IF_BALANCED)]


def drill_help(drill: Drill, setup: CountSetup) -> list[tuple[str, str]]:
    system = setup.keeping.system
    tags = [(system.name, tags_line(setup.rules, system))] if ABOUT[drill].uses_count else []
    return [(ABOUT[drill].title, _HOW[drill]), *tags, *terms(system, _TERMS_OF[drill]), ("New to it?", _NEW)]


def tag_groups(rules: Rules, system: CountingSystem) -> dict[float, str]:
    """The cards that have each tag, from the highest tag down. Those that count 0 are among them."""
    deck = sorted(deck_of(rules), key=lambda card: (-system.tag(card), (RANKS.index(card.rank) - 1) % 13))
    return {
        tag: " ".join(dict.fromkeys(_colour(system, card) + card.face for card in cards))
        for tag, cards in groupby(deck, system.tag)
    }


def tags_line(rules: Rules, system: CountingSystem) -> str:
    return " · ".join(f"{cards} = {count_text(tag)}" for tag, cards in tag_groups(rules, system).items())


def counted_words(system: CountingSystem, cards: Iterable[Card]) -> str:
    """The cards in words, with a colour where the tag depends on it."""
    return ", ".join(_colour(system, card) + card_words([card]) for card in cards)


def _colour(system: CountingSystem, card: Card) -> str:
    if system.tag(Card(card.rank, "h")) == system.tag(Card(card.rank, "s")):
        return ""
    return "red " if card.is_red else "black "
