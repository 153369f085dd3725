from dataclasses import replace
from decimal import Decimal

import pytest

from upcard.rules.cards import parse_cards
from upcard.store.slot import StaleError
from upcard.videocart.console import Console
from upcard.videocart.painter import paint
from upcard.videocart.session import ConsoleSession
from upcard.videocart.words import broke_words, scene_words

DEAL = "1 L.pull L.push R.push"
BET_99 = "L.ccw " * 9 + "L.cw " * 8


class Bench:
    """A console with stacked cards and a clock that stands still."""

    def __init__(self, cards="", database=None):
        self.now = 0.0
        self.session = ConsoleSession(database, clock=lambda: self.now)
        if cards:
            self.session.console = Console(1, parse_cards(cards))

    def run(self, script):
        for name in script.split():
            self.session.press(name)
            self.session.console.reel.skip()
        return self.session


def down_to_5():
    """Left alone, having lost 99 five times, with cards to lose once more."""
    bench = Bench("2 T 3 T " * 2 + "2 J 3 J " * 2 + "4 Q 5 Q " * 2)
    bench.run(f"1 2 1 L.pull {BET_99}" + "L.push L.pull " * 5)
    return bench


def test_reset_asks_only_when_something_would_be_lost():
    bench = Bench("T 9 7 9 9 K")
    assert bench.run("1").reset_question == "RESET clears the game. Start afresh?"
    assert bench.run("L.pull L.cw L.push").reset_question.startswith("A bet is not typed")
    assert "hand in play" in bench.run("R.push").reset_question
    assert "RESET puts Left's 502 and Right's 501 back" in bench.run("L.pull R.pull").reset_question
    assert bench.run("reset").reset_question is None


def test_a_refused_bet_stays_up_while_the_other_player_dials():
    bench = Bench()
    assert "Left: That is too little" in bench.run("1 L.pull " + "L.cw " * 9 + "L.push R.cw").advice
    bench.now = 10
    assert bench.session.has_notice
    assert not bench.run("L.cw").has_notice


def test_refused_doubles_and_bets_give_their_reasons():
    assert "only on two cards" in Bench("2 9 7 3 9 K 4").run(f"{DEAL} L.push L.cw").advice
    bench = down_to_5()
    assert "cannot bet 99; you have 5" in bench.run("L.push").advice
    assert "takes 5 more to double" in bench.run("L.ccw " + "L.cw " * 6 + "L.push L.cw").advice


def test_going_broke_and_the_new_stake_are_explained():
    bench = down_to_5()
    assert "Left is out of chips" in bench.run("L.ccw " + "L.cw " * 6 + "L.push L.pull").advice
    assert "starts again with 0100" in bench.run("1").advice
    assert "0100" not in bench.run("L.pull").advice


def test_an_error_outlasts_a_refresh(database):
    first, second = Bench(database=database), Bench(database=database)
    first.run("1")
    with pytest.raises(StaleError):
        second.run("1")
    second.session.refresh()
    assert "another window" in second.session.advice


def without(scene, index, **blanks):
    sides = list(scene.sides)
    sides[index] = replace(sides[index], **blanks)
    return replace(scene, sides=tuple(sides))


def test_stayed_leaves_the_picture_once_there_is_a_result():
    bench = Bench("T 9 7 9 9 K")
    stayed = bench.run(f"{DEAL} L.pull").console.scene()
    assert paint(stayed).rows != paint(without(stayed, 0, mark="")).rows
    won = bench.run("R.pull").console.scene()
    assert (won.sides[0].mark, won.sides[0].result) == ("---", "W")
    assert paint(won).rows == paint(without(won, 0, mark="")).rows


def test_a_player_who_rejoins_shows_no_old_result():
    script = f"{DEAL} L.pull R.pull 2 1 L.pull L.push L.pull 2 2 L.pull"
    scene = Bench("T 9 7 9 9 K 2 Q 3 Q").run(script).console.scene()
    assert scene.sides[1].result == "W"
    assert paint(scene).rows == paint(without(scene, 1, mark="", result="")).rows
    assert "won" not in scene_words(scene)


def test_half_a_chip_is_too_few_but_is_not_nothing():
    assert broke_words([Decimal("0.5"), Decimal(500)]) == "short of the least bet"
    assert broke_words([Decimal(0), Decimal(500)]) == "out of chips"
