"""An ordinary evening: company at the table, a middling cut, and the decks judged by eye."""

from dataclasses import replace

from upcard.plans.model import dealt_share
from upcard.strategy.plan import Plan

PLAYERS, ROUNDS_AN_HOUR, PENETRATION = 4, 70, 0.7


def ordinary_evening(plan: Plan) -> Plan:
    """The plan with each assumption that flatters it made ordinary. The bets and the plays stay."""
    rules, counting = plan.rules, plan.counting
    seats = max(plan.seats, min(PLAYERS, rules.seats + 1 - max(step.hands for step in plan.steps)))
    if dealt_share(shallower := rules.replace(penetration=PENETRATION)) < dealt_share(rules):
        rules = shallower
    if counting.deck_estimate == "exact" and (counting.side_count or not counting.system.imbalance):
        by_eye = replace(counting, deck_estimate="half")
        # One who walks away must still find a fresh shoe worth playing.
        counting = (
            by_eye
            if plan.walk is None or by_eye.off_the_top(rules) >= counting.off_the_top(rules)
            else counting
        )
    pace = min(plan.rounds_per_hour, ROUNDS_AN_HOUR) if seats > plan.seats else plan.rounds_per_hour
    return replace(plan, rules=rules, counting=counting, seats=seats, rounds_per_hour=pace)
