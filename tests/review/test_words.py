from decimal import Decimal

from upcard import Move
from upcard.coach.model import Standard
from upcard.counting.findings import PlanReview
from upcard.counting.model import Skill
from upcard.review.model import Habit, Review
from upcard.review.words import accuracy_words, result_parts, review_heading


def reviewed(**facts):
    habit = Habit("hard 16 against 7", Move.STAND, Move.HIT, times=2, cost=3.0)
    return Review(rounds=40, decisions=50, net=Decimal(-30), expected=-2.0, habits=[habit], **facts)


def test_the_heading_and_the_accuracy():
    assert review_heading(reviewed(), Standard.CHART) == "Your latest 40 rounds, against the chart"
    [by_the_cards] = set(Standard) - {Standard.CHART}
    assert review_heading(reviewed(), by_the_cards).endswith("against best play by the cards left")
    assert accuracy_words(reviewed()) == "Accuracy 96.0%: 2 wrong in 50 decisions."
    assert accuracy_words(Review(rounds=1)) == ""


def test_the_parts_of_a_result_add_up_to_it():
    found = reviewed(side_staked=100, side_net=Decimal(-20), side_expected=-5.0, abandoned=Decimal(-10))
    assert result_parts(found) == {
        "The game's edge": -2,
        "Mistakes": -3,
        "Luck": 5,
        "Side bets' edge, on 100 staked": -5,
        "Side bets' luck": -15,
        "Hands abandoned": -10,
    }


def test_a_plans_faults_stand_apart_from_mistakes_at_other_tables():
    planned = PlanReview(plan=None, player="North", plan_win_per_hour=20, rounds=30)
    for skill, cost in ((Skill.COUNTING, 4), (Skill.BETTING, 6), (Skill.PLAYING, 1)):
        planned.skills[skill].cost = cost
    found = reviewed(plans=[planned])
    assert review_heading(found, Standard.CHART).endswith("the chart, or your plan where you had one")
    assert result_parts(found) == {
        "The edge at the counts met": -2,
        "Counting faults": -4,
        "Betting faults": -6,
        "Playing faults": -1,
        "Mistakes at other tables": -2,
        "Luck": -15,
    }
