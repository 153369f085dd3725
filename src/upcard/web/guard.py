"""Keeps other sites, and this computer's other accounts, away from a server."""

import re
import secrets
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from upcard.backup.archive import MOST_BACKUP_BYTES
from upcard.files import MAX_FILE_BYTES
from upcard.store.connection import create_privately

MAX_MESSAGE_BYTES = 8_192
# The routes that take a file, and the most bytes that each takes.
UPLOADS = {
    **dict.fromkeys(("/api/plans/open", "/api/plans/refit", "/api/trips/play"), MAX_FILE_BYTES),
    **dict.fromkeys(("/api/backup/check", "/api/backup/restore"), MOST_BACKUP_BYTES),
}
LOOPBACK_NAMES = ("127.0.0.1", "localhost")
_POLICY = "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"

_KEY_BYTES = 16


class Guard:
    """A foreign Host is how a site reaches the server by renaming itself; a foreign Origin, by posting.

    With a `key`, the routes under /api need it in a header. A cookie would not do, since a browser sends
    that to every port of a host.
    """

    def __init__(
        self,
        app: ASGIApp,
        port: int,
        names: Sequence[str] = LOOPBACK_NAMES,
        *,
        has_sockets: bool = False,
        key: str | None = None,
    ) -> None:
        self._app = app
        self._authorization = None if key is None else f"Bearer {key}".encode()
        ports = (f":{port}", "") if port == 80 else (f":{port}",)
        self._hosts = {name + suffix for name in names for suffix in ports}
        # To older Safaris, 'self' does not cover a page's own sockets.
        sockets = "; connect-src 'self' " + " ".join(f"ws://{name}:{port}" for name in names)
        self._headers = {
            "content-security-policy": _POLICY + (sockets if has_sockets else ""),
            "x-content-type-options": "nosniff",
            "cache-control": "no-cache",
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(self._headers)
            await send(message)

        refusal = None if scope["type"] == "lifespan" else self._refusal(Headers(scope=scope), scope["path"])
        if refusal is None:
            await self._app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await JSONResponse({"error": refusal[1]}, refusal[0])(scope, receive, send_with_headers)

    def _refusal(self, headers: Headers, path: str) -> tuple[int, str] | None:
        host, length = headers.get("host", "").lower(), headers.get("content-length", "0")
        if host not in self._hosts or headers.get("origin", f"http://{host}") != f"http://{host}":
            return 403, "Upcard answers only its own page, at the address that it printed."
        if path.startswith("/api/") and not self._has_key(headers):
            return 401, "This needs the key in the link that `upcard web` printed."
        what, most = ("file", UPLOADS[path]) if path in UPLOADS else ("message", MAX_MESSAGE_BYTES)
        if "transfer-encoding" in headers or not length.isdecimal():
            return 413, f"A {what} must state its length."
        if int(length) > most:
            return 413, f"That {what} is over the limit of {most:,} bytes."
        return None

    def _has_key(self, headers: Headers) -> bool:
        given = headers.get("authorization", "").encode()
        return self._authorization is None or secrets.compare_digest(given, self._authorization)


def saved_key(folder: Path) -> str:
    """The same at every start. If it cannot be kept, it lasts for this run only."""
    path, key = folder / "web.key", secrets.token_hex(_KEY_BYTES)
    with suppress(OSError):
        create_privately(path)
        kept = path.read_text(errors="replace").strip()
        if re.fullmatch("[0-9a-f]+", kept) and len(kept) == len(key):
            return kept
        path.write_text(f"{key}\n")
    return key
