import json

import pytest

from upcard.coach.model import Hint, hint_bars
from upcard.errors import UpcardError
from upcard.history.queries import History
from upcard.rules.hand import Move
from upcard.rules.rules import Rules
from upcard.store.slot import StaleError
from upcard.table.bet_slip import MAIN_BET, BetSlip
from upcard.table.session import TableSession
from upcard.table.taps import Taps

from helpers import CLASSIC, UPTIME, stacked_session

SIDE_BETS = CLASSIC.replace(side_bets="21+3,perfect-pairs")


def labels(session):
    return [offer.label for offer in session.offers()]


def test_the_offers_follow_the_betting():
    session = stacked_session(CLASSIC, "T 5 9 6 6 8")
    assert labels(session) == ["Deal", "Join", "Rename"]
    session.join("Ann")
    assert labels(session) == ["Bet", "Sit out", "Join", "Leave", "Rename"]
    session.sit_out()
    assert labels(session) == ["Deal", "Take back", "Join", "Leave", "Rename"]
    session.bet(10)
    assert labels(session) == ["Hit", "Stand", "Double", "Hint"]


@pytest.mark.parametrize(
    ("rules", "cards", "offered"),
    [
        (Rules.preset("free-bet"), "5 6 5 9", ["Hit", "Stand", "Free double", "Free split"]),
        (Rules.preset("free-bet"), "K 6 K 9", ["Hit", "Stand", "Double", "Split"]),
        (CLASSIC.replace(surrender="early"), "T K 6 9", ["Surrender", "Play on"]),
        (CLASSIC, "T A 6 9", ["Insure", "Decline"]),
    ],
)
def test_moves_are_offered_in_the_words_of_the_question(rules, cards, offered):
    session = stacked_session(rules, cards)
    session.bet(10)
    assert labels(session) == [*offered, "Hint"]


def test_steps_stay_within_the_limits_and_the_chips():
    betting = TableSession(CLASSIC.replace(min_bet=25, max_bet=1000, stake=60), None).bet_limits
    assert (betting.suggested, betting.chips) == (25, [25])
    assert [betting.stepped(*step) for step in ((27, "left"), (27, "up"), (58, "right"))] == [25, 52, 60]


@pytest.mark.parametrize(
    ("least", "steps", "chips"),
    [
        (1, [1, 5], [1, 5, 25, 100]),
        (15, [15, 75], [5, 25, 100, 500]),
        (100, [100, 500], [100, 500, 1000, 5000]),
    ],
)
def test_steps_and_chips_follow_the_least_bet(least, steps, chips):
    betting = TableSession(CLASSIC.replace(min_bet=least, max_bet=9000, stake=9000), None).bet_limits
    assert ([betting.steps["up"], betting.steps["right"]], betting.chips) == (steps, chips)


def test_a_bet_taken_back_or_cleared_by_a_leave_is_offered_again(database):
    session = stacked_session(CLASSIC, "", database, seats=3)
    session.bet(40)
    session.bet(70)
    session.take_back()
    assert (session.view.seat.name, session.bet_limits.suggested) == ("Player 2", 70)
    assert [seat.next_bet for seat in TableSession(CLASSIC, database).view.seats] == [40, None, None]
    session.leave("player 3")
    assert (session.bet_limits.suggested, [seat.name for seat in session.view.away]) == (40, ["Player 3"])
    with pytest.raises(UpcardError, match="no bet to take back"):
        session.take_back()


def test_a_new_name_takes_the_chips_career_and_records_of_that_table_only(database):
    stacked_session(UPTIME, "9 9 A K", database, seats=1).bet(2)
    session = stacked_session(CLASSIC, "A A 9 K K 9", database, seats=2)
    session.bet(10)
    session.bet(20)
    session.rename("player 2", ' O\'Neil "x" ')
    session.rename("Player 1", "Ann")
    careers = {(career.game, career.player): career.net for career in History(database).careers()}
    assert careers == {("Classic", "Ann"): 15, ("Classic", 'O\'Neil "x"'): 30, ("UpTime", "Player 1"): 3}
    names = [[entry.name for entry in record.entries] for _, record in History(database).records()]
    assert names == [["Player 1"], ["Ann", 'O\'Neil "x"']]
    assert [seat.bankroll for seat in TableSession(CLASSIC, database).view.seats] == [515, 530]


def test_a_name_that_someone_away_holds_is_refused(database):
    session = stacked_session(CLASSIC, "A 9 K 9", database)
    session.bet(10)
    session.join("Ann")
    session.leave("Ann")
    with pytest.raises(UpcardError, match="Ann already has chips"):
        session.rename("Player 1", "ANN")
    assert [career.player for career in History(database).careers()] == ["Player 1"]


def test_no_hint_is_given_on_a_hand_that_has_moved_on(database):
    first = stacked_session(CLASSIC, "2 9 3 9 4", database)
    first.bet(10)
    second = TableSession(CLASSIC, database)
    first.play("hit")
    with pytest.raises(StaleError):
        second.hint()


def test_side_bets_are_saved_in_the_history_and_offered_again(database):
    session = stacked_session(SIDE_BETS, "2h 9h Kh 8c", database)
    session.bet(10, side={"21+3": 5, "perfect-pairs": 2})
    session.play("stand")
    query = "SELECT bet, net_tenths, side_staked, side_net_tenths, side_bets FROM results"
    [(*figures, each)] = database.connection.execute(query)
    assert figures == [10, 130, 7, 230]
    assert json.loads(each) == [
        {"name": "21+3", "bet": 5, "line": "flush", "net_tenths": 250},
        {"name": "perfect-pairs", "bet": 2, "line": None, "net_tenths": -20},
    ]
    again = TableSession(SIDE_BETS, database).side_limits
    assert [betting.suggested for betting in again.values()] == [5, 2]


def test_side_bets_that_the_chips_no_longer_cover_are_not_suggested():
    session = stacked_session(SIDE_BETS.replace(stake=40), "2h 9c Kd 8c")
    session.bet(10, side={"21+3": 15})
    session.play("stand")
    assert (session.bet_limits.suggested, session.side_limits["21+3"].suggested) == (10, 0)


def test_a_slip_keeps_each_players_typing_until_it_is_placed():
    session = stacked_session(CLASSIC, "", seats=2)
    slip = BetSlip(session)
    slip.write(MAIN_BET, "7.5")
    with pytest.raises(UpcardError, match="not a whole number"):
        slip.place()
    slip.write(MAIN_BET, "75")
    session.sit_out()
    assert slip.amount(MAIN_BET) == 10
    session.take_back()
    slip.place()
    assert session.view.seats[0].next_bet == 75


@pytest.mark.parametrize(("double", "shares"), [(-2.0, [0.125, -0.05, -1]), (-0.4, [0.5, -0.2, -0.8])])
def test_bars_fill_the_track_only_for_large_values(double, shares):
    values = {Move.STAND: -0.1, Move.HIT: 0.25, Move.DOUBLE: double}
    bars = hint_bars(Hint(values, 10, Move.HIT, Move.STAND, "", "", ""))
    assert [(bar.share, bar.is_advised) for bar in bars] == list(
        zip(shares, [False, True, False], strict=True)
    )


def test_a_tap_is_doubled_only_by_the_same_key_soon_after():
    taps, doubled = Taps(), []
    for key, time in [("s", 0), ("s", 0.1), ("s", 0.35), ("h", 0.4), ("h", 0.9)]:
        taps.note(key, time)
        doubled.append(taps.is_doubled)
    assert doubled == [False, True, True, False, False]
    assert taps.may_be_held
