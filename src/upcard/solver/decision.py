"""What each move is worth for one hand."""

from collections.abc import Sequence
from typing import assert_never

import numpy as np

from upcard.arguments import require
from upcard.engine import TableView
from upcard.engine.shoe import with_suits
from upcard.engine.view import UnseenInRound
from upcard.errors import IllegalError
from upcard.kernels.binding import Floats
from upcard.rules import TEN, Card, Hand, Move, Question, Rules, legality, payout
from upcard.rules.cards import RANKS, Cards, parse_cards, value_counts
from upcard.rules.compiled import BET, BLACKJACK, BUST, MOVES, TWENTY_TWO
from upcard.solver.game import game_of
from upcard.solver.matchup import Matchup, best_of
from upcard.solver.results import Odds
from upcard.solver.shoes import Counts, ShoeSpec, cards_less, deep_enough, including, read_shoe, without
from upcard.solver.sweeps import TIE


def odds(rules: Rules, hand: Cards | Hand, up: Cards, shoe: ShoeSpec = None) -> Odds:
    """The odds of a hand against an upcard. `shoe` is ten or thirteen counts that include both.

    For a hand at a table use `advise`. A view's `unseen` leaves those cards out, and is refused.

    >>> odds(Rules(), hand="T 6", up="T").best
    <Move.HIT: 'hit'>
    """
    require("rules", rules, Rules)
    if isinstance(shoe, UnseenInRound):
        raise IllegalError(
            "A shoe still includes the hand and the upcard, and view.unseen leaves them out. "
            "For a hand at a table, call advise(view)."
        )
    held = hand if isinstance(hand, Hand) else Hand(parse_cards(hand))
    shown = parse_cards(up)
    if len(shown) != 1:
        raise IllegalError(f"The dealer shows one card, not {len(shown)}.")
    if len(held.cards) < 2:
        raise IllegalError('A hand has two cards or more, such as "T 6".')
    if held.is_bust:
        raise IllegalError(f"That hand totals {held.total}: it has bust, and has no move left.")
    if 0 < rules.charlie < len(held.cards):
        raise IllegalError(f"With charlie={rules.charlie} a hand stops at {rules.charlie} cards.")
    cards = held.cards + shown
    unseen = without(read_shoe(rules, shoe, cards), cards)
    if any(card.suit for card in cards):
        with_suits(cards, rules)
    if not any(unseen):
        raise IllegalError("The shoe has no card left for the dealer's hole card. Add to its counts.")
    moves = legality.first_moves(rules, held, shown[0])
    peeked = not payout.surrenders_early(rules)
    return value_moves(rules, held, shown[0], unseen, moves, peeked=peeked)


def advise(view: TableView) -> Odds:
    """The odds of each answer to what a view asks, by the cards unseen. Its `best` can always be played.

    A split is valued with only the resplits that pay. Asked about insurance, `ev` holds insuring and
    declining alone. Asked about early surrender, declining is worth the best that can follow it.
    """
    match require("view", view, TableView).question:
        case Question.MOVE | Question.RESCUE:
            # An early surrender among the moves means that the peek is still to come.
            is_early = Move.SURRENDER in view.moves and legality.offers_early_surrender(
                view.rules, view.hand, view.upcard
            )
            return _value_view(view, view.moves, peeked=not is_early)
        case Question.INSURANCE:
            found = _value_view(view, (Move.STAND,), peeked=False)
            ev = {Move.DECLINE: 0.0, Move.INSURE: insurance_value(view.unseen)}
        case Question.EARLY_SURRENDER:
            spare = (
                view.seat.bankroll - view.seat.net - view.hand.bet - sum(s.bet for s in view.seat.side_bets)
            )
            later = legality.legal_moves(view.rules, view.hand, view.upcard, 1, spare)
            found = _value_view(view, (*later, Move.SURRENDER), peeked=False)
            ev = {
                Move.DECLINE: max(found.ev[move] for move in later),
                Move.SURRENDER: found.ev[Move.SURRENDER],
            }
        case Question.BET | None:
            raise IllegalError("Advice is for a hand in play. Place a bet first.")
        case _ as question:
            assert_never(question)
    return Odds(ev, best_of(ev.items()), found.dealer, found.insurance, found.exact)


