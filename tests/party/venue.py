"""A party's server on loopback, and programs that talk to it as its pages do."""

import json
import re
import subprocess
import sys
import threading
import time

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from upcard.web.party.listening import listen
from upcard.web.party.server import PartyServer

from party.evening import secret_of

PATIENCE = 120


class Venue:
    """The real server, in a thread, so that a test can stack the shoe and turn the clock."""

    def __init__(self, evening, limits=None):
        self.evening, self._listeners = evening, listen("127.0.0.1", 0)
        self.port = self._listeners.port
        self.address = f"http://127.0.0.1:{self.port}"
        self._server = PartyServer(evening.session, self._listeners, limits)
        self.hub, self.clients = self._server.hub, []
        self._thread = threading.Thread(target=self._server.run)
        self._thread.start()
        until(lambda: self._server.uvicorn.started)

    party = property(lambda self: self.evening.party)
    link = property(lambda self: self.hub.link)
    host_link = property(lambda self: self.hub.host_link)

    def stop(self):
        for client in self.clients:
            client.close()
        self._server.stop()
        self._thread.join()
        self._listeners.close()

    def connect(self, hello, **options):
        self.clients.append(Client(self.port, hello, **options))
        return self.clients[-1]

    def visitor(self, name, **options):
        return self.connect({"code": self.party.guests.code, "secret": secret_of(name)}, **options)

    def guest(self, name, **options):
        client = self.visitor(name, **options)
        if not client.until(lambda update: True)["you"]:
            client.send({"action": "enter", "name": name})
            client.until(lambda update: update["you"])
        return client

    def host(self):
        client = self.connect({"hostKey": self.party.guests.host_key})
        client.until(lambda update: True)
        return client


class Client:
    """`heard` is every message, as it came."""

    def __init__(self, port, hello, **options):
        options = {
            "origin": f"http://127.0.0.1:{port}",
            "proxy": None,
            "close_timeout": 0.1,
            "max_queue": None,
        } | options
        self.socket = connect(f"ws://127.0.0.1:{port}/live", **options).__enter__()
        self.heard, self.update, self.serial = [], None, 0
        if hello:
            self.send(hello)

    def close(self):
        self.socket.close()

    def send(self, message):
        self.socket.send(json.dumps(message))

    def act(self, action, **details):
        """As a page would, for the last update that was read."""
        message = {"action": action, "moment": self.update["room"]["moment"]}
        if "you" in self.update:
            self.serial = message["serial"] = max(self.serial, self.update["you"]["serial"]) + 1
        self.send(message := message | details)
        return message

    def read(self):
        self.heard.append(self.socket.recv(PATIENCE))
        message = json.loads(self.heard[-1])
        if "now" in message:
            self.update = message
        return message

    def until(self, is_wanted):
        while not (self.update and is_wanted(self.update)):
            assert "refusal" not in (message := self.read()), message
        return self.update

    def until_phase(self, phase):
        return self.until(lambda update: update["room"]["phase"] == phase)

    def refusal(self):
        while "refusal" not in (message := self.read()):
            pass
        return message["refusal"]

    def goodbye(self):
        """The code that the server closes with, or None if it just hangs up."""
        with pytest.raises(ConnectionClosed) as closed:
            self.until(lambda update: False)
        return closed.value.rcvd and closed.value.rcvd.code


class Command:
    """`upcard party` as a process of its own, which a test can kill."""

    def __init__(self, *flags, port=0):
        command = [
            sys.executable,
            "-m",
            "upcard",
            "party",
            "--host",
            "127.0.0.1",
            "--no-open",
            f"--port={port}",
        ]
        self.process = subprocess.Popen([*command, *flags], stdout=-1, stderr=-1, encoding="utf-8")
        self.said = ""
        while "Ctrl-C" not in self.said:
            line = self.process.stdout.readline()
            assert line, self.process.stderr.read()
            self.said += line
        self.link, self.host_link = re.findall(r"http://\S+", self.said)
        self.address, self.port = self.link.partition("/#")[0], int(re.search(r":(\d+)/", self.link)[1])

    def kill(self):
        """Returns what it wrote to standard error."""
        self.process.kill()
        return self.process.communicate()[1]


def until(is_so):
    give_up = time.monotonic() + PATIENCE
    while not is_so():
        assert time.monotonic() < give_up
        time.sleep(0.005)
