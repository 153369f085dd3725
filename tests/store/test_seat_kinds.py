"""Seats in saves that earlier releases wrote, when only a name told a bot or a further hand."""

import sqlite3
from contextlib import closing

import pytest

from upcard import Rules, Table
from upcard.background import wait_until
from upcard.counting.plan_table import plan_table
from upcard.errors import UpcardError
from upcard.history.queries import History
from upcard.party.queries import party_database
from upcard.party.startup import Flags, start_party
from upcard.plans.queries import saved_plans
from upcard.store.database import Database
from upcard.store.schema import migrate
from upcard.table.session import TableSession

from helpers import CASES, CLASSIC, UPTIME, cases, stand_to_the_end


def restore(path, dump, *, as_format=None):
    path.parent.mkdir(parents=True)
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript((CASES / f"{dump}.sql").read_text())
        if as_format:
            migrate(connection, 2, as_format)


def kinds(seats):
    return [(seat.name, seat.kind) for seat in seats]


@pytest.mark.parametrize("as_format", [2, 3])
def test_a_person_with_a_bots_name_finishes_their_round(home, as_format):
    restore(home / "upcard.db", "format-2-person-named-bot", as_format=as_format)
    with Database() as database:
        session = TableSession(CLASSIC, database)
        session.play("stand")
        assert session.view.seat.name == "[Bot 1]"
        session.play("stand")
        careers = History(database).careers()
    assert [(career.player, career.wagered) for career in careers] == [("Ann", 100), ("[Bot 1]", 100)]


@pytest.mark.parametrize(
    ("dump", "as_format", "chips", "past_kinds"),
    [
        ("format-2-person-named-bot-between-rounds", 2, 600, ["person"]),
        ("format-2-person-named-bot-between-rounds", 3, 600, ["person"]),
        ("format-3-person-taken-for-a-bot", None, 610, ["person", "bot"]),
    ],
)
def test_the_computer_never_bets_a_persons_chips(home, dump, as_format, chips, past_kinds):
    restore(home / "upcard.db", dump, as_format=as_format)
    with Database() as database:
        session = TableSession(UPTIME, database)
        wait_until(session.bots.learn)
        assert session.bet(10) == []
        assert (session.view.seat.name, session.view.seat.bankroll) == ("[Bot 1]", chips)
        assert [record.entries[1].kind for _, record in History(database).records()] == past_kinds


def test_a_person_with_a_bots_name_sits_among_bots_and_may_leave_and_come_back(home):
    restore(home / "upcard.db", "format-2-person-named-bot-between-rounds")
    with Database() as database:
        session = TableSession(UPTIME, database)
        session.leave("[Bot 1]")
        session.seat_bots(1)
        session.join("[bot 1]")
        with pytest.raises(UpcardError, match="computer player's name"):
            session.join("[Bot 3]")
        seats = TableSession(UPTIME, database).view.seats
    assert kinds(seats) == [("[Bot 2]", "bot"), ("Ann", "person"), ("[Bot 1]", "person")]
    assert seats[2].bankroll == 600


@pytest.mark.parametrize(
    ("dump", "rules"), [("format-3-bots-and-hands", UPTIME), ("save-format-4", Rules(decks=1))]
)
def test_bots_stay_bots(home, dump, rules):
    restore(home / "upcard.db", dump)
    with Database() as database:
        session = TableSession(rules, database)
        session.play("stand")
        assert not session.view.in_round
        records = [record for _, record in session.history.records()]
        assert [career.player for career in session.history.careers()] == ["Player 1"]
    for seats in (session.view.seats, records[0].entries, records[-1].entries):
        assert kinds(seats) == [("[Bot 1]", "bot"), ("Player 1", "person"), ("[Bot 2]", "bot")]


def test_a_further_hand_stays_its_counters(home):
    restore(home / "upcard.db", "format-3-bots-and-hands")
    with Database() as database:
        session = plan_table(saved_plans(database)[0].plan, database, "Ann")
        assert [career.bankroll for career in session.history.careers()] == [20_080]
        # 18 and 20, against 18.
        stand_to_the_end(session)
        [career] = session.history.careers()
        assert (career.player, career.rounds, career.bankroll) == ("Ann", 4, 20_120)
        for _, record in session.history.records():
            found = [(entry.kind, entry.owner) for entry in record.entries]
            assert found == [("bot", None), ("person", None), ("hand", "Ann")]


def test_a_partys_bots_stay_bots(home):
    restore(home / "party" / "party.db", "format-3-party")
    with party_database() as database:
        party = start_party(database, Flags(UPTIME), pytest.fail).party
        party.skip("Ann")
    assert party.match.played == 1
    assert [(seat.kind, seat.bankroll) for seat in party.view.seats] == [
        ("bot", 510),
        ("person", 500),
        ("bot", 490),
    ]


def test_everyone_at_a_librarys_table_is_a_person():
    table = Table.from_dict(cases("table-dict-1"))
    stand_to_the_end(table)
    assert [(seat.name, seat.kind, seat.bankroll) for seat in table.view.seats] == [
        ("Ann", "person", 520),
        ("[Bot 1]", "person", 600),
    ]
