"""Changing game, restarting, a locked save, and a save that an earlier release wrote."""

import sqlite3
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from upcard import Move
from upcard.errors import IllegalError
from upcard.party.model import RETRY_SECONDS, LockedError
from upcard.party.table import Phase
from upcard.web.party.screen import Goodbye

from helpers import CLASSIC, UPTIME
from party.evening import secret_of

# Written by `upcard party --clock=600 --no-hints`, killed in mid-hand, and then `upcard party --videocart`.
RELEASED = Path(__file__).parents[1] / "cases" / "format-3-party-two-games.sql"
RELEASED_AT = 1_798_705_526
TABLE_LINKS = "bb6prd5yud62kbwt", "cf9bY9iDCyWc23altF7BQzSBAa-hjkmQ"
CONSOLE_LINKS = "5rhrxykiakcef6g8", "VntZyQI9BL5ZMqBbuQ0p3QuS8h7ng2ip"


def links(night):
    return night.party.guests.code, night.party.guests.host_key


def names(night):
    return [guest.name for guest in night.party.guests]


def win_ten(night):
    night.deal("T T T 7")
    night.play("stand")


@pytest.fixture
def released(home, monkeypatch):
    (home / "party").mkdir(parents=True)
    with closing(sqlite3.connect(home / "party" / "party.db")) as connection:
        connection.executescript(RELEASED.read_text())
    behind = time.time() - RELEASED_AT - 60
    monkeypatch.setattr(time, "time", lambda now=time.time: now() - behind)


@pytest.fixture
def locked(home):
    @contextmanager
    def hold():
        with closing(sqlite3.connect(home / "party" / "party.db")) as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield

    return hold


def test_the_guests_and_settings_go_from_game_to_game_and_each_game_waits_as_it_is(evening):
    night = evening("Ann", "Bo", clock=45, hints=False, bots=0)
    night.deal("T T T T 6 7")
    night.play("stand")
    before, moment = links(night), night.party.moment
    night.change_game(None)
    assert (night.awaited, links(night), night.party.moment > moment) == (["Ann", "Bo"], before, True)
    night.join("Cy")
    night.change_game(UPTIME)
    assert night.chips == {"Ann": 500, "Bo": 500, "Cy": 500}
    assert (night.party.clock.seconds, night.party.hints.are_on) == (45, False)
    night.change_game(CLASSIC)
    night.play("stand")
    assert night.chips == {"Ann": 510, "Bo": 490, "Cy": 500}


def test_a_game_from_the_command_line_keeps_the_guests_and_stays_on_offer(evening):
    custom = CLASSIC.replace(decks=3)
    night = evening("Ann", rules=custom)
    win_ten(night)
    before = links(night)
    night.restart(rules=None)
    assert (night.awaited, links(night)) == (["Ann"], before)
    night.change_game(custom)
    assert night.chips == {"Ann": 510}
    with pytest.raises(IllegalError, match="no such game"):
        night.change_game(CLASSIC.replace(decks=5))


def test_games_keep_their_chips_when_nothing_can_be_saved(evening, home):
    home.mkdir()
    (home / "party").touch()
    night = evening("Ann")
    win_ten(night)
    night.change_game(None)
    night.change_game(CLASSIC)
    assert (night.chips, "unsaved" in night.party.slot.warning) == ({"Ann": 510}, True)


EVERY_FLAG = {"fresh": True, "rounds": 10, "clock": 30, "hints": False, "bots": 0}


@pytest.mark.parametrize("rules", [CLASSIC, UPTIME, None])
def test_the_same_command_resumes_whatever_the_host_has_made_of_the_party(evening, rules):
    night = evening("Ann", **EVERY_FLAG)
    night.party.start_match(0)
    night.party.set_clock(60)
    night.party.allow_hints(True)
    win_ten(night)
    night.party.call_match()
    night.change_game(rules)
    before = links(night), night.session.game.key
    for _ in range(2):
        night.restart()
        assert (links(night), night.session.game.key) == before
    night.change_game(CLASSIC)
    party = night.party
    assert (night.chips, party.phase, party.clock.seconds, party.hints.are_on) == (
        {"Ann": 510},
        Phase.OVER,
        60,
        True,
    )


def test_a_flag_that_is_new_acts(evening):
    night = evening("Ann", rounds=1)
    night.party.start_match(1)
    win_ten(night)
    night.restart(rounds=5, clock=20)
    party = night.party
    assert (party.phase, party.match.rounds, party.clock.seconds) == (Phase.GATHERING, 5, 20)


def test_fresh_drops_every_game_when_it_is_new_or_the_party_is_long_over(evening, hours_pass):
    night = evening("Ann")
    win_ten(night)
    night.change_game(UPTIME)
    night.restart(rules=None, fresh=True)
    assert (names(night), night.session.chips_under("Ann")) == ([], {})
    night.join("Bo")
    night.restart(fresh=False)
    night.restart(fresh=True)
    assert names(night) == ["Bo"]
    hours_pass(7)
    night.restart()
    assert names(night) == []


