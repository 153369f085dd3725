"""`upcard party`, and its choice of address. Interfaces are made up, and only loopback is ever bound."""

import errno
import signal
import socket
import subprocess
import sys
from contextlib import closing

import ifaddr
import pytest

from upcard.cli.party import _announce
from upcard.errors import UpcardError
from upcard.web.party.hub import Hub
from upcard.web.party.limits import Limits
from upcard.web.party.listening import Address, choose_address, listen
from upcard.web.party.server import PartyServer

from party.evening import secret_of
from party.venue import Client
from platforms import needs_signals

LOCAL = ("--host", "127.0.0.1", "--no-open")


def have_interfaces(monkeypatch, **addresses):
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


@pytest.fixture
def interfaces(monkeypatch):
    """Makes them up, and fails the test if a socket is opened or a name looked up."""
    for name in ("socket", "getaddrinfo", "gethostbyname"):
        monkeypatch.setattr(socket, name, lambda *_, **__: pytest.fail("The network was used."))

    return lambda **addresses: have_interfaces(monkeypatch, **addresses)


@pytest.fixture
def bindable(monkeypatch):
    """Those of the made-up addresses that can be listened on. Loopback stands in for each."""
    usable, bound = {"0.0.0.0", "127.0.0.1"}, []

    def create_server(where, real=socket.create_server, **_):
        if where[0] not in usable:
            raise OSError(errno.EADDRNOTAVAIL, "Cannot assign requested address")
        bound.append(where[0])
        return real(("127.0.0.1", 0))

    monkeypatch.setattr(socket, "create_server", create_server)
    return usable, bound


def test_a_home_network_comes_before_containers_and_tunnels(interfaces):
    interfaces(
        lo="127.0.0.1", docker0="192.168.99.1", tun0="10.8.0.2", six=("fe80::1", 0, 2), wlan0="10.0.0.5"
    )
    assert choose_address(None) == Address("10.0.0.5", "10.0.0.5", ("192.168.99.1", "10.8.0.2"))


def test_a_public_or_self_assigned_address_is_never_chosen(interfaces):
    interfaces(lo="127.0.0.1", eth0="203.0.113.9", eth1="169.254.3.4")
    assert choose_address(None) == Address("127.0.0.1", "127.0.0.1")


def test_listening_everywhere_still_gives_a_link_that_phones_can_open(interfaces):
    interfaces(eth0="172.16.0.9", wlan0="192.168.1.20")
    address = choose_address("0.0.0.0")
    assert (address.bind, address.names) == (
        "0.0.0.0",
        ["192.168.1.20", "172.16.0.9", "127.0.0.1", "localhost"],
    )


def test_an_address_is_taken_as_given(interfaces):
    interfaces(wlan0="192.168.1.20")
    assert [choose_address(text).names[0] for text in ("10.1.1.1", "localhost", "[fd00::5]")] == [
        "10.1.1.1",
        "127.0.0.1",
        "[fd00::5]",
    ]


def test_it_says_that_it_is_on_the_network_and_what_to_try(evening, capsys):
    address = Address("192.168.1.20", "192.168.1.20", ("10.0.0.5",))
    _announce(Hub(evening().session, address, 8022, Limits()))
    said = capsys.readouterr().out
    assert said.startswith("Guests open http://192.168.1.20:8022/#")
    for words in ("local network", "not encrypted", "same Wi-Fi", "port 8022", "--host 10.0.0.5"):
        assert words in said


