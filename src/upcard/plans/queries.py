"""The plans that a save knows of, and the game that each is for each person."""

import hashlib
import sqlite3
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from upcard.background import Job
from upcard.codec import digest
from upcard.errors import IllegalError
from upcard.formats.plan_export import index_line, later_settings, plan_toml
from upcard.plans.words import plan_facts, plan_title
from upcard.rules import Rules
from upcard.solver import cached
from upcard.store.database import Database
from upcard.store.slot import PLAN_KEY, table_key
from upcard.strategy.plan import Plan

# A removed plan keeps its row, for the rounds that were played to it. This comment then opens its text.
_REMOVED = "# Removed from the list"
# So that a chart once waited for is at hand, even where the cache cannot be written.
_CHARTS: dict[Rules, Job[cached.ChartAndEdge]] = {}


class SavedPlan(NamedTuple):
    number: int
    plan: Plan
    title: str
    details: str


def keep_plan(database: Database, plan: Plan) -> int:
    """Returns its number, which is the same each time."""
    with database.transaction() as connection:
        return add_plan(connection, plan_toml(plan))


def saved_plans(database: Database) -> list[SavedPlan]:
    """The one played last comes first. A plan that was scored twice is listed once. No two share a title."""
    distinct: dict[str, tuple[int, Plan]] = {}
    for number, text in plan_texts(database).items():
        if not text.startswith(_REMOVED):
            distinct.setdefault(digest(_judged_by(saved_plan(text))), (number, saved_plan(text)))
    facts = {number: plan_facts(plan) for number, plan in distinct.values()}
    titles = {number: f"{plan_title(plan)}, bankroll {plan.bankroll:,}" for number, plan in distinct.values()}

    def told_apart(number: int) -> str:
        namesakes = [facts[other] for other in titles if other != number and titles[other] == titles[number]]
        own = [fact for fact in facts[number] if not all(fact in other for other in namesakes)]
        is_unclear = namesakes and (not own or facts[number] in namesakes)
        return ", ".join([titles[number], *own, *([f"number {number}"] if is_unclear else [])])

    return [
        SavedPlan(number, plan, told_apart(number), ", ".join(facts[number]))
        for number, plan in distinct.values()
    ]


def remove_plan(database: Database, number: int) -> None:
    """From the list. Its rounds stay in the history, and opening its file again brings back its game."""
    with database.transaction() as connection:
        judged_by = _judged_by(numbered_plan(database, number))
        for each, text in plan_texts(database).items():
            if not text.startswith(_REMOVED) and _judged_by(saved_plan(text)) == judged_by:
                connection.execute(
                    "UPDATE plans SET text = ? WHERE id = ?", [f"{_REMOVED}: {each}\n{text}", each]
                )


def number_of(database: Database, plan: Plan) -> int:
    """That under which `saved_plans` lists a plan that has been played, or did before it was removed."""
    texts = sorted(plan_texts(database).items(), key=lambda pair: pair[1].startswith(_REMOVED))
    return next(number for number, text in texts if _judged_by(saved_plan(text)) == _judged_by(plan))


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
        *later_settings(plan).items(),
        *(["red sevens"] if count.system.red_sevens else []),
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
