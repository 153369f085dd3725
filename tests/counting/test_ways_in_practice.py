"""Red 7, the side count and walking away, at a plan's table and in the drills; and the list of plans."""

import random
from dataclasses import replace
from itertools import islice

import pytest
from counters import ByHand

from upcard import Shuffled, best_chart
from upcard.counting.drills import CountSetup
from upcard.counting.model import mark_bet
from upcard.counting.plan_table import plan_table
from upcard.counting.problems import AcesSeen, Run, TrueCount, runs
from upcard.counting.queries import graded_rounds
from upcard.formats.index_file import read_indices
from upcard.formats.plan_export import plan_toml
from upcard.formats.plan_file import plan_in
from upcard.history.queries import History
from upcard.plans.queries import game_key, keep_plan, number_of, numbered_plan, remove_plan, saved_plans
from upcard.strategy.counting import SYSTEMS, read_system
from upcard.strategy.plan import BetStep, Plan
from upcard.table.tray import Tray

from helpers import CLASSIC

RULES = CLASSIC.replace(decks=2, min_bet=25)


def plan_for(system, side_count=None, **more):
    keeping = CountSetup.of_table(RULES, read_system(system), side_count).keeping
    steps = (BetStep(-50, 25), BetStep(1, 40), BetStep(3, 110))
    indices = read_indices(["illustrious-18"])
    return Plan(rules=RULES, counting=keeping, steps=steps, bankroll=10**6, indices=indices, **more)


def play(session, plan, mind, rounds):
    """By the plan, with the count kept by hand. Returns all that the grader said."""
    strategy, said = plan.strategy(best_chart(RULES)), []
    for _ in range(rounds):
        leaves = plan.walk is not None and mind.for_a_bet() < plan.leave_below
        steps = session.sit_out() if leaves else session.bet(plan.step_at(mind.for_a_bet()).bet)
        while (view := session.view).moves:
            mind.watch(steps)
            steps = session.play(
                strategy.move_at(mind.for_a_play(), RULES, view.hand, view.upcard, view.moves)
            )
        shuffles = [step for step in steps if isinstance(step.event, Shuffled)]
        mind.watch([step for step in steps if step not in shuffles])
        if session.grader.question:
            session.answer(str(mind.running))
        mind.watch(shuffles)
        if leaves:
            mind.shuffle()
            assert sum(session.view.unseen) == RULES.shoe_size
        said += session.grader.feedback
    return said


@pytest.mark.parametrize(
    ("system", "side_count", "more"),
    [("red-7", None, {}), ("hi-opt-2", "aces", {}), ("hi-lo", None, {"leave_below": -1, "walk": 5})],
)
def test_a_perfect_counter_is_never_faulted(system, side_count, more):
    plan = plan_in(plan_toml(plan_for(system, side_count, **more)), "The plan")
    assert plan == plan_for(system, side_count, **more)
    said = play(
        plan_table(plan, None, "Ann", seed=1), plan, ByHand(RULES, system, aces=bool(side_count)), 120
    )
    assert [line.text for line in said if line.is_mistake] == []
    assert any(line.text.startswith("Right") for line in said)
    assert any("You walk to a fresh shoe" in line.text for line in said) == bool(more)
    assert any("Aces seen" in line.text for line in said) == bool(side_count)


@pytest.mark.parametrize(
    ("system", "side_count", "kept"), [("red-7", None, "hi-lo"), ("hi-opt-2", "aces", "hi-opt-2")]
)
def test_one_who_forgets_the_sevens_or_the_aces_is_faulted(system, side_count, kept):
    plan = plan_for(system, side_count)
    said = play(plan_table(plan, None, "Ann", seed=1), plan, ByHand(RULES, kept), 80)
    assert any(line.is_mistake and line.text.startswith("Betting") for line in said)


def test_staying_at_a_bad_shoe_is_faulted():
    plan = plan_for("hi-lo", leave_below=-1, walk=5)
    said = play(plan_table(plan, None, "Ann", seed=1), plan_for("hi-lo"), ByHand(RULES, "hi-lo"), 60)
    assert any("off the plan, which sits out" in line.text for line in said)


