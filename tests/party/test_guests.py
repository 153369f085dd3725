"""Who comes in, under what name, and who gives way to whom."""

import pytest

from upcard.errors import IllegalError
from upcard.party import words
from upcard.party.guests import MAX_GUESTS
from upcard.web.party.screen import Goodbye

from helpers import CLASSIC, UPTIME
from party.evening import secret_of

TWO_SEATS = CLASSIC.replace(seats=2)
NEW_PHONE = secret_of("a new phone")


@pytest.mark.parametrize(
    "name",
    ["\u3164", "\u2800\u2800", "\u115f\u1160", "\uffa0 \uffa0", "\ufe0f", "\u034f", "\u0301", "\u200d\u17b4"],
)
def test_a_name_that_shows_nothing_is_refused(evening, name):
    with pytest.raises(IllegalError, match="blank"):
        evening().session.enter(name, NEW_PHONE)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Ann", "\u0410nn"),
        ("Ann", "\u0391\u039d\u039d"),
        ("Ann", "A\u200dnn"),
        ("Ann", "Ann\u3164"),
        ("Ann", "Ann\ufe0f"),
        ("Ann", "\uff21nn"),
        ("Ann", "\U0001d5a0nn"),
        ("Ann", "\u13aann"),
        ("Ann", "\ua4eenn"),
        ("Bob", "B0b"),
        ("Bill", "BiII"),
        ("Amy", "Arny"),
        ("O'Neil", "O\u2019Neil"),
        ("\u0412\u0435\u0440\u0430", "Bepa"),
    ],
)
def test_a_name_that_looks_like_a_guests_or_a_former_guests_is_refused(evening, first, second):
    night = evening(first)
    with pytest.raises(IllegalError, match="looks too much like"):
        night.session.enter(second, NEW_PHONE)
    night.party.remove(first)
    with pytest.raises(IllegalError, match="looks too much like"):
        night.session.enter(second, NEW_PHONE)


def test_a_name_that_looks_like_a_computer_players_is_refused(evening):
    with pytest.raises(IllegalError, match="computer player"):
        evening().session.enter("[B0t l]", NEW_PHONE)


def test_names_that_can_be_told_apart_are_all_let_in(evening):
    names = [
        "Ann",
        "Anne",
        "Ian",
        "Lan",
        "Kai",
        "Kal",
        "José",
        "Jose",
        "Анна",
        "李",
        "明",
        "🎲",
        "🃏",
        "\u0645\u06cc\u200c\u0646\u0627",
        "?",
    ]
    night = evening()
    for name in names:
        night.session.enter(name, secret_of(name))
    assert [guest.name for guest in night.party.guests] == names


def test_an_absent_player_gives_way_to_a_guest_who_is_here_and_keeps_their_chips(evening):
    night = evening("Ann", "Bo", "Cy", "Di", rules=TWO_SEATS)
    night.deal("T T T T 6 7")
    night.play("stand")
    night.leave("Ann", "Cy")
    assert list(night.chips) == ["Ann", "Bo"]
    night.play("stand")
    assert night.chips == {"Bo": 490, "Di": 500}
    night.party.arrive(night["Ann"])
    night.party.want_seat(night["Bo"], False)
    assert night.chips == {"Di": 500, "Ann": 510}


def test_a_seat_is_kept_through_a_reload_for_a_bet_and_while_nobody_wants_it(evening):
    night = evening("Ann", "Bo", "Cy", rules=TWO_SEATS)
    night.party.depart(night["Ann"])
    night.wait(5)
    night.party.arrive(night["Ann"])
    night.party.bet(night["Ann"], 10, {})
    night.leave("Ann", "Cy")
    night.leave("Bo")
    assert list(night.chips) == ["Ann", "Bo"]
    night.party.arrive(night["Cy"])
    assert list(night.chips) == ["Ann", "Cy"]


def test_a_waiting_guest_is_seated_as_soon_as_a_player_has_been_gone_long_enough(evening):
    night = evening("Ann", "Bo", "Cy", rules=TWO_SEATS)
    night.leave("Bo")
    assert night.awaited == ["Ann", "Cy"]


def test_an_absent_guest_makes_room_at_a_full_party(evening):
    night = evening(*map(str, range(MAX_GUESTS)))
    night.leave("20")
    night.leave("10")
    night.join("One more")
    assert [night.party.guests.find(name) is None for name in ("20", "10", "One more")] == [
        True,
        False,
        False,
    ]


