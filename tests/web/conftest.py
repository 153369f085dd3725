import asyncio
import json
import os
import random
import shutil
import subprocess
import sys
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from typing import get_type_hints

import pytest
from playwright.sync_api import Error, sync_playwright

from upcard import dispatcher
from upcard.api import HANDLERS, Context
from upcard.background import wait_until
from upcard.coach.model import Standard
from upcard.codec import from_json
from upcard.counting.requests import OpenPractice
from upcard.course.drill import DrillSession
from upcard.engine.table import stack
from upcard.formats.plan_file import plan_in
from upcard.history.queries import History
from upcard.plans.queries import keep_plan
from upcard.review.session import ROUNDS_REVIEWED, rounds_to_review, start_review
from upcard.rules.cards import parse_cards
from upcard.store.database import Database
from upcard.web.guard import saved_key
from upcard.web.hosting import run_server
from upcard.web.server import listen, make_server

from helpers import CLASSIC, ROOT
from web.driving import do_without
from web.staging import Stage
from web.static_site import StagedSite

KEEP = """(kept => {
    if (location.protocol === "about:") return;
    for (const [name, value] of Object.entries(kept)) if (value) localStorage[name] ??= JSON.stringify(value);
})"""
STAY_LOCAL = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
# Each new window would otherwise load two pages of its own for an address bar that nobody sees.
UNUSED = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI"
# The list replaces Playwright's own, so it repeats those that matter here.
SPARE_THE_CPU = ["--disable-gpu", f"--disable-features={UNUSED},PaintHolding,Translate,MediaRouter"]


class Server(Stage):
    """The real server, in a thread, so that a test can stack its shoes."""

    def __init__(self):
        self.port = 0
        self.start()

    def start(self):
        super().__init__(Context(Database()))
        self._listener = listen(self.port)
        self.port = self._listener.getsockname()[1]
        self.origin = self.address = f"http://127.0.0.1:{self.port}"
        self.key = saved_key(self.database.path.parent)
        self.link = f"{self.address}/?key={self.key}"
        self._server = make_server(self.context, self.port, self.key)
        self._thread = threading.Thread(target=run_server, args=[self._server.serve([self._listener])])
        self._thread.start()
        while not self._server.started:
            time.sleep(0.01)

    def stop(self):
        self._server.should_exit = True
        self._thread.join()
        self._listener.close()
        self.database.close()

    def seat_bots(self, count):
        session = self.table(CLASSIC)
        wait_until(session.bots.learn)
        session.seat_bots(count)
        return session

    def keep_plan(self, text):
        """It is plan number 1."""
        keep_plan(self.database, plan_in(text, "The test's plan"))
        return self.plan_table()

    def plan_table(self):
        opening = self.context.state(OpenPractice).table(1, "Player 1")
        with ThreadPoolExecutor() as apart:  # Playwright keeps a loop running in this thread.
            return apart.submit(asyncio.run, opening).result()

    def stack_plan(self, cards):
        stack(self.plan_table()._table, parse_cards(cards))

    def price_plan(self):
        """Ahead of the review's page, since the simulator may have to be compiled."""
        review_roughly(History(self.database), Standard.CHART)

    def miss(self, cards):
        """Stand on a hand that should hit, and wait until that is the drill's most pressing card."""
        self.deal(cards).play("stand")
        wait_until(DrillSession(CLASSIC, self.database).has_every_mistake)


def review_roughly(past, standard):
    """The coach's own process prices a plan on many millions of hands, which a page's test does not need."""
    records, graded = rounds_to_review(past, ROUNDS_REVIEWED)
    if not graded:
        return start_review(past, standard)
    from upcard.counting import count_edges
    from upcard.review import reviewer

    found = Future()
    with pytest.MonkeyPatch.context() as patch:
        for name in ("HANDS", "HANDS_A_CHUNK"):
            patch.setattr(count_edges, name, 300_000)
        found.set_result(reviewer.review(records, standard, past.player, graded))
    return found


async def answer_as_declared(context, route, message, answer=dispatcher.answer):
    """The page's types come from the annotations, so every reply is held to them."""
    reply = await answer(context, route, message)
    if reply and "error" not in reply:
        from_json(get_type_hints(HANDLERS[route])["return"], reply, for_page=True)
    return reply


def pytest_generate_tests(metafunc):
    """A test of the page is run against both, unless it looks behind the page or at its requests."""
    if "site" in metafunc.fixturenames and not metafunc.definition.get_closest_marker("server_only"):
        metafunc.parametrize(
            "site", ["server", pytest.param("static", marks=pytest.mark.slow)], indirect=True
        )


@pytest.fixture(scope="session")
def built_site(tmp_path_factory):
    if not shutil.which("npm"):
        do_without("Building the site needs Node.js, with npm.")
    folder = tmp_path_factory.mktemp("site")
    subprocess.run([sys.executable, ROOT / "scripts" / "site" / "build.py", folder], check=True)
    return folder


@pytest.fixture
def site(request, monkeypatch):
    is_static = getattr(request, "param", "") == "static"
    monkeypatch.setattr(dispatcher, "answer", answer_as_declared)
    # Shoes that nobody stacked deal the same cards on every run.
    monkeypatch.setattr(random, "_urandom", random.Random(1).randbytes)
    monkeypatch.setattr("upcard.review.requests.start_review", review_roughly)
    running = StagedSite(request.getfixturevalue("built_site")) if is_static else Server()
    yield running
    running.stop()


@pytest.fixture(scope="module")
def browser():
    names = (os.environ.get("UPCARD_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(executable_path=path, args=[*STAY_LOCAL, *SPARE_THE_CPU])
        except Error as error:
            do_without(f"Chromium did not start; install it or set UPCARD_CHROMIUM. {error.message[:200]}")
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser, site):
    """Opens pages, and fails the test if any throws or asks for something from elsewhere."""
    contexts, faults = [], []

    def visit(place="", *, game=None, coach=None, script="", is_first=False, **options):
        # The static site's save is the profile's own, so there every visit is another tab.
        if not (contexts and isinstance(site, StagedSite)):
            usual = {"reduced_motion": "reduce", "service_workers": "block"}
            contexts.append(browser.new_context(**usual | options))
        page = contexts[-1].new_page()
        kept = {"game": game and {"preset": game, "changes": {}}, "coach": coach, "linkKey": site.key}
        kept["welcomed"] = not is_first
        page.add_init_script(f"{KEEP}({json.dumps(kept)}); {script}")
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.url.startswith(site.origin) or faults.append(request.url))
        page.goto(f"{site.address}/#{place}")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []
