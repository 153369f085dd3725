"""After a change of rule or limit: who is seated, and what the table is called."""

import sqlite3
from contextlib import closing

import pytest

from upcard import Rules
from upcard.rules.keys import KEYS
from upcard.rules.titles import changes_text, custom_title, truly_titled
from upcard.table.lookup import find_table
from upcard.table.naming import save_table
from upcard.table.session import TableSession

from helpers import CASES, CLASSIC, RULE_CHOICES, UPTIME, stacked_session


def seated(session):
    return [(seat.name, seat.kind, seat.bankroll) for seat in session.view.seats]


def test_the_same_company_sits_down_with_a_fresh_stake_and_is_told(upcard, database):
    session = stacked_session(CLASSIC, "A 9 K 9", database)
    session.rename("Player 1", "Ann")
    session.bet(10)
    session.seat(None, ["Ann", "Bob"], bots=1)

    out = upcard.typing(["pace fast"], "play", "--set", "min_bet=25")
    assert "These rules make a new table: least bet 25. Ann and Bob start here with 500" in out
    company = [("[Bot 1]", "bot", 500), ("Ann", "person", 500), ("Bob", "person", 500)]
    assert seated(TableSession(CLASSIC.replace(min_bet=25), database)) == company
    assert "new table" not in upcard.typing([], "play", "--set", "min_bet=25")
    assert ("Ann", "person", 515) in seated(TableSession(CLASSIC, database))


def test_people_come_before_bots_where_there_are_fewer_seats(database):
    TableSession(CLASSIC, database).seat(None, ["Ann", "Bob"], bots=2)
    names = [[name for name, *_ in seated(TableSession(Rules(seats=seats), database))] for seats in (3, 1)]
    assert names == [["[Bot 1]", "Ann", "Bob"], ["Ann"]]


def test_they_come_from_the_table_that_was_edited_or_else_the_most_similar(database):
    TableSession(save_table(database, "Home", Rules(decks=2)).rules, database).seat(None, ["Ann"])
    TableSession(Rules(decks=4, min_bet=5), database).seat(None, ["Bob"])
    words = save_table(database, "Home", Rules(decks=4, min_bet=10), editing="Home").words
    assert "a new table: 4 decks, least bet 10. Ann starts here with 500" in words
    assert TableSession(find_table("Home", database), database).view.seat.name == "Ann"
    assert TableSession(Rules(decks=4, min_bet=25), database).view.seat.name == "Bob"


def test_another_preset_and_practice_start_afresh(database):
    TableSession(CLASSIC, database).seat(None, ["Ann"])
    for session in (TableSession(UPTIME, database), TableSession(Rules(decks=2), database, seed=1)):
        assert (session.view.seat.name, session.news) == ("Player 1", "")


@pytest.mark.parametrize(
    ("rules", "title"),
    [
        (Rules(decks=2, surrender="late"), "Custom (2 decks, late surrender)"),
        (Rules(reshuffle_at=52, max_bet=2000), "Custom (shuffle at 52, greatest bet 2,000)"),
        (Rules(side_bets="21+3,perfect-pairs"), "Custom (21+3 and Perfect Pairs)"),
        (UPTIME.replace(insurance=False), "Custom UpTime (no insurance)"),
    ],
)
def test_a_table_with_no_name_is_titled_in_words(rules, title):
    assert custom_title(rules) == title


def test_every_change_has_words_of_its_own():
    for name, choices in RULE_CHOICES.items():
        tables = [Rules(**{name: value}) for value in choices]
        said = [changes_text(tables[place - 1], table) for place, table in enumerate(tables)]
        assert len(set(said)) == len(choices), KEYS[name].label
        assert all(words and not {"_", "="} & set(words) for words in said)


def test_only_the_preset_itself_has_a_presets_title():
    tables = (Rules(), Rules(min_bet=25))
    titles = [truly_titled(rules, "Classic").title for rules in tables]
    assert titles == ["Classic", "Classic (changed)"]


def test_an_older_saves_raw_titles_are_put_into_words(upcard, home):
    home.mkdir()
    with closing(sqlite3.connect(home / "upcard.db")) as connection:
        connection.executescript((CASES / "format-3-unnamed-table.sql").read_text())
    title = "Custom (2 decks, late surrender)"
    assert [career["game"] for career in upcard.json("history")["careers"]] == [title]
    for name in (title, "Custom (decks=2,surrender=late)"):
        assert upcard.json("rules", "--rules", name)["decks"] == 2


@pytest.mark.parametrize(
    ("stake", "words"), [(25, "is down to 10, under the least bet of 15."), (15, "is out of chips.")]
)
def test_only_a_player_with_nothing_is_out_of_chips(stake, words):
    session = stacked_session(Rules(min_bet=15, stake=stake), "T T 6 T")
    session.bet(15)
    session.play("stand")
    assert session.question == f"Player 1 {words} Take a new stake of {stake}?"
