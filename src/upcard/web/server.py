"""Puts the application together, and serves it on loopback."""

import errno
import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

from upcard.errors import UpcardError
from upcard.store.database import Database
from upcard.web import (
    console_routes,
    counting_routes,
    graded_routes,
    history_routes,
    job_routes,
    learn_routes,
    plan_routes,
    review_routes,
    rules_routes,
    study_routes,
    table_routes,
    trip_routes,
)
from upcard.web.guard import Guard, saved_key
from upcard.web.hosting import STATIC, open_listener, run_server
from upcard.web.lobby import Lobby

LOOPBACK = "127.0.0.1"
ROUTES = (
    rules_routes,
    table_routes,
    console_routes,
    study_routes,
    learn_routes,
    counting_routes,
    history_routes,
    review_routes,
    job_routes,
    plan_routes,
    graded_routes,
    trip_routes,
)


def create_app(lobby: Lobby, port: int, key: str) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.state.lobby = lobby
    for routes in ROUTES:
        app.include_router(routes.router, prefix="/api")
    app.mount("/", StaticFiles(directory=STATIC, html=True))
    app.add_middleware(Guard, port=port, key=key)

    @app.exception_handler(UpcardError)
    async def refuse(_: Request, error: UpcardError) -> JSONResponse:
        return JSONResponse({"error": str(error)}, 400)

    @app.exception_handler(RequestValidationError)
    async def refuse_unreadable(_: Request, error: RequestValidationError) -> JSONResponse:
        fault = error.errors()[0]
        return JSONResponse({"error": f"Cannot read {fault['loc'][-1]!a}: {fault['msg']}."}, 422)

    return app


def listen(port: int) -> socket.socket:
    try:
        return open_listener(LOOPBACK, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = "is busy. If Upcard is already running, open the link that it printed; if not, choose"
        else:
            cause = "cannot be opened. Choose"
        raise UpcardError(f"Port {port} {cause} another with --port.") from None


def make_server(lobby: Lobby, port: int, key: str) -> uvicorn.Server:
    config = uvicorn.Config(
        create_app(lobby, port, key), log_level="error", ws="none", timeout_graceful_shutdown=1
    )
    return uvicorn.Server(config)


def serve(port: int, on_listening: Callable[[str], None], bots: int | None = None) -> None:
    with listen(port) as listener, Database() as database, suppress(KeyboardInterrupt):
        port = listener.getsockname()[1]
        key = saved_key(database.path.parent)
        server = make_server(Lobby(database, bots), port, key)
        on_listening(f"http://{LOOPBACK}:{port}/?key={key}")
        run_server(server.serve([listener]))
