import pytest

from upcard import IllegalError, Rules, background
from upcard.engine.table import stack
from upcard.history.queries import History
from upcard.match.session import MatchSession, match_players
from upcard.rules import PRESETS
from upcard.rules.cards import parse_cards
from upcard.table.queries import saved_tables
from upcard.table.session import TableSession

from helpers import CLASSIC, stand_to_the_end
from runners import use_runner


@pytest.fixture(autouse=True)
def inline(monkeypatch):
    use_runner(monkeypatch, background.InlineRunner())


def started(database, rounds, cards="", rules=CLASSIC, names=("North", "South")):
    session = MatchSession(rules, database)
    session.start(match_players(TableSession(rules, database), names=names), rounds)
    stack(session._table, parse_cards(cards))
    return session


def board(session):
    assert session.is_marked()
    return [(*each[:4], each.score.right, each.score.decisions) for each in session.standings()]


def test_a_match_is_scored_resumed_and_kept_apart_from_the_career(database):
    # North has 20 and South 8, against the dealer's 17.
    session = started(database, 2, "K 5 T Q 3 7")
    session.bet(30), session.bet(10), session.play("stand")
    session = MatchSession(CLASSIC, database)
    assert session.progress(session.view) == "Match: round 1 of 2"
    session.play("stand")
    stack(session._table, parse_cards("K 9 T Q T 9"))
    session.bet(5), session.bet(10), session.play("stand"), session.play("stand")
    expected = [(1, "North", 535, 35, 2, 2), (2, "South", 490, -10, 1, 2)]
    assert board(session) == board(MatchSession(CLASSIC, database)) == expected
    for refused in (lambda: session.bet(10), session.join, session.restake):
        with pytest.raises(IllegalError):
            refused()
    assert (History(database).totals()[0], saved_tables(database)) == (0, [])
    assert [(seat.name, seat.bankroll) for seat in TableSession(CLASSIC, database).view.seats] == [
        ("Player 1", 500)
    ]


def test_a_broke_player_is_out_and_the_match_ends_when_all_are(database):
    session = started(database, 9, "T K T 8 9 9  T T 7 9")
    session.bet(500), session.bet(10), stand_to_the_end(session)
    assert [seat.name for seat in session.view.seats] == ["South"]
    session.bet(500), stand_to_the_end(session)
    assert (session.match.is_over, [each.place for each in session.standings()]) == (True, [1, 1])
    session.start(session.players, 3)
    assert [(seat.name, seat.bankroll) for seat in session.view.seats] == [("North", 500), ("South", 500)]


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS)
def test_every_table_has_a_match(database, preset):
    session = started(database, 3, rules=Rules.preset(preset))
    while not session.match.is_over:
        session.deal(), stand_to_the_end(session)
    assert [each.score.rounds for each in session.standings()] == [3, 3]


def test_the_command_plays_a_match_and_goes_on_with_one_left_unfinished(upcard):
    command, round_ = ("play", "--rules", "videocart", "--rounds", "2"), ["10", "10", "stand", "stand"]
    assert "Match: round 2 of 2" in upcard.typing(round_, *command)
    out = upcard.typing(round_, *command)
    assert all(said in out for said in ("The match goes on", "After 2 rounds:", "1. Player", "Accuracy"))
    assert "Match: round 1 of 2" in upcard.typing([], *command)
    assert "two players or more" in upcard.refusal("play", "--rounds", "2", "--seats", "1")
    assert "one seat" in upcard.refusal("play", "--rounds", "2", "--set", "seats=1")
    assert "--rounds" in upcard.refusal("play", "--rounds", "0")
