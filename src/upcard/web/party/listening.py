"""The sockets that a party listens on."""

import errno
import socket
from contextlib import suppress
from typing import NamedTuple

from upcard.errors import UpcardError
from upcard.web.hosting import open_listener
from upcard.web.party.network import LOOPBACK, Address, choose_address

# Small, so that a screen that has stopped reading is soon noticed, and holds little.
SEND_BUFFER_BYTES = 128 * 1024


class _AddressError(UpcardError):
    """The fault is the address's, and not the port's."""


class Listeners(NamedTuple):
    """The guests' socket comes first. `big_screen` is the address for the host, if it is another."""

    address: Address
    sockets: list[socket.socket]
    big_screen: str | None

    @property
    def port(self) -> int:
        return int(self.sockets[0].getsockname()[1])

    def close(self) -> None:
        for each in self.sockets:
            each.close()


def listen(asked: str | None, port: int) -> Listeners:
    """The big screen gets loopback too: without HTTPS, a browser keeps only a page from there awake."""
    address, guests = _first_usable(asked, port)
    if address.is_everywhere or address.bind == LOOPBACK:
        return Listeners(address, [guests], LOOPBACK)
    with suppress(UpcardError):
        return Listeners(address, [guests, _open(LOOPBACK, guests.getsockname()[1])], LOOPBACK)
    return Listeners(address, [guests], None)


def _first_usable(asked: str | None, port: int) -> tuple[Address, socket.socket]:
    """An interface that is down can still list its address."""
    unusable: list[str] = []
    while True:
        address = choose_address(asked, unusable)
        try:
            if address.is_everywhere:
                _open(address.host, 0).close()
            return address, _open(address.bind, port)
        except _AddressError:
            if address.is_loopback or not (asked is None or address.is_everywhere):
                raise
            unusable.append(address.host)


def _open(address: str, port: int) -> socket.socket:
    try:
        listener = open_listener(address, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            busy = f"Port {port} is busy. Is a party already running? If not, choose another with --port."
            raise UpcardError(busy) from None
        if error.errno == errno.EADDRNOTAVAIL:
            other = f"{address} is not an address of this computer. Leave --host out, and Upcard finds one."
            raise _AddressError(other) from None
        cause = f"Cannot listen on {address}, port {port}: {error.strerror}."
        if error.errno == errno.EACCES or address == "0.0.0.0":
            raise UpcardError(f"{cause} Try another --port.") from None
        raise _AddressError(f"{cause} Try another --host.") from None
    # Connections inherit this.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
    return listener
