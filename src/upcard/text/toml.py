"""Reading plans, rules files and settings: TOML, or nearly.

`tomllib` reads each statement by itself, so that every setting knows its line. One that it refuses is given
the quotes that its writer left out or curled, and is read again.
"""

import json
import re
import tomllib
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from upcard.errors import UnreadableError, located, quoted, unknown
from upcard.text.reading import plain_line_ends, plain_text

MAX_LINES_AND_COMMAS, MAX_STATEMENTS = 20_000, 1_000
# tomllib takes time and memory by the square of the parts in a dotted name.
MAX_DOTS = 2_500
MAX_DEPTH, MAX_DIGITS = 10, 30

_BLOCK = re.compile(
    r'(?s)(?:"{3}|[“”]{3}).*?(?:["“”]{3,5}|\Z)|' r"(?:'{3}|\u2018{3}).*?(?:['\u2019]{3,5}|\Z)"
)
_STRING = r""""(?:\\[^\n]|[^"\\\n])*+"?|'[^'\n]*'?"""
# What can end a statement, keep it open, or hide something that would.
_TOKEN = re.compile("|".join([_BLOCK.pattern, _STRING, r"#[^\n]*", r"=[ \t]*[\[{]", r"[][{}\n]"]))
_MEND = 'Write one setting a line, such as seats = 1 or double = "any".'


class Setting(NamedTuple):
    """`path` is its headings and its name, in lower case with underscores.

    Text in `value` has plain quotes, dashes and spaces. `as_typed` keeps them, for a title.
    """

    path: tuple[str, ...]
    value: Any
    as_typed: Any
    line: int
    statement: str


def read_settings(text: str, headings: Collection[str] | None = None) -> list[Setting]:
    """Every value in the text. If `headings` are given, any other heading is refused."""
    text = plain_line_ends(text)
    if text.count("\n") + text.count(",") > MAX_LINES_AND_COMMAS:
        raise _over_the_limit(f"{MAX_LINES_AND_COMMAS:,} lines and commas")
    found: dict[tuple[str, ...], Setting] = {}
    heading: tuple[str, ...] = ()
    statements = list(_statements(text))
    if len(statements) > MAX_STATEMENTS:
        raise _over_the_limit(f"{MAX_STATEMENTS:,} settings")
    for line, statement in statements:
        is_heading = plain_text(statement).lstrip().startswith("[")
        with located(f"Line {line}"):
            for path, value in _leaves(_parsed(statement), () if is_heading else heading):
                if headings and (is_heading or len(path) > 1) and path[0] not in headings:
                    raise unknown("heading", path[0], headings)
                if is_heading:
                    heading = path
                elif path in found:
                    name, first = quoted(path[-1]), found[path].line
                    raise UnreadableError(f"{name} is set twice: it is also set on line {first}. Keep one.")
                elif value != {}:
                    found[path] = Setting(path, _checked(value), value, line, statement)
    return list(found.values())


def toml_value(value: object) -> str:
    """JSON and TOML spell switches, numbers and printable text alike."""
    return json.dumps(value, ensure_ascii=False)


def _statements(text: str) -> Iterator[tuple[int, str]]:
    """Each heading or setting, and the line that it starts on. A list or a block of text may take several."""
    line, start, depth = 1, 0, 0
    for token in _TOKEN.finditer(text + "\n"):
        if token[0].startswith("=") or (depth and token[0] in "[{"):
            depth += 1
        elif depth and token[0] in "]}":
            depth -= 1
        elif token[0] == "\n" and not depth:
            statement = text[start : token.start()]
            # A file that has been through a chat or a forum comes in a fence.
            if not re.fullmatch(r"(#.*|```\w*)?", plain_text(statement).strip()):
                yield line, statement
            line, start = line + statement.count("\n") + 1, token.end()
    if start <= len(text):
        raise UnreadableError(
            f'Line {line}: this list or text is never closed. End it with its ], }} or """.'
        )


def _parsed(statement: str) -> dict[str, Any]:
    if statement.count(".") > MAX_DOTS:
        raise _over_the_limit(f"{MAX_DOTS:,} dots in one setting")
    for spelling in dict.fromkeys(_spellings(statement)):
        try:
            return tomllib.loads(spelling, parse_float=_decimal)
        except ValueError:
            continue
        except RecursionError:  # Newer Pythons raise this for a name with very many parts, too.
            raise _over_the_limit(f"{MAX_DEPTH} levels in one setting") from None
    raise UnreadableError(f"{quoted(statement.strip())} is not a setting. {_MEND}")


def _spellings(statement: str) -> Iterator[str]:
    """The statement as it is, then with its name in quotes, and then with its value in plain ones."""
    # A plan's block of plays has comments. A backslash in one must not join the next play to it.
    if re.match(r'[^=]*=\s*["“”]{3}.*\n', statement):
        statement = re.sub("#.*", lambda comment: comment[0].replace("\\", "\\\\"), statement)
    yield statement
    name, equals, value = (part.strip() for part in plain_text(statement).partition("="))
    if heading := re.fullmatch(r"\[([^][]+)\]\s*(#.*)?", plain_text(statement).strip()):
        yield f"[{_name_in_quotes(heading[1])}]"
    elif name and equals and "#" not in name:
        yield f"{_name_in_quotes(name)} = {statement.partition('=')[2].strip()}"
        yield f"{_name_in_quotes(name)} = {value}"
        if _BLOCK.match(value):
            yield f"{_name_in_quotes(name)} = {toml_value(value[3:].partition(value[:3])[0])}"
        # A broken table or list, or a second setting on the line, must not pass for words.
        elif not re.match(r"""\{.*=|.*\n|["'][^"']*["'][^#]*=""", value):
            yield f"{_name_in_quotes(name)} = {_in_quotes(value.partition('#')[0])}"


def _name_in_quotes(name: str) -> str:
    return ".".join(map(_in_quotes, name.split(".")))


def _in_quotes(words: str) -> str:
    return toml_value(words.strip().strip("\"'"))


def _decimal(text: str) -> float | str:
    """In much of the world 10.000 is ten thousand, so that stays text for the reader of numbers to judge."""
    return text if re.fullmatch(r"[1-9]\d{0,2}\.000", text) else float(text)


def _leaves(value: Any, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Any]]:
    if len(path) > MAX_DEPTH:
        raise _over_the_limit(f"{MAX_DEPTH} parts in a name")
    if not (isinstance(value, dict) and value):
        yield path, value
        return
    for typed, inner in value.items():
        name = re.sub(r"(?<=[a-z])[-\s]++(?=[a-z\d])", "_", plain_text(typed).strip().lower())
        yield from _leaves(inner, (*path, name))


def _checked(value: Any, *, is_item: bool = False) -> Any:
    if isinstance(value, list | dict):
        if is_item:
            raise UnreadableError("a list can hold only words and numbers.")
        return [_checked(item, is_item=True) for item in value]
    if isinstance(value, int) and abs(value) >= 10**MAX_DIGITS:
        raise _over_the_limit(f"{MAX_DIGITS} digits in a number")
    return plain_text(value) if isinstance(value, str) else value


def _over_the_limit(limit: str) -> UnreadableError:
    return UnreadableError(f"it is over the limit of {limit}. Is it the right file?")
