import csv

import pytest
from hypothesis import given, strategies as st

from upcard.engine.table import stack
from upcard.history.model import Point, bankroll_path, thinned
from upcard.history.queries import History
from upcard.history.words import result_lines
from upcard.rules.cards import parse_cards
from upcard.videocart.session import ConsoleSession

from helpers import CLASSIC, UPTIME, stacked_session

# Cards in the order dealt at a classic table, and the moves made.
WIN, PUSH, LOSS = ("T T T 9", "stand"), ("T T T T", "stand"), ("T T 9 T", "stand")
BLACKJACK = ("A 9 K 9", "")


def play(database, round_, bet=10, rules=CLASSIC):
    cards, moves = round_
    session = stacked_session(rules, cards, database)
    session.bet(bet)
    for move in moves.split():
        session.play(move)
    return session


def test_a_career_counts_wins_ties_and_losses_apart(upcard, database):
    for round_ in (LOSS, WIN, BLACKJACK, PUSH, WIN, LOSS, WIN):
        play(database, round_)
    [career] = upcard.json("history")["careers"]
    assert career == {
        "key": "table:",
        "game": "Classic",
        "player": "Player 1",
        "rounds": 7,
        "won": 4,
        "tied": 1,
        "lost": 2,
        "blackjacks": 1,
        "wagered": 70,
        "side_wagered": 0,
        "net": 25,
        "side_net": 0,
        "peak": 525,
        "bankroll": 525,
        "last_round": 7,
        "id": career["id"],
    }
    assert "7 4 1 2 1 70 +25 525 525" in " ".join(upcard.text("history").split())


def test_a_new_stake_shows_at_once_and_is_no_win(upcard, database):
    play(database, LOSS, bet=500).restake()
    [career] = History(database).careers()
    assert (career.net, career.bankroll, career.peak) == (-500, 500, 500)
    assert History(database).plot(career, 99) == [(0, 500, False), (1, 0, False), (1, 500, True)]
    play(database, WIN)
    [career] = History(database).careers()
    assert History(database).plot(career, 99)[2:] == [(1, 500, True), (2, 510, False)]
    assert "new stake          ^" in upcard.text("history")


def test_a_player_who_is_away_or_in_mid_hand_keeps_their_chips(database):
    session = play(database, LOSS, bet=500)
    session.restake()
    session.seat(None, ["North"])
    stack(session._table, parse_cards("T T T 9 T T T 9"))
    session.bet(20)
    session.play("stand")
    session.bet(100)
    chips = [(career.player, career.bankroll) for career in History(database).careers()]
    assert chips == [("North", 520), ("Player 1", 500)]


def test_a_career_keeps_its_id_when_the_order_changes(database):
    play(database, WIN)
    play(database, WIN, rules=UPTIME)
    before = [(career.id, career.key) for career in History(database).careers()]
    play(database, WIN)
    assert [(career.id, career.key) for career in History(database).careers()] == before[::-1]
    assert before[0][0] != before[1][0]


@pytest.mark.parametrize(
    ("round_", "words"),
    [
        (BLACKJACK, ["Blackjack"]),
        (PUSH, ["Push"]),
        (("T T 2 T K", "double"), ["Doubled, bust"]),
        (("8 9 8 9 3 T 9", "split double stand"), ["Doubled, win", "Lose"]),
        (("T A 9 K", "insure"), ["Lose", "Insurance +10"]),
        (("T A T 8", "insure stand"), ["Win", "Insurance -5"]),
    ],
)
def test_a_result_is_put_into_words(database, round_, words):
    play(database, round_)
    assert [result_lines(played) for played in History(database).page(5).played] == [words]


def test_a_blackjack_given_up_by_reset_says_so(upcard, database):
    session = ConsoleSession(database)
    stack(session.console.table, parse_cards("A 9 9 K 7 8"))
    for name in ("1", "L.pull", "L.push", "R.push", "reset"):
        session.console.reel.skip()
        session.press(name)
    assert upcard.text("history").count("Forfeited") == 2
    careers = History(database).careers()
    assert [(career.blackjacks, career.lost, career.bankroll) for career in careers] == [(0, 1, 500)] * 2


