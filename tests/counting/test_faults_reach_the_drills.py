"""A plan's review names each wrong count, and each fault comes back in the drill that works on it."""

import shlex

import pytest
from counters import make_plan, plan_session, plan_text

from upcard.background import wait_until
from upcard.coach.model import Standard
from upcard.counting.drills import CountSetup, Drill
from upcard.counting.session import CountSession
from upcard.course.drill import DrillSession
from upcard.history.queries import History
from upcard.store.learners import Learners
from upcard.strategy.rows import Cell, Row
from upcard.tui.review.screen import ReviewScreen

from helpers import CLASSIC, in_event_loop, terminal, wait_for_text
from web.conftest import review_roughly

PLAN = make_plan()
# The player hits 2 and 3 to 17, against 4, 5, 6, 2. That leaves +9 with 95 cards: true +4, and a bet of 100.
LOW_CARDS = "2 4 3 5 2 4 6 6 2 "


@pytest.fixture(autouse=True)
def rough_edges(monkeypatch):
    for name in ("HANDS", "HANDS_A_CHUNK"):
        monkeypatch.setattr(f"upcard.counting.count_edges.{name}", 300_000)


def second_round(database, cards, bet, move, count=None):
    Learners(database).choose("North")
    session = plan_session(PLAN, LOW_CARDS + cards, database)
    session.bet(10)
    for first in ("hit", "hit", "hit", "stand"):
        session.play(first)
    session.bet(bet)
    session.play(move)
    if count:
        session.answer(count)


def missed_cards(database, rules):
    drill = DrillSession(rules, database)
    wait_until(drill.has_every_mistake)
    return [cell for cell, grade in drill.grades().items() if grade == "missed"]


@pytest.mark.parametrize(("count", "given", "words"), [("-3", -3, "said -3"), ("?", None, "had lost it")])
def test_a_wrong_count_is_named_and_a_bet_that_came_of_it_is_wrong(upcard, database, count, given, words):
    second_round(database, "T T T T", 10, "stand", count)
    [plan] = upcard.json("review")["plans"]
    cost = plan["counting"]["cost"]
    assert plan["miscounts"] == [{"round": 2, "running": 5, "given": given, "faults": 1, "cost": cost}]
    assert [plan["betting"][name] for name in ("judged", "wrong", "miscounted", "cost")] == [1, 0, 1, 0]
    text = " ".join(upcard.text("review").split())
    assert f"After round 2 the running count was +5, and you {words}. 1 bet or play came of that" in text
    assert all(part in text for part in ("1 of 2 bets", "review --hand 2", "upcard drill counting"))


def test_a_play_that_came_of_a_wrong_count_is_a_mistake_but_no_missed_index(upcard, database):
    # Twelve against a 3 stands from +2. The round leaves the running count at +9.
    second_round(database, "T 3 2 9 T", 100, "hit", "0")
    found = upcard.json("review")
    assert (found["decisions"], found["mistakes"], found["plans"][0]["playing"]["miscounted"]) == (5, 1, 1)
    assert "drill indices" not in upcard.text("review")


@pytest.mark.soak
@pytest.mark.parametrize("names_the_file", [True, False])
def test_a_missed_index_comes_first_in_the_drill_that_the_review_prints(
    upcard, database, tmp_path, names_the_file
):
    second_round(database, "T 3 2 9 T", 100, "hit", "+9")
    (file := tmp_path / "my plan.toml").write_text(plan_text())
    Learners(database).choose("South")
    chosen = ["--plan", file, "--player", "North"] if names_the_file else []
    command = upcard.text("review", *chosen).rpartition("Practise: ")[2]
    drilled = upcard.typing([], *shlex.split(command)[1:], "--plain")
    assert "First: the 1 that you missed in play." in drilled
    assert "(12) against 3" in drilled
    assert missed_cards(database, PLAN.rules) == []

    Learners(database).choose("South")
    other = CountSession(Drill.INDICES, CountSetup.of_plan(PLAN), database)
    wait_until(other.is_ready)
    assert "missed" not in other.note


@pytest.mark.slow
def test_a_play_that_is_wrong_at_every_count_goes_to_the_strategy_drill_for_those_rules(upcard, database):
    second_round(database, "5 T 3 T", 100, "stand")
    assert "upcard drill all --saved-plan" in upcard.text("review")
    assert missed_cards(database, CLASSIC) == []
    assert missed_cards(database, CLASSIC.replace(decks=2)) == [Cell(Row("hard", 8), 10)]


@pytest.mark.slow
def test_a_right_departure_from_the_chart_is_not_sent_to_the_strategy_drill(database):
    second_round(database, "T 3 2 9 T", 100, "stand")
    assert missed_cards(database, PLAN.rules) == []


@in_event_loop
async def test_the_terminals_review_opens_the_drill(database, monkeypatch):
    monkeypatch.setattr("upcard.tui.review.screen.start_review", review_roughly)
    second_round(database, "T T T T", 10, "stand", "-3")
    async with terminal(lambda: ReviewScreen(History(database), Standard.CHART)) as pilot:
        await wait_for_text(pilot, "drill your faults")
        await pilot.press("d", "1")
        assert "Keep the count through a shoe" in await wait_for_text(pilot, "North · Your plan for")
