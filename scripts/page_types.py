"""Writes the page's types from the Python ones. Run it after changing a request or a reply."""

from collections.abc import Mapping, Sequence
from enum import Enum
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from upcard import dispatcher
from upcard.api import HANDLERS, request_fields
from upcard.codec import Field, fields_of, is_record
from upcard.party import replies as party
from upcard.plans.requests import RankedPlans
from upcard.trips.requests import TripReport

TARGET = Path(__file__).parent.parent / "src" / "upcard" / "web" / "static" / "replies.d.ts"
# Those that no request returns: the answers of long jobs, and what a party's socket sends.
OTHER_REPLIES = (
    *(RankedPlans, TripReport, party.PartySetup, party.Happenings, party.OwnClaim),
    *(party.TableRoom, party.TableGuest, party.TableHost),
    *(party.ConsoleRoom, party.ConsoleGuest, party.ConsoleHost),
)
PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null", Any: "unknown"}


class Types:
    """`replies` gathers every record that has been named."""

    def __init__(self) -> None:
        self.replies: dict[str, type] = {}

    def of(self, kind: Any, *, is_sent: bool = False) -> str:
        """A record that the page sends is spelt out, since any field with a default can be left out."""
        origin, parts = get_origin(kind), get_args(kind)
        if kind in PLAIN:
            return PLAIN[kind]
        if origin is Literal or isinstance(kind, type(Enum)):
            return " | ".join(f'"{choice}"' for choice in parts or kind)
        if is_record(kind):
            return self.shape(fields_of(kind, True), is_sent=True) if is_sent else self._named(kind)
        inner = [self.of(part, is_sent=is_sent) for part in parts if part is not ...]
        if origin in (Union, UnionType):
            return " | ".join(inner)
        if origin in (dict, Mapping):
            return f"Record<string, {inner[1]}>"
        return f"[{', '.join(inner)}]" if origin is tuple and ... not in parts else f"Array<{inner[0]}>"

    def shape(self, fields: Sequence[Field], *, is_sent: bool = False) -> str:
        if any(field.kind is bytes for field in fields):
            return "File"
        members = (
            f"{key}{'?' if is_sent and not is_required else ''}: {self.of(kind, is_sent=is_sent)};"
            for _, key, kind, is_required in fields
        )
        return f"{{ {' '.join(members)} }}"

    def _named(self, kind: type) -> str:
        if self.replies.get(kind.__name__, kind) is not kind:
            raise TypeError(f"Two replies are called {kind.__name__}. Rename one.")
        if kind.__name__ not in self.replies:
            self.replies[kind.__name__] = kind
            self.shape(fields_of(kind, True))
        return kind.__name__


def declarations(types: Types) -> str:
    dispatcher.load()
    routes = []
    for route, handler in sorted(HANDLERS.items()):
        request, reply = request_fields(route), get_type_hints(handler)["return"]
        sent = types.shape(request, is_sent=True) if request else "Nothing"
        routes.append(f'  "{route}": [{sent}, {"Nothing" if reply is NoneType else types.of(reply)}];')
    for reply in OTHER_REPLIES:
        types.of(reply)
    replies = [
        f"interface {name} {types.shape(fields_of(kind, True))}" for name, kind in types.replies.items()
    ]
    heading = "// Written by scripts/page_types.py from the Python types. Do not edit it. No page loads it."
    lead = "/** Each route's request and reply. */\ninterface Routes {"
    return "\n".join([heading, "", *sorted(replies), "", lead, *routes, "}", ""])


if __name__ == "__main__":
    TARGET.write_text(declarations(Types()), "utf-8", newline="\n")
