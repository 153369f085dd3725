"""Reading a plan file."""

import re
from dataclasses import replace
from math import isfinite
from typing import Any

from upcard.errors import IllegalError, Tell, UnreadableError, UpcardError, located, quoted
from upcard.files import FilePath, read_text
from upcard.formats.numbers import read_money
from upcard.rules.keys import KEYS
from upcard.rules.legality import check_seats
from upcard.rules.names import is_printable
from upcard.rules.rules import UNNAMED, Rules, with_settings
from upcard.rules.settings import MAX_TITLE_LENGTH
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.counting import read_system
from upcard.strategy.files.index_file import indices_in
from upcard.strategy.files.plan_export import BELOW, VERSION, fingerprint
from upcard.strategy.files.typed_toml import Part, read_parts
from upcard.strategy.indices import Index
from upcard.strategy.plan import BetStep, Figures, Plan, check_step
from upcard.strategy.ramp import MAX_COUNT

MOST_PLAYS = 2_000
_HEADINGS = ("count", "bets", "indices", "rules", "figures")
_MAKE_ONE = "Make one with: upcard plan --bankroll 10000 --save plan.toml"


def read_plan(path: FilePath, *, tell: Tell | None = None, with_figures: bool = True) -> Plan:
    """The plan in a file. Its figures are None if it has been edited since they were worked out."""
    return plan_in(read_text(path), str(path), tell=tell, with_figures=with_figures)


def plan_in(text: str, name: str, *, tell: Tell | None = None, with_figures: bool = True) -> Plan:
    # A plan that has been through a chat or a forum comes in a fence.
    text = re.sub(r"^```\w*(?=\s*$)", "", text, flags=re.M)
    with located(name):
        if not re.search(r"^\s*\[\s*bets\s*\]", text, re.I | re.M):
            raise UnreadableError(f"it has no [bets], so it is not a plan. {_MAKE_ONE}")
        _check_version(text)
        parts = read_parts(text, _HEADINGS)
        plan = replace(_plan(parts), indices=_indices(parts["indices"], name, tell))
    if not with_figures:
        return plan
    figures = _figures(parts["figures"], plan)
    if tell and parts["figures"].values and not figures:
        tell(f"{name} has been edited, so its figures are left out. Score it with: upcard plan --plan FILE")
    return replace(plan, figures=figures)


def _check_version(text: str) -> None:
    """Before all else, since a later version may have settings that this one would refuse."""
    found = re.search(r"""^\s*["']?version["']?\s*=\s*["']?([^\s#"']*)""", text, re.I | re.M)
    if not found:
        raise UnreadableError(f"it has no version. Begin it with the line version = {VERSION}.")
    if found[1].removesuffix(".0") != str(VERSION):
        raise UnreadableError(
            f"its version is {quoted(found[1])}, and this Upcard reads version {VERSION}. Upgrade Upcard."
        )


def _plan(parts: dict[str, Part]) -> Plan:
    """Settings go in one at a time, so that a refusal can name its line."""
    outline, count, rules = parts[""], parts["count"], _rules(parts["rules"])
    outline.allow_only(("version", "bankroll", "seats", "rounds_per_hour", "hours"))
    count.allow_only(("system", "start", "rounding", "deck_estimate", "enter_at", "leave_below"))
    with outline.at("seats"):
        check_seats(rules, seats := read_money(outline.values.get("seats", 1)))
    counting, steps = _counting(count, rules), _steps(parts["bets"], rules, seats)
    with outline.at("bankroll"):
        if "bankroll" not in outline.values:
            raise UnreadableError("the bankroll is missing. Add a line such as bankroll = 10000.")
        bankroll = read_money(outline.values["bankroll"])
        plan = Plan(rules=rules, counting=counting, steps=steps, bankroll=bankroll, seats=seats)
    with outline.at("rounds_per_hour"):
        plan = replace(plan, rounds_per_hour=_number(outline, "rounds_per_hour", plan.rounds_per_hour))
    with outline.at("hours"):
        plan = replace(plan, hours=_number(outline, "hours", plan.hours))
    with count.at("enter_at"):
        enter_at = _number(count, "enter_at", None)
        plan = replace(plan, enter_at=enter_at, leave_below=enter_at)
    with count.at("leave_below"):
        return replace(plan, leave_below=_number(count, "leave_below", enter_at))


