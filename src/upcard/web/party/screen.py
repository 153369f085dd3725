"""One connected page, and the messages that wait to go to it."""

import asyncio
from collections import deque
from contextlib import suppress
from enum import IntEnum

from starlette.websockets import WebSocket, WebSocketDisconnect

from upcard.party.guests import Guest
from upcard.web.party.limits import TokenBucket

# Every update holds the whole state, so a screen that falls behind loses only the oldest's animation.
UPDATES_KEPT = 16
# A page that hears nothing for much longer takes the connection for dead.
HEARTBEAT_SECONDS = 4


class Goodbye(IntEnum):
    """Why a connection was closed. After 4000 and up, a page does not try again by itself."""

    SILENT = 1000
    TOO_FAST = 1008
    NOT_INVITED = 4001
    NOT_THE_HOST = 4002
    REMOVED = 4003
    TOO_MANY_SCREENS = 4004
    NEW_PARTY = 4005


class Screen:
    """The host's, a guest's, or that of someone who has the code and has yet to give a name."""

    def __init__(self, socket: WebSocket, bucket: TokenBucket) -> None:
        self.bucket = bucket
        self.is_host = False
        self.guest: Guest | None = None
        self.code = self.secret = ""
        self.shown: tuple[str, str] | None = None
        self.goodbye: Goodbye | None = None
        self._socket = socket
        self._setup = ""
        self._outbox = deque[str](maxlen=UPDATES_KEPT)
        self._has_post = asyncio.Event()

    def post(self, text: str) -> None:
        """Never waits, so that no screen can hold up another."""
        self._outbox.append(text)
        self._has_post.set()

    def set_up(self, setup: str) -> None:
        """Tell it of a game. That is never lost, and what waited to be sent was of another game."""
        self._outbox.clear()
        self._setup, self.shown = setup, None
        self._has_post.set()

    def dismiss(self, why: Goodbye) -> None:
        self.goodbye = why
        self._has_post.set()

    async def deliver(self) -> None:
        """Send whatever is posted, until the screen is dismissed or goes away."""
        with suppress(WebSocketDisconnect, RuntimeError):  # The latter is for a socket already closed.
            while self.goodbye is None:
                if self._setup:
                    setup, self._setup = self._setup, ""
                    await self._socket.send_text(setup)
                elif self._outbox:
                    await self._socket.send_text(self._outbox.popleft())
                else:
                    self._has_post.clear()
                    await self._has_post.wait()
            await self._socket.close(self.goodbye)
