"""One round in WebKitGTK, which shares Safari's engine. It is driven by plain WebDriver requests."""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import closing, suppress
from http.client import HTTPConnection

import pytest

from web.driving import do_without

ENTER = "\ue007"


def eventually(find):
    deadline = time.monotonic() + 180
    while time.monotonic() < deadline:
        with suppress(ConnectionError):
            if found := find():
                return found
        time.sleep(0.1)
    raise TimeoutError


class WebKit:
    def __init__(self, port):
        self._port, self._path = port, "/session"
        self._path += "/" + eventually(lambda: self.send("", capabilities={}))["sessionId"]

    def send(self, command, **body):
        with closing(HTTPConnection("127.0.0.1", self._port, timeout=180)) as connection:
            connection.request("POST", self._path + command, json.dumps(body))
            response = connection.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(node => node.textContent)"
        return self.send("/execute/sync", script=script, args=[selector])

    def after(self, words, keys=""):
        eventually(lambda: words in "".join(self.texts(".message")))
        presses = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.send("/actions", actions=[{"type": "key", "id": "keyboard", "actions": presses}])


@pytest.fixture
def webkit(tmp_path):
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        do_without("WebKit needs Debian's webkit2gtk-driver, xvfb and xauth.")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["xvfb-run", "-a", "WebKitWebDriver", f"--port={port}"]
    with subprocess.Popen(
        command, env=os.environ | {"HOME": str(tmp_path)}, start_new_session=True
    ) as driver:
        try:
            yield WebKit(port)
        finally:
            os.killpg(driver.pid, signal.SIGTERM)


@pytest.mark.slow
def test_a_round_with_a_split_a_hint_and_a_reload(site, webkit):
    site.stack("8s 6h 8d Tc 3h Ks 9c 9d")
    webkit.send("/url", url=f"{site.link}#table")
    webkit.after("Player 1 has 500", f"25{ENTER}")
    webkit.after("16 against 6", "c")
    assert "Split" in eventually(lambda: webkit.texts(".bars"))[0]
    webkit.after("16 against 6", "p")
    webkit.after("hand 1 of 2", "d")
    webkit.after("hand 2 of 2", "s")
    webkit.after("Bet 1 to")
    assert webkit.texts(".result") == ["WIN +50", "WIN +25"]
    webkit.send("/refresh")
    webkit.after("Player 1 has 575")
