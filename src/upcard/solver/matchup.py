"""Every hand against one upcard, from one shoe."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache

import numpy as np

from upcard.kernels.binding import Floats
from upcard.kernels.ends import LAYERS
from upcard.kernels.sweeps import ClassRules, Policy, Starts, policy_value
from upcard.rules import Card, Move
from upcard.rules.cards import value_counts
from upcard.rules.compiled import BET, BLACKJACK, NO_CARDS, NONE, SURRENDER, Classes, Flags
from upcard.solver import sweeps
from upcard.solver.game import Game, Position
from upcard.solver.shoes import Counts
from upcard.solver.splits import Origin, Origins, second_card_weights
from upcard.solver.suits import expected_payout
from upcard.solver.sweeps import TIE, BestPlay, Places

# The policy for hands that grow from an unsplit class with no cards: one's own stake, or a free one.
Policies = Callable[[int], Policy]
# A split hand's class with no cards, and its first card if that card's suit counts.
_SplitStart = tuple[int, tuple[Card, ...]]


class Matchup:
    """`shoe` still holds the upcard and the player's cards. `cards_left` says how its ranks fall into suits.

    Values are from before any peek: they count the rounds that a dealer's blackjack ends.
    """

    def __init__(self, game: Game, shoe: Counts, up: int, cards_left: Sequence[int]) -> None:
        self.game, self.up, self.by_rank, self._cards_left = game, up, shoe, cards_left
        self.shoe = np.array(value_counts(shoe), np.float64)
        self.shoe[up - 1] -= 1
        self._deal = sweeps.deal_from(self.shoe, up, game.dealer_hands(up), game.hands)
        self._rules: dict[tuple[Card, ...], ClassRules] = {}
        self._best_plays: dict[int, BestPlay] = {}

    def best_play(self, start: int = NO_CARDS) -> BestPlay:
        """For every hand that grows from an unsplit class with no cards."""
        if start not in self._best_plays:
            self._best_plays[start] = self.solve(self.game.classes(start))
        return self._best_plays[start]

    def solve(self, classes: Classes, held: Sequence[Card] = ()) -> BestPlay:
        """For the hands that have a class. They all hold the cards `held`, whose suits may count."""
        return sweeps.best_play(self._deal, self._class_rules(held), classes)

    @property
    def possible(self) -> Flags:
        """Which hands the shoe can make."""
        return self._deal.possible

    def dealer_chances(self, hands: Places | int) -> Floats:
        """The chance of each of the dealer's ends. All are 0 for a hand that the shoe cannot make."""
        return np.asarray(self._deal.chances[hands])

    def sunk(self, hands: Places, kinds: Classes) -> Floats:
        return np.asarray(self.game.sunk[kinds] * self.dealer_chances(hands)[..., BLACKJACK])

    def move_values(self, play: BestPlay, hands: Places) -> Floats:
        """By hand and move's number, whether the move is legal or not. A split's is left at 0."""
        compiled, kinds = self.game.compiled, play.classes[hands]
        values = np.zeros((len(hands), SURRENDER + 1))
        values[:, :3] = play.values[hands] + self.sunk(hands, kinds)[:, None]
        given_up = compiled.payout[compiled.surrendered[kinds]] / BET
        values[:, SURRENDER] = (given_up * self.dealer_chances(hands)).sum(axis=1)
        return values

    def policy_value(self, policy: Policy, starts: Places, chances: Floats) -> float:
        """The total value of hands just dealt, each with its chance."""
        classes = self.game.classes()
        weights = np.zeros((len(starts), LAYERS))
        weights[:, 0] = chances
        played = policy_value(self._deal, Starts(starts, classes, NONE, self._class_rules()), policy, weights)
        return played + float(chances @ self.sunk(starts, classes[starts]))

    def split_value(
        self,
        pair: Position,
        value: int,
        matching: int,
        most_hands: int,
        policies: Policies | None = None,
        held: Sequence[Card] = (),
    ) -> float:
        """The value of splitting a pair that `matching` cards left would pair again.

        With no `policies` it is by CDZ-: each hand does what is best unsplit, with its cards and stake.
        """
        game, (kept, moved) = self.game, self.game.compiled.split[pair.kind].tolist()
        suited = [(card,) if card.suit and game.rules.bonus_21 else () for card in held] or [(), ()]
        total = game.sunk.item(pair.kind) * self._deal.chances.item(pair.place, BLACKJACK)
        for (kind, cards), origins in _alike((kept, suited[0]), (moved, suited[1]), (moved, ())):
            policy = policies(game.unsplit(kind)) if policies else self.best_play(game.unsplit(kind)).policy
            weights = second_card_weights(self.shoe, value - 1, matching, most_hands, origins)
            total += policy_value(
                self._deal, game.split_hands(kind, value, self._class_rules(cards)), policy, weights
            )
        return total

    def _class_rules(self, held: Sequence[Card] = ()) -> ClassRules:
        """For hands that hold these cards, whose suits may count."""
        if (suited := tuple(card for card in held if card.suit)) not in self._rules:
            game, payout = self.game, expected_payout(self.game, self._cards_left, suited)
            is_plain = payout is game.payout
            self._rules[suited] = game.plain_rules(self.up) if is_plain else game.class_rules(self.up, payout)
        return self._rules[suited]


@cache
def _alike(*starts: _SplitStart) -> list[tuple[_SplitStart, Origins]]:
    """The origins of split hands, grouped where they start the same."""
    alike: dict[_SplitStart, Origins] = {}
    for origin, start in zip(Origin, starts, strict=True):
        alike[start] = (*alike.get(start, ()), origin)
    return list(alike.items())


def best_of(values: Iterable[tuple[Move, float]]) -> Move:
    """The move worth most. A tie goes to standing, and then to the earlier move."""
    ranked = sorted(values, key=lambda pair: pair[0] is not Move.STAND)
    highest = max(value for _, value in ranked)
    return next(move for move, value in ranked if value >= highest - TIE)
