"""TOML as people edit it, with each value's line kept for messages."""

import json
import re
import tomllib
from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any

from upcard.errors import UnreadableError, located, quoted, unknown

_HEADING = re.compile(r"\s*\[\s*([^\[\]]+?)\s*\]\s*(#.*)?")
_SETTING = re.compile(r"""\s*["']?([^=#"']+?)["']?\s*=\s*(.*?)\s*""")
_BLOCK_QUOTE = re.compile(r"\"\"\"|'''")


@dataclass
class Part:
    """The settings under one heading, by their names in lower case with underscores."""

    heading: str
    values: dict[str, Any] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)

    def at(self, name: str) -> AbstractContextManager[None]:
        place = f"[{self.heading}]" if self.heading else "Before the first heading"
        return located(f"Line {self.lines[name]}" if name in self.lines else place)

    def allow_only(self, names: Iterable[str]) -> None:
        for name in self.values:
            if name not in names:
                with self.at(name):
                    raise unknown("setting", name, names)


def read_parts(text: str, headings: Iterable[str]) -> dict[str, Part]:
    """A part for each heading, and one named "" for what comes first. Words may go without their quotes."""
    parts = {heading: Part(heading) for heading in ("", *headings)}
    part, lines = parts[""], text.split("\n")
    place = 0
    while place < len(lines):
        line, taken = lines[place].strip(), 1
        with located(f"Line {place + 1}"):
            if heading := _HEADING.fullmatch(line):
                if _name(heading[1]) not in parts:
                    raise unknown("heading", heading[1], headings)
                part = parts[_name(heading[1])]
            elif setting := _SETTING.fullmatch(line):
                name = _name(setting[1])
                if name in part.values:
                    raise UnreadableError(f"{quoted(name)} is also set on line {part.lines[name]}. Keep one.")
                part.values[name], taken = _value(setting[2], lines, place + 1)
                part.lines[name] = place + 1
            elif line and not line.startswith("#"):
                raise UnreadableError(f"{quoted(line)} is not a setting. Write it like seats = 1.")
        place += taken
    return parts


def toml_value(value: object) -> str:
    """JSON and TOML spell switches, numbers and printable text alike."""
    return json.dumps(value, ensure_ascii=False)


def _name(typed: str) -> str:
    return re.sub(r"(?<=[a-z])[-\s]+(?=[a-z\d])", "_", typed.strip().lower())


def _value(typed: str, lines: list[str], following: int) -> tuple[Any, int]:
    """The value, and how many lines it takes. A block of text starts on the line of its name."""
    if block := _BLOCK_QUOTE.match(typed):
        inside, closed, _ = "\n".join([typed[3:], *lines[following:]]).partition(block[0])
        if not closed:
            raise UnreadableError(f"this text is never closed. End it with a line of {block[0]}.")
        return inside, 1 + inside.count("\n")
    try:
        # A bet of 0x10 would be sixteen to TOML.
        return typed if typed.startswith("0x") else tomllib.loads(f"value = {typed}")["value"], 1
    except (ValueError, RecursionError):
        return typed.partition("#")[0].strip().strip("\"'"), 1
