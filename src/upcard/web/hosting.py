"""What the game's server and the party's have in common: a listening socket, a loop and the pages' files."""

import asyncio
import errno
import mimetypes
import socket
from collections.abc import Coroutine
from pathlib import Path
from typing import Any

STATIC = Path(__file__).parent / "static"
# Some systems map .js to plain text, which a browser will not run as a module.
mimetypes.add_type("text/javascript", ".js")


class _Listener(socket.socket):
    def accept(self) -> tuple[socket.socket, Any]:
        try:
            return super().accept()
        except OSError as error:
            # Windows has these for a caller who has already left. Asyncio would print a traceback for each.
            if error.errno in (errno.ECONNRESET, errno.ENOTCONN):
                raise ConnectionAbortedError from error
            raise


def open_listener(address: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    listener = _Listener(fileno=socket.create_server((address, port), family=family).detach())
    # Connections inherit this. Without it, each answer waits 40 ms between its head and its body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run_server(serving: Coroutine[Any, Any, None]) -> None:
    """Windows' usual loop closes the listener for good if one connection is reset as it is accepted."""
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as loop:
        loop.run(serving)
