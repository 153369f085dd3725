"""What a program needs to run a table in words, and the newer ways to name rules."""

import pytest

from upcard import IllegalError, Rules, Table, UnreadableError, explain, narrate
from upcard.table.lookup import choose_rules
from upcard.table.queries import put_name


def test_an_idle_player_declines_and_stands_every_hand_and_no_other_players():
    table = Table(Rules(), seats=["North", "South"])
    table.stack("8 T A 8 6 6 2 3")
    table.bet(10)
    table.bet(10)
    with pytest.raises(IllegalError, match="North's turn"):
        table.pass_turn("South")
    assert list(map(narrate, table.pass_turn())) == ["North declines insurance."]
    table.play("decline")
    table.play("split")
    said = list(map(narrate, table.pass_turn("North")))
    assert (said.count("North stands."), table.view.seat.name) == (2, "South")

    table.pass_turn()
    table.pass_turn("South")
    assert [seat.next_bet for seat in table.view.seats] == [None, 0]


def test_the_coach_gives_its_reason():
    table = Table(Rules())
    with pytest.raises(IllegalError, match="No hand"):
        explain(table.view)
    table.stack("6 6 5 T")
    table.bet(10)
    assert explain(table.view).startswith("Double: with just one more card")
    assert explain(table.view, "stand").startswith("Better to double")
    with pytest.raises(IllegalError, match="cannot split"):
        explain(table.view, "split")


@pytest.mark.parametrize("dealt", [0.75, "75%", "1.5/2"])
def test_penetration_is_a_share_of_the_changed_shoe(dealt):
    assert Rules(reshuffle_at=200).replace(decks=2, penetration=dealt) == Rules(decks=2, reshuffle_at=26)


def test_a_penetration_that_makes_no_sense_is_named():
    with pytest.raises(UnreadableError, match="penetration: '150'"):
        Rules().replace(penetration=150)
    with pytest.raises(IllegalError, match="Keep one"):
        Rules().replace(penetration=0.5, reshuffle_at=10)


def test_a_table_that_was_named_las_vegas_before_the_preset_keeps_its_name(database):
    preset = Rules(hit_soft_17=True, surrender="late", resplit_aces=True, side_bets="21+3")
    assert choose_rules("Las Vegas") == preset
    with database.transaction():
        put_name(database, "Las Vegas", Rules(decks=2))
    assert (choose_rules("las vegas"), choose_rules("las-vegas")) == (Rules(decks=2), preset)
