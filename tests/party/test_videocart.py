"""A party at the Videocart."""

import random
from decimal import Decimal

import pytest

from upcard.engine.table import set_bankroll, stack
from upcard.errors import IllegalError
from upcard.party import words
from upcard.party.replies import guest_of
from upcard.rules.cards import parse_cards
from upcard.videocart.console import Console


def work(night, script):
    """Each word is a name and a motion. The cards are given time to arrive."""
    for word in script.split():
        name, motion = word.split(".")
        night.party.move(night[name], motion)
        for _ in range(3):
            night.wait(3)


def panel(night):
    return night.party.session.console.panel


def said_to(night, name):
    return guest_of(night.party, night[name], "").words


def totals(night):
    return [seat.bankroll for seat in night.party.session.console.table.view.seats]


@pytest.fixture
def night(evening):
    """Ann and Bo are at BET?, and will be dealt 20 and 16 against 17."""
    night = evening("Ann", "Bo", rules=None)
    stack(night.party.session.console.table, parse_cards("T T T K 6 7"))
    work(night, "Bo.pull")
    return night


def test_the_console_seats_whoever_holds_a_controller(evening):
    night = evening(rules=None)
    assert panel(night).prompt == "G?"
    night.join("Ann")
    assert (panel(night).prompt, [side.playing for side in panel(night).sides]) == ("CUT?", [True, False])
    night.join("Bo")
    night.join("Cy")
    assert [side.playing for side in panel(night).sides] == [True, True]
    night.party.want_seat(night["Ann"], False)
    assert [guest.name for guest in night.party.holders] == ["Cy", "Bo"]


def test_each_works_only_their_own_side_and_a_restart_loses_nothing(night):
    work(night, "Ann.ccw Bo.cw Ann.push Bo.push")
    work(night, "Bo.pull")
    assert night.awaited == ["Ann"]
    night.restart()
    work(night, "Ann.pull Bo.pull")
    assert totals(night) == [511, 498]


def test_a_watcher_has_no_controller(night):
    night.join("Cy")
    with pytest.raises(IllegalError, match="no controller"):
        work(night, "Cy.push")


def test_dialling_a_bet_is_no_new_question_but_a_card_is(night):
    moment = night.party.moment
    work(night, "Ann.cw Bo.cw Ann.push")
    assert night.party.moment == moment
    work(night, "Bo.push")
    assert night.party.moment > moment


def test_the_clock_stays_for_a_slow_player(night):
    work(night, "Ann.push Bo.push")
    night.party.set_clock(30)
    night.wait(31)
    assert night.awaited == ["Bo"]


def test_someone_skipped_at_the_bet_sits_out_until_they_move_again(night):
    work(night, "Ann.push")
    night.party.skip("Bo")
    work(night, "Ann.pull")
    assert (panel(night).prompt, panel(night).sides[1].playing) == ("HIT?", False)
    work(night, "Bo.cw Ann.pull")
    assert [side.playing for side in panel(night).sides] == [True, True]


def test_a_removed_players_hand_stays_and_the_next_in_line_takes_over(night):
    night.join("Cy")
    work(night, "Ann.push Bo.push")
    night.party.remove("Ann")
    assert night.awaited == ["Bo"]
    work(night, "Bo.pull")
    assert (night.awaited, totals(night)) == (["Cy", "Bo"], [500, 499])
    night.party.want_seat(night["Bo"], False)
    night.restart()
    night.join("ann")
    assert (night.party.chips, totals(night)) == ({"Cy": 500, "ann": 501, "Bo": 499}, [500, 501])


def test_a_placed_bet_goes_with_whoever_placed_it(night):
    night.join("Cy")
    work(night, "Ann.ccw Ann.push")
    night.party.remove("Ann")
    assert (night.awaited, panel(night).sides[0].bet) == (["Cy", "Bo"], 1)


def test_an_absent_holder_gives_way_between_rounds_and_keeps_their_chips(night):
    work(night, "Ann.push Bo.push Ann.pull")
    night.join("Cy")
    night.leave("Ann")
    assert night.party.seated == [night["Ann"], night["Bo"]]
    work(night, "Bo.pull")
    assert night.party.seated == [night["Cy"], night["Bo"]]
    assert night.party.chips == {"Ann": 501, "Bo": 499, "Cy": 500}


def test_a_player_who_goes_broke_is_told_so_and_how_to_play_again(night):
    set_bankroll(night.party.session.console.table, "Right", Decimal(1))
    work(night, "Ann.push Bo.push Ann.pull")
    night.party.move(night["Bo"], "pull")
    assert said_to(night, "Bo") == ""  # The dealer's cards are still to be seen.
    night.party.move(night["Bo"], "pull")
    assert said_to(night, "Bo") == "You are out of chips. Move the controller to start again with 100."
    assert words.console_words(night.party).startswith("Bo is out of chips. Twist")
    work(night, "Bo.cw")
    assert (totals(night), said_to(night, "Bo")) == ([501, 100], "")


def test_someone_who_left_broke_comes_back_to_a_new_stake(night):
    night.join("Cy")
    set_bankroll(night.party.session.console.table, "Right", Decimal(1))
    work(night, "Ann.push Bo.push Ann.pull Bo.pull")
    night.party.want_seat(night["Bo"], False)
    night.party.want_seat(night["Bo"], True)
    assert totals(night) == [501, 500]
    night.party.want_seat(night["Cy"], False)
    assert (totals(night), night.awaited) == ([501, 100], ["Ann", "Bo"])


def test_reset_starts_afresh_with_the_same_holders(night):
    work(night, "Ann.push Bo.push Ann.pull Bo.pull")
    night.party.push_button("reset")
    assert (totals(night), night.awaited) == ([500, 500], ["Ann", "Bo"])


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(4))
def test_whoever_comes_and_goes_the_game_never_sticks_and_chips_move_only_in_a_round(evening, seed):
    chance, night, rounds = random.Random(seed), evening(rules=None), 0
    night.party.session.console = Console(seed)
    for _ in range(400):
        party, name = night.party, chance.choice(["Ann", "Bo", "Cy", "Di"])
        guest, before, was_betting = party.guests.find(name), party.chips, panel(night).prompt != "HIT?"
        is_move = bool(party.awaited) and chance.random() < 0.7
        if is_move:
            mover = chance.choice(party.awaited)
            party.move(mover, "push" if panel(night).prompt == "BET?" else "pull")
            rounds += not was_betting
        elif guest is None:
            night.join(name)
        elif not guest.screens:
            party.arrive(guest)
        elif (luck := chance.random()) < 0.1:
            party.remove(name)
        elif luck < 0.2:
            night.restart()
        elif luck < 0.4:
            night.leave(name)
        else:
            party.want_seat(guest, luck < 0.8)
        for _ in range(3):
            night.wait(9)
        party = night.party
        assert night.awaited or not party.seated
        assert len(party.seated) == 2 or party.in_hand or not any(each.screens for each in party.line)
        if was_betting and not is_move and not party.session.console.table.view.in_round:
            assert party.chips.items() >= before.items()
    assert rounds > 5
