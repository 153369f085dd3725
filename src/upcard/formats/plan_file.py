"""Reading a plan file."""

import re
from collections.abc import Collection
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from math import isfinite
from typing import Any

from upcard.errors import IllegalError, Tell, UnreadableError, UpcardError, located, quoted, unknown
from upcard.files import FilePath
from upcard.formats.index_file import indices_in
from upcard.formats.plan_export import BELOW, VERSION, fingerprint, first_fingerprint
from upcard.rules import KEYS, Rules
from upcard.rules.legality import check_seats
from upcard.rules.rules import UNNAMED, with_settings
from upcard.rules.settings import read_title
from upcard.rules.titles import truly_titled, with_likely_look
from upcard.strategy.count_keeping import CountKeeping, read_side_count
from upcard.strategy.counting import read_system
from upcard.strategy.indices import Index
from upcard.strategy.plan import BetStep, Figures, Plan, check_back_counting, check_step
from upcard.strategy.ramp import MAX_COUNT
from upcard.text.commands import command_line
from upcard.text.numbers import read_money, read_number
from upcard.text.reading import read_text
from upcard.text.toml import Setting, read_settings

MOST_PLAYS, MOST_PLAY_CHARACTERS = 2_000, 150_000
_HEADINGS = ("count", "bets", "indices", "rules", "figures")
_MAKE_ONE = "Make one with: upcard plan --bankroll 10000 --save plan.toml"


@dataclass
class Part:
    """The settings under one heading, by name."""

    heading: str
    settings: dict[str, Setting] = field(default_factory=dict)

    @property
    def values(self) -> dict[str, Any]:
        return {name: setting.value for name, setting in self.settings.items()}

    def at(self, name: str) -> AbstractContextManager[None]:
        place = f"[{self.heading}]" if self.heading else "Before the first heading"
        return located(f"Line {self.settings[name].line}" if name in self.settings else place)

    def allow_only(self, names: Collection[str]) -> None:
        for name in self.settings:
            if name not in names:
                with self.at(name):
                    raise unknown("setting", name, names)


def read_plan(path: FilePath, *, tell: Tell | None = None, with_figures: bool = True) -> Plan:
    """The plan in a file. Its figures are None if it has been edited since they were worked out."""
    return plan_in(read_text(path), str(path), tell=tell, with_figures=with_figures)


def plan_in(text: str, name: str, *, tell: Tell | None = None, with_figures: bool = True) -> Plan:
    with located(name):
        parts = _parts(text)
        plan = replace(_plan(parts), indices=_indices(parts["indices"], name, tell))
    if not with_figures:
        return plan
    figures = _figures(parts["figures"], plan)
    if tell and parts["figures"].values and not figures:
        score = command_line("upcard", "plan", "--plan", name)
        tell(f"{name} has been edited, so its figures are left out. Score it with: {score}")
    return replace(plan, figures=figures)


def _parts(text: str) -> dict[str, Part]:
    """A part for each heading, and one named "" for what comes first."""
    if not re.search(r"\bbets\b", text, re.I):
        raise UnreadableError(f"it has no [bets], so it is not a plan. {_MAKE_ONE}")
    # The version comes first, since a later one may have headings that this one would refuse.
    _check_version(next((each.value for each in read_settings(text) if each.path == ("version",)), None))
    parts = {heading: Part(heading) for heading in ("", *_HEADINGS)}
    for setting in read_settings(text, _HEADINGS):
        heading, *names = setting.path if len(setting.path) > 1 else ("", *setting.path)
        parts[heading].settings[".".join(names)] = setting
    return parts


def _check_version(version: object) -> None:
    if version is None:
        raise UnreadableError(f"it has no version. Begin it with the line version = {VERSION}.")
    if str(version).removesuffix(".0") != str(VERSION):
        raise UnreadableError(
            f"its version is {quoted(version)}, and this Upcard reads version {VERSION}. Upgrade Upcard."
        )


