"""A party at the Videocart."""

import pytest

from upcard.engine.table import stack
from upcard.errors import IllegalError
from upcard.rules.cards import parse_cards


def work(night, script):
    """Each word is a name and a motion. The cards are given time to arrive."""
    for word in script.split():
        name, motion = word.split(".")
        night.party.move(night[name], motion)
        for _ in range(3):
            night.wait(3)


def panel(night):
    return night.party.session.console.panel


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
    assert (night.awaited, totals(night)) == (["Cy", "Bo"], [501, 499])


def test_reset_starts_afresh_with_the_same_holders(night):
    work(night, "Ann.push Bo.push Ann.pull Bo.pull")
    night.party.push_button("reset")
    assert (totals(night), night.awaited) == ([500, 500], ["Ann", "Bo"])
