"""Plans for the page to draw, made here on short runs and left where the browser keeps its last answer."""

import json
from dataclasses import replace
from functools import cache
from unittest.mock import patch

from upcard import Rules
from upcard.codec import to_json
from upcard.formats.index_file import read_indices
from upcard.plans import planner
from upcard.plans.model import choices
from upcard.plans.replies import ranked_plans
from upcard.plans.runner import PlanRunner
from upcard.solver.cached import best_chart
from upcard.strategy.plays import play_lines


@cache
def answer_for(*tables, bankroll=10_000):
    settings = {"bankroll": bankroll, "indices": [], "every_cut": True}
    requests = choices([Rules.preset(name) for name in tables], ["hi-lo"], settings, print)
    with patch.multiple(planner, HANDS_TO_FIT=3 * 10**6, MOST_HANDS_TO_SCORE=10**7):
        ranked = planner.Planner(PlanRunner.of(0, 1), lambda *_: None, print).ranked(requests)
    # Plays to fill the page, without the wait for a table's own.
    indices = read_indices(["illustrious-18", "fab-4"])
    filled = []
    for found in ranked:
        plan = replace(found.plan, indices=indices)
        plays = tuple(play_lines(plan.rules, plan.strategy(best_chart(plan.rules))))
        filled.append(replace(found, plan=plan, plays=plays))
    return to_json(ranked_plans(filled, []), for_page=True)


def visit_with(visit, answer, **options):
    script = f"localStorage['plan-answer'] ??= {json.dumps(json.dumps(answer))}"
    return visit("plans", script=script, **options)
