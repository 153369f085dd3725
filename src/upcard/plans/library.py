"""`make_plan`, and what it shares with `upcard plan`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from upcard.arguments import native, number_within, require, whole_number
from upcard.errors import IllegalError, Tell, located
from upcard.files import FilePath, write_text
from upcard.formats.plan_export import plan_toml
from upcard.plans import alternatives
from upcard.plans.card import card_html, card_svg
from upcard.plans.model import (
    BESIDE_A_PLAN,
    LEAST_RISK,
    MOST_RISK,
    Appraisal,
    PlanRequest,
    choices,
    risk_wanted,
)
from upcard.plans.planner import Planner
from upcard.plans.runner import PlanRunner
from upcard.rules import Rules
from upcard.sim.index_choice import IndexSource
from upcard.sim.planned import PlanSource, plan_from
from upcard.sim.request import index_sources
from upcard.sim.simulation import warn
from upcard.solver import cached
from upcard.strategy.count_keeping import DeckEstimate, Rounding
from upcard.strategy.counting import SystemSpec
from upcard.text.numbers import read_money, read_number, read_risk, read_spread, read_whole

_WHOLE_NUMBERS = ("rounds_per_hour", "seats", "hands", "top", "enter_at", "leave_below", "walk")
_READERS: dict[str, Callable[[object], float]] = {
    "bankroll": read_money,
    "spread": read_spread,
    "hours": read_number,
    "kelly": read_number,
    **dict.fromkeys(_WHOLE_NUMBERS, read_whole),
}


def make_plan(
    rules: Rules | None = None,
    *,
    bankroll: float | str | None = None,
    risk: float | str | None = None,
    kelly: float | None = None,
    spread: float | str | None = None,
    hours: float | None = None,
    rounds_per_hour: int | None = None,
    seats: int | None = None,
    hands: int | None = None,
    count: SystemSpec | None = None,
    side_count: str | None = None,
    indices: IndexSource | Iterable[IndexSource] | None = None,
    top: int | None = None,
    without: str | Sequence[str] | None = None,
    enter_at: int | None = None,
    leave_below: int | None = None,
    walk: int | None = None,
    rounding: Rounding | None = None,
    deck_estimate: DeckEstimate | None = None,
    sweep: bool = False,
    plan: PlanSource | None = None,
    save: FilePath | None = None,
    card: FilePath | None = None,
    seed: int = 0,
    jobs: int | None = None,
    tell: Tell | None = None,
) -> Appraisal:
    """A counter's plan. The options, and their defaults, are those of `upcard plan`.

    `risk` is a fraction, or text such as `"5%"`. Given a `plan`, it scores that as it stands.
    """
    tell = tell or warn
    numbers = {"bankroll": bankroll, "spread": spread, "hours": hours, "kelly": kelly, "seats": seats}
    numbers |= {"rounds_per_hour": rounds_per_hour, "hands": hands, "top": top}
    numbers |= {"enter_at": enter_at, "leave_below": leave_below, "walk": walk}
    others = {
        "side_count": side_count,
        "without": without,
        "rounding": rounding,
        "deck_estimate": deck_estimate,
    }
    given = _read(numbers)
    given.update((name, value) for name, value in others.items() if value is not None)
    if indices is not None:
        given["indices"] = without_none(index_sources(indices))
    if risk is not None and kelly is not None:
        raise IllegalError("kelly and risk both say how much risk to take. Keep one.")
    most_risk = PlanRequest.risk if risk is None else _risk(risk)
    check_card(card, save)
    planner = Planner(PlanRunner.of(whole_number("seed", seed), jobs), lambda *_: None, tell)

    if plan is not None:
        shaping = [name for name in given if name not in (*BESIDE_A_PLAN, "kelly")]
        if shaping := shaping + [name for name, value in (("count", count), ("sweep", sweep)) if value]:
            raise IllegalError(f"A plan is scored as it is. Leave out {shaping[0]}.")
        saved = replace(
            plan_from(plan, tell), **{name: given[name] for name in BESIDE_A_PLAN if name in given}
        )
        if rules not in (None, saved.rules):
            tell("The plan overrides rules.")
        found = planner.score(saved, risk_wanted(most_risk, given.get("kelly")))
    elif rules is None or bankroll is None:
        raise IllegalError("Give the rules and a bankroll, as in make_plan(Rules(), bankroll=10_000).")
    else:
        given |= {"risk": most_risk, "every_cut": require("sweep", sweep, bool)}
        [request] = choices(
            [require("rules", rules, Rules)], [PlanRequest.count if count is None else count], given, tell
        )
        found = swept(planner.fit(request)) if sweep else planner.fit(request)
    save_plan(found, save, card)
    return found


def swept(found: Appraisal) -> Appraisal:
    return replace(found, sweep=alternatives.sweep(found))


def without_none(sources: Iterable[IndexSource]) -> list[IndexSource]:
    return [source for source in sources if str(source).strip().lower() != "none"]


def check_card(card: FilePath | None, save: FilePath | None) -> None:
    if card and save and Path(save).resolve() == Path(card).resolve():
        raise IllegalError("--save and --card name the same file. Give each its own.")
    if card and (suffix := Path(card).suffix).lower() not in ("", ".html", ".htm", ".svg"):
        raise IllegalError(f"A card is saved as .html or .svg, not {suffix}. A browser prints either.")


def save_plan(found: Appraisal, save: FilePath | None, card: FilePath | None) -> None:
    if save:
        write_text(Path(save), plan_toml(found.plan, found.plays))
    if card:
        draw = card_svg if Path(card).suffix.lower() == ".svg" else card_html
        write_text(Path(card), draw(found, cached.best_chart(found.plan.rules)))


def _read(numbers: Mapping[str, object]) -> dict[str, Any]:
    """Those that were given, each read as its option would be."""
    values = {}
    for name, value in numbers.items():
        if value is not None:
            with located(name):
                values[name] = _READERS[name](native(value))
    return values


def _risk(risk: float | str) -> float:
    if not isinstance(risk, str):
        return number_within("risk, as a fraction,", risk, LEAST_RISK, MOST_RISK)
    with located("risk"):
        return read_risk(risk)
