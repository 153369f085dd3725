"""The page's requests for choosing a table: what there is, its rules in words, and saving one by name."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from upcard import background
from upcard.api import Context, request
from upcard.rules import KEYS, PRESETS, Rules, pay_tables
from upcard.rules.key import Group, Key
from upcard.rules.rules import with_settings
from upcard.rules.side_bets import PAY_TABLES, PayTable
from upcard.solver import cached
from upcard.store.database import SaveError
from upcard.store.slot import preset_title
from upcard.strategy.counting import SYSTEMS
from upcard.table.help import TableHelp
from upcard.table.lookup import find_table, titled
from upcard.table.naming import DEFAULT_NAME, forget_table, save_table
from upcard.table.queries import has_any_game, saved_tables
from upcard.table.taps import DOUBLE_TAP_SECONDS
from upcard.table.words.forms import RULE_LABELS, labelled, penetration_text
from upcard.table.words.guide import felt_legend, how_to_play, rules_line, what_is_different

RuleValue = bool | int | str
# A heading and its paragraph.
Section = tuple[str, str]

_PRESET_NAMES = {preset.title: name for name, preset in PRESETS.items()}
# The page has no field for side_odds: each side bet has its odds beneath it.
_LABELS = RULE_LABELS | {"side_odds": RULE_LABELS["side_bets"]}


class TableChoice(NamedTuple):
    """A preset or a saved table, and any changes to it."""

    preset: str = "classic"
    changes: Mapping[str, RuleValue] = {}

    def rules(self, context: Context) -> Rules:
        return with_settings(find_table(self.preset, context.database), self.changes)

    def titled_rules(self, context: Context) -> Rules:
        return titled(context.database, self.rules(context))


CLASSIC = TableChoice()


class ListedTable(NamedTuple):
    name: str
    is_named: bool


class Setup(NamedTuple):
    presets: dict[str, str]
    tables: list[ListedTable]
    systems: dict[str, str]
    double_tap_seconds: float
    has_played: bool


class PayLine(NamedTuple):
    name: str
    words: str
    odds: float


class ShownPayTable(NamedTuple):
    name: str
    title: str
    about: str
    lines: list[PayLine]


class RuleField(NamedTuple):
    """With no `choices`, it is a number from `min` to `max`."""

    key: str
    label: str
    meaning: str
    group: str
    choices: Sequence[RuleValue] | None
    min: int = 0
    max: int = 0


class RulesForm(NamedTuple):
    """`labels` are what a refusal calls each field."""

    groups: list[Group]
    keys: list[RuleField]
    labels: dict[str, str]
    side_bets: list[ShownPayTable]
    default_name: str


class TableRules(NamedTuple):
    """`idle` keys change nothing at this table. `penetration` gives the same cut if it is typed."""

    name: str
    title: str
    theme: str
    line: list[str]
    legend: list[str]
    guide: list[Section]
    different: str
    values: dict[str, RuleValue | None]
    idle: list[str]
    cut_cards: int
    penetration: str
    side_bets: list[ShownPayTable]
    game: TableChoice


class TablePrice(NamedTuple):
    """`effects` are what each rule gives the player, by its key."""

    ev: float
    classic_ev: float
    effects: dict[str, float]
    side_bets: dict[str, float]


class ChosenTable(NamedTuple):
    game: TableChoice
    words: str = ""


@request("table/setup")
async def setup(context: Context) -> Setup:
    tables, has_played = [], True
    # The presets can still be played, and the table says what is wrong with the save.
    with suppress(SaveError):
        tables = [ListedTable(table.name, table.is_named) for table in saved_tables(context.database)]
        has_played = has_any_game(context.database)
    presets = {name: preset.title for name, preset in PRESETS.items()}
    return Setup(
        presets, tables, {key: system.name for key, system in SYSTEMS.items()}, DOUBLE_TAP_SECONDS, has_played
    )


@request("table/form")
async def form(context: Context) -> RulesForm:
    keys, side_bets = map(_rule_field, KEYS.values()), map(shown_pay_table, PAY_TABLES.values())
    return RulesForm(list(Group), list(keys), _LABELS, list(side_bets), DEFAULT_NAME)


@request("table/rules")
async def describe(context: Context, game: TableChoice) -> TableRules:
    with labelled(_LABELS):
        rules = game.titled_rules(context)
    return table_rules(rules, game if game.preset in PRESETS else None)


@request("table/help")
async def opening_of_help(context: Context, game: TableChoice) -> list[Section]:
    """What is different at a variant's table, once the solver has said what that costs."""
    table_help = TableHelp(game.rules(context))
    await background.until(table_help.is_complete)
    return table_help.opening()


@request("table/edge")
async def edge(context: Context, game: TableChoice) -> TablePrice:
    rules = game.rules(context)
    async with context.state(_pricing_lock):
        found, effects = await background.result_of(cached.explained_edge.long_job(rules))
    changes = {effect.key: effect.change for effect in effects}
    return TablePrice(found.ev, found.ev - sum(changes.values()), changes, found.side_bets)


@request("table/save")
async def save(context: Context, game: TableChoice, name: str = "") -> ChosenTable:
    """`game.preset` is the table that the form was opened on."""
    with labelled(_LABELS):
        rules = game.rules(context)
    if not name.strip() and (preset := preset_title(rules)):
        return ChosenTable(TableChoice(_PRESET_NAMES[preset]))
    if context.database.trouble:
        return ChosenTable(game, f"This table is not saved. {context.database.trouble}")
    named, words = save_table(context.database, name.strip(), rules, editing=game.preset)
    return ChosenTable(TableChoice(named.title), words)


@request("table/forget")
async def forget(context: Context, name: str) -> ChosenTable:
    return ChosenTable(CLASSIC, forget_table(context.database, name))


def table_rules(rules: Rules, game: TableChoice | None = None) -> TableRules:
    """With no `game` it is named by its rules, which no renaming in another tab can lose."""
    return TableRules(
        name=_PRESET_NAMES[rules.title] if rules.title == preset_title(rules) else rules.title,
        title=rules.title,
        theme=rules.theme,
        line=rules_line(rules),
        legend=felt_legend(rules),
        guide=how_to_play(rules),
        different=what_is_different(rules),
        values=rules.to_dict() | {"reshuffle_at": rules.reshuffle_at},
        idle=[name for name, key in KEYS.items() if not key.matters(rules)],
        cut_cards=rules.reshuffle_point,
        penetration=penetration_text(rules),
        side_bets=[shown_pay_table(table) for table in pay_tables(rules).values()],
        game=game or TableChoice(changes=rules.to_dict()),
    )


def _pricing_lock(context: Context) -> asyncio.Lock:
    """One table is priced at a time, since a form asks at every change."""
    return asyncio.Lock()


def _rule_field(key: Key) -> RuleField:
    if isinstance(key.allowed, range):
        return RuleField(key.name, key.label, key.meaning, key.group, None, key.allowed[0], key.allowed[-1])
    return RuleField(key.name, key.label, key.meaning, key.group, key.allowed)


def shown_pay_table(table: PayTable) -> ShownPayTable:
    lines = [PayLine(line.name, line.words, float(line.odds)) for line in table.lines]
    return ShownPayTable(table.name, table.title, table.about, lines)
