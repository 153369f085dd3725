import io

import pytest

from upcard import Rules
from upcard.background import wait_until
from upcard.plain.table import PlainTable

from helpers import CLASSIC, stacked_session

SIDE_BETS = CLASSIC.replace(side_bets="21+3,perfect-pairs")


class Keyboard(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def play(monkeypatch, capsys):
    def run(session, *lines, source=io.StringIO):
        monkeypatch.setattr("sys.stdin", source("".join(f"{line}\n" for line in lines)))
        PlainTable(session).run()
        return capsys.readouterr().out

    return run


def test_a_bet_is_taken_back_and_players_are_renamed_and_listed_away(play):
    session = stacked_session(CLASSIC, "", seats=3)
    out = play(session, "40", "undo", "rename Ann", "rename player 3 to Bo", "rename bo", "leave bo", "table")
    assert "Player 1 takes back the bet of 40." in out
    assert "Bo already has chips" in out
    assert "Away: Bo (500)." in out
    assert [(seat.name, seat.next_bet) for seat in session.view.seats] == [("Ann", None), ("Player 2", None)]


@pytest.mark.parametrize(("source", "rounds"), [(Keyboard, 1), (io.StringIO, 2)])
def test_a_doubled_enter_repeats_a_bet_only_in_a_script(play, monkeypatch, source, rounds):
    monkeypatch.setattr("upcard.table.taps.DOUBLE_TAP_SECONDS", 600)
    out = play(stacked_session(CLASSIC, "A 9 K 9 A 9 K 9"), "10", "", source=source)
    assert out.count("has blackjack") == rounds


def test_a_side_bet_stays_on_until_it_is_taken_off(play):
    session = stacked_session(SIDE_BETS, "8h 9c 8h Kd " + "2h 9c 8s Kd " * 2)
    out = play(session, "side Perfect Pairs 2", "10", "stand", "", "stand", "side off", "", "stand")
    assert "Your bet (Enter for 10), with 2 on Perfect Pairs?" in out
    assert session.view.seat.bankroll == 500 + 50 - 2 - 30


@pytest.mark.parametrize(
    ("rules", "line", "reason"),
    [
        (CLASSIC, "side 5", "no side bets"),
        (SIDE_BETS, "side 21+3", "type side 21+3 5"),
        (SIDE_BETS, "side 5", "type side 21+3 5"),
        (SIDE_BETS, "side lucky-ladies 5", "Unknown side bet"),
        (SIDE_BETS, "side 21+3 900", "up to 499"),
        (SIDE_BETS, "side 21+3 2.5", "not a whole number"),
    ],
)
def test_a_bad_side_bet_gets_its_reason(play, rules, line, reason):
    answer = play(stacked_session(rules, ""), line).split("Your bet?")[1]
    assert reason in answer


def test_a_hint_before_the_deal_prices_the_side_bets(play):
    assert "Perfect Pairs loses 6.11" in play(stacked_session(SIDE_BETS, ""), "hint")


def test_the_chart_history_and_review_are_a_word_away(play, database):
    out = play(
        stacked_session(CLASSIC, "T T 2 9", database), "history", "10", "stand", "chart", "history", "review"
    )
    assert all(text in out for text in ("No rounds are saved", "A,7", "Latest hands", "hard 12 against T"))


def test_early_surrender_and_rescue_are_asked_in_their_own_words(play):
    out = play(stacked_session(CLASSIC.replace(surrender="early"), "T K 6 9"), "10", "play on")
    assert "Give up 5 before the dealer checks? Surrender or play on?" in out
    assert "Hit, stand or double?" in out
    out = play(stacked_session(Rules.preset("spanish-21"), "5 9 6 9 2"), "10", "double", "surrender")
    assert "Keep the double, or give up 10? Stand or surrender?" in out
    assert "has 490" in out


@pytest.mark.parametrize(("typed_in_the_pause", "pauses"), [([], 2), ([""], 1), (["stand"], 1)])
def test_bots_move_at_their_pace_until_a_line_is_typed(play, monkeypatch, typed_in_the_pause, pauses):
    waits = []

    def is_typed_within(seconds):
        waits.append(seconds)
        return bool(typed_in_the_pause)

    monkeypatch.setattr("upcard.plain.lines._is_typed_within", is_typed_within)
    session = stacked_session(CLASSIC, "T T 9 2 T 9 5")
    wait_until(session.bots.learn)
    after = [] if "stand" in typed_in_the_pause else ["stand"]
    out = play(session, "bots 1", "pace slow", "10", *typed_in_the_pause, *after, source=Keyboard)
    assert waits == [1.2] * pauses
    assert ("Player 1 wins 10" in out, "to go on" in out) == (True, False)
