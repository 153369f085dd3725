"""Each thing that a guest may not do, tried against the test's own server on loopback."""

import json
import socket
from contextlib import ExitStack, suppress
from typing import get_args

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from upcard import dispatcher
from upcard.api import HANDLERS
from upcard.party.requests import HostAction
from upcard.web.party import server
from upcard.web.party.limits import Limits, Rate
from upcard.web.party.listening import SEND_BUFFER_BYTES
from upcard.web.party.screen import UPDATES_KEPT, Goodbye

from party.evening import secret_of
from party.venue import PATIENCE, until

HOST_ACTIONS = get_args(HostAction.__annotations__["action"])


def get(place, path="/", method="GET", **options):
    return httpx.request(method, place.address + path, trust_env=False, timeout=PATIENCE, **options)


@pytest.fixture
def place(venue):
    return venue()


@pytest.fixture
def dealt(place):
    """Ann has 5 and is asked, Bo has 16, and the hole card is the only queen."""
    ann, bo = place.guest("Ann"), place.guest("Bo")
    place.party.table.stack("2s Ts 9s 3s 6s Qd 4c 4h 5d")
    for guest in (ann, bo):
        guest.act("bet", amount=10)
    for guest in (ann, bo):
        guest.until_phase("playing")
    return ann, bo


def cards_held(place):
    return [len(seat.hands[0].cards) for seat in place.party.view.seats]


@pytest.mark.parametrize("code", ["", "a" * 16, "é"])
def test_join_or_watch_without_the_code(place, code):
    stranger = place.connect({"code": code, "secret": secret_of("Stranger")})
    assert (stranger.goodbye(), stranger.heard) == (Goodbye.NOT_INVITED, [])


def test_join_without_saying_hello(place):
    stranger = place.connect({"action": "enter", "name": "Stranger"})
    assert (stranger.goodbye(), list(place.party.guests)) == (Goodbye.NOT_INVITED, [])


def test_join_with_a_code_that_has_been_renewed(place):
    old, host, ann, undecided = place.party.guests.code, place.host(), place.guest("Ann"), place.visitor("Bo")
    undecided.until(lambda update: True)
    host.act("renew")
    assert undecided.goodbye() == Goodbye.NOT_INVITED
    assert place.connect({"code": old, "secret": secret_of("Cy")}).goodbye() == Goodbye.NOT_INVITED
    # Those who have joined stay, can come back, and are not told the new code.
    back = place.connect({"code": old, "secret": secret_of("Ann")})
    assert back.until(lambda update: True)["you"]["name"] == "Ann"
    ann.act("sit_out")
    ann.until(lambda update: update["you"]["serial"])
    assert place.party.guests.code not in "".join(ann.heard + back.heard)


def test_see_the_table_before_giving_a_name(place, dealt):
    visitor = place.visitor("Cy")
    visitor.until(lambda update: True)
    assert "Ann" not in "".join(visitor.heard)


def test_take_a_seat_by_its_name(place, dealt):
    other = place.visitor("Impostor")
    other.send({"action": "enter", "name": "ann"})
    assert "already joined" in other.refusal()
    other.send({"action": "play", "move": "hit", "moment": place.party.moment, "serial": 9})
    assert other.refusal().startswith("Cannot read")
    assert cards_held(place) == [2, 2]


def test_keep_a_secret_that_is_easy_to_guess(place):
    assert place.connect({"code": place.party.guests.code, "secret": "1"}).goodbye() == Goodbye.NOT_INVITED


def test_act_for_another_seat(place, dealt):
    _, bo = dealt
    bo.act("play", move="hit")
    assert bo.refusal() == "It is Ann's turn, not Bo's."
    bo.act("play", move="hit", name="Ann")
    assert bo.refusal().startswith("Cannot read 'name'")
    assert cards_held(place) == [2, 2]


@pytest.mark.parametrize("action", ["bet", "sit_out", "restake", "play", "hint"])
def test_act_while_watching(place, action):
    watcher = place.guest("Cy")
    watcher.act("leave")
    watcher.act(action, amount=10)
    assert "no seat" in watcher.refusal()


def test_play_a_move_twice(place, dealt):
    ann, _ = dealt
    hit = ann.act("play", move="hit")
    for again in (hit, hit | {"serial": hit["serial"] + 1}, hit | {"moment": hit["moment"] + 1}):
        ann.send(again)
        assert "not played" in ann.refusal()
    assert cards_held(place) == [3, 2]


def test_place_a_bet_again_by_an_old_message(place):
    ann, _ = place.guest("Ann"), place.guest("Bo")
    bet = ann.act("bet", amount=10)
    ann.act("take_back")
    ann.send(bet)
    assert "not played" in ann.refusal()
    assert place.party.view.seats[0].next_bet is None


