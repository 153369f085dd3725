"""The route that starts a game plan, and the plan as the page draws it."""

from collections.abc import Callable, Sequence
from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel

from upcard import background
from upcard.errors import UnreadableError, located
from upcard.formats.plan_export import plan_toml
from upcard.plans import words
from upcard.plans.card import card_svg
from upcard.plans.model import Appraisal, Outlook, PlanRequest, choices, with_limits
from upcard.rules.rules import Rules
from upcard.solver import cached
from upcard.strategy.counting import count_text
from upcard.strategy.plays import how_to_read
from upcard.table.lookup import find_table
from upcard.table.words.forms import labelled
from upcard.text.numbers import read_money, read_number, read_penetration, read_risk, read_whole
from upcard.web.lobby import OpenLobby, TableChoice
from upcard.web.wire import Json

router = APIRouter()
# A count that begins fewer rounds than this is left off the plot.
RAREST_PLOTTED = 0.003


class Wishes(BaseModel):
    """`typed` holds the form's fields as they were typed. One left empty takes its usual value."""

    game: TableChoice = TableChoice()
    typed: dict[str, str]


# Each field's label, and its reader.
Fields = dict[str, tuple[str, Callable[[str], Any]]]
_TABLE_FIELDS: Fields = {
    "min_bet": ("Table minimum", read_money),
    "max_bet": ("Table maximum", read_money),
    "penetration": ("Shoe dealt", read_penetration),
}
_OTHER_TABLE_FIELDS: Fields = {
    "min_bet": ("Its minimum", read_money),
    "max_bet": ("Its maximum", read_money),
    "penetration": ("Its shoe dealt", read_penetration),
}
_FIELDS: Fields = {
    "bankroll": ("Bankroll", read_money),
    "spread": ("Spread", read_number),
    "risk": ("Risk", read_risk),
    "hours": ("Hours in a trip", read_number),
    "rounds_per_hour": ("Rounds an hour", read_whole),
    "seats": ("Players", read_whole),
    "hands": ("Hands", read_whole),
    "top": ("Plays to learn", read_whole),
    "enter_at": ("Enter at", read_whole),
    "leave_below": ("Leave below", read_whole),
    "rounding": ("Rounding", str),
    "deck_estimate": ("Decks left", str),
}


@router.post("/plan")
async def plan(request: Wishes, lobby: OpenLobby) -> Json:
    typed = {name: text.strip() for name, text in request.typed.items() if text.strip()}
    if "bankroll" not in typed:
        raise UnreadableError("Say how much you have to play with, such as a bankroll of 10,000.")
    tables = [_table(request.game.titled_rules(lobby), typed, _TABLE_FIELDS)]
    if "other_table" in typed:
        other = find_table(typed["other_table"], lobby.database)
        tables.append(_table(other, typed, _OTHER_TABLE_FIELDS, prefix="other_"))
    counts = [typed.get("count", PlanRequest.count), *filter(None, [typed.get("other_count")])]
    notes: list[str] = []
    requests = choices(tables, counts, _read(typed, _FIELDS), notes.append)
    job = background.run_long(make_plans, requests, notes, progress=background.report)
    return {"job": lobby.jobs.add("plan", job)}


def make_plans(
    requests: Sequence[PlanRequest], notes: list[str], *, progress: Callable[[str, float], None]
) -> Json:
    from upcard.plans.planner import Planner
    from upcard.plans.runner import PlanRunner

    ranked = Planner(PlanRunner.of(0, None), progress, notes.append).ranked(requests)
    return plans_json(ranked, notes)


def plans_json(ranked: Sequence[Appraisal], notes: Sequence[str]) -> Json:
    return {
        "plans": list(map(_plan_json, ranked)),
        "ranking": {"headings": words.COMPARISON_HEADINGS, "rows": words.comparison(ranked)},
        "notes": [*dict.fromkeys(notes), *words.comparison_notes(ranked)],
    }


def _read(typed: dict[str, str], fields: Fields, prefix: str = "") -> dict[str, Any]:
    values = {}
    for name, (label, read) in fields.items():
        if prefix + name in typed:
            with located(label):
                values[name] = read(typed[prefix + name])
    return values


def _table(table: Rules, typed: dict[str, str], fields: Fields, prefix: str = "") -> Rules:
    with labelled({name: label for name, (label, _) in fields.items()}):
        return with_limits(table, _read(typed, fields, prefix))


def _plan_json(found: Appraisal) -> Json:
    plan, figures = found.plan, words.figures_of(found)
    return {
        "name": words.choice_name(found),
        "heading": words.heading(plan),
        "table": words.table_line(plan),
        "verdict": words.verdict(found),
        "isSound": found.verdict is Outlook.SOUND,
        "wins": found.wins,
        "bankroll": plan.bankroll,
        "bankrollNeeded": found.bankroll_needed,
        "winPerHour": figures.win_per_hour,
        "swingPerHour": figures.sd_per_hour,
        "hoursToSkill": figures.hours_to_skill if found.wins else None,
        "figures": [line._asdict() for line in words.figure_lines(found)],
        "bets": {"headings": words.bet_headings(plan), "rows": words.bet_lines(found)},
        "counts": [
            {"count": count_text(line.count), "frequency": line.frequency, "edge": line.edge}
            | {"bet": (step := plan.step_at(line.count)).bet * step.hands}
            for line in found.by_count
            if line.frequency >= RAREST_PLOTTED
        ],
        "howToCount": words.how_to_count(plan),
        "plays": [(line.hand, line.play) for line in found.plays],
        "howToRead": how_to_read(plan.rules),
        "file": plan_toml(plan, found.plays),
        "card": card_svg(found, cached.best_chart(plan.rules)),
    }