def test_the_whole_code_and_both_links_stay_in_a_small_window(evening, capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    hub = Hub(evening().session, Address("192.168.1.20", "192.168.1.20", ("10.0.0.5",)), 8022, Limits())
    _announce(hub)
    said = capsys.readouterr().out
    rows = [line[at : at + 80] for line in said.splitlines() for at in range(0, len(line), 80)]
    on_show = "".join(rows[-23:])
    assert on_show.count("█") == said.count("█") > 0
    assert hub.link in on_show
    assert hub.host_link in on_show


def test_an_address_of_another_computer_is_refused(monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EADDRNOTAVAIL, "Cannot assign requested address")

    monkeypatch.setattr(socket, "create_server", refuse)
    have_interfaces(monkeypatch, wlan0="192.168.1.20")
    with pytest.raises(UpcardError, match="not an address of this computer"):
        listen("192.168.1.99", 0)


@pytest.mark.parametrize("asked", [None, "0.0.0.0"])
@pytest.mark.parametrize(("up", "host"), [(["10.0.0.5", "172.17.0.1"], "10.0.0.5"), ([], "127.0.0.1")])
def test_an_address_that_cannot_be_bound_is_skipped(monkeypatch, bindable, asked, up, host):
    have_interfaces(monkeypatch, eth0="192.168.1.20", wlan0="10.0.0.5", docker0="172.17.0.1")
    bindable[0].update(up)
    with closing(listen(asked, 0)) as listeners:
        assert (listeners.address.host, listeners.address.others) == (host, tuple(up[1:]))


def test_the_big_screen_is_served_on_loopback_where_it_can_be_kept_awake(monkeypatch, bindable, evening):
    have_interfaces(monkeypatch, wlan0="10.0.0.5")
    usable, bound = bindable
    usable.add("10.0.0.5")
    for big_screen in ("127.0.0.1", "10.0.0.5"):
        with closing(listen(None, 0)) as listeners:
            hub = PartyServer(evening().session, listeners).hub
        assert (hub.link.split(":")[1], hub.host_link.split(":")[1]) == ("//10.0.0.5", f"//{big_screen}")
        usable.discard("127.0.0.1")
    assert bound == ["10.0.0.5", "127.0.0.1", "10.0.0.5"]


@pytest.mark.parametrize(("also", "is_said"), [({}, True), ({"wlan0": "10.0.0.5"}, False)])
def test_it_says_when_the_only_address_is_virtual(interfaces, evening, capsys, also, is_said):
    interfaces(lo="127.0.0.1", docker0="172.17.0.1", **also)
    _announce(Hub(evening().session, choose_address(None), 8022, Limits()))
    said = capsys.readouterr().out
    assert ("172.17.0.1 is a virtual address" in said, "the local network" in said) == (is_said, not is_said)


def test_a_name_is_not_looked_up(interfaces):
    with pytest.raises(UpcardError, match="in figures"):
        choose_address("my-laptop")


@pytest.mark.parametrize(
    ("flags", "words"),
    [(["--bots", "7"], "0 to 6"), (["--clock", "2"], "5 to 600"), (["--rounds", "0"], "--rounds")],
)
def test_bad_settings_are_refused_before_anything_is_dropped(upcard, evening, flags, words):
    night = evening("Ann")
    assert words in upcard.refusal("party", *LOCAL, "--fresh", *flags)
    night.restart()
    assert night.awaited == ["Ann"]


def test_a_busy_port_is_refused(upcard):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert "is busy" in upcard.refusal("party", *LOCAL, "--port", busy.getsockname()[1])


def test_the_flags_set_the_party_up(command):
    running = command("--rules=uptime", "--bots=2", "--rounds=3", "--clock=45", "--no-hints")
    assert "this computer only" in running.said
    host = Client(running.port, {"hostKey": running.host_link.partition("#")[2]})
    update = host.until(lambda update: True)
    assert [update["host"][key] for key in ("link", "bots", "rounds", "hints")] == [running.link, 2, 3, False]
    assert (update["room"]["phase"], update["room"]["clock"]["seconds"]) == ("gathering", 45)
    host.close()


@needs_signals
def test_ctrl_c_stops_it_quietly(command):
    running = command()
    host = Client(running.port, {"hostKey": running.host_link.partition("#")[2]})
    host.until(lambda update: True)
    running.process.send_signal(signal.SIGINT)
    assert (running.process.communicate()[1], running.process.returncode) == ("", 0)
    host.close()


def test_a_party_under_way_carries_on_unless_it_is_to_be_fresh(command, evening):
    night = evening("Ann")
    night.deal("T T T 7")
    resumed = command("--rounds=5")
    assert (night.party.guests.code in resumed.link, "carries on with Ann" in resumed.said) == (True, True)
    assert "--rounds does nothing" in resumed.kill()
    fresh = command("--fresh")
    assert Client(fresh.port, {"secret": secret_of("Ann")}).goodbye() == 4001
    bo = Client(fresh.port, {"code": fresh.link.partition("#")[2], "secret": secret_of("Bo")})
    bo.send({"action": "enter", "name": "Bo"})
    bo.until(lambda update: update["you"])
    fresh.kill()
    again = command("--fresh", port=fresh.port)
    assert (again.link, "carries on with Bo" in again.said) == (fresh.link, True)
    assert "--fresh keeps it" in again.kill()


def test_a_second_copy_stops_the_first_with_a_reason(command):
    first, _ = command("--videocart", "--bots=1"), command("--videocart")
    ann = Client(first.port, {"code": first.link.partition("#")[2], "secret": secret_of("Ann")})
    ann.send({"action": "enter", "name": "Ann"})
    complaint = first.process.communicate()[1]
    ann.close()
    assert first.process.returncode == 2
    assert ("--bots does nothing" in complaint, "taken over" in complaint) == (True, True)


def test_listing_the_commands_loads_nothing_that_a_party_needs():
    script = (
        "import sys, upcard.cli.party; print({'segno', 'ifaddr', 'uvicorn', 'sqlite3'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
