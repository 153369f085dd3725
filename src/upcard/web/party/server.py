"""Serves a party: two pages, their files, and the live connection."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import ip_address
from itertools import count

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import Scope
from starlette.websockets import WebSocket

from upcard.errors import UpcardError
from upcard.party.session import PartySession
from upcard.store.slot import StaleError
from upcard.web.guard import Guard
from upcard.web.hosting import STATIC, run_server
from upcard.web.party.hub import Hub
from upcard.web.party.limits import ConnectionLimiter, Limits, TokenBucket, limited_protocols
from upcard.web.party.listening import Listeners
from upcard.web.party.screen import HEARTBEAT_SECONDS, Goodbye, Screen

TICKS_A_SECOND = 25


class PageParts(StaticFiles):
    """Scripts, styles and pictures, but not the page of `upcard web`."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        if not path.endswith((".js", ".css", ".svg")):
            raise HTTPException(404)
        return await super().get_response(path, scope)


class PartyServer:
    def __init__(self, session: PartySession, listeners: Listeners, limits: Limits | None = None) -> None:
        limits, address, port = limits or Limits(), listeners.address, listeners.port
        self.hub = Hub(session, address, port, limits, listeners.big_screen)
        self._sockets = listeners.sockets
        self._lost_save: StaleError | None = None
        requests, sockets = limited_protocols(ConnectionLimiter(limits))
        config = uvicorn.Config(
            Guard(self._application(), port, address.names, has_sockets=True),
            http=requests,
            ws=sockets,
            ws_max_size=limits.message_bytes,
            ws_ping_interval=10,
            ws_ping_timeout=limits.stall_seconds,
            # Compressing is done again for each screen, which costs more time than a local network saves.
            ws_per_message_deflate=False,
            # Or a header could say where a guest is.
            proxy_headers=False,
            lifespan="off",
            log_level="error",
            timeout_graceful_shutdown=1,
        )
        self.uvicorn = uvicorn.Server(config)

    def run(self) -> None:
        run_server(self._serve())
        if self._lost_save:
            raise UpcardError(
                "Another program has taken over this party's save, so it has stopped here. "
                "If that is not a second `upcard party`, run this again to carry on."
            )

    def stop(self) -> None:
        self.uvicorn.should_exit = True

    async def _serve(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            ticking = tasks.create_task(self._keep_time())
            await self.uvicorn.serve(self._sockets)
            ticking.cancel()

    async def _keep_time(self) -> None:
        with self._stopping_if_overtaken():
            for tick in count(1):
                await asyncio.sleep(1 / TICKS_A_SECOND)
                self.hub.tick()
                if tick % (HEARTBEAT_SECONDS * TICKS_A_SECOND) == 0:
                    self.hub.beat()

    @contextmanager
    def _stopping_if_overtaken(self) -> Iterator[None]:
        try:
            yield
        except StaleError as error:
            self._lost_save = error
            self.stop()

    def _application(self) -> Starlette:
        return Starlette(
            routes=[
                Route("/", lambda _: FileResponse(STATIC / "party" / "guest.html")),
                Route("/host", lambda _: FileResponse(STATIC / "party" / "host.html")),
                WebSocketRoute("/live", self._attend),
                Mount("/static", PageParts(directory=STATIC)),
            ]
        )

    async def _attend(self, live: WebSocket) -> None:
        await live.accept()
        screen = Screen(live, TokenBucket(self.hub.limits.messages))
        delivering = asyncio.create_task(screen.deliver())
        with self._stopping_if_overtaken():
            try:
                await self._listen_to(screen, live)
            finally:
                if not screen.goodbye:
                    delivering.cancel()
                if not self.uvicorn.should_exit:
                    self.hub.part(screen)
        with suppress(asyncio.CancelledError):
            await delivering

    async def _listen_to(self, screen: Screen, live: WebSocket) -> None:
        try:
            hello = await asyncio.wait_for(_next_text(live), self.hub.limits.greeting_seconds)
        except TimeoutError:
            screen.dismiss(Goodbye.SILENT)
            return
        if hello is not None:
            self.hub.greet(screen, hello, is_on_this_computer=is_on_this_computer(live.scope))
            while not screen.goodbye and (text := await _next_text(live)) is not None:
                if not (screen.goodbye or self._lost_save):
                    self.hub.hear(screen, text)
                # Messages that came together would otherwise all be heard before anyone was answered.
                await asyncio.sleep(0)


def is_on_this_computer(scope: Scope) -> bool:
    client, server = scope["client"], scope["server"]
    return bool(client and server) and (client[0] == server[0] or ip_address(client[0]).is_loopback)


async def _next_text(live: WebSocket) -> str | None:
    """None once the connection has closed. Bytes count as a message that cannot be read."""
    message = await live.receive()
    return (message.get("text") or "") if message["type"] == "websocket.receive" else None
