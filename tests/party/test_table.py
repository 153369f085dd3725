"""A party at a table: seats, bets, the clock, matches and the save."""

import random

import pytest

from upcard import Move, Rules, Table
from upcard.engine.seat import is_bot
from upcard.errors import IllegalError
from upcard.party import words
from upcard.party.guests import MAX_GUESTS
from upcard.party.table import Phase
from upcard.store.slot import StaleError
from upcard.table.judge import MOST_UNMARKED

from helpers import CLASSIC, random_rules
from party.evening import secret_of

# For two seats: 20 and 16, against a dealer's 17.
TWENTY_AND_SIXTEEN = "T T T T 6 7"


def said_to(night, name):
    return words.guest_words(night.party, night[name], words.room_words(night.party)).strip()


def test_bets_come_in_any_order_and_the_last_starts_the_deal(evening):
    night = evening("Ann", "Bo", "Cy")
    night.party.table.stack("T T T 9 T 6 7 T")
    night.party.bet(night["Cy"], 30, {})
    night.party.bet(night["Ann"], 10, {})
    assert night.awaited == ["Bo"]
    assert said_to(night, "Cy") == "You bet 30. Waiting for Bo to bet."
    night.party.bet(night["Bo"], 20, {})
    night.play("stand stand stand")
    assert night.chips == {"Ann": 510, "Bo": 480, "Cy": 470}


def test_a_bet_can_be_taken_back_and_outlasts_others_coming_and_going(evening):
    night = evening("Ann", "Bo", "Cy")
    night.party.bet(night["Ann"], 10, {})
    night.party.take_back(night["Ann"])
    night.party.bet(night["Ann"], 25, {})
    night.party.want_seat(night["Bo"], False)
    night.join("Di")
    assert [(seat.name, seat.next_bet) for seat in night.party.view.seats] == [
        ("Ann", 25),
        ("Cy", None),
        ("Di", None),
    ]


def test_nothing_is_dealt_while_everyone_sits_out(evening):
    night = evening("Ann", "Bo")
    night.party.seat_bots(2)
    night.party.sit_out(night["Ann"])
    night.party.sit_out(night["Bo"])
    assert (night.party.phase, night.party.take_steps()) == (Phase.BETTING, [])
    night.party.take_back(night["Bo"])
    night.party.bet(night["Bo"], 5, {})
    assert [step.event.player for step in night.party.take_steps()[:4]].count("Ann") == 0


@pytest.mark.parametrize(
    ("amount", "side", "words"),
    [(501, {}, "too much"), (0, {}, "too little"), (10, {"perfect-pairs": 5}, "does not offer")],
)
def test_a_bet_against_the_rules_is_refused_as_it_is_made(evening, amount, side, words):
    night = evening("Ann", "Bo")
    with pytest.raises(IllegalError, match=words):
        night.party.bet(night["Ann"], amount, side)
    assert night.awaited == ["Ann", "Bo"]


def test_a_side_bet_is_held_through_a_restart_and_paid(evening):
    night = evening("Ann", "Bo", rules=CLASSIC.replace(side_bets="perfect-pairs"))
    night.party.table.stack("Ts 9c 7d Ts 9d Tc")
    night.party.bet(night["Ann"], 10, {"perfect-pairs": 2})
    night.restart()
    night.party.bet(night["Bo"], 10, {})
    night.play("stand stand")
    assert night.chips == {"Ann": 500 + 10 + 2 * 25, "Bo": 510}


def test_a_late_arrival_waits_for_the_next_round(evening):
    night = evening("Ann", "Bo")
    night.deal(TWENTY_AND_SIXTEEN)
    night.join("Cy")
    assert said_to(night, "Cy").startswith("You are in from the next round.")
    night.play("stand stand")
    assert night.awaited == ["Ann", "Bo", "Cy"]


