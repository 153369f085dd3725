"""The solver's kernels: against a plain recursion, at each width of vector, and what they refuse."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from upcard import Rules, edge, odds
from upcard.kernels import library
from upcard.kernels.sweeps import Starts
from upcard.rules.compiled import BLACKJACK, BUST, ENDS, NONE
from upcard.solver.analysis import Analysis
from upcard.solver.game import game_of
from upcard.solver.lattice import place_of, player_hands
from upcard.solver.shoes import read_shoe
from upcard.solver.sweeps import deal_from

from helpers import CLASSIC, FREE_BET, SPANISH


def ends_card_by_card(rules, shoe, up):
    @cache
    def ends(left, pips, has_ace, cards):
        soft = has_ace and pips <= 11
        total, found = pips + 10 * soft, np.zeros(ENDS)
        if rules.dealer_draws(total, soft):
            for index in np.flatnonzero(left):
                rest = tuple(count - (place == index) for place, count in enumerate(left))
                found += (
                    left[index] / sum(left) * ends(rest, pips + index + 1, has_ace or index == 0, cards + 1)
                )
        elif (total, cards) == (21, 2):
            found[BLACKJACK] = 1
        else:
            found[total - 17 if total <= 21 + (rules.dealer_22 == "push") else BUST] = 1
        return found

    return ends(tuple(shoe), up, up == 1, 1)


@pytest.mark.parametrize("rules", [CLASSIC, FREE_BET], ids=["classic", "free-bet"])
@pytest.mark.parametrize("up", [1, 2, 7, 10])
def test_the_dealers_ends_are_those_found_card_by_card(vector_width, rules, up):
    shoe, hands = np.array([9, 3, 4, 0, 2, 5, 1, 3, 2, 14]), player_hands()
    deal = deal_from(shoe.astype(float), up, game_of(rules).dealer_hands(up), hands)
    assert (deal.possible == (hands.counts <= shoe).all(axis=1)).all()
    assert not deal.chances[~deal.possible].any()
    for hand in (place_of(), place_of(10, 6), place_of(1, 1, 1, 2, 2, 2, 7), place_of(1, 10, 10)):
        wanted = ends_card_by_card(rules, shoe - hands.counts[hand], up)
        assert deal.chances[hand] == pytest.approx(wanted, abs=1e-14)


def test_the_lattice_has_every_hand_once_and_before_any_that_it_becomes():
    hands = player_hands()
    # The partitions of 0 to 21 into parts of 10 at most.
    assert len({row.tobytes() for row in hands.counts}) == hands.hands == 3083
    pips = hands.counts @ np.arange(1, 11)
    assert ((hands.after == NONE) == (pips[:, None] + np.arange(1, 11) > 21)).all()
    before, index = np.nonzero(hands.after != NONE)
    assert (hands.after[before, index] > before).all()
    assert (hands.counts[hands.after[before, index]] - hands.counts[before] == np.eye(10)[index]).all()


def answers(rules):
    found = edge(rules)
    return found.ev, found.basic_ev, odds(rules, "2 2", "A"), odds(rules, "8 8", "K", "1,0,2,0,0,3,1,4,0,3")


@pytest.mark.soak
@pytest.mark.parametrize("rules", [CLASSIC, FREE_BET, SPANISH], ids=["classic", "free-bet", "spanish-21"])
def test_every_width_gives_the_same_bits(vector_width, monkeypatch, rules):
    found = answers(rules)
    monkeypatch.setattr(library, "widest", lambda: library.NARROWEST)
    assert answers(rules) == found


def test_threads_do_not_disturb_each_other():
    def value(decks):
        return Analysis(CLASSIC, read_shoe(Rules(decks=decks), None)).best_value()

    shoes = [1, 2, 4, 6] * 3
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(value, shoes)) == list(map(value, shoes))


def test_tables_that_would_lead_c_astray_are_refused():
    game = game_of(CLASSIC)
    rules, dealer = (
        game.plain_rules(10),
        deal_from(np.full(10, 4.0), 10, game.dealer_hands(10), game.hands).dealer,
    )
    with pytest.raises(ValueError, match="a class after every legal move"):
        replace(rules.moves, doubled=np.full_like(rules.moves.doubled, NONE))
    with pytest.raises(ValueError, match="for its pair"):
        Starts(np.zeros(1, np.int16), game.classes(), 10, rules)
    with pytest.raises(ValueError, match="for a blackjack"):
        replace(dealer, blackjack_card=10)
    with pytest.raises(ValueError, match="room for every draw"):
        replace(dealer, stock=dealer.stock[1:])
