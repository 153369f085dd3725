import re
import shlex
from collections import Counter
from datetime import date, timedelta

import pytest

from upcard import IllegalError, Move, Rules, UnreadableError, background
from upcard.challenge import session as session_module, words
from upcard.challenge.model import read_code, shuffled, streak
from upcard.challenge.session import ChallengeSession
from upcard.history.queries import History
from upcard.rules import PRESETS
from upcard.rules.deck import shoe_of
from upcard.solver.cached import best_chart
from upcard.store.slot import StaleError, table_key
from upcard.table.lookup import choose_rules
from upcard.table.queries import saved_tables
from upcard.table.session import TableSession

from helpers import CLASSIC, SPANISH, UPTIME
from runners import use_runner

CODE = "2027-01-01"
# From the definition in docs/challenge.md, by a separate program in JavaScript. These must never change.
PINNED = [
    (CLASSIC, CODE, 1, "9d Jc Qd Kd 4h 2c", "9c 2h 3c 9c 7s Qd"),
    (CLASSIC, CODE, 20, "5h 4d 6c Jh 2d 8h", "2h As Ac 3d Kc Qh"),
    (UPTIME, "friday-night", 7, "8h Jh 9s 5d 7d 7c", "8s Ts Qd 7h Tc Th"),
    (SPANISH, "7", 2, "8h 5h 8d Jd 6s Ah", "Kd Kc 4h Kh 7d 8h"),
]
STANDING = ["decline", "stand", ""] * 20


@pytest.fixture(autouse=True)
def inline(monkeypatch):
    use_runner(monkeypatch, background.InlineRunner())


def codes(cards):
    return " ".join(card.code for card in cards)


def timid(view):
    return Move.STAND if Move.STAND in view.moves else Move.DECLINE


def wild(view):
    return next(
        move for move in (Move.INSURE, Move.SPLIT, Move.HIT, Move.STAND, Move.DECLINE) if move in view.moves
    )


def played(rules, choose, database=None, code=CODE, rounds=20, player="North"):
    session = ChallengeSession(rules, database, code, player)
    while len(session.records) < rounds:
        session.play(choose(session.view)) if session.view.in_round else session.deal()
    return session


@pytest.mark.parametrize(("rules", "code", "number", "top", "bottom"), PINNED)
def test_a_code_deals_its_pinned_cards(rules, code, number, top, bottom):
    shoe = shuffled(rules, code, number)
    assert (codes(shoe[:6]), codes(shoe[:-7:-1])) == (top, bottom)
    assert Counter(shoe) == Counter(shoe_of(rules))
    round_ = played(rules, timid, code=code, rounds=number).records[-1].replay()
    assert top.startswith(codes(round_.seats[0].hands[0].cards))
    assert bottom.startswith(codes(round_.dealer))


@pytest.mark.parametrize("preset", PRESETS)
def test_no_choice_changes_the_dealers_cards_or_a_later_round(preset):
    rules = Rules.preset(preset)
    for choose in (timid, wild):
        for number, record in enumerate(played(rules, choose).records, start=1):
            round_, shoe = record.replay(), shuffled(rules, CODE, number)
            own = [card for hand in round_.seats[0].hands for card in hand.cards]
            assert round_.dealer == shoe[::-1][: len(round_.dealer)]
            assert Counter(own) == Counter(shoe[: len(own)])


def test_the_chart_finishes_level_with_itself_and_mistakes_are_priced():
    perfect = played(CLASSIC, best_chart(CLASSIC).move)
    best, session = perfect.result().result(), played(CLASSIC, timid)
    assert (best.net, best.right, best.costliest) == (best.chart_net, best.decisions, None)
    assert best.net == perfect.view.seats[0].bankroll - 2000

    found = session.result().result()
    assert (found.chart_net, found.net) == (best.net, session.view.seats[0].bankroll - 2000)
    assert found.costliest[1:] == (8, "hard 11 against 9", Move.STAND, Move.DOUBLE)
    # On six decks, doubling 11 against a 9 is worth about +0.23 of the bet, and standing -0.54.
    assert found.costliest.cost == pytest.approx(7.7, abs=0.15)
    assert [moment.remark.is_mistake for moment in session.replay(8).result() if moment.remark] == [True]


