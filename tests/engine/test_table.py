from decimal import Decimal

import pytest

from upcard import IllegalError, Outcome, Rules, Table
from upcard.engine import events
from upcard.engine.table import snapshot

from helpers import CLASSIC, nets, ranks, stacked_table, staged, stand_to_the_end

NO_PEEK = CLASSIC.replace(peek=False, surrender="late")


def test_without_a_peek_a_dealers_blackjack_takes_splits_doubles_and_surrenders_whole():
    assert nets(NO_PEEK, "8 8|T 6", "T A", "3 T 9", "split double stand surrender") == [-30, -10]


def test_without_a_peek_insurance_and_blackjacks_wait_for_the_hole_card():
    table = stacked_table(NO_PEEK, "A 9 A K 9 5 2", seats=2)
    table.bet(10)
    table.bet(10)
    table.play("decline")
    table.play("insure")
    assert [seat.bankroll for seat in table.view.seats] == [500, 500]
    table.play("stand")
    assert [seat.bankroll for seat in table.view.seats] == [515, 495]


def test_split_aces_get_one_card_unless_they_can_resplit():
    assert nets(CLASSIC, "A A", "T 7", "A 9", "split") == [0]
    hands = (
        staged(CLASSIC.replace(resplit_aces=True), "A A", "T 7", "A 9 8 A", "split split stand")
        .seats[0]
        .hands
    )
    assert [ranks(hand.cards) for hand in hands] == ["A 9", "A 8", "A A"]


def test_money_is_exact():
    table = stacked_table(CLASSIC.replace(blackjack_pays="6:5"), "A 9 K 9 " * 10)
    for _ in range(10):
        table.bet(1)
    assert table.view.seats[0].bankroll == Decimal(512)


def test_a_seat_that_cannot_cover_insurance_is_not_asked():
    table = stacked_table(CLASSIC, "8 A 8 5")
    table.bet(334)
    assert table.view.moves == ("hit", "stand")
    with pytest.raises(IllegalError, match="takes 334 more to split; you have 166"):
        table.play("split")


def test_a_dry_shoe_takes_back_the_discards():
    table = Table(Rules(decks=1, reshuffle_at=0), 7, seed=1)
    happened = []
    while events.Refilled() not in happened:
        happened += [step.event for step in table.bet(1)]
        stand_to_the_end(table)
    state = snapshot(table)
    assert len(set(state.stock + state.discards)) == 52


def test_with_no_card_left_anywhere_the_round_is_void():
    pairs = "2 3 4 5 6 7 8"
    table = stacked_table(Rules(decks=1), f"{pairs} 9 {pairs} 9 2 2 K K K K 3 3 A A A A", seats=7)
    for _ in range(7):
        table.bet(10)
    while moves := table.view.moves:
        steps = table.play("split" if "split" in moves else "hit")
    assert [step.event for step in steps[-2:]] == [events.Voided(), events.Shuffled()]
    assert {seat.bankroll for seat in table.view.seats} == {500}
    assert {hand.outcome for seat in table.view.seats for hand in seat.hands} == {Outcome.VOID}
    assert table.view.cards_left == 52


def test_chips_wait_for_a_player_who_leaves_and_only_the_broke_get_a_new_stake():
    table = stacked_table(CLASSIC, "T T 9 T")
    table.bet(500)
    with pytest.raises(IllegalError, match="Finish this round"):
        table.leave("Player 1")
    table.play("stand")
    table.leave("Player 1")
    table.join("player 1")
    assert table.view.seat.is_broke
    table.restake("Player 1")
    assert table.view.seat.bankroll == 500
    with pytest.raises(IllegalError, match="only for the broke"):
        table.restake("Player 1")


@pytest.mark.parametrize("name", ["", "x" * 21, "a\x1b[31m", "PLAYER 1"])
def test_bad_names_are_refused(name):
    with pytest.raises(IllegalError):
        Table(CLASSIC).join(name)


@pytest.mark.parametrize("amount", [0, -5, 2.5, True, "10", 501])
def test_bad_bets_are_refused(amount):
    with pytest.raises(IllegalError):
        Table(CLASSIC).bet(amount)


@pytest.mark.parametrize(("stake", "is_asked"), [(15, True), (14, False)])
def test_insurance_is_offered_to_one_with_exactly_enough_chips(stake, is_asked):
    table = stacked_table(Rules(stake=stake), "T A 9 7")
    table.bet(10)
    assert ("insure" in table.view.moves) == is_asked