def test_extra_guests_watch_and_get_seats_in_turn(evening):
    night = evening("Ann", "Bo", "Cy", "Di", rules=CLASSIC.replace(seats=2))
    assert said_to(night, "Di") == "Every seat is taken, so you are watching: number 2 in line."
    night.deal(TWENTY_AND_SIXTEEN)
    night.play("stand stand")
    night.party.want_seat(night["Ann"], False)
    night.party.want_seat(night["Ann"], True)
    assert night.awaited == ["Bo", "Cy"]
    night.party.want_seat(night["Bo"], False)
    night.party.want_seat(night["Cy"], False)
    assert night.chips == {"Di": 500, "Ann": 510}


def test_computer_players_play_and_give_up_their_seats(evening):
    night = evening("Ann", rules=CLASSIC.replace(seats=3))
    night.party.seat_bots(2)
    night.wait_for_coach(lambda: night.party.view.seats[0].next_bet)
    night.deal("T T T T 6 T 9 7 5")
    night.restart()
    night.play("stand")
    assert night.chips == {"[Bot 1]": 510, "Ann": 510, "[Bot 2]": 510}
    night.join("Bo")
    assert list(night.chips) == ["[Bot 1]", "Ann", "Bo"]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("ANN", "already joined"),
        ("[Bot 1]", "computer player"),
        ("x" * 21, "1 to 20"),
        ("a\u202eb", "printable"),
    ],
)
def test_a_name_must_be_ones_own(evening, name, words):
    with pytest.raises(IllegalError, match=words):
        evening("Ann").session.enter(name, secret_of("another"))


def test_a_party_has_room_for_so_many(evening):
    night = evening(*map(str, range(MAX_GUESTS)))
    with pytest.raises(IllegalError, match="full"):
        night.join("One more")


def test_the_clock_stands_a_slow_player_once_the_cards_have_arrived(evening):
    night = evening("Ann", "Bo")
    night.party.set_clock(10)
    night.deal(TWENTY_AND_SIXTEEN)
    night.wait(10.5)
    assert night.awaited == ["Ann"]
    night.wait(5)
    assert (night.awaited, night.party.news) == (["Bo"], "Time ran out for Ann.")
    assert night.party.match.score("Ann").decisions == 0


def test_the_clock_runs_for_bets_only_once_somebody_is_waiting(evening):
    night = evening("Ann", "Bo")
    night.party.set_clock(10)
    night.wait(1000)
    night.party.table.stack("T A T 7")
    night.party.bet(night["Bo"], 10, {})
    night.wait(9)
    assert night.awaited == ["Ann"]
    night.wait(2)
    assert [len(seat.hands) for seat in night.party.view.seats] == [0, 1]
    night.wait(20)
    assert (night.party.view.seats[1].insurance, night.party.view.question) == (0, "move")


def test_with_no_clock_nobody_is_hurried(evening):
    night = evening("Ann", "Bo")
    night.deal(TWENTY_AND_SIXTEEN)
    night.wait(10**6)
    assert night.awaited == ["Ann"]


def test_someone_who_has_gone_is_skipped_once_and_then_not_waited_for_until_they_are_back(evening):
    night = evening("Ann", "Bo")
    night.party.depart(night["Ann"])
    night.party.skip("Ann")
    for _ in range(2):
        assert night.awaited == ["Bo"]
        night.deal("T T T 7")
        night.play("stand")
    night.party.arrive(night["Ann"])
    assert (night.awaited, night.chips) == (["Ann", "Bo"], {"Ann": 500, "Bo": 520})


def test_a_removed_players_hand_stands_and_the_chips_wait_under_their_name(evening):
    night = evening("Ann", "Bo")
    night.deal(TWENTY_AND_SIXTEEN)
    night.party.remove("Ann")
    night.play("stand")
    assert night.chips == {"Bo": 490}
    night.party.join("ann", secret_of("another phone"))
    assert night.chips == {"Bo": 490, "Ann": 510}


