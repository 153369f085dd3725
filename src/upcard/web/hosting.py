"""What the game's server and the party's have in common: a listening socket, and the pages' files."""

import mimetypes
import socket
from pathlib import Path

STATIC = Path(__file__).parent / "static"
# Some systems map .js to plain text, which a browser will not run as a module.
mimetypes.add_type("text/javascript", ".js")


def open_listener(address: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    listener = socket.create_server((address, port), family=family)
    # Connections inherit this. Without it, each answer waits 40 ms between its head and its body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