@pytest.mark.parametrize("action", HOST_ACTIONS)
def test_use_the_hosts_controls(place, dealt, action):
    _, bo = dealt
    revision = place.party.slot.revision
    bo.send({"action": action, "moment": place.party.moment, "name": "Ann", "number": 5})
    assert bo.refusal().startswith("Cannot read")
    bo.act(action)
    assert bo.refusal().startswith("Cannot read 'action'")
    assert place.party.slot.revision == revision


def test_push_the_consoles_buttons_or_the_other_controller(venue):
    ann = venue(rules=None).guest("Ann")
    for motion in ("reset", "R.push"):
        ann.act("motion", motion=motion)
        assert ann.refusal().startswith("Cannot read 'motion'")


def test_be_the_host_without_the_key(place):
    for key in ("", place.party.guests.code):
        pretender = place.connect({"code": place.party.guests.code, "hostKey": key})
        assert (pretender.goodbye(), pretender.heard) == (Goodbye.NOT_THE_HOST, [])


def test_be_the_host_from_another_computer_even_with_the_key(place, monkeypatch):
    elsewhere = {"client": ("192.168.1.7", 50000), "server": ("192.168.1.2", 8022)}
    assert server.is_on_this_computer(elsewhere | {"client": ("192.168.1.2", 50000)})
    monkeypatch.setattr(
        server, "is_on_this_computer", lambda _, real=server.is_on_this_computer: real(elsewhere)
    )
    assert place.connect({"hostKey": place.party.guests.host_key}).goodbye() == Goodbye.NOT_THE_HOST


def test_reach_the_hosts_saves_history_or_solver(place):
    dispatcher.load()
    assert len(HANDLERS) > 15
    with httpx.Client(base_url=place.address, trust_env=False) as client:
        answers = {client.post(f"/api/{route}").status_code for route in HANDLERS}
    assert answers == {404}


@pytest.mark.parametrize(
    "path", ["/static/index.html", "/static/", "/static/%2e%2e/server.py", "/party.db", "/openapi.json"]
)
def test_fetch_anything_but_the_pages(place, path):
    assert (get(place, "/static/table/felt.js").status_code, get(place, path).status_code) == (200, 404)


def test_learn_a_secret_from_the_pages(place):
    pages = get(place).text + get(place, "/host").text
    assert "Upcard party" in pages
    assert not any(secret in pages for secret in (place.party.guests.code, place.party.guests.host_key))


def test_see_the_hole_card_the_shoe_or_anyones_secret(place, dealt):
    ann, bo = dealt
    screens = [ann, bo, place.guest("Cy"), place.host()]
    ann.act("play", move="hit")
    for screen in screens:
        screen.until(lambda update: len(update["room"]["view"]["seats"][0]["hands"][0]["cards"]) == 3)
    heard = "".join(text for screen in screens for text in screen.heard)
    shown = {rank + suit for rank in "A23456789TJQK" for suit in "shdc" if f'"{rank}{suit}"' in heard}
    assert shown == {"2s", "Ts", "9s", "3s", "6s", "4c"}
    guests = place.party.guests
    for hidden in ("Qd 4c", "4h 5d", "unseen", secret_of("Ann"), guests.named("Ann").digest, guests.host_key):
        assert hidden not in heard
    assert guests.code not in "".join(ann.heard)


def test_see_anothers_hint(place, dealt):
    ann, bo = dealt
    host = place.host()
    bo.act("hint")
    assert bo.refusal() == "Hints are for your own turn."
    ann.act("hint")
    assert (
        ann.until(lambda update: (update["you"]["hint"] or {}).get("bars"))["you"]["hint"]["bars"][0]["move"]
        == "hit"
    )
    ann.act("play", move="stand")
    for other in (bo, host):
        other.until(lambda update: update["room"]["view"]["turn"] == 1)
        assert "advised" not in "".join(other.heard).lower()


def test_have_a_hint_once_the_host_has_turned_them_off(place, dealt):
    ann, _ = dealt
    place.host().act("hints", number=0)
    ann.until(lambda update: "hint" not in [offer["action"] for offer in update["you"]["offers"]])
    ann.act("hint")
    assert ann.refusal() == "The host has turned hints off."


def test_stay_after_being_removed(place, dealt):
    ann, _ = dealt
    host = place.host()
    host.act("remove", name="Ann")
    assert ann.goodbye() == Goodbye.REMOVED
    assert place.connect({"secret": secret_of("Ann")}).goodbye() == Goodbye.NOT_INVITED


@pytest.mark.parametrize("header", [{"host": "party.example"}, {"origin": "http://party.example"}])
def test_come_by_way_of_another_site(place, header):
    assert get(place, headers=header).status_code == 403
    lines = {"host": f"127.0.0.1:{place.port}", "connection": "upgrade", "upgrade": "websocket"}
    lines |= {"sec-websocket-version": "13", "sec-websocket-key": "A" * 22 + "=="}
    for headers, status in ((lines, b"101"), (lines | header, b"403")):
        with socket.create_connection(("127.0.0.1", place.port), PATIENCE) as raw:
            raw.sendall(
                "\r\n".join(["GET /live HTTP/1.1", *map(": ".join, headers.items()), "", ""]).encode()
            )
            assert raw.recv(12).endswith(status)


