"""Routes for choosing a table: what there is, its rules in words, and saving one under a name."""

from contextlib import suppress

from fastapi import APIRouter
from pydantic import BaseModel

from upcard import background
from upcard.course.drill import GRADES
from upcard.rules.key import Group, Key
from upcard.rules.keys import KEYS
from upcard.rules.presets import PRESETS
from upcard.rules.rules import Rules
from upcard.rules.side_bets import PAY_TABLES, PayTable, pay_tables
from upcard.store.database import SaveError
from upcard.store.slot import preset_title
from upcard.strategy.counting import SYSTEMS
from upcard.table.help import TableHelp
from upcard.table.naming import DEFAULT_NAME, forget_table, save_table
from upcard.table.queries import SavedTable, saved_tables
from upcard.table.taps import DOUBLE_TAP_SECONDS
from upcard.table.words.forms import RULE_LABELS, labelled, penetration_text
from upcard.table.words.guide import felt_legend, how_to_play, rules_line, what_is_different
from upcard.web.lobby import Lobby, OpenLobby, TableChoice
from upcard.web.wire import Json

router = APIRouter()
_PRESET_NAMES = {preset.title: name for name, preset in PRESETS.items()}
# The page has no field for side_odds: each side bet has its odds beneath it.
_LABELS = RULE_LABELS | {"side_odds": RULE_LABELS["side_bets"]}


class TableName(BaseModel):
    name: str = ""


class NamedRules(TableName):
    """`game.preset` is the table that the form was opened on."""

    game: TableChoice


@router.get("/setup")
async def setup(lobby: OpenLobby) -> Json:
    return {
        "presets": {name: preset.title for name, preset in PRESETS.items()},
        "tables": [{"name": table.name, "isNamed": table.is_named} for table in _saved_tables(lobby)],
        "systems": {key: system.name for key, system in SYSTEMS.items()},
        "grades": GRADES,
        "doubleTapSeconds": DOUBLE_TAP_SECONDS,
    }


@router.get("/rules/form")
async def form() -> Json:
    return {
        "groups": list(Group),
        "keys": [_key_json(key) for key in KEYS.values()],
        "labels": _LABELS,
        "sideBets": [_pay_table_json(table) for table in PAY_TABLES.values()],
        "defaultName": DEFAULT_NAME,
    }


@router.post("/rules")
async def describe(game: TableChoice, lobby: OpenLobby) -> Json:
    with labelled(_LABELS):
        return rules_json(game.titled_rules(lobby), game)


def rules_json(rules: Rules, game: TableChoice) -> Json:
    return {
        "name": _PRESET_NAMES.get(rules.title, rules.title),
        "title": rules.title,
        "theme": rules.theme,
        "line": rules_line(rules),
        "legend": felt_legend(rules),
        "guide": how_to_play(rules),
        "different": what_is_different(rules),
        "values": rules.to_dict() | {"reshuffle_at": rules.reshuffle_at},
        "idle": [name for name, key in KEYS.items() if not key.matters(rules)],
        "cut": {"cards": rules.reshuffle_point, "dealt": penetration_text(rules)},
        "sideBets": [_pay_table_json(table) for table in pay_tables(rules).values()],
        "game": _by_its_rules(game, rules),
    }


@router.post("/help")
async def opening_of_help(game: TableChoice, lobby: OpenLobby) -> list[tuple[str, str]]:
    """What is different at a variant's table, once the solver has said what that costs."""
    table_help = TableHelp(game.rules(lobby))
    await background.until(table_help.is_complete)
    return table_help.opening()


@router.post("/edge")
async def edge(game: TableChoice, lobby: OpenLobby) -> Json:
    rules = game.rules(lobby)
    found, effects = await lobby.price(rules)
    return {
        "ev": found.ev,
        "classicEv": found.ev - sum(effect.change for effect in effects),
        "effects": [{"key": each.key, "words": each.words, "change": each.change} for each in effects],
        "sideBets": found.side_bets,
    }


@router.post("/tables/save")
async def save(request: NamedRules, lobby: OpenLobby) -> Json:
    with labelled(_LABELS):
        rules, title = request.game.rules(lobby), request.name.strip()
    if not title and (preset := preset_title(rules)):
        return {"game": TableChoice(preset=_PRESET_NAMES[preset]), "words": ""}
    if lobby.database.trouble:
        return {"game": request.game, "words": f"This table is not saved. {lobby.database.trouble}"}
    named, words = save_table(lobby.database, title, rules, editing=request.game.preset)
    return {"game": TableChoice(preset=named.title), "words": words}


@router.post("/tables/forget")
async def forget(request: TableName, lobby: OpenLobby) -> Json:
    return {"game": TableChoice(), "words": forget_table(lobby.database, request.name)}


def _saved_tables(lobby: Lobby) -> list[SavedTable]:
    # The presets can still be played, and the table says what is wrong with the save.
    with suppress(SaveError):
        return saved_tables(lobby.database)
    return []


def _by_its_rules(game: TableChoice, rules: Rules) -> TableChoice:
    """The same table with no name to look up at each move, or to lose to a renaming in another tab."""
    if game.preset in PRESETS:
        return game
    return TableChoice(changes=rules.to_dict())


def _key_json(key: Key) -> Json:
    described = {"key": key.name, "label": key.label, "meaning": key.meaning, "group": key.group}
    if isinstance(key.allowed, range):
        return described | {"min": key.allowed[0], "max": key.allowed[-1]}
    return described | {"choices": key.allowed}


def _pay_table_json(table: PayTable) -> Json:
    lines = [{"name": line.name, "words": line.words, "odds": float(line.odds)} for line in table.lines]
    return {"name": table.name, "title": table.title, "about": table.about, "lines": lines}
