import logging
import time

import pytest

from party.evening import Evening
from party.venue import Command, Venue
from web.conftest import browser as browser
from web.driving import PHONE


@pytest.fixture
def evening():
    made = []
    yield lambda *names, **options: made.append(Evening(*names, **options)) or made[-1]
    for each in made:
        each.database.close()


@pytest.fixture
def hours_pass(monkeypatch):
    """Moves the time of day on."""

    def move_on(hours):
        monkeypatch.setattr(time, "time", lambda now=time.time: now() + 3600 * hours)

    return move_on


@pytest.fixture
def venue(evening):
    """Opens a server, and fails the test if anything goes wrong inside it."""
    opened, faults = [], logging.Handler(logging.ERROR)
    logged = []
    faults.emit = lambda record: logged.append(faults.format(record))

    def open_venue(limits=None, **options):
        opened.append(Venue(evening(**options), limits))
        logging.getLogger("uvicorn.error").addHandler(faults)
        return opened[-1]

    yield open_venue
    for each in opened:
        each.stop()
    logging.getLogger("uvicorn.error").removeHandler(faults)
    assert logged == []


@pytest.fixture
def command():
    started = []
    yield lambda *flags, **options: started.append(Command(*flags, **options)) or started[-1]
    for each in started:
        if each.process.returncode is None:
            each.kill()


@pytest.fixture
def screens(browser):
    """Opens each link in a browser of its own, and fails the test if a page throws or looks elsewhere."""
    contexts, faults = [], []

    def open_screen(link, **options):
        size = {"viewport": {"width": 1280, "height": 720}} if "/host" in link else PHONE
        contexts.append(browser.new_context(**{"reduced_motion": "reduce"} | size | options))
        page, address = contexts[-1].new_page(), "/".join(link.split("/")[:3])
        page.add_init_script(PLAIN_HTTP)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.url.startswith(address) or faults.append(request.url))
        page.goto(link)
        return page

    yield open_screen
    for context in contexts:
        context.close()
    assert faults == []


# Browsers count loopback as secure, and would offer what no guest has.
PLAIN_HTTP = """
for (const name of ["randomUUID", "subtle"]) delete Crypto.prototype[name];
for (const name of ["clipboard", "wakeLock", "serviceWorker", "share", "locks", "storage", "getGamepads"]) {
    delete Navigator.prototype[name];
}
"""