def test_a_match_runs_from_equal_stakes_to_a_scoreboard(evening):
    night = evening("Ann", "Bo")
    night.deal(TWENTY_AND_SIXTEEN)
    night.play("stand stand")
    night.party.start_match(2)
    assert night.chips == {"Ann": 500, "Bo": 500}
    # Standing on 12 against a ten is wrong, and on 20 right; hitting 12 is right.
    night.deal("T T T T 2 7")
    night.play("stand stand")
    night.deal("T T T T 2 7 8", bet=20)
    night.play("stand hit stand")
    night.restart()
    night.wait_for_coach(lambda: not night.party.judge.is_thinking)
    standings = night.party.match.standings(night.party.view)
    assert [(*each[:4], each.score.right, each.score.decisions) for each in standings] == [
        (1, "Ann", 530, 30, 2, 2),
        (2, "Bo", 510, 10, 2, 3),
    ]
    with pytest.raises(IllegalError, match="match is over"):
        night.party.bet(night["Ann"], 10, {})


def test_a_match_ends_when_everyone_is_out_and_gives_no_new_stake(evening):
    night = evening("Ann", "Bo")
    night.party.start_match(10)
    night.party.table.stack("T T T 6 T 7")
    night.party.bet(night["Ann"], 500, {})
    night.party.bet(night["Bo"], 10, {})
    night.play("stand stand")
    with pytest.raises(IllegalError, match="no new stakes"):
        night.party.restake(night["Ann"])
    assert night.awaited == ["Bo"]
    night.party.table.stack("T T 6 T")
    night.party.bet(night["Bo"], 500, {})
    night.play("stand")
    night.deal("T T 6 T")
    night.play("stand")
    assert (night.party.phase, words.room_words(night.party)) == (Phase.OVER, "Ann and Bo share the win.")


def go_broke(night, name, against):
    """Both are dealt in, and the other wins 10."""
    night.party.table.stack("T T T 6 T 7")
    night.party.bet(night[name], 500, {})
    night.party.bet(night[against], 10, {})
    night.play("stand stand")


@pytest.mark.parametrize("is_removed", [False, True])
def test_a_match_waits_for_a_player_who_has_chips_but_has_left_the_seat(evening, is_removed):
    night = evening("Ann", "Bo")
    night.party.start_match(10)
    go_broke(night, "Ann", against="Bo")
    if is_removed:
        night.party.remove("Bo")
    else:
        night.party.want_seat(night["Bo"], False)
    night.restart()
    assert night.party.phase is Phase.BETTING
    assert "The match waits for Bo" in said_to(night, "Ann")
    if is_removed:
        night.join("Bo")
    else:
        night.party.want_seat(night["Bo"], True)
    assert (night.awaited, night.chips) == (["Bo"], {"Ann": 0, "Bo": 510})


def test_someone_who_is_out_of_a_match_gives_way_to_someone_who_can_play(evening):
    night = evening("Ann", "Bo", "Cy", rules=CLASSIC.replace(seats=2))
    night.party.start_match(10)
    go_broke(night, "Ann", against="Bo")
    night.party.set_clock(0)
    assert night.awaited == ["Bo", "Cy"]
    assert said_to(night, "Ann") == "You are out of the match, and watching."


@pytest.mark.parametrize("rounds", [0, 5])
def test_an_early_end_can_be_taken_back(evening, rounds):
    night = evening("Ann", "Bo")
    night.party.start_match(rounds)
    night.deal(TWENTY_AND_SIXTEEN)
    night.party.call_match()
    night.party.play_on()
    night.play("stand stand")
    night.party.bet(night["Ann"], 25, {})
    night.party.call_match()
    night.restart()
    assert night.party.phase is Phase.OVER
    night.party.play_on()
    assert (night.awaited, night.chips, night.party.match.played) == (["Bo"], {"Ann": 510, "Bo": 490}, 1)


def test_a_match_that_has_run_its_rounds_does_not_play_on(evening):
    night = evening("Ann")
    night.party.start_match(1)
    night.deal("T T T 7")
    night.party.call_match()
    night.play("stand")
    with pytest.raises(IllegalError, match="no early end"):
        night.party.play_on()


