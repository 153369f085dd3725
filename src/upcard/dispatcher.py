"""Answers any of the page's requests, whatever carried it here."""

from collections.abc import Iterable
from importlib import import_module

from upcard.api import HANDLERS, Context, request_fields
from upcard.codec import Json, read_fields, to_json
from upcard.errors import UnreadableError, UpcardError, quoted

FEATURES = (
    "table",
    "videocart",
    "course",
    "counting",
    "plans",
    "trips",
    "history",
    "review",
    "backup",
    "welcome",
    "match",
    "challenge",
)


def load(features: Iterable[str] = FEATURES) -> None:
    for feature in features:
        import_module(f"upcard.{feature}.requests")


async def answer(context: Context, route: str, message: Json) -> Json | list[Json]:
    """A refusal is a reply too, with the reason as its `error`. Only the feature asked is loaded."""
    load({route.partition("/")[0]}.intersection(FEATURES))
    try:
        if not (handler := HANDLERS.get(route)):
            raise UnreadableError(f"There is no request {quoted(route)}. Reload the page.")
        arguments = read_fields(request_fields(route), message, for_page=True)
        reply = await handler(context, **arguments)
        return {} if reply is None else to_json(reply, for_page=True)
    except UpcardError as error:
        return {"error": str(error)}
