"""A caller who leaves before being let in neither stops a server nor makes it complain."""

import asyncio
import errno
import socket
import struct

import pytest

from upcard.web.hosting import open_listener, run_server

from platforms import ON_WINDOWS

# With no time to linger, closing a connection resets it.
NO_LINGER = struct.pack("HH" if ON_WINDOWS else "ii", 1, 0)


@pytest.fixture
def listener():
    with open_listener("127.0.0.1", 0) as opened:
        yield opened


def next_caller_is_greeted(listener):
    heard, address = [], listener.getsockname()

    def greet(_, writer):
        writer.write(b"hello")
        writer.close()

    async def serve_and_call():
        async with await asyncio.start_server(greet, sock=listener):
            reader, writer = await asyncio.open_connection(*address)
            heard.append(await asyncio.wait_for(reader.read(), 60))
            writer.close()

    run_server(serve_and_call())
    return heard == [b"hello"]


def test_a_connection_is_reset_while_it_waits(listener, caplog):
    with socket.create_connection(listener.getsockname()) as caller:
        caller.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, NO_LINGER)
    assert (next_caller_is_greeted(listener), caplog.text) == (True, "")


@pytest.mark.parametrize("code", [errno.ECONNRESET, errno.ENOTCONN], ids=["reset", "not connected"])
def test_accepting_fails_as_it_does_on_windows(listener, caplog, monkeypatch, code):
    faults = [OSError(code, "The caller has left")]

    def accept(self, real=socket.socket.accept):
        if faults and self is listener:
            raise faults.pop()
        return real(self)

    monkeypatch.setattr(socket.socket, "accept", accept)
    assert (next_caller_is_greeted(listener), faults, caplog.text) == (True, [], "")
