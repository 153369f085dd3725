"""A plan's table: who sits there, when the count is asked for, and what survives leaving."""

import asyncio
from dataclasses import replace
from decimal import Decimal

import pytest
from counters import make_plan, plan_session, plan_text

from upcard.api import Context
from upcard.coach.model import Standard
from upcard.counting.plan_table import plan_table
from upcard.counting.requests import OpenPractice
from upcard.engine.table import set_bankroll
from upcard.errors import IllegalError, UnreadableError
from upcard.formats.plan_export import plan_toml
from upcard.formats.plan_file import plan_in
from upcard.history.queries import History
from upcard.plans.queries import game_key, keep_plan, saved_plans
from upcard.review.session import start_replay
from upcard.rules.rules import Rules
from upcard.solver.cached import best_chart
from upcard.store.slot import Slot, StaleError
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.counting import SYSTEMS
from upcard.strategy.strategy import Strategy
from upcard.table.offers import Action
from upcard.table.queries import saved_tables
from upcard.table.session import TableSession

PLAN = make_plan()
TWO_HANDS = make_plan(bets='below = 10\n2 = "2 x 50"')
# The player has 2 and 3, and hits to 17 against the dealer's 4, 5, 6, 2. The count goes up by 9.
LOW_CARDS = "2 4 3 5 2 4 6 6 2 "
TWENTIES = "T T T T "


def said(session):
    return " ".join(verdict.text for verdict in session.grader.feedback)


def after_low_cards(cards, database=None, plan=PLAN):
    """Running +9 with 95 cards left, which is true +4."""
    session = plan_session(plan, LOW_CARDS + cards, database)
    session.bet(10)
    for move in ("hit", "hit", "hit", "stand"):
        session.play(move)
    assert not session.grader.feedback
    return session


def flat_bet_at_plus_4(database=None):
    session = after_low_cards(TWENTIES * 2, database)
    session.bet(10)
    session.play("stand")
    return session


@pytest.mark.parametrize(
    ("answer", "verdict", "score"),
    [
        ("+5", "Betting 10 was off the plan, which bets 100", "Counts 1/1 · bets 1/2"),
        ("-3", "Betting 10 was caused by a wrong count", "Counts 0/1 · bets 1/2"),
        ("?", "Betting 10 was caused by a wrong count", "Counts 0/1 · bets 1/2"),
        ("9", "Betting 10 was off the plan", "Counts 0/1 · bets 1/2"),
    ],
)
def test_a_doubtful_bet_is_judged_by_the_count_that_the_player_has(answer, verdict, score):
    session = flat_bet_at_plus_4()
    assert (session.question, said(session)) == ("What is the running count?", "")
    session.answer(answer)
    assert verdict in said(session)
    assert "running count is +5" in said(session)
    assert session.grader.score.startswith(score)


def test_nothing_is_dealt_until_the_question_is_answered():
    session = flat_bet_at_plus_4()
    assert [offer.action for offer in session.offers()] == [Action.ANSWER]
    for action in (lambda: session.bet(10), session.sit_out, lambda: session.play("hit")):
        with pytest.raises(IllegalError, match="First give the running count"):
            action()
    with pytest.raises(UnreadableError, match="'five' is not a number"):
        session.answer("five")
    session.answer("5")
    with pytest.raises(IllegalError, match="not been asked"):
        session.answer("5")


def test_an_index_play_is_right_and_neither_hint_nor_verdict_gives_the_count_away():
    session = after_low_cards("T 3 2 T T")
    session.bet(70)
    assert session.hint().result() == "The plan for hard 12 against 3: stand from +2, else hit."
    assert session.count_line(session.view) is None
    session.play("stand")
    assert said(session) == (
        "Betting 70 is not in the plan at any count. "
        "This shoe is no longer a clean one. The next shuffle starts a fresh try."
    )


def test_tomorrow_the_count_is_told_and_a_question_left_open_is_dropped(database):
    flat_bet_at_plus_4(database)
    session = plan_table(PLAN, database, "NORTH")
    assert session.grader.question
    assert session.sit_down().endswith("the running count is +5.")
    assert (session.grader.question, session.grader.score) == (None, "Counts 0/0 · bets 1/2 · plays 5/5")


def test_a_hand_left_in_mid_round_comes_back_and_is_graded(database):
    after_low_cards("T 3 2 T", database).bet(100)
    session = plan_table(PLAN, database, "North")
    assert session.sit_down().endswith("With the cards on show, the running count is +10.")
    session.play("stand")
    assert session.grader.score.endswith("bets 2/2 · plays 5/5")


def test_a_second_window_cannot_answer_again(database):
    first, second = flat_bet_at_plus_4(database), plan_table(PLAN, database, "North")
    first.answer("0")
    with pytest.raises(StaleError):
        second.answer("5")
    assert (said(second), second.grader.score) == (said(first), first.grader.score)


def test_each_person_and_each_plan_has_a_game_apart_from_the_ordinary_table(database):
    plan = make_plan(rules="stake = 20000")
    session = plan_session(plan, "T T 9 T", database)
    session.bet(10)
    session.play("stand")
    others = (
        plan_table(plan, database, "South"),
        plan_table(replace(plan, steps=plan.steps[:2]), database, "North"),
        TableSession(plan.rules, database),
    )
    assert [each.view.seat.bankroll for each in (session, *others)] == [19_990, 20_000, 20_000, 20_000]
    assert saved_tables(database) == []
    [saved] = saved_plans(database)
    assert saved.number == keep_plan(database, plan)
    practice = OpenPractice(Context(database))
    assert asyncio.run(practice.table(saved.number, "north")).view.seat.bankroll == 19_990
    with pytest.raises(IllegalError, match="No plan 7 is saved"):
        asyncio.run(practice.table(7, "North"))


