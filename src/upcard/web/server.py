"""Serves the page on loopback, and carries its requests to the dispatcher."""

import errno
import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from upcard import dispatcher
from upcard.api import Context
from upcard.codec import read_object
from upcard.errors import UnreadableError, UpcardError
from upcard.store.database import Database
from upcard.videocart.keymap import load_keymap
from upcard.web.guard import Guard, saved_key
from upcard.web.hosting import STATIC, open_listener, run_server

LOOPBACK = "127.0.0.1"


def make_server(context: Context, port: int, key: str) -> uvicorn.Server:
    async def carry(request: Request) -> JSONResponse:
        """A request is JSON, unless it is a file, whose name is then in the query."""
        body, name = await request.body(), request.query_params.get("name")
        try:
            message = read_object(body) if name is None else {"name": name, "content": body}
        except UnreadableError as error:
            return JSONResponse({"error": str(error)}, 400)
        reply = await dispatcher.answer(context, request.path_params["route"], message)
        return JSONResponse(reply, 400 if "error" in reply else 200)

    dispatcher.load()
    routes = [
        Route("/api/{route:path}", carry, methods=["POST"]),
        Mount("/", StaticFiles(directory=STATIC, html=True)),
    ]
    app = Guard(Starlette(routes=routes), port, key=key)
    return uvicorn.Server(uvicorn.Config(app, log_level="error", ws="none", timeout_graceful_shutdown=1))


def listen(port: int) -> socket.socket:
    try:
        return open_listener(LOOPBACK, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = "is busy. If Upcard is already running, open the link that it printed; if not, choose"
        else:
            cause = "cannot be opened. Choose"
        raise UpcardError(f"Port {port} {cause} another with --port.") from None


def serve(port: int, on_listening: Callable[[str], None], bots: int | None = None) -> None:
    with listen(port) as listener, Database() as database, suppress(KeyboardInterrupt):
        load_keymap()  # A fault in the settings is told here, where it can be read.
        port = listener.getsockname()[1]
        key = saved_key(database.path.parent)
        server = make_server(Context(database, bots), port, key)
        on_listening(f"http://{LOOPBACK}:{port}/?key={key}")
        run_server(server.serve([listener]))
