import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from upcard import Rules
from upcard.api import Context
from upcard.errors import UpcardError
from upcard.history.queries import History
from upcard.store.slot import table_key
from upcard.table.lookup import choose_rules, find_table
from upcard.table.naming import forget_table, save_table
from upcard.table.queries import saved_tables
from upcard.table.requests import OpenTables
from upcard.table.session import TableSession

from helpers import CASES, CLASSIC, UPTIME, stacked_session

TWO_DECKS, FOUR_DECKS = CLASSIC.replace(decks=2), CLASSIC.replace(decks=4)


def win_15(rules, database):
    stacked_session(rules, "A 9 K 9", database).bet(10)


def listed(database):
    return {table.name: table.rules.decks for table in saved_tables(database)}


def chips(name, database):
    return TableSession(find_table(name, database), database).view.seat.bankroll


def test_a_named_table_is_found_however_its_name_is_typed(database):
    save_table(database, " St.  Kilda ", TWO_DECKS)
    found = choose_rules("st. KILDA")
    assert (found, found.title) == (TWO_DECKS, "St. Kilda")
    assert choose_rules("St. Kilda", ["decks=4"]) == FOUR_DECKS
    with pytest.raises(UpcardError, match=r"Did you mean 'St\. Kilda'"):
        choose_rules("St Kilda")


def test_an_edit_makes_a_new_table_and_leaves_the_old_one_listed_with_its_chips(database):
    win_15(save_table(database, "Home", TWO_DECKS).rules, database)
    words = save_table(database, "Home", FOUR_DECKS, editing="home").words
    assert "a new table" in words
    assert "Home (old)" in words
    assert listed(database) == {"Home (old)": 2, "Home": 4}
    assert (chips("Home (old)", database), chips("Home", database)) == (515, 500)
    assert [career.game for career in History(database).careers()] == ["Home (old)"]


def test_a_new_name_for_the_same_rules_keeps_the_chips_and_retitles_the_history(database):
    win_15(save_table(database, "Home", TWO_DECKS).rules, database)
    assert save_table(database, "Away", TWO_DECKS, editing="Home").words == "Home is now called Away."
    assert (listed(database), chips("Away", database)) == ({"Away": 2}, 515)
    assert [career.game for career in History(database).careers()] == ["Away"]
    assert TableSession(TWO_DECKS, database).rules.title == "Away"


def test_two_names_for_one_set_of_rules_share_chips_and_say_so(database):
    stacked_session(UPTIME, "9 9 A K", database).bet(10)
    assert "same rules as UpTime" in save_table(database, "Disk", UPTIME).words
    assert chips("Disk", database) == 515
    assert [career.game for career in History(database).careers()] == ["UpTime"]


def test_custom_tables_that_were_only_played_are_listed_and_found(database, tmp_path):
    win_15(CLASSIC, database)
    win_15(TWO_DECKS, database)
    for decks in (3, 4):
        (tmp_path / "club.toml").write_text(f"decks = {decks}")
        win_15(Rules.load(tmp_path / "club.toml"), database)
    assert listed(database) == {"Custom (2 decks)": 2, "club": 3, "club 2": 4}
    assert choose_rules("club 2") == FOUR_DECKS
    save_table(database, "Custom (2 decks)", TWO_DECKS.replace(decks=8), editing="Custom (2 decks)")
    assert listed(database) == {"My table": 8, "Custom (2 decks)": 2, "club": 3, "club 2": 4}


def test_forgetting_a_name_loses_no_chips(database):
    win_15(save_table(database, "Home", TWO_DECKS).rules, database)
    save_table(database, "Unplayed", FOUR_DECKS)
    assert "still at Custom (2 decks)" in forget_table(database, "home")
    forget_table(database, "Unplayed")
    assert (listed(database), chips("Custom (2 decks)", database)) == ({"Custom (2 decks)": 2}, 515)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("HOME", "already names other rules"),
        ("Atlantic City", "own games"),
        ("console", "own games"),
        ("a/b", "taken for a file"),
        ("x.TOML", "taken for a file"),
        ("x" * 31, "1 to 30"),
        ("bell\a", "printable"),
    ],
)
def test_a_bad_name_is_refused_and_changes_nothing(database, name, cause):
    save_table(database, "Home", TWO_DECKS)
    with pytest.raises(UpcardError, match=cause):
        save_table(database, name, FOUR_DECKS)
    assert listed(database) == {"Home": 2}


def test_presets_and_files_neither_load_nor_make_a_save(home, tmp_path):
    (tmp_path / "club.toml").write_text("decks = 2")
    script = f"""
import sys
from upcard.table.lookup import choose_rules
choose_rules("uptime"), choose_rules({str(tmp_path / "club.toml")!r})
sys.exit("sqlite3" in sys.modules)"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
    with pytest.raises(UpcardError, match="Did you mean 'uptime'"):
        choose_rules("uptim")
    with pytest.raises(UpcardError, match="Cannot read"):
        choose_rules("club.txt")
    assert not home.exists()


def test_a_name_in_a_save_of_format_3_is_found(home):
    home.mkdir()
    with closing(sqlite3.connect(home / "upcard.db")) as connection:
        connection.executescript((CASES / "save-format-3.sql").read_text())
    assert choose_rules("Home") == TWO_DECKS.replace(surrender="late")


def test_rules_spelt_two_ways_are_one_session(database):
    tables = OpenTables(Context(database))
    assert tables.session(CLASSIC) is tables.session(CLASSIC.replace(reshuffle_at=78))
    assert tables.session(CLASSIC) is not tables.session(UPTIME)


@pytest.mark.parametrize(
    ("rules", "key"),
    [
        (CLASSIC, ""),
        (TWO_DECKS.replace(reshuffle_at=26), "decks=2"),
        (TWO_DECKS.replace(reshuffle_at=78), "decks=2,reshuffle_at=78"),
        (CLASSIC.replace(deck="spanish"), "deck=spanish"),
        (CLASSIC.replace(deck="spanish", reshuffle_at=72), "deck=spanish"),
        (CLASSIC.replace(deck="spanish", reshuffle_at=78), "deck=spanish,reshuffle_at=78"),
        (Rules.preset("atlantic-city"), "decks=8,surrender=late"),
        (Rules.preset("european"), "double=9-11,max_hands=2,peek=false"),
    ],
)
def test_the_keys_that_saves_know_tables_by_never_change(rules, key):
    assert table_key(rules) == f"table:{key}"
