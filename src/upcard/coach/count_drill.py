"""Practice at keeping a running count, and at turning it into a true count."""

import math

from upcard.engine.shoe import Shoe
from upcard.rules.cards import DECK_SIZE, Card
from upcard.rules.deck import by_rank, full_census
from upcard.rules.rules import Rules
from upcard.strategy.counting import CountingSystem, count_text, true_count

CARDS_A_RUN = 13
HALF_DECK = DECK_SIZE // 2


class CountDrill:
    """Shows a shoe in runs of cards. The count carries over from run to run until the shuffle."""

    def __init__(self, system: CountingSystem, rules: Rules | int, seed: int | None = None) -> None:
        rules = Rules(decks=rules) if isinstance(rules, int) else rules
        self.system, self._shoe = system, Shoe(rules, seed)
        self.running = self._start = system.running(rules.decks, by_rank(full_census(rules)))
        self.asked = self.right = 0

    @property
    def is_fresh(self) -> bool:
        return not self._shoe.discards

    @property
    def converts(self) -> bool:
        """An unbalanced system is used by its running count alone."""
        return not self.system.imbalance

    @property
    def decks_left(self) -> float:
        """To the nearest half deck, as a player would judge it."""
        return max(1, round(len(self._shoe.stock) / HALF_DECK)) / 2

    def shuffle_if_low(self) -> None:
        if len(self._shoe.stock) < 2 * CARDS_A_RUN:
            self._shoe.shuffle()
            self.running = self._start

    def deal(self) -> list[Card]:
        cards = [self._shoe.draw() for _ in range(CARDS_A_RUN)]
        self._shoe.discards += cards
        self.running += sum(map(self.system.tag, cards))
        return cards

    def check_running(self, answer: float) -> str:
        return self._score(answer == self.running, f"The running count is {count_text(self.running)}.")

    def check_true(self, answer: float) -> str:
        """Any rounding to a neighbouring whole number is right."""
        exact = true_count(self.running, int(self.decks_left * DECK_SIZE))
        working = f"{count_text(self.running)} ÷ {self.decks_left:g} is {float(exact):+.1f}."
        return self._score(math.floor(exact) <= answer <= math.ceil(exact), working)

    def _score(self, is_right: bool, explanation: str) -> str:
        self.asked += 1
        self.right += is_right
        return f"{'Right' if is_right else 'No'}. {explanation}"