def test_side_bets_are_shown_and_exported_apart_from_the_hand(upcard, database, tmp_path):
    rules = CLASSIC.replace(side_bets="21+3,perfect-pairs")
    session = stacked_session(rules, "Kh 9h 8h Ts", database)
    session.bet(10, side={"21+3": 5, "perfect-pairs": 2})
    session.play("stand")
    [career] = History(database).careers()
    assert (career.won, career.lost, career.wagered, career.side_wagered) == (0, 1, 10, 7)
    assert (career.net, career.side_net, career.bankroll) == (13, 23, 513)
    [played] = History(database).page(5).played
    assert result_lines(played) == ["Lose", "21+3, flush +25", "Perfect Pairs -2"]
    assert "+23 of the net is from 7 on side bets" in " ".join(upcard.text("history").split())

    upcard.text("history", "--csv", tmp_path / "h.csv")
    [row] = csv.DictReader((tmp_path / "h.csv").read_text("utf-8-sig").splitlines())
    assert (row["net"], row["side_wagered"], row["side_net"]) == ("13", "7", "23")
    assert row["side_bets"] == "21+3=5: flush +25 | perfect-pairs=2: lose -2"


def test_pages_reach_every_hand_once_and_never_part_a_round(upcard, database):
    for _ in range(5):
        session = stacked_session(CLASSIC, "A A 9 K K 9", database, seats=2)
        session.bet(2)
        session.bet(2)
    pages = [History(database).page(3)]
    while pages[-1].older:
        pages.append(History(database).page(3, pages[-1].older))
    rounds = [[played.result.round for played in page.played] for page in pages]
    assert rounds == [[5, 5, 4, 4], [3, 3, 2, 2], [1, 1]]
    assert History(database).page(10).older is None
    assert History(database).page(2, before=10**30).older == 5

    assert upcard.text("history", "--last", 4).rstrip().endswith("add --before 4")
    assert upcard.text("history", "--last", 4, "--before", 4).rstrip().endswith("add --before 2")
    assert "No hands were played before round 1" in upcard.text("history", "--before", 1)


@given(st.lists(st.tuples(st.integers(0, 999), st.booleans()), min_size=1, max_size=200), st.integers(5, 40))
def test_a_thinned_plot_keeps_its_ends_its_extremes_and_its_new_stakes(steps, most):
    path = [Point(played, *step) for played, step in enumerate(steps)]
    kept = thinned(path, most)
    assert len(kept) <= most
    assert kept == sorted(set(kept) & set(path))
    assert (kept[0], kept[-1]) == (path[0], path[-1])
    for extreme in (min, max):
        assert extreme(point.chips for point in kept) == extreme(point.chips for point in path)
    assert any(point.is_new_stake for point in kept) == any(point.is_new_stake for point in path)


def test_one_rounds_peak_and_each_new_stake_survive_a_long_career():
    rounds = [(5000, 5000)] * 10_000
    rounds[1234:1236] = [(5000, 9990), (9990, 5000)]
    rounds[4000] = rounds[7000] = (5000, 0)
    kept = thinned(bankroll_path(rounds, 5000), 60)
    assert [point for point in kept if point.chips != 500 or point.is_new_stake] == [
        (1235, 999, False),
        (4001, 0, False),
        (4001, 500, True),
        (7001, 0, False),
        (7001, 500, True),
    ]


def test_a_careers_plot_and_hands_are_its_own(database):
    play(database, WIN, rules=CLASSIC.replace(decks=2))
    session = stacked_session(CLASSIC, "T T T 9 T T", database, seats=2)
    for action, argument in [(session.bet, 10)] * 2 + [(session.play, "stand")] * 2:
        action(argument)
    everything = History(database)
    careers = everything.careers()
    assert [[point.chips for point in everything.plot(career, 9)] for career in careers] == [
        [500, 490],
        [500, 500],
        [500, 510],
    ]
    pages = [everything.of(career).page(9).played for career in careers]
    assert [result_lines(played) for [played] in pages] == [["Lose"], ["Push"], ["Win"]]
    assert len({career.id for career in careers}) == 3


def test_a_peak_may_be_the_chips_that_one_began_with(database):
    for round_ in (LOSS, LOSS, WIN):
        play(database, round_)
    assert History(database).careers()[0].peak == 500


def test_a_small_plot_of_many_new_stakes_keeps_to_its_size_and_its_end():
    path = [Point(played, (500, 900, 0, 400)[played % 4], played % 4 in (0, 3)) for played in range(400)]
    for most in range(5, 30):
        kept = thinned(path, most)
        assert (len(kept) <= most, kept[-1]) == (True, path[-1])
    assert thinned(path, 400) == path


def test_records_are_the_newest_after_a_round_in_the_order_played(database):
    for bet in (1, 2, 3, 4):
        play(database, BLACKJACK, bet)

    def bets(**limits):
        return [(number, record.entries[0].bet) for number, record in History(database).records(**limits)]

    assert bets() == [(1, 1), (2, 2), (3, 3), (4, 4)]
    assert bets(after=2) == bets(newest=2) == [(3, 3), (4, 4)]
