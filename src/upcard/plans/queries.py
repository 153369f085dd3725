"""The plans that a save knows of, and the game that each is for each person."""

import hashlib
import sqlite3
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from upcard.background import Job
from upcard.codec import digest
from upcard.errors import IllegalError
from upcard.formats.plan_export import index_line, plan_toml
from upcard.plans.words import plan_title
from upcard.rules import Rules
from upcard.solver import cached
from upcard.store.database import Database
from upcard.store.slot import PLAN_KEY, table_key
from upcard.strategy.plan import Plan

# So that a chart once waited for is at hand, even where the cache cannot be written.
_CHARTS: dict[Rules, Job[cached.ChartAndEdge]] = {}


class SavedPlan(NamedTuple):
    number: int
    plan: Plan
    title: str


def keep_plan(database: Database, plan: Plan) -> int:
    """Returns its number, which is the same each time."""
    with database.transaction() as connection:
        return add_plan(connection, plan_toml(plan))


def saved_plans(database: Database) -> list[SavedPlan]:
    """The one played last comes first. A plan that was scored twice is listed once."""
    found: dict[str, SavedPlan] = {}
    for number, text in plan_texts(database).items():
        plan = saved_plan(text)
        title = f"{plan_title(plan)}, bankroll {plan.bankroll:,}"
        found.setdefault(digest(_judged_by(plan)), SavedPlan(number, plan, title))
    return list(found.values())


def number_of(database: Database, plan: Plan) -> int:
    """That under which `saved_plans` lists a plan that has been played."""
    return next(each.number for each in saved_plans(database) if _judged_by(each.plan) == _judged_by(plan))


def numbered_plan(database: Database, number: int) -> Plan:
    if (text := plan_texts(database).get(number)) is None:
        raise IllegalError(f"No plan {number} is saved. Make a plan, or open its file again.")
    return saved_plan(text)


@lru_cache(maxsize=256)
def saved_plan(text: str) -> Plan:
    from upcard.formats.plan_file import plan_in

    return plan_in(text, "A saved plan")


def plan_chart(plan: Plan) -> Job[cached.ChartAndEdge]:
    """A plan's table cannot open until this is done. It is remembered, so it seldom takes any time."""
    job = _CHARTS.get(plan.rules)
    if job is None or job.cancelled() or (job.done() and job.exception()):
        job = _CHARTS[plan.rules] = cached.chart_and_edge.job(plan.rules)
    return job


def plan_rules(plan: Plan) -> Rules:
    """The plan's bankroll is the stake, and there is a seat for someone to be watched."""
    return replace(plan.rules, stake=plan.bankroll, seats=max(2, plan.rules.seats), title=plan_title(plan))


def game_key(database: Database | None, plan: Plan, person: str) -> str:
    """Names a person's game at a plan's table. A game begun in save format 3 keeps the key that it has."""
    judged_by = _judged_by(plan)
    # Exactly as format 3 spelt it.
    old_key = f"{PLAN_KEY}{hashlib.sha256(str(judged_by).encode()).hexdigest()[:16]}:{person.casefold()}"
    if database:
        with database.guarded() as connection:
            if connection.execute("SELECT 1 FROM games WHERE key = ?", [old_key]).fetchone():
                return old_key
    return f"{PLAN_KEY}{digest(judged_by)}:{person.casefold()}"


def _judged_by(plan: Plan) -> tuple[object, ...]:
    """In plain values. It changes with anything that a player is judged by, and not with a new score."""
    count = plan.counting
    return (
        table_key(plan_rules(plan)),
        (*map(float, count.system.tags), float(count.start), count.rounding, count.deck_estimate),
        [(step.count, step.bet, step.hands) for step in plan.steps],
        sorted(map(index_line, plan.indices)),
        (plan.enter_at, plan.leave_below, plan.seats),
    )


def add_plan(connection: sqlite3.Connection, text: str) -> int:
    """Within a transaction. The same text always has the same number."""
    connection.execute("INSERT OR IGNORE INTO plans (text) VALUES (?)", [text])
    return int(connection.execute("SELECT id FROM plans WHERE text = ?", [text]).fetchone()[0])


def plan_texts(database: Database) -> dict[int, str]:
    """By number: the one played last comes first, and then those never played."""
    with database.guarded() as connection:
        return dict(
            connection.execute(
                """SELECT id, text FROM plans LEFT JOIN
                (SELECT plan, max(round) AS latest FROM graded_rounds GROUP BY plan) ON plan = id
                ORDER BY latest DESC, id DESC"""
            )
        )