def test_one_action_clears_everyone_who_is_away(evening):
    night = evening("Ann", "Bo", "Cy")
    night.deal("T T T T T T T 7")
    night.party.depart(night["Ann"])
    night.party.depart(night["Cy"])
    night.party.remove_away()
    night.play("stand")
    assert ([guest.name for guest in night.party.guests], night.party.chips["Cy"]) == (["Bo"], 510)


@pytest.fixture
def night(evening):
    """Ann has won 10, and her phone has gone."""
    night = evening("Ann")
    night.deal("T T T 7")
    night.play("stand")
    night.party.depart(night["Ann"])
    return night


def claim(night, name="ann", secret=NEW_PHONE):
    night.session.enter(name, secret)
    assert night.party.guests.holding(secret) is None
    return night.session.claims.made_by(secret).number


@pytest.mark.parametrize("is_removed", [False, True])
def test_a_names_chips_go_only_to_someone_whom_the_host_lets_in(night, is_removed):
    if is_removed:
        night.party.remove("Ann")
    night.restart()
    night.session.answer_claim(claim(night), agrees=False)
    assert "did not give you" in night.session.claims.refusal_for(NEW_PHONE)
    number = claim(night)
    assert words.claim_words(night.session, "Ann").endswith("who has 510 chips at Classic.")
    night.session.answer_claim(number, agrees=True)
    night.restart()
    guests = night.party.guests
    assert (night.party.seat_of(guests.holding(NEW_PHONE)).bankroll, guests.holding(secret_of("Ann"))) == (
        510,
        None,
    )


@pytest.mark.parametrize("rules", [UPTIME, None])
def test_chips_cannot_be_had_by_taking_the_name_during_another_game(night, rules):
    night.party.remove("Ann")
    night.change_game(rules)
    claim(night)


def test_a_yes_is_for_the_one_who_asked(night):
    number = claim(night)
    with pytest.raises(IllegalError, match="Someone else is asking"):
        claim(night, secret=secret_of("a rival"))
    night.session.claims.forget(NEW_PHONE)
    claim(night, secret=secret_of("a rival"))
    with pytest.raises(IllegalError, match="no longer waiting"):
        night.session.answer_claim(number, agrees=True)


def test_a_claim_fails_when_the_names_own_phone_comes_back(night):
    claim(night)
    night.session.arrive(night["Ann"])
    assert (list(night.session.claims), "is back" in night.session.claims.refusal_for(NEW_PHONE)) == (
        [],
        True,
    )


def test_a_claim_goes_with_its_phone_which_sees_nothing_meanwhile(venue):
    place = venue()
    host, _ = place.host(), place.guest("Ann")
    host.act("remove", name="Ann")
    host.until(lambda update: not update["room"]["guests"])
    other = place.visitor("Other")
    other.send({"action": "enter", "name": "Ann"})
    assert other.until(lambda update: update["claim"]["name"])["room"] is None
    host.until(lambda update: update["host"]["claims"])
    other.close()
    host.until(lambda update: not update["host"]["claims"])


@pytest.mark.parametrize("is_restarted", [False, True])
def test_a_link_lapses_once_its_party_is_long_over(evening, hours_pass, is_restarted):
    night = evening("Ann", "Bo")
    old, carry_on = night.party.guests.code, night.restart if is_restarted else night.party.tick
    hours_pass(5)
    carry_on()
    assert night.party.guests.admits(old, NEW_PHONE)
    hours_pass(7)
    carry_on()
    night.restart()
    guests = night.party.guests
    assert [guests.admits(old, secret) for secret in (NEW_PHONE, secret_of("Bo"))] == [False, False]
    night.party.arrive(night["Bo"])
    assert (night.awaited, guests.admits(old, secret_of("Bo"))) == (["Bo"], True)


def test_a_link_that_nobody_has_used_waits_for_its_party(evening, hours_pass):
    night = evening()
    code = night.party.guests.code
    hours_pass(12)
    night.wait(1)
    assert night.party.guests.is_code(code)


def test_a_phone_left_open_is_let_go_and_scans_again_for_its_chips(venue, hours_pass):
    place, links = venue(), []
    place.hub.on_new_link = links.append
    ann = place.guest("Ann")
    hours_pass(7)
    assert ann.goodbye() == Goodbye.NOT_INVITED
    assert place.visitor("Ann").until(lambda update: True)["you"]["place"] == 0
    assert links == [place.link]
