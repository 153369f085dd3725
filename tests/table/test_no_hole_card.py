"""A dealer who does not peek has no card face down, but for the Videocart's."""

import sqlite3
from contextlib import closing

import pytest

from upcard.engine.table import Table
from upcard.formats.plan_file import plan_in
from upcard.history.queries import History
from upcard.rules.rules import Rules
from upcard.store.database import Database
from upcard.store.slot import table_key
from upcard.table.pacing import pause_after
from upcard.table.replies import shown_table
from upcard.table.words.guide import how_to_play, rules_line
from upcard.table.words.narration import narrate
from upcard.tui.table.screen import TableScreen

from helpers import CLASSIC, ROOT, in_event_loop, screen_text, stacked_session, stacked_table, terminal

EUROPEAN, VIDEOCART = Rules.preset("european"), Rules.preset("videocart")
TABLES = [
    (EUROPEAN, False),
    (CLASSIC.replace(peek=False), False),
    (CLASSIC, True),
    (VIDEOCART, True),
    (VIDEOCART.replace(decks=2), True),
]


@pytest.mark.parametrize(("rules", "has_one"), TABLES)
def test_the_page_the_narration_and_the_help_agree(rules, has_one):
    table = stacked_table(rules, "Th 9s 8d 7c 5c")
    dealing, ending = table.bet(10), table.play("stand")
    waiting = shown_table(dealing[-1].view)
    assert waiting.dealer == (["9s", None] if has_one else ["9s"])
    assert waiting.shoe.cards_left == rules.shoe_size - (4 if has_one else 3)
    assert sum(pause_after(step) > 0 for step in dealing) == (4 if has_one else 3)
    assert shown_table(ending[-1].view).dealer == ["9s", "7c", "5c"]
    assert narrate(ending[1]).startswith("Dealer turns over 7" if has_one else "Dealer draws 7")
    assert ("face down" in dict(how_to_play(rules))["A round"]) == has_one
    assert ("no hole card" in rules_line(rules)) != has_one


@pytest.mark.soak
@pytest.mark.parametrize("size", [(120, 40), (80, 24), (40, 14)])
@in_event_loop
async def test_the_terminal_draws_a_cards_back_only_where_there_is_one(size):
    for rules, has_one in ((EUROPEAN, False), (VIDEOCART, True)):
        session = stacked_session(rules, "T 9 8 7")
        session.bet(10)
        async with terminal(lambda session=session: TableScreen(session), size) as pilot:
            assert ("▒" in screen_text(pilot)) == has_one


def test_the_look_survives_saving_and_names_no_other_table():
    assert Table.from_dict(Table(VIDEOCART).to_dict()).view.rules.shows_hole_card
    same_keys = Rules(**VIDEOCART.to_dict())
    assert (same_keys, table_key(same_keys)) == (VIDEOCART, table_key(VIDEOCART))


def test_a_videocart_round_saved_by_the_release_replays_with_its_card_face_down(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript((ROOT / "tests" / "cases" / "format-3-no-peek.sql").read_text())
    with Database(tmp_path / "old.db") as database:
        shown = {
            record.rules.title: record.rules.shows_hole_card for _, record in History(database).records()
        }
    assert shown == {"European": False, "Videocart": True}


@pytest.mark.parametrize(("rules", "has_one"), [*TABLES, (VIDEOCART.replace(min_bet=25, max_bet=2000), True)])
def test_rules_kept_without_their_look_get_it_back(rules, has_one):
    released = Table(rules).to_dict()
    del released["rules"]["face_down"]
    assert Table.from_dict(released).view.rules.shows_hole_card == has_one
    keys = "".join(f"{name} = {value}\n" for name, value in rules.to_dict().items())
    plan = plan_in(f"version = 1\nbankroll = 5000\nbets.2 = 50\n[rules]\n{keys}", "plan")
    assert plan.rules.shows_hole_card == has_one