def test_several_hands_are_one_persons_and_share_their_chips(database):
    session = plan_session(TWO_HANDS, "T 6 T T 5 9 9", database)
    session.set_hands(2)
    session.bet(50)
    session.play("stand")
    session.play("double")
    assert [seat.bankroll for seat in session.view.seats] == [20_150, 20_150]
    [career] = History(database).careers()
    assert (career.player, career.net, career.bankroll) == ("North", 150, 20_150)
    assert [point.chips for point in History(database).plot(career, 9)] == [20_000, 20_050, 20_150]


def test_one_who_is_short_of_chips_is_right_to_bet_what_they_have():
    session = after_low_cards("T T T T T T", plan=TWO_HANDS)
    set_bankroll(session._table, "North", Decimal(65))
    session.set_hands(2)
    with pytest.raises(IllegalError, match="2 hands of 50; you have 65"):
        session.bet(50)
    session.bet(32)
    session.play("stand")
    session.play("stand")
    assert (said(session), session.grader.question, session.view.seat.bankroll) == ("", None, 65)


def test_the_counter_sits_last_and_has_a_stand_in_only_while_watching():
    def dealt(steps):
        return [seat.name for seat in steps[0].view.seats]

    crowded = plan_table(make_plan(outline="seats = 3"), None, "North", seed=1)
    assert dealt(crowded.sit_out()) == ["[Bot 1]", "[Bot 2]", "North"]
    with pytest.raises(IllegalError, match="The plan sets who sits"):
        crowded.join("South")
    alone = plan_table(make_plan(rules="seats = 1"), None, "North", seed=1)
    assert dealt(alone.sit_out()) == ["[Bot 1]", "North"]
    assert dealt(alone.bet(10)) == ["North"]


def test_a_replay_judges_by_the_plan(database):
    session = after_low_cards("T 3 2 T T", database)
    session.bet(10)
    session.play("stand")
    session.answer("8")
    story = start_replay(database, 2, Standard.CHART).result()
    [remark] = [moment.remark for moment in story if moment.remark]
    assert story[0].text.startswith("Betting 10 was off the plan, which bets 100")
    assert (remark.is_mistake, remark.text[:26]) == (False, "That was right by the plan")
    assert story[-1].text == "The running count was +8, and you said +8."


@pytest.mark.soak
@pytest.mark.parametrize(
    ("rules", "system"),
    [
        (Rules.preset("spanish-21"), "hi-lo"),
        (Rules.preset("videocart"), "halves"),
        (Rules(decks=2, surrender="late", peek=False), "ko"),
        (Rules(decks=1, reshuffle_at=0), "zen"),
        (Rules(decks=1, reshuffle_at=52), "hi-lo"),
    ],
)
def test_the_simulators_player_is_charged_nothing_at_any_table(rules, system):
    rules, tags = rules.replace(min_bet=10, max_bet=100), SYSTEMS[system]
    plan = replace(PLAN, rules=rules, counting=CountKeeping(tags, tags.start(rules.decks)), seats=2)
    session = plan_table(plan, None, "North", seed=3)
    player = Strategy(best_chart(rules), plan.counting, plan.indices)
    for _ in range(80):
        steps = session.bet(plan.step_at(player.count(session.view)).bet)
        while session.view.moves:
            steps = session.play(player.move(session.view))
        if session.grader.question:
            last = [view for _, view in steps if view.in_round][-1]
            session.answer(str(tags.running(rules.decks, last.unseen)))
        assert not any(verdict.is_mistake for verdict in session.grader.feedback), said(session)
    assert not session.grader.score.startswith("Counts 0/")


def test_a_miscount_is_remembered_for_the_next_round():
    session = flat_bet_at_plus_4()
    session.answer("2")
    session.bet(10)
    session.play("stand")
    assert session.grader.latest.before.slip == -3


def test_a_plan_with_other_indices_is_another_game():
    fewer = replace(PLAN, indices=PLAN.indices[1:])
    reordered = replace(PLAN, indices=PLAN.indices[::-1])
    assert (
        game_key(None, fewer, "North") != game_key(None, PLAN, "North") == game_key(None, reordered, "north")
    )


ODD_PLAN = {
    "bets": 'below = 0\n1 = "2 x 25"',
    "outline": "seats = 3\nhours = 2.5",
    "count": "enter_at = 1\nleave_below = 0",
    "rules": 'peek = false\nblackjack_pays = "6:5"\nreshuffle_at = 52\nside_bets = "21+3"',
}
FIGURES = """[figures]
win_per_hour = 12.5
win_margin = 1
sd_per_hour = 400
average_bet = 20
risk_of_ruin = 0.05
trip_risk = 0.01
rounds = 1000000
"""


# As the release that wrote save format 3 named them.
@pytest.mark.parametrize(
    ("parts", "for_plan", "key"),
    [({}, "4f0b3f80", "plan:3e2ca56adac2cba6:north"), (ODD_PLAN, "cc122279", "plan:09feb2960aa890a0:north")],
)
def test_an_older_plan_keeps_its_figures_and_its_game(database, monkeypatch, parts, for_plan, key):
    monkeypatch.setattr(Rules, "__repr__", lambda rules: "spelt another way")
    text = f'{plan_text(**parts)}{FIGURES}for_plan = "{for_plan}"'
    plan = plan_in(text, "The plan")
    assert plan.figures.win_per_hour == plan_in(plan_toml(plan), "Saved again").figures.win_per_hour == 12.5
    assert plan_in(text.replace("20000", "30000"), "Edited").figures is None

    assert game_key(database, plan, "North") != key
    Slot(database, key, "Old", plan.rules).save({})
    assert game_key(database, plan, "North") == key