def insurance_value(unseen: Counts) -> float:
    """Per unit of the opening bet."""
    lost, won = (float(payout.insurance_net(payout.insurance_price(1), found)) for found in (False, True))
    return lost + (won - lost) * value_counts(unseen)[TEN - 1] / sum(unseen)


def value_moves(
    rules: Rules,
    hand: Hand,
    up: Card,
    unseen: Counts,
    moves: Sequence[Move],
    hands_held: int = 1,
    *,
    peeked: bool = True,
    unseen_cards: Sequence[int] = (),
    always_resplit: bool = True,
) -> Odds:
    """The odds for a position at a table, where the seat may already hold other split hands.

    If `peeked`, they are given that any peek has found no blackjack.
    """
    game, shoe = game_of(rules), including(unseen, (*hand.cards, up))
    position, value = game.position(hand), hand.cards[0].value
    cards_left = unseen_cards or cards_less(rules, (*hand.cards, up))
    deep = deep_enough(game, shoe)
    matchup = Matchup(game, deep, up.value, cards_left)
    play = matchup.solve(game.classes_from(position), hand.cards)
    values = matchup.move_values(play, np.array([position.place]))[0]

    def after_any_peek(worth: float, against: Matchup) -> float:
        """A blackjack found by the peek would have taken the hand as it stands."""
        if not (peeked and rules.peek):
            return worth
        chance = float(against.dealer_chances(position.place)[BLACKJACK])
        if chance >= 1 - TIE:
            raise IllegalError(
                "Every card left gives the dealer blackjack, so this hand would never be played."
            )
        return (worth - chance * float(game.compiled.payout[position.kind, BLACKJACK]) / BET) / (1 - chance)

    ev: dict[Move, float] = {}
    split_once = None
    for move in moves:
        if move is Move.SPLIT:
            deep = deep_enough(game, deep, [value], hands_held)
            roomy = matchup if deep == matchup.by_rank else Matchup(game, deep, up.value, cards_left)
            matching = _matching(rules, hand.cards[0], without(deep, (*hand.cards, up)))
            by_limit = [
                after_any_peek(roomy.split_value(position, value, matching, limit, held=hand.cards), roomy)
                for limit in game.split_limits(value, hands_held)
            ]
            ev[move] = by_limit[-1] if always_resplit else max(by_limit)
            split_once = by_limit[0] if by_limit[0] > ev[move] + TIE else None
        else:
            ev[move] = after_any_peek(float(values[MOVES.index(move)]), matchup)

    dealer = _dealer_chances(rules, matchup.dealer_chances(position.place), peeked and rules.peek)
    insurable = legality.offers_insurance(rules, up) and len(hand.cards) == 2 and not hand.from_split
    insurance = insurance_value(unseen) if insurable else None
    return Odds(ev, best_of(ev.items()), dealer, insurance, deep == shoe, split_once)


def _value_view(view: TableView, moves: Sequence[Move], *, peeked: bool) -> Odds:
    position = (view.rules, view.hand, view.upcard, view.unseen, moves, len(view.seat.hands))
    return value_moves(*position, peeked=peeked, unseen_cards=view.unseen_cards, always_resplit=False)


def _matching(rules: Rules, card: Card, left: Counts) -> int:
    return sum(
        count for rank, count in zip(RANKS, left, strict=True) if legality.is_pair(rules, (card, Card(rank)))
    )


def _dealer_chances(rules: Rules, chances: Floats, no_blackjack: bool) -> dict[str, float]:
    if no_blackjack:
        chances = np.append(chances[:BLACKJACK] / (1 - chances[BLACKJACK]), 0.0)
    named = {str(17 + end): float(chances[end]) for end in range(TWENTY_TWO + (rules.dealer_22 == "push"))}
    return named | {"bust": float(chances[BUST]), "blackjack": float(chances[BLACKJACK])}
