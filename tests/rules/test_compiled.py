"""The arrays say what the rules' own functions say, for every hand of a class and not only its example."""

import random
from dataclasses import replace

import pytest

from upcard import Card, Hand, Move
from upcard.rules import compiled as arrays
from upcard.rules.cards import RANKS
from upcard.rules.compiled import BET, NO_CARDS, NONE, compile_rules, move_bits
from upcard.rules.deck import deck_of
from upcard.rules.hand import with_card
from upcard.rules.legality import legal_moves, offers_early_surrender
from upcard.rules.moves import apply
from upcard.rules.payout import settle, waits_for_dealer
from upcard.solver.game import game_of

from helpers import CLASSIC, FREE_BET, SPANISH, random_rules

DEALERS = ["K 7", "K 8", "K 9", "K K", "K 6 5", "K 6 6", "K 6 K", "K A"]
ENDINGS = [Hand(tuple(map(Card, cards.split()))) for cards in DEALERS]
TABLES = [CLASSIC, FREE_BET, SPANISH, *(random_rules(random.Random(seed)) for seed in range(9))]


def assert_in_class(compiled, hand, kind, up, hands_held):
    rules = compiled.rules
    for payouts, is_first in ((compiled.payout, True), (compiled.later_payout, False)):
        assert payouts[kind].tolist() == [settle(rules, hand, end, is_first=is_first).net for end in ENDINGS]
    assert compiled.waits[kind] == waits_for_dealer(rules, hand)
    if not (hand.is_bust or hand.surrendered):
        moves = legal_moves(rules, hand, up, hands_held)
        assert compiled.legal[kind, up.value - 1, hands_held - 1] == move_bits(moves)
        assert compiled.early_surrender[kind, up.value - 1] == offers_early_surrender(rules, hand, up)


@pytest.mark.soak
@pytest.mark.parametrize("rules", TABLES[:6], ids=range(6))
def test_every_hand_of_the_solver_is_held_to_its_class(rules):
    game = game_of(rules)
    for place, counts in enumerate(game.hands.counts.tolist()):
        values = [value for value, copies in enumerate(counts, start=1) for _ in range(copies)]
        if 2 <= len(values) <= (rules.charlie or 21):
            hand = Hand(tuple(Card(RANKS[value - 1]) for value in values), BET)
            assert_in_class(game.compiled, hand, game.classes()[place], Card(RANKS[place % 10]), 1)


@pytest.mark.soak
@pytest.mark.parametrize("rules", TABLES, ids=range(len(TABLES)))
def test_real_cards_keep_to_their_classes_through_splits_doubles_and_surrenders(rules):
    compiled, chance = compile_rules(rules), random.Random(1)
    # Few ranks at a time make pairs, long hands and bonuses common.
    for _ in range(400):
        ranks = chance.choice(["678", "7", "A2", "A2345", "JQK", "A89K", "45K"])
        cards = [card for card in deck_of(rules) if card.rank in ranks and card.suit in "sh"]
        up, hand, kind, held = chance.choice(deck_of(rules)), Hand(bet=BET), NO_CARDS, 1

        def dealt(hand, kind, table, card):
            return with_card(hand, card), table[kind, compiled.kind_of(card)]

        while True:
            while len(hand.cards) < 2:
                hand, kind = dealt(hand, kind, compiled.next, chance.choice(cards))
            assert_in_class(compiled, hand, kind, up, held)
            assert compiled.class_of(hand) == kind
            moves = (
                [] if hand.surrendered else [m for m in legal_moves(rules, hand, up, held) if m != "stand"]
            )
            if not moves:
                break
            move = chance.choice(moves)
            made = apply(rules, hand, move)
            if move is Move.SPLIT:
                half, held = chance.randrange(2), held + 1
                empty = replace(made[half], cards=())
                hand, kind = dealt(empty, compiled.split[kind, half], compiled.next, made[half].cards[0])
            elif move is Move.SURRENDER:
                hand, kind = made[0], compiled.surrendered[kind]
            else:
                table = compiled.doubled if move is Move.DOUBLE else compiled.next
                hand, kind = dealt(made[0], kind, table, chance.choice(cards))


@pytest.mark.parametrize(
    ("cards", "stands", "hits"),
    [
        ("A 6", 0, NONE),
        ("K 7", 0, 0),
        ("A 5 K A", 0, 0),
        ("K 6", NONE, NONE),
        ("A K", arrays.BLACKJACK, arrays.BLACKJACK),
        ("5 6 K", 4, 4),
        ("A 5 5", 4, 4),
        ("K 6 6", arrays.TWENTY_TWO, arrays.TWENTY_TWO),
        ("K 6 7", arrays.BUST, arrays.BUST),
    ],
)
def test_the_dealers_ends(cards, stands, hits):
    for rules, end in ((CLASSIC, stands), (FREE_BET, hits)):
        compiled, state = compile_rules(rules), NO_CARDS
        for rank in cards.split():
            state = compiled.dealer_next[state, Card(rank).value - 1]
        assert compiled.dealer_end[state] == end


def test_a_moves_number_is_its_name():
    for number, move in enumerate(arrays.MOVES):
        assert getattr(arrays, move.name) == number