def test_come_from_a_page_with_no_origin_of_its_own(place):
    with pytest.raises(InvalidStatus, match="403"):
        place.visitor("Ann", origin="null")


@pytest.mark.parametrize(
    "text",
    ["", "[]", "{", "[" * 900, '{"action": "bet", "moment": 0, "serial": 1, "amount": 1e400}', b"\xff"],
)
def test_upset_the_server_with_nonsense(place, text):
    ann = place.guest("Ann")
    ann.socket.send(text)
    assert ann.refusal().startswith("Cannot read")
    ann.act("sit_out")
    assert ann.until(lambda update: update["you"]["serial"])


def test_send_a_long_message(place):
    ann = place.guest("Ann")
    ann.socket.send(" " * Limits().message_bytes)
    assert ann.refusal()
    ann.socket.send(" " * (Limits().message_bytes + 1))
    assert ann.goodbye() == 1009
    assert (
        get(place, method="POST", headers={"transfer-encoding": "chunked"}, content=iter([b""])).status_code
        == 413
    )


def test_send_messages_too_fast_even_by_connecting_again(venue):
    place = venue(Limits(messages=Rate(0, 5)))
    ann, bo = place.guest("Ann"), place.guest("Bo")
    for _ in range(6):
        ann.act("join")
    assert (ann.goodbye(), place.party.guests.named("Ann").serial) == (Goodbye.TOO_FAST, 5)
    assert place.visitor("Ann").goodbye() == Goodbye.TOO_FAST
    bo.act("sit_out")
    assert bo.until(lambda update: update["you"]["serial"])


def test_flood_with_pings(venue):
    ann = venue(Limits(socket_bytes=Rate(0, 2000))).guest("Ann")
    with suppress(ConnectionClosed):
        for number in range(100):
            ann.socket.ping(f"{number:100}")
    assert ann.goodbye() is None


def is_let_in(port, stack):
    with suppress(ConnectionError):
        raw = stack.enter_context(socket.create_connection(("127.0.0.1", port), PATIENCE))
        raw.sendall(f"HEAD / HTTP/1.1\r\nhost: 127.0.0.1:{port}\r\n\r\n".encode())
        return raw.recv(1000).startswith(b"HTTP/1.1 200")
    return False


@pytest.mark.parametrize("limit", ["connections", "connections_per_address"])
def test_open_too_many_connections(venue, limit):
    place = venue(Limits(**{limit: 3}))
    guests = [place.guest(name) for name in ("Ann", "Bo", "Cy")]
    with ExitStack() as stack:
        assert not is_let_in(place.port, stack)
        guests[0].close()
        until(lambda: is_let_in(place.port, stack))


def test_connect_too_often(venue):
    place = venue(Limits(connects=Rate(0, 3)))
    with ExitStack() as stack:
        assert [is_let_in(place.port, stack) for _ in range(4)] == [True, True, True, False]


def test_flood_with_requests(venue):
    place = venue(Limits(request_bytes=Rate(0, 1000)))
    assert get(place).status_code == 200
    with pytest.raises(httpx.TransportError):
        get(place, headers={"padding": "x" * 1000})


def test_hold_a_connection_and_say_nothing(venue):
    place = venue(Limits(greeting_seconds=1))
    with socket.create_connection(("127.0.0.1", place.port), PATIENCE) as raw:
        assert place.connect(None).goodbye() == Goodbye.SILENT
        assert raw.recv(1) == b""


def test_open_too_many_screens(place):
    tabs = [place.guest("Ann") for _ in range(Limits().screens_per_guest + 1)]
    assert tabs[0].goodbye() == Goodbye.TOO_MANY_SCREENS
    assert place.party.guests.named("Ann").screens == Limits().screens_per_guest


def test_hold_others_up_by_not_reading(venue):
    plenty = Rate(10**9, 10**9)
    place = venue(Limits(messages=plenty, socket_bytes=plenty, stall_seconds=1))
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    narrow.connect(("127.0.0.1", place.port))
    place.guest("Slow", sock=narrow, max_queue=1)
    ann, slow = place.guest("Ann"), place.party.guests.named("Slow")
    while slow.screens:
        serial = ann.act("leave" if ann.serial % 2 else "join")["serial"]
        ann.until(lambda update, serial=serial: update["you"]["serial"] == serial)
        assert all(len(screen._outbox) <= UPDATES_KEPT for screen in list(place.hub._screens))
    assert len(json.dumps(ann.heard)) > SEND_BUFFER_BYTES
