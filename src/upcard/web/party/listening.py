"""Choosing the address that guests open, and listening on it. Nothing is contacted."""

import errno
import re
import socket
from collections.abc import Container
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, ip_address
from typing import NamedTuple

import ifaddr

from upcard.errors import UnreadableError, UpcardError, quoted
from upcard.web.hosting import open_listener

# Small, so that a screen that has stopped reading is soon noticed, and holds little.
SEND_BUFFER_BYTES = 128 * 1024

LOOPBACK = "127.0.0.1"
# The private ranges, the likeliest to be a home's first.
_LOCAL_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
# Containers, virtual machines and tunnels have private addresses too, which no phone can reach.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vboxnet|lx[cd]|cni|podman|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|virtual|vmware|hyper-v|vpn|tailscale|wireguard",
    re.IGNORECASE,
)
_JOIN_A_NETWORK = (
    "Join this computer to a Wi-Fi network, or to a phone's hotspot, and run `upcard party` without --host."
)


class Address(NamedTuple):
    """The server binds to `bind`, and the link names `host`. `others` might reach phones in its place.

    A `virtual` host belongs to the container, virtual machine or tunnel of that name.
    """

    bind: str
    host: str
    others: tuple[str, ...] = ()
    virtual: str | None = None

    @property
    def is_loopback(self) -> bool:
        return ip_address(self.host).is_loopback

    @property
    def is_everywhere(self) -> bool:
        return ip_address(self.bind).is_unspecified

    @property
    def names(self) -> list[str]:
        """What a browser may call the server, the link's own way first."""
        names = [f"[{self.host}]" if ":" in self.host else self.host]
        others = self.others if self.is_everywhere else ()
        return list(dict.fromkeys([*names, *others, LOOPBACK, "localhost"]))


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


def local_addresses() -> dict[str, str | None]:
    """This computer's private addresses, the likeliest to reach phones first, and which are `virtual`."""
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), rank, each.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
        for rank, network in enumerate(_LOCAL_NETWORKS)
        if IPv4Address(each.ip) in network
    ]
    found.sort(key=lambda each: each[:2])
    return {address: name if is_virtual else None for is_virtual, _, address, name in found}


def choose_address(asked: str | None, unusable: Container[str] = ()) -> Address:
    """Left to choose, it never takes a public address: with no private one, it stays on loopback."""
    bind = None if asked is None else _read_address(asked)
    if bind and bind.is_loopback:
        return Address(str(bind), str(bind))
    local = {address: virtual for address, virtual in local_addresses().items() if address not in unusable}
    host = str(bind) if bind and not bind.is_unspecified else next(iter(local), LOOPBACK)
    others = tuple(address for address in local if address != host)
    return Address(str(bind or host), host, others, local.get(host))


def reaching_warning(address: Address) -> str | None:
    """Why phones are unlikely to open the link, if they are."""
    if address.is_loopback:
        return "Only this computer can open the link."
    if address.virtual:
        return (
            f"Phones probably cannot open the link: {address.host} is a virtual address, "
            f"of a VPN, container or virtual machine ({address.virtual})."
        )
    return None


def reaching_advice(address: Address, port: int) -> list[str]:
    """What to try if phones cannot open the link."""
    if address.is_loopback:
        return [_JOIN_A_NETWORK]
    advice = [
        "Put them on the same Wi-Fi as this computer, with mobile data and any VPN off.",
        f"Let Python, or TCP port {port}, through this computer's firewall.",
        "Guest and hotel networks often keep devices apart. A phone's hotspot does not.",
    ]
    if address.virtual:
        advice.insert(0, _JOIN_A_NETWORK)
    if address.others:
        advice.append(f"Try another of its addresses: {' or '.join(f'--host {a}' for a in address.others)}.")
    return advice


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


def _read_address(text: str) -> IPv4Address | IPv6Address:
    text = text.strip()
    try:
        address = ip_address(LOOPBACK if text.lower() == "localhost" else text.strip("[]"))
    except ValueError:
        raise UnreadableError(
            "--host takes one of this computer's addresses in figures, like 192.168.1.20, "
            f"not {quoted(text)}. Leave it out, and Upcard finds one."
        ) from None
    return IPv4Address("0.0.0.0") if address.is_unspecified else address
