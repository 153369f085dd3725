"""Random rules and random actions, legal or not, never break what must always hold."""

from collections import Counter
from itertools import permutations

import pytest
from hypothesis import settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from upcard import Card, IllegalError, Move, Table
from upcard.engine import events
from upcard.engine.codec import encode_table
from upcard.engine.shoe import Shoe
from upcard.engine.table import decode_table, restore, snapshot
from upcard.rules.cards import DECK, rank_counts
from upcard.rules.deck import shoe_of

from helpers import UPTIME, any_rules, with_other_hidden_cards


class TableMachine(RuleBasedStateMachine):
    @initialize(
        rules=any_rules(decks=st.integers(1, 2), reshuffle_at=st.integers(0, 48), stake=st.integers(1, 60)),
        seats=st.integers(1, 7),
        seed=st.integers(),
        random=st.randoms(use_true_random=True),
    )
    def sit_down(self, rules, seats, seed, random):
        self.rules, self.random = rules, random
        self.table = Table(rules, seats, seed=seed)
        self.expected = Counter({seat.name: rules.stake for seat in self.table.view.seats})

    def act(self, action, *args):
        before = snapshot(self.table)
        try:
            steps = action(*args)
        except IllegalError:
            assert snapshot(self.table) == before
            return False
        for event, view in steps or ():
            if isinstance(event, events.Settled):
                self.expected[event.player] += event.hand.net
            elif isinstance(event, events.InsuranceSettled):
                self.expected[event.player] += event.net
            elif isinstance(event, events.Voided):
                self.expected = Counter({seat.name: seat.bankroll - seat.net for seat in view.seats})
            if view.moves or isinstance(event, events.Moved | events.Peeked):
                assert view.dealer[1] is None
        return True

    @rule(amount=st.integers(-1, 40))
    def bet(self, amount):
        self.act(self.table.bet, amount)

    @rule()
    def everyone_bets(self):
        while not (view := self.table.view).in_round:
            if view.seat.is_broke:
                self.table.restake(view.seat.name)
                self.expected[view.seat.name] = self.rules.stake
            assert self.act(
                self.table.bet, self.random.randint(1, min(25, int(self.table.view.seat.bankroll)))
            )

    @rule()
    def sit_out(self):
        self.act(self.table.sit_out)

    @rule(move=st.sampled_from(Move))
    def only_offered_moves_are_taken(self, move):
        offered = move in self.table.view.moves
        assert self.act(self.table.play, move) == offered

    @precondition(lambda self: self.table.view.in_round)
    @rule()
    def every_round_ends(self):
        for _ in range(7 + self.rules.shoe_size * 2):
            if moves := self.table.view.moves:
                assert self.act(self.table.play, "split" if "split" in moves else self.random.choice(moves))
        assert not self.table.view.in_round

    @rule()
    def a_save_comes_back_the_same(self):
        state = snapshot(self.table)
        loaded = decode_table(self.rules, encode_table(state))
        assert (snapshot(loaded), loaded.view) == (state, self.table.view)

    @invariant()
    def chips_are_conserved(self):
        for seat in self.table.view.seats:
            assert seat.bankroll == self.expected[seat.name] >= 0
            if self.table.view.in_round:
                assert sum(hand.bet for hand in seat.hands) + seat.insurance <= seat.bankroll - seat.net

    @invariant()
    def cards_are_conserved(self):
        state, view = snapshot(self.table), self.table.view
        in_play = state.round.cards if view.in_round else ()
        assert Counter(state.stock + state.discards + in_play) == Counter(shoe_of(self.rules))
        hole = (state.round.replay().dealer[1],) if view.in_round else ()
        assert (view.cards_left, view.unseen) == (len(state.stock), rank_counts(state.stock + hole))

    @precondition(lambda self: self.table.view.in_round)
    @invariant()
    def no_view_depends_on_the_hole_card(self):
        state = snapshot(self.table)
        swapped = with_other_hidden_cards(state, reversed(state.stock))
        assert restore(swapped).view == self.table.view
        assert swapped.round.steps() == state.round.steps()


TestTable = TableMachine.TestCase
TestTable.settings = settings(max_examples=60, stateful_step_count=30)


def chi_squared(observed, cells):
    expected = sum(observed.values()) / len(cells)
    return sum((observed[cell] - expected) ** 2 / expected for cell in cells)


def test_every_card_is_as_likely_in_every_place():
    places = Counter(place for seed in range(3000) for place in enumerate(Shoe(UPTIME, seed).stock))
    # About 52 × 51 is expected, give or take 73.
    assert chi_squared(places, [(i, card) for i in range(52) for card in DECK]) == pytest.approx(
        2652, abs=300
    )


def test_every_order_is_as_likely():
    shoe, orders = Shoe(UPTIME, seed=2), Counter()
    for _ in range(24_000):
        shoe.stock = [Card(rank) for rank in "2345"]
        shoe.shuffle()
        orders["".join(card.rank for card in shoe.stock)] += 1
    # With 23 degrees of freedom, a fair shuffle passes 49.7 once in a thousand.
    assert chi_squared(orders, ["".join(order) for order in permutations("2345")]) < 49.7


def test_only_a_seed_repeats_a_shuffle():
    assert Shoe(UPTIME, seed=0).stock == Shoe(UPTIME, seed=0).stock
    assert Shoe(UPTIME).stock != Shoe(UPTIME).stock
