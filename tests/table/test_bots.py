import pytest

from upcard.background import wait_until
from upcard.coach.model import Standard
from upcard.engine import events
from upcard.errors import UpcardError
from upcard.history.queries import History
from upcard.review.reviewer import review
from upcard.table.bots import Pace
from upcard.table.session import TableSession

from helpers import CLASSIC, stacked_session, stand_to_the_end
from runners import Stalled, use_runner

# The first bot has 11, the person 19 and the second bot 16, against a 9 with a 9 under it.
DEAL = "5 T T 9 6 9 6 9 K 4"


def with_bots(count, cards="", database=None, rules=CLASSIC):
    session = stacked_session(rules, cards, database)
    wait_until(session.bots.learn)
    session.seat_bots(count)
    return session


def names(session):
    return [seat.name for seat in session.view.seats]


def moves(steps):
    return [(event.player, event.move) for event, _ in steps if isinstance(event, events.Moved)]


@pytest.fixture
def silent_coach(monkeypatch):
    return lambda: use_runner(monkeypatch, Stalled())


def test_bots_play_the_chart_before_and_after_you_and_stay_out_of_the_history(database):
    session = with_bots(2, DEAL, database)
    assert moves(session.bet(50)) == [("[Bot 1]", "double")]
    assert moves(session.play("stand")) == [("Player 1", "stand"), ("[Bot 2]", "hit"), ("[Bot 2]", "stand")]
    assert [seat.bankroll for seat in TableSession(CLASSIC, database).view.seats] == [520, 550, 510]
    assert History(database).totals() == (1, 50)
    assert [played.seat.entry.name for played in History(database).page(5).played] == ["Player 1"]


def test_a_review_leaves_the_bots_out(database):
    session = with_bots(2, DEAL, database)
    session.bet(50)
    session.play("stand")
    found = review(History(database).records(), Standard.CHART)
    assert (found.decisions, found.net) == (1, 50)


def test_a_round_that_you_sit_out_is_watched_but_not_kept(database):
    session = with_bots(1, "T 9 T 9", database)
    assert moves(session.sit_out()) == [("[Bot 1]", "stand")]
    assert (session.view.seat.name, list(History(database).records())) == ("Player 1", [])


def test_bots_sit_out_rather_than_keep_anyone_waiting(silent_coach):
    silent_coach()
    session = stacked_session(CLASSIC, "T 9 T 9")
    session.seat_bots(2)
    session.bet(10)
    assert [len(seat.hands) for seat in session.view.seats] == [0, 1, 0]


def test_a_round_with_bots_is_finished_from_the_save_alone(database, silent_coach):
    session = with_bots(2, DEAL, database)
    session.set_bot_pace(Pace.FAST)
    session.bet(10)
    silent_coach()
    resumed = TableSession(CLASSIC, database)
    assert moves(resumed.play("stand"))[1] == ("[Bot 2]", "hit")
    assert resumed.bots.pace is Pace.FAST


def test_a_broke_bot_is_staked_again():
    session = with_bots(1, "T T T 7 T T", rules=CLASSIC.replace(stake=10))
    session.bet(1)
    stand_to_the_end(session)
    bot = session.view.seats[0]
    assert (bot.net, bot.bankroll, bot.next_bet) == (-10, 10, 10)


def test_people_come_first_and_bots_are_not_treated_as_people():
    session = with_bots(6)
    assert [offer.label for offer in session.offers()] == ["Deal", "Sit out", "Join", "Rename"]
    for refused in (session.leave, session.take_back, lambda: session.rename("Player 1", "[bot 9]")):
        with pytest.raises(UpcardError):
            refused()
    session.join("Ann")
    assert (session.bot_count, session.view.away) == (5, ())
    with pytest.raises(UpcardError, match="0 to 5 computer players, not 6"):
        session.seat_bots(6)
    session.seat(None, bots=1)
    assert names(session) == ["[Bot 1]", "Player 1", "Ann"]


def test_a_new_number_of_bots_waits_for_the_round_to_end():
    session = with_bots(2, DEAL)
    session.bet(10)
    session.seat_bots(0)
    assert (session.bot_count, len(names(session))) == (0, 3)
    session.play("stand")
    assert names(session) == ["Player 1"]


def test_the_pace_is_the_bots_alone():
    session = with_bots(2, DEAL)
    session.bet(10)
    yours, theirs, _ = (step for step in session.play("stand") if isinstance(step.event, events.Moved))
    pauses = []
    for pace in Pace:
        session.set_bot_pace(pace)
        pauses.append((session.bots.pause_after(yours), session.bots.pause_after(theirs)))
    assert pauses == [(0.15, 1.2), (0.15, 0.6), (0.15, 0.24), (0.15, 0)]


def test_the_command_seats_bots_and_they_are_there_next_time(upcard):
    assert "[Bot 2] has" in upcard.typing([10, "decline", "stand"], "play", "--bots", 2)
    assert [career["player"] for career in upcard.json("history")["careers"]] == ["Player 1"]
    assert "[Bot 1] bets 10" in upcard.typing(["table"], "play")
    assert "[Bot" not in upcard.typing(["bots 0", "table"], "play")
