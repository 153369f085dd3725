"""How much the server takes from anyone, and the connections that hold them to it."""

import asyncio
import time
from collections import Counter
from typing import Any, NamedTuple, cast

from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol


class Rate(NamedTuple):
    per_second: float
    burst: float


class Limits(NamedTuple):
    """`messages` are each guest's, `connects` each address's new connections, and bytes each connection's."""

    message_bytes: int = 1_024
    messages: Rate = Rate(20, 40)
    socket_bytes: Rate = Rate(8_192, 8_192)
    request_bytes: Rate = Rate(16_384, 65_536)
    connects: Rate = Rate(50, 200)
    connections: int = 200
    connections_per_address: int = 100
    screens_per_guest: int = 4
    # For a connection to say hello, or to be done with a request.
    greeting_seconds: float = 20
    # For a screen that has stopped reading to start again.
    stall_seconds: float = 20


class TokenBucket:
    def __init__(self, rate: Rate) -> None:
        self._rate, self._left, self._filled = rate, rate.burst, time.monotonic()

    def spend(self, amount: float = 1) -> bool:
        now = time.monotonic()
        self._left = min(self._rate.burst, self._left + (now - self._filled) * self._rate.per_second)
        self._filled = now
        if amount > self._left:
            return False
        self._left -= amount
        return True


class ConnectionLimiter:
    """Counts connections, whether they are fetching the page or are live."""

    _ADDRESSES_REMEMBERED = 1_000

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._inside: dict[asyncio.BaseTransport, str] = {}
        self._connects: dict[str, TokenBucket] = {}

    def admit(self, transport: asyncio.BaseTransport) -> bool:
        address = (transport.get_extra_info("peername") or [""])[0]
        connects = self._connects.setdefault(address, TokenBucket(self.limits.connects))
        if len(self._connects) > self._ADDRESSES_REMEMBERED:
            del self._connects[next(iter(self._connects))]
        if not connects.spend() or len(self._inside) >= self.limits.connections:
            return False
        if Counter(self._inside.values())[address] >= self.limits.connections_per_address:
            return False
        self._inside[transport] = address
        return True

    def release(self, transport: asyncio.BaseTransport) -> None:
        self._inside.pop(transport, None)


def limited_protocols(limiter: ConnectionLimiter) -> tuple[type[asyncio.Protocol], type[asyncio.Protocol]]:
    """Uvicorn's, for HTTP and WebSocket. Bytes are counted before they are parsed, which is the slow part."""
    limits = limiter.limits

    class Requests(H11Protocol):
        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            self._bytes = TokenBucket(limits.request_bytes)
            self._idle = self.loop.call_later(limits.greeting_seconds, transport.abort)
            if not limiter.admit(transport):
                transport.abort()

        def data_received(self, data: bytes) -> None:
            if self._bytes.spend(len(data)):
                super().data_received(data)
            else:
                self.transport.abort()

        def on_response_complete(self) -> None:
            self._idle.cancel()
            self._idle = self.loop.call_later(limits.greeting_seconds, self.transport.abort)
            super().on_response_complete()

        def handle_websocket_upgrade(self, event: Any) -> None:
            self._idle.cancel()
            super().handle_websocket_upgrade(event)

        def connection_lost(self, exc: Exception | None) -> None:
            self._idle.cancel()
            limiter.release(self.transport)
            super().connection_lost(exc)

    class Socket(WebSocketsSansIOProtocol):
        _stalled: asyncio.TimerHandle | None = None

        def connection_made(self, transport: asyncio.BaseTransport) -> None:
            super().connection_made(transport)
            self._bytes = TokenBucket(limits.socket_bytes)
            # Any bytes that the system will not take at once mean that the screen is behind.
            cast(asyncio.Transport, transport).set_write_buffer_limits(0)

        def data_received(self, data: bytes) -> None:
            if not self.handshake_initiated or self._bytes.spend(len(data)):
                super().data_received(data)
            else:
                self.transport.abort()

        def pause_writing(self) -> None:
            super().pause_writing()
            # Closing would wait for ever for the last bytes to be read.
            self._stalled = self.loop.call_later(limits.stall_seconds, self.transport.abort)

        def resume_writing(self) -> None:
            self._forget_stall()
            super().resume_writing()

        def connection_lost(self, exc: Exception | None) -> None:
            self._forget_stall()
            limiter.release(self.transport)
            super().connection_lost(exc)

        def _forget_stall(self) -> None:
            if self._stalled:
                self._stalled.cancel()

    return Requests, Socket