def test_the_host_starts_a_new_party_from_the_big_screen(venue):
    place = venue(rounds=5)
    host, ann, old = place.host(), place.guest("Ann"), place.link
    for game in ("console", "table:"):
        host.act("game", name=game)
    host.act("new_party")
    assert ann.goodbye() == Goodbye.NEW_PARTY
    room = host.until(lambda update: update["host"]["link"] != old)["room"]
    assert (room["guests"], room["phase"]) == ([], "gathering")
    assert place.guest("Ann").update["you"]["name"] == "Ann"


def test_a_locked_save_refuses_each_change_whole(evening, locked):
    night = evening("Ann", "Bo")
    night.deal("2 T T 3 6 7 4")
    night.party.take_steps()
    party, ann, before = night.party, night["Ann"], (night.party.view, night.party.moment, links(night))
    changes = [
        lambda: party.play(ann, Move.HIT),
        lambda: party.remove("Ann"),
        lambda: night.join("Cy"),
        lambda: party.start_match(3),
        lambda: night.change_game(None),
        night.session.start_new_party,
        party.renew_code,
    ]
    with locked():
        for change in changes:
            with pytest.raises(LockedError):
                change()
            assert (night.party.view, party.moment, links(night), party.take_steps()) == (*before, [])
    assert (night.party, night["Ann"], ann.screens, names(night)) == (party, ann, 1, ["Ann", "Bo"])
    night.play("hit")
    night.restart()
    assert night.party.view.hand.total == 9


def test_the_clock_waits_for_a_locked_save_and_a_guest_can_still_come_back(evening, locked):
    night = evening("Ann", "Bo", "Cy", clock=10)
    night.party.depart(night["Cy"])
    night.party.skip("Cy")
    night.deal("T T T T 6 7")
    with locked():
        night.wait(60)
        night.party.arrive(night["Cy"])
        night.wait(60)
        assert (night.awaited, night.party.is_locked, night.party.news) == (["Ann"], True, "")
    night.wait(RETRY_SECONDS)
    assert (night.awaited, night.party.is_locked, night["Cy"].is_dozing) == (["Ann"], False, False)
    night.wait(11)
    assert night.awaited == ["Bo"]


@pytest.mark.parametrize(
    ("rules", "action"), [(CLASSIC, {"action": "sit_out"}), (None, {"action": "motion", "motion": "pull"})]
)
def test_a_locked_save_does_not_end_the_server(venue, locked, rules, action):
    place = venue(rules=rules)
    host, ann = place.host(), place.guest("Ann")
    with locked():
        ann.act(**action)
        assert "holding the party's save" in ann.refusal()
        host.until(lambda update: update["host"]["warning"])
    serial = ann.act(**action)["serial"]
    ann.until(lambda update: update["you"]["serial"] == serial)
    host.until(lambda update: not update["host"]["warning"])


@pytest.mark.parametrize("flags", [{}, {"fresh": True, "rounds": 10}])
def test_a_released_save_opens_whole_with_each_games_guests_and_links(released, evening, flags):
    night = evening(**flags)
    party, view = night.party, night.party.view
    assert (links(night), party.clock.seconds, party.hints.are_on) == (TABLE_LINKS, 600, False)
    assert (night.awaited, party.chips) == (["Ann"], {"Ann": 475, "Bo": 475, "Cy": 475})
    assert [[card.code for card in seat.hands[0].cards] for seat in view.seats] == [
        ["2d", "2c"],
        ["5c", "9c"],
    ]
    assert (party.guests.holding(secret_of("Bo")), party.guests.admits("", secret_of("Bo"))) == (
        night["Bo"],
        True,
    )
    night.play("stand stand")

    night.restart(rules=None)
    assert (links(night), night.awaited) == (CONSOLE_LINKS, ["Di", "Ed"])
    assert night.party.chips == {"Di": 489, "Ed": 499}
    night.restart(rules=CLASSIC)
    assert (links(night), names(night), night.party.match.played) == (TABLE_LINKS, ["Ann", "Bo"], 2)


def test_a_released_save_of_long_ago_keeps_its_guests_and_chips(released, evening, hours_pass):
    hours_pass(24 * 30)
    night = evening(rules=None)
    assert not night.party.guests.is_code(CONSOLE_LINKS[0])
    night.party.arrive(night.party.guests.holding(secret_of("Ed")))
    assert (night.awaited, night.party.chips) == (["Ed"], {"Di": 489, "Ed": 499})
    night.change_game(CLASSIC)
    assert night.session.chips_under("Cy") == {"Classic": 475}
