"""Errors whose message is fit to show to a player."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

# Takes a sentence about something assumed, left out or overridden.
Tell = Callable[[str], None]


class UpcardError(Exception):
    """Anything Upcard refuses. The message names the cause and the mend."""


class UnreadableError(UpcardError, ValueError):
    """Text or a file that cannot be understood."""


class IllegalError(UpcardError, ValueError):
    """Understood, but against the rules or impossible. Nothing was changed."""


class NobodyAskedError(IllegalError, IndexError):
    """A view was asked for a seat, hand or upcard at a moment when it has none."""


@contextmanager
def located(place: object) -> Iterator[None]:
    """Put a file's name, or a line's number, before the message of anything refused inside."""
    try:
        yield
    except UpcardError as error:
        raise type(error)(f"{place}: {error}") from None


def quoted(text: object) -> str:
    """A user's text for a message: short, and with no control characters."""
    shown = str(text)
    return repr(shown if len(shown) <= 40 else shown[:37] + "...")


def unknown(kind: str, word: object, known: Iterable[str]) -> UnreadableError:
    """The error for a word that is not one of `known`, with the nearest if there is one."""
    choices = {choice.lower(): choice for choice in known}
    close = get_close_matches(str(word)[:40].lower(), choices, n=1)
    mend = f"Did you mean '{choices[close[0]]}'?" if close else f"Choose from: {', '.join(choices.values())}."
    return UnreadableError(f"Unknown {kind} {quoted(word)}. {mend}")