def test_red_sevens_outlast_the_save_and_so_do_the_rounds_of_a_removed_plan(database):
    plan, mind = plan_for("red-7"), ByHand(RULES, "red-7")
    for _ in range(15):
        assert not any(line.is_mistake for line in play(plan_table(plan, database, "Ann"), plan, mind, 2))
    [saved] = saved_plans(database)
    remove_plan(database, saved.number)
    assert saved_plans(database) == []
    rounds = graded_rounds(History(database), 100).values()
    assert [mark_bet(graded).charge for graded in rounds] == [None] * 30
    assert numbered_plan(database, number_of(database, plan)) == plan

    remove_plan(database, keep_plan(database, plan))
    keep_plan(database, plan)
    assert [each.plan for each in saved_plans(database)] == [plan]


def test_plans_of_one_title_are_told_apart_and_one_can_be_removed(database, upcard):
    plan = plan_for("hi-lo")
    for each in (plan, replace(plan, rules=replace(RULES, reshuffle_at=52)), replace(plan, seats=3)):
        keep_plan(database, each)
    crowded, shallow, _ = titles = [each["title"] for each in upcard.json("plans")["plans"]]
    assert ("2 other players" in crowded, "50% dealt" in shallow, len(set(titles))) == (True, True, 3)
    assert [each["number"] for each in upcard.json("plans", "--remove", 2)["plans"]] == [3, 1]
    assert "No plan 9 is saved" in upcard.refusal("plans", "--remove", 9)


def test_each_way_of_counting_has_a_game_of_its_own():
    half_sevens = "-1,1,1,1,1,1,.5,0,0,-1"
    plans = [plan_for("red-7"), plan_for("zen"), plan_for("zen", "aces")]
    plans += [plan_for("zen", leave_below=-1, walk=walk) for walk in (1, 2)]
    plans += [replace(plans[0], counting=replace(plans[0].counting, system=read_system(half_sevens)))]
    assert len({game_key(None, plan, "Ann") for plan in plans}) == len(plans)
    assert not plan_in(plan_toml(plans[-1]), "The plan").counting.system.red_sevens


def test_the_chips_on_the_felt_make_the_plans_bets():
    limits = plan_table(plan_for("hi-lo"), None, "Ann", seed=1).bet_limits
    assert (limits.chips, limits.stepped(25, "up")) == ([5, 25, 100, 500], 30)


@pytest.mark.parametrize(("system", "side_count"), [("red-7", None), ("hi-opt-2", "aces")])
def test_the_running_count_drill_agrees_with_a_count_by_hand(system, side_count):
    keeping, mind, kinds = plan_for(system, side_count).counting, ByHand(RULES, system), set()
    for problem in islice(runs(RULES, keeping, random.Random(1)), 7):
        kinds.add(type(problem))
        mind.seen += problem.prompt().cards
        if isinstance(problem, Run | AcesSeen):
            right = mind.running if isinstance(problem, Run) else sum(card.rank == "A" for card in mind.seen)
            assert (problem.accepts(str(right)), problem.accepts(str(right + 1))) == (True, False)
    assert (AcesSeen in kinds, SYSTEMS[system].step) == (bool(side_count), 1)


def test_the_true_count_drill_allows_for_the_aces():
    # Three decks are left with 18 aces, six over their share: (3 + 2 × 6) ÷ 3.
    problem = TrueCount(Tray(156, 312, 6), 3, plan_for("hi-opt-2", "aces").counting, aces_unseen=18)
    assert "Aces seen: 6" in problem.prompt().text
    assert [problem.accepts(answer) for answer in ("5", "1")] == [True, False]
    assert problem.working().endswith("is +5 for the bet.")


def test_in_plain_mode_a_seven_is_read_out_with_its_colour(upcard, tmp_path):
    asked = ("drill", "counting", "--count", "red-7", "--plain", "--seed", 1)
    lines = upcard.typing([], *asked).splitlines()
    cards = lines[lines.index("Running count?") - 13 :][:13]
    tags = dict.fromkeys(("2", "3", "4", "5", "6", "red 7"), 1) | dict.fromkeys(("8", "9", "black 7"), 0)
    assert any(card.endswith(" 7") for card in cards)
    assert "Right." in upcard.typing([sum(tags.get(card, -1) for card in cards) - 12], *asked)

    (tmp_path / "plan.toml").write_text(plan_toml(plan_for("red-7")))
    said = upcard.typing(
        ["25", "decline", "stand", "?"] * 15, "play", "--plan", tmp_path / "plan.toml", "--plain", "--seed", 1
    )
    assert {"A red 7 is shown.", "A black 7 is shown."} <= set(said.splitlines())