def test_bets_are_flat_there_are_no_hints_and_it_ends():
    session = ChallengeSession(CLASSIC, None, CODE, "North")
    for refused in (lambda: session.bet(500), session.hint, session.result, session.join, session.sit_out):
        with pytest.raises(IllegalError):
            refused()
    session.deal()
    for refused in (session.deal, session.hint, lambda: session.play("split"), lambda: session.replay(1)):
        with pytest.raises(IllegalError):
            refused()
    session.play("hit")
    assert codes(session.view.seats[0].hands[0].cards) == "9d Jc Qd"
    with pytest.raises(IllegalError, match="all 20 rounds"):
        played(CLASSIC, timid).deal()


def test_the_first_try_survives_a_reload_counts_and_leaves_the_career_alone(database):
    behind = ChallengeSession(CLASSIC, database, CODE, "North")
    played(CLASSIC, timid, database, rounds=7).deal()
    with pytest.raises(StaleError):
        behind.deal()
    assert (len(behind.records), behind.view.hand.total) == (7, 11)
    first = played(CLASSIC, timid, database)
    assert first.records == played(CLASSIC, timid).records

    again = first.another_try()
    again.deal()
    again.play("hit")
    assert ChallengeSession(CLASSIC, database, CODE, "NORTH").records == first.records
    assert ChallengeSession(CLASSIC, database, CODE, "South").records == []
    assert (History(database).totals()[0], saved_tables(database)) == (0, [])
    assert TableSession(CLASSIC, database).view.seat.bankroll == 500


def test_a_streak_is_of_days_played_on_time(database, monkeypatch):
    class Calendar(date):
        now = date(2027, 2, 27)
        today = classmethod(lambda cls: cls.now)

    monkeypatch.setattr(session_module, "date", Calendar)
    streaks = []
    for late, rounds in ((0, 20), (0, 20), (0, 20), (0, 0), (1, 20), (0, 20)):
        code = str(Calendar.now - timedelta(late))
        streaks.append(played(UPTIME, timid, database, code, rounds).streak)
        Calendar.now += timedelta(1)
    assert streaks == [1, 2, 3, 3, 0, 1]
    assert ChallengeSession(UPTIME, database, CODE, "South").streak == 0
    assert streak({"2026-12-31", CODE, "friday"}, date(2027, 1, 2)) == 2


@pytest.mark.parametrize(
    ("typed", "code"), [(" Friday  Night ", "friday-night"), ("2027-1-1", CODE), (None, str(date.today()))]
)
def test_a_code_has_one_spelling(typed, code):
    assert read_code(typed) == code


@pytest.mark.parametrize("typed", ["", "2027-02-30", "0000-01-01", "a" * 33, "<b>", "-x", "a:b"])
def test_a_bad_code_gets_a_plain_message(upcard, typed):
    with pytest.raises(UnreadableError):
        read_code(typed)
    assert re.search("is not a (date|challenge code)", upcard.refusal("challenge", "--", typed))


@pytest.mark.parametrize(
    "rules",
    [
        *map(Rules.preset, PRESETS),
        SPANISH.replace(decks=2, min_bet=25),
        Rules(side_bets="21+3", reshuffle_at=9),
    ],
)
def test_the_shared_command_opens_the_same_table(rules):
    _, _, code, *flags = shlex.split(words.command(rules, CODE))
    given = list(zip(flags[::2], flags[1::2], strict=True))
    opened = choose_rules(
        dict(given).get("--rules", "classic"), [it for flag, it in given if flag == "--set"]
    )
    assert (code, table_key(opened)) == (CODE, table_key(rules))


def test_plain_mode_plays_twenty_rounds_and_shares_no_card(upcard):
    assert upcard.json("challenge", CODE)["result"] is None
    out = upcard.typing([*STANDING, *STANDING], "challenge", CODE, "--plain")
    assert (out.count("Dealer shows"), re.search("Dealer shows (.*)", out)[1]) == (20, "9.")
    result = upcard.json("challenge", CODE)["result"]
    assert result["share"] == [
        "Upcard challenge 2027-01-01, Classic",
        "■■■■■□□□□□ 52% accurate",
        "Level with the chart",
        "upcard challenge 2027-01-01",
    ]
    assert "\n".join(result["share"]) in out

    out = upcard.typing(["replay", "", "hit", "", *STANDING], "challenge", CODE)
    assert all(said in out for said in ("your first try", "Coach: Standing cost", "This was practice"))
    assert upcard.json("challenge", CODE)["result"] == result