def _rules(part: Part) -> Rules:
    settings = dict(part.values)
    title = "".join(filter(is_printable, str(settings.pop("title", ""))))[:MAX_TITLE_LENGTH]
    with part.at("preset"):
        preset = Rules.preset(str(settings.pop("preset", "classic")))
    try:
        rules = with_settings(preset, settings)
    except UpcardError as error:
        named = [name for name in settings if name in str(error) and name not in KEYS]
        named += [name for name in settings if str(error).startswith(f"{name} ")]
        with part.at(named[-1] if named else ""):
            raise
    return replace(rules, title=title or rules.title or UNNAMED)


def _counting(part: Part, rules: Rules) -> CountKeeping:
    with part.at("system"):
        system = read_system(part.values.get("system", "hi-lo"))
    with part.at("start"):
        counting = CountKeeping(system, float(_number(part, "start", system.start(rules.decks))))
    for name in ("rounding", "deck_estimate"):
        if name in part.values:
            change: dict[str, Any] = {name: str(part.values[name]).strip().lower()}
            with part.at(name):
                counting = replace(counting, **change)
    return counting


def _steps(part: Part, rules: Rules, seats: int) -> tuple[BetStep, ...]:
    steps: dict[int, BetStep] = {}
    for name, bet in part.values.items():
        with part.at(name):
            step = _step(name, bet)
            check_step(rules, seats, step)
            if steps.setdefault(step.count, step) is not step:
                raise UnreadableError(f"count {step.count} already has a bet. Keep one.")
    if not any(step.bet for step in steps.values()):
        with part.at(""):
            raise IllegalError(f"nothing is bet. Add a line such as 2 = {rules.min_bet}.")
    steps.setdefault(-MAX_COUNT, BetStep(-MAX_COUNT, rules.min_bet))
    return tuple(sorted(steps.values()))


def _step(name: str, bet: object) -> BetStep:
    count = re.fullmatch(r"([+-]?\d{1,9})\+?", name)
    if not count and name != BELOW:
        raise UnreadableError(f"{quoted(name)} is not a count. Write a whole number such as 2, or {BELOW}.")
    several = re.fullmatch(r"(\d{1,3})\s*(?:[x×*]|hands? of)(.*)", str(bet).strip().lower())
    hands, each = (int(several[1]), several[2]) if several else (1, bet)
    return BetStep(int(count[1]) if count else -MAX_COUNT, read_money(each), hands)


def _indices(part: Part, name: str, tell: Tell | None) -> tuple[Index, ...]:
    part.allow_only(("plays",))
    plays = part.values.get("plays", "")
    text = "\n".join(map(str, plays)) if isinstance(plays, list) else str(plays)
    if text.count("\n") > MOST_PLAYS:
        with part.at("plays"):
            raise UnreadableError(f"there are over {MOST_PLAYS:,} plays. Is it the right file?")
    found: dict[object, Index] = {}
    for number, line in enumerate(text.split("\n"), start=part.lines.get("plays", 0)):
        if play := line.partition("#")[0].strip():
            with located(f"Line {number}"):
                for index in _play(play, f"{name}, line {number}", tell):
                    if found.setdefault((index.cell, index.move), index) != index:
                        raise UnreadableError("an earlier line gives this play another index. Keep one.")
    return tuple(found.values())


def _play(line: str, place: str, tell: Tell | None) -> tuple[Index, ...]:
    """Each line is read alone, so that none can pass for prose and be left out."""
    try:
        return indices_in(line, place, tell=tell)
    except UnreadableError as error:
        _, _, cause = str(error).partition("Line 1: ")
        raise UnreadableError(
            cause or f"{quoted(line)} is not a play. Write it like hard 16 vs T: stand at 0 and up."
        ) from None


def _figures(part: Part, plan: Plan) -> Figures | None:
    values = dict(part.values)
    if values.pop("for_plan", None) != fingerprint(plan):
        return None
    try:
        numbers: dict[str, Any] = {name: float(value) for name, value in values.items()}
        numbers["rounds"] = int(numbers.get("rounds", 0))
        return Figures(**numbers) if all(map(isfinite, numbers.values())) else None
    except (TypeError, ValueError, OverflowError):
        return None


def _number(part: Part, name: str, default: float | None) -> Any:
    if name not in part.values:
        return default
    text = str(part.values[name]).strip()
    if not re.fullmatch(r"[+-]?\d{1,9}(\.\d+)?", text):
        raise UnreadableError(f"{name} must be a number, not {quoted(text)}.")
    return float(text) if float(text) % 1 else int(float(text))
