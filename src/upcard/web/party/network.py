"""Choosing the address that guests open, from this computer's own interfaces. Nothing is contacted."""

import re
from collections.abc import Container
from ipaddress import IPv4Address, IPv4Network, IPv6Address, ip_address
from typing import NamedTuple

import ifaddr

from upcard.errors import UnreadableError, quoted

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