def _plan(parts: dict[str, Part]) -> Plan:
    """Settings go in one at a time, so that a refusal can name its line."""
    outline, count, rules = parts[""], parts["count"], _rules(parts["rules"])
    outline.allow_only(("version", "bankroll", "seats", "rounds_per_hour", "hours"))
    count.allow_only(
        ("system", "start", "rounding", "deck_estimate", "side_count", "enter_at", "leave_below", "walk")
    )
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
    with count.at("walk"):
        if (walk := _number(count, "walk", None)) is not None:
            check_back_counting(None, 0 if "leave_below" in count.values else enter_at, walk)
    with count.at("leave_below"):
        return replace(plan, leave_below=_number(count, "leave_below", enter_at), walk=walk)


def _rules(part: Part) -> Rules:
    settings = {name: value for name, value in part.values.items() if name != "title"}
    with part.at("preset"):
        preset = Rules.preset(str(settings.pop("preset", "classic")))
    try:
        rules = with_settings(preset, settings)
    except UpcardError as error:
        named = [name for name in settings if name in str(error) and name not in KEYS]
        named += [name for name in settings if str(error).startswith(f"{name} ")]
        with part.at(named[-1] if named else ""):
            raise
    rules = rules if "preset" in part.values else with_likely_look(rules)
    return truly_titled(rules, read_title(part.settings.get("title")) or rules.title or UNNAMED)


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
    with part.at("side_count"):
        return replace(counting, side_count=read_side_count(part.values.get("side_count")))


def _steps(part: Part, rules: Rules, seats: int) -> tuple[BetStep, ...]:
    steps: dict[int, BetStep] = {}
    for name, setting in part.settings.items():
        with part.at(name):
            step = _step(name, setting)
            check_step(rules, seats, step)
            if steps.setdefault(step.count, step) is not step:
                raise UnreadableError(f"count {step.count} already has a bet. Keep one.")
    if not any(step.bet for step in steps.values()):
        with part.at(""):
            raise IllegalError(f"nothing is bet. Add a line such as 2 = {rules.min_bet}.")
    steps.setdefault(-MAX_COUNT, BetStep(-MAX_COUNT, rules.min_bet))
    return tuple(sorted(steps.values()))


def _step(name: str, setting: Setting) -> BetStep:
    count = re.fullmatch(r"([+-]?\d{1,9})\+?", name)
    if not count and name != BELOW:
        raise UnreadableError(f"{quoted(name)} is not a count. Write a whole number such as 2, or {BELOW}.")
    # TOML reads 0x50 as eighty, but here it is no hands of 50.
    hexadecimal = re.match(r"[^=]*=\s*(0x\w+)", setting.statement)
    bet = hexadecimal[1] if hexadecimal else setting.value
    several = re.fullmatch(r"(\d{1,3})\s*(?:[x×*]|hands? of)(.*)", str(bet).strip().lower())
    hands, each = (int(several[1]), several[2]) if several else (1, bet)
    return BetStep(int(count[1]) if count else -MAX_COUNT, read_money(each), hands)


def _indices(part: Part, name: str, tell: Tell | None) -> tuple[Index, ...]:
    part.allow_only(("plays",))
    if not (plays := part.settings.get("plays")):
        return ()
    is_list = isinstance(plays.value, list)
    text = "".join(f"{play}\n" for play in plays.value) if is_list else str(plays.value)
    if text.count("\n") > MOST_PLAYS or len(text) > MOST_PLAY_CHARACTERS:
        with part.at("plays"):
            limit = f"{MOST_PLAYS:,} lines or {MOST_PLAY_CHARACTERS:,} characters"
            raise UnreadableError(f"the plays are over the limit of {limit}. Is it the right file?")
    found: dict[object, Index] = {}
    # Counted back from the closing quotes or bracket, since TOML drops a line break after the opening ones.
    first = plays.line + max(0, plays.statement.count("\n") - text.count("\n"))
    last = plays.line + plays.statement.count("\n")
    for number, line in enumerate(text.split("\n"), start=first):
        if play := line.partition("#")[0].strip():
            with located(f"Line {min(number, last)}"):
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
    values = part.values
    if values.pop("for_plan", None) not in (fingerprint(plan), first_fingerprint(plan)):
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
    try:
        number = read_number(part.values[name])
    except UnreadableError:
        raise UnreadableError(f"{name} must be a number, not {quoted(part.values[name])}.") from None
    return number if number % 1 else int(number)
