"""A form of a table's rules, which keeps them under a name."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from upcard.errors import UpcardError
from upcard.rules import KEYS, Rules, pay_tables
from upcard.rules.key import Group, Key
from upcard.rules.rules import UNNAMED, with_settings
from upcard.rules.side_bets import PAY_TABLES, PayTable
from upcard.store.database import Database
from upcard.store.slot import preset_title
from upcard.table.naming import DEFAULT_NAME, Naming, save_table
from upcard.table.words.forms import RULE_LABELS, labelled, penetration_text
from upcard.tui.base import GameScreen
from upcard.tui.dialogs import ConfirmDialog, TextDialog
from upcard.tui.widgets import Choice, ChoiceList, KeyBar

LABEL_WIDTH = 34
# One line takes the cut, as cards or as a share.
_LABELS = RULE_LABELS | {"penetration": RULE_LABELS["reshuffle_at"]}

# A key with more values than this is typed, and not stepped through.
MOST_STEPPED = 10
_YES_OR_NO = {True: "yes", False: "no"}


class Field(NamedTuple):
    """One line of the form. `choices` are values of `key`, and with none the value is typed."""

    key: Key
    label: str
    meaning: str
    shown: str
    choices: tuple[object, ...]


class RulesScreen(GameScreen):
    AUTO_FOCUS = "OptionList"

    def __init__(
        self,
        database: Database,
        rules: Rules,
        on_saved: Callable[[Naming], None],
        start: Group = Group.COMMON,
    ) -> None:
        super().__init__()
        self._database, self._on_saved, self._start = database, on_saved, start
        self._original = self._rules = rules
        # The share dealt as it was last set. Working it out anew for each size of shoe would let it drift.
        self._penetration = penetration_text(rules)
        self._notice = ""
        self._naming: Naming | None = None

    def compose(self) -> ComposeResult:
        title = "A new table" if self._original.title == UNNAMED else f"Edit {self._original.title}"
        reminder = " · changing a rule makes a new table, with its own chips"
        yield Static(Text.assemble((title, f"bold {self.colours.gold}"), reminder), classes="rail")
        yield ChoiceList()
        yield Static(id="message", classes="centred")
        yield KeyBar(classes="rail")

    def on_mount(self) -> None:
        options, group = self.query_one(OptionList), None
        for place, field in enumerate(fields_of(self._rules)):
            if field.key.group is not group:
                group = field.key.group
                options.add_option(Option(Text(f" {group}", f"bold {self.colours.gold}"), disabled=True))
            options.add_option(Option("", id=str(place)))
        first = next(at for at, field in enumerate(fields_of(self._rules)) if field.key.group is self._start)
        options.highlighted = options.get_option_index(str(first))
        if first:  # So that the rest of the group is in view too.
            self.call_after_refresh(options.scroll_to_highlight, top=True)

    def on_option_list_option_highlighted(self) -> None:
        self.redraw()

    def on_option_list_option_selected(self) -> None:
        if not self.taps.is_doubled:
            self.press("right")

    def on_key(self, event: events.Key) -> None:
        # The list's own bindings run late, so that a quick arrow and change would alter the wrong line.
        if event.key in ("up", "down", "enter"):
            event.stop()

    def press(self, key: str) -> None:
        self._notice = ""
        options = self.query_one(OptionList)
        if key == "up":
            options.action_cursor_up()
        elif key == "down":
            options.action_cursor_down()
        elif key in ("left", "right", "space") or (key == "enter" and not self.taps.is_doubled):
            self._change(self._field, -1 if key == "left" else 1)
        elif key.isdecimal():
            self._type(self._field, key)
        elif key == "s":
            self._ask_name()
        elif key in ("q", "escape") and self._rules != self._original:
            question = "Leave without saving these rules?"
            self.app.push_screen(ConfirmDialog("Not saved", question, self.go_back, self.colours))
        elif key in ("q", "escape"):
            self.go_back()
        self.redraw()

    def redraw(self) -> None:
        options = self.query_one(OptionList)
        for place, (field, before) in enumerate(
            zip(*map(fields_of, (self._rules, self._original)), strict=True)
        ):
            shown = f"‹ {field.shown} ›" if field.choices else f"  {field.shown}"
            was = f"   was {before.shown}" if field.shown != before.shown else ""
            line = Text.assemble(f"   {field.label:<{LABEL_WIDTH}}", (shown, "bold"), (was, "italic"))
            options.replace_option_prompt(str(place), line)
        field = self._field
        idle = "" if field.key.matters(self._rules) else " It does nothing with the other rules as they are."
        about = Text(f"{field.meaning[0].upper()}{field.meaning[1:]}.{idle}", "not bold")
        self.query_one("#message", Static).update(
            Text(self._notice, self.colours.gold) if self._notice else about
        )
        change = Choice("right", "change", "← →" if field.choices else "Enter")
        choices = [Choice("down", "choose", "↑↓"), change, Choice("s", "name and save"), Choice("q", "back")]
        self.query_one(KeyBar).offer(choices, self.colours, quiet=True)

    @property
    def _field(self) -> Field:
        option = self.query_one(OptionList).highlighted_option
        return fields_of(self._rules)[int(option.id or 0) if option else 0]

    def _change(self, field: Field, step: int) -> None:
        value = getattr(self._rules, field.key.name)
        if field.choices:
            self._choose(field, field.choices[(field.choices.index(value) + step) % len(field.choices)])
        else:
            self._ask_value(field, "auto" if value is None else str(value))

    def _type(self, field: Field, digit: str) -> None:
        if not field.choices:
            self._ask_value(field, digit, is_begun=True)
        elif digit in map(str, field.choices):
            self._choose(field, int(digit))

    def _choose(self, field: Field, value: object) -> None:
        try:
            self._set(field.key, value)
        except UpcardError as error:
            self._notice = str(error)

    def _ask_value(self, field: Field, typed: str, *, is_begun: bool = False) -> None:
        is_cut = field.key.name == "reshuffle_at"
        note = "Cards left, or the share dealt (75% or 4.5/6), or auto." if is_cut else field.meaning
        accept = partial(self._set, field.key)
        self.app.push_screen(TextDialog(field.label, accept, value=typed, is_begun=is_begun, note=note))

    def _set(self, key: Key, value: object) -> None:
        is_cut = key.name == "reshuffle_at"
        is_share = is_cut and bool(re.search(r"[%/.,]", str(value)))
        settings = {"penetration" if is_share else key.name: value}
        if key.name in ("decks", "deck") and self._rules.reshuffle_at is not None:
            settings["penetration"] = self._penetration
        with labelled(_LABELS):
            self._rules = with_settings(self._rules, settings)
        if is_cut:
            self._penetration = str(value) if is_share else penetration_text(self._rules)
        self.redraw()

    def _ask_name(self) -> None:
        title = self._original.title
        is_own = title not in (UNNAMED, preset_title(self._original))
        note = "Other rules make a new table. The old one stays listed." if is_own else ""
        dialog = TextDialog(
            "Name this table", self._save, value=title if is_own else "", placeholder=DEFAULT_NAME, note=note
        )
        self.app.push_screen(dialog, self._leave_if_saved)

    def _save(self, name: str) -> None:
        self._naming = save_table(self._database, name, self._rules, editing=self._original.title)

    def _leave_if_saved(self, _: None) -> None:
        if self._naming:
            self.go_back()
            self._on_saved(self._naming)


def fields_of(rules: Rules) -> list[Field]:
    fields = []
    for key in sorted(KEYS.values(), key=lambda key: list(Group).index(key.group)):
        if key.name == "side_bets":
            fields += [_side_bet_field(rules, key, table) for table in PAY_TABLES.values()]
        else:
            choices = tuple(key.allowed) if len(key.allowed) <= MOST_STEPPED else ()
            fields.append(Field(key, key.label, key.meaning, _shown(rules, key), choices))
    return fields


def _side_bet_field(rules: Rules, key: Key, table: PayTable) -> Field:
    offered = set(pay_tables(rules))
    choices = (rules.side_bets, ",".join(offered ^ {table.name}))
    return Field(
        key, table.title, f"a side bet that {table.about}", _YES_OR_NO[table.name in offered], choices
    )


def _shown(rules: Rules, key: Key) -> str:
    value = rules.to_dict()[key.name]
    if key.name == "reshuffle_at":
        return f"{value} ({1 - value / rules.shoe_size:.0%} dealt)"
    if isinstance(value, bool):
        return _YES_OR_NO[value]
    return f"{value:,}" if isinstance(value, int) else str(value)
