"""The process around a command: its streams, its signals and how it ends."""

import errno
import io
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from types import TracebackType
from typing import NoReturn

import click

from upcard.errors import UpcardError

READER_LEFT, REFUSED, INTERRUPTED = 1, 2, 128 + signal.SIGINT
_SHOW_CURSOR = "\x1b[?25h"


def run(command: Callable[[], int | None]) -> NoReturn:
    """Run a command and exit. Only a fault in Upcard itself gets a traceback."""
    _prepare_streams()
    try:
        _prepare_signals()
        status = command() or 0
        sys.stdout.flush()
    except click.ClickException as error:
        with suppress(OSError):
            error.show()
        status = error.exit_code
    except UpcardError as error:
        status = _refuse(str(error))
    except OSError as error:
        status = _after_fault(error)
    except (KeyboardInterrupt, Exception) as error:
        if not _was_interrupted(error):
            raise
        status = INTERRUPTED
    _drop_unwritable_output()
    sys.exit(status)


def _after_fault(error: OSError) -> int:
    if error.filename:
        return _refuse(f"Cannot use {error.filename}: {error.strerror}.")
    # Files report their own faults, so this is the output's. Windows calls a closed pipe invalid.
    if isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == errno.EINVAL):
        return READER_LEFT
    return _refuse(f"Cannot write the output: {error.strerror or error}. Send it somewhere else.")


def _prepare_streams() -> None:
    # Python has None for a stream that was closed before it started.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would give a pipe or a file its old code page, which has no suits or bars.
            is_ours_to_choose = not (stream.isatty() or os.environ.get("PYTHONIOENCODING"))
            # An old terminal may lack them too, and that should never stop a game.
            stream.reconfigure(encoding="utf-8" if is_ours_to_choose else None, errors="replace")


def _prepare_signals() -> None:
    # In a C module's start-up, an exception is printed and then dropped.
    if sys.unraisablehook is sys.__unraisablehook__:
        sys.unraisablehook, sys.excepthook = _on_dropped, _on_printed
    # Leaving by an exception closes the save properly, which folds its log back into one file.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) is signal.SIG_DFL:
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    if signal.getsignal(signal.SIGINT) is signal.SIG_DFL:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def _on_dropped(dropped: "sys.UnraisableHookArgs") -> None:
    _leave_if_asked(dropped.exc_value)
    sys.__unraisablehook__(dropped)


def _on_printed(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    _leave_if_asked(error)
    sys.__excepthook__(kind, error, trace)


def _leave_if_asked(error: BaseException | None) -> None:
    """Stop at once for a signal whose exception cannot get out. A save is safe at any moment."""
    if isinstance(error, SystemExit) or _was_interrupted(error):
        if sys.stderr.isatty():
            os.write(2, f"{_SHOW_CURSOR}\n".encode())
        status = getattr(error, "code", None)
        os._exit(status if isinstance(status, int) else INTERRUPTED)


def _was_interrupted(error: BaseException | None) -> bool:
    """Libraries turn a Ctrl-C into errors of their own."""
    while error is not None and not isinstance(error, KeyboardInterrupt):
        error = error.__cause__ or error.__context__
    return error is not None


def _refuse(message: str) -> int:
    with suppress(OSError):
        print(f"upcard: {message}", file=sys.stderr)
    return REFUSED


def _drop_unwritable_output() -> None:
    """Otherwise Python tries again as it exits, and prints its own complaint."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