def test_open_play_allows_a_new_stake_and_the_scoreboard_counts_it(evening):
    night = evening("Ann")
    night.deal("T T 6 T", bet=500)
    night.play("stand")
    night.party.restake(night["Ann"])
    night.deal("T T T 7")
    night.party.call_match()
    assert night.party.phase is Phase.PLAYING
    night.play("stand")
    assert night.party.match.standings(night.party.view)[0][:4] == (1, "Ann", 510, -490)
    assert night.party.phase is Phase.OVER


def test_moves_that_outrun_the_coach_are_marked_by_the_chart(evening):
    night = evening("Ann")
    night.deal("T T T 7")
    night.play("stand")
    night.wait_for_coach(lambda: night.party.match.score("Ann").decisions)
    for _ in range(MOST_UNMARKED + 3):
        night.party.table.shuffle()
        night.deal("2 T 3 7", bet=1)
        night.play("stand")
    score = night.party.match.score("Ann")
    assert (score.right, score.decisions, len(night.party.judge.encode())) == (1, 4, MOST_UNMARKED)


def test_a_restart_in_mid_hand_changes_nothing(evening):
    night = evening("Ann", "Bo")
    night.party.set_clock(30)
    night.party.allow_hints(False)
    night.deal("8 T 6 8 7 T 3 T T T")
    night.party.accept(night["Ann"], 7)
    night.play("split")
    before = night.party
    night.restart()
    party = night.party
    assert (party.view, party.moment, party.guests.code) == (before.view, before.moment, before.guests.code)
    assert (party.clock.seconds, party.hints.are_on) == (30, False)
    assert party.guests.holding(secret_of("Ann")).serial == 7
    night.play("hit stand stand")
    assert night.chips == {"Ann": 520, "Bo": 510}


def test_a_party_is_kept_apart_from_the_hosts_games_and_holds_no_seats_secret(evening, upcard, home):
    night = evening("Ann")
    night.deal("T T T 7")
    night.play("stand")
    assert upcard.json("history")["rounds"] == 0
    assert [path.name for path in home.glob("*.db")] == []
    saved = b"".join(path.read_bytes() for path in (home / "party").iterdir())
    assert (b"Ann" in saved, secret_of("Ann").encode() in saved) == (True, False)


def test_a_second_copy_takes_the_party_over(evening):
    first = evening("Ann")
    evening()
    with pytest.raises(StaleError):
        first.join("Bo")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_whatever_guests_do_the_game_never_sticks_and_a_restart_loses_nothing(evening, seed):
    chance = random.Random(seed)
    rules = Rules.preset("uptime") if seed == 0 else random_rules(chance, seats=3, stake=40)
    night, names, rounds = evening(rules=rules), ["Ann", "Bo", "Cy", "Di", "Ed"], 0
    night.party.table = Table(rules, seats=(), seed=seed)
    night.party.set_clock(10)
    for _ in range(400):
        party, name = night.party, chance.choice(names)
        guest = party.guests.find(name)
        if guest is None:
            night.join(name)
            continue
        if not guest.screens:
            party.arrive(guest)
        if party.awaited and chance.random() < 0.7:
            guest = chance.choice(party.awaited)
        offer = chance.choice([*words.guest_offers(party, guest), None])
        match offer and offer.action:
            case "bet":
                party.bet(guest, min(10, int(party.seat_of(guest).bankroll)), {})
            case "play":
                party.play(guest, Move(offer.move))
            case "join" | "leave":
                party.want_seat(guest, offer.action == "join")
            case "sit_out" | "restake":
                getattr(party, offer.action)(guest)
            case "take_back" if not guest.is_dozing:
                party.take_back(guest)
            case None if chance.random() < 0.1:
                party.remove(guest.name)
            case None if chance.random() < 0.2:
                view = party.view
                night.restart()
                assert night.party.view == view
            case None:
                night.wait(chance.choice([8, 40]))
        party, rounds = night.party, night.party.match.played
        assert party.awaited or not any(s.next_bet or party.view.in_round for s in party.view.seats)
        assert not any(is_bot(seat) for seat in party.view.seats)
        assert all(said_to(night, guest.name) for guest in party.guests)
    assert rounds > 5
