import json
import os
import random
import shutil
import threading
import time
from concurrent.futures import Future

import pytest
from playwright.sync_api import Error, sync_playwright

from upcard.background import wait_until
from upcard.coach.model import Standard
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
from upcard.web.lobby import Lobby
from upcard.web.server import listen, make_server

from helpers import CLASSIC
from web.driving import do_without

KEEP = """(kept => {
    if (location.protocol === "about:") return;
    for (const [name, value] of Object.entries(kept)) if (value) localStorage[name] ??= JSON.stringify(value);
})"""
STAY_LOCAL = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
# Each new window would otherwise load two pages of its own for an address bar that nobody sees.
UNUSED = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI"
# The list replaces Playwright's own, so it repeats those that matter here.
SPARE_THE_CPU = ["--disable-gpu", f"--disable-features={UNUSED},PaintHolding,Translate,MediaRouter"]


class Site:
    """The real server, in a thread, so that a test can stack its shoes."""

    def __init__(self):
        self.port = 0
        self.start()

    def start(self):
        self.lobby, self._listener = Lobby(Database()), listen(self.port)
        self.port = self._listener.getsockname()[1]
        self.address = f"http://127.0.0.1:{self.port}"
        self.key = saved_key(self.lobby.database.path.parent)
        self.link = f"{self.address}/?key={self.key}"
        self._server = make_server(self.lobby, self.port, self.key)
        self._thread = threading.Thread(target=run_server, args=[self._server.serve([self._listener])])
        self._thread.start()
        while not self._server.started:
            time.sleep(0.01)

    def stop(self):
        self._server.should_exit = True
        self._thread.join()
        self._listener.close()
        self.lobby.database.close()

    def stack(self, cards, rules=CLASSIC):
        stack(self.lobby.table(rules)._table, parse_cards(cards))

    def deal(self, cards, rules=CLASSIC, seats=1):
        """Seat some players, who each bet 10."""
        session = self.lobby.table(rules)
        session.seat(seats)
        self.stack(cards, rules)
        for _ in range(seats):
            session.bet(10)
        return session

    def seat_bots(self, count):
        session = self.lobby.table(CLASSIC)
        wait_until(session.bots.learn)
        session.seat_bots(count)
        return session

    def keep_plan(self, text):
        """It is plan number 1."""
        keep_plan(self.lobby.database, plan_in(text, "The test's plan"))
        return self.plan_table()

    def plan_table(self):
        return self.lobby.plans.session(1, "Player 1")

    def stack_plan(self, cards):
        stack(self.plan_table()._table, parse_cards(cards))

    def price_plan(self):
        """Ahead of the review's page, since the simulator may have to be compiled."""
        review_roughly(History(self.lobby.database), Standard.CHART)

    def miss(self, cards):
        """Stand on a hand that should hit, and wait until that is the drill's most pressing card."""
        self.deal(cards).play("stand")
        wait_until(DrillSession(CLASSIC, self.lobby.database).has_every_mistake)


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


@pytest.fixture
def site(monkeypatch):
    # Shoes that nobody stacked deal the same cards on every run.
    monkeypatch.setattr(random, "_urandom", random.Random(1).randbytes)
    monkeypatch.setattr("upcard.web.review_routes.start_review", review_roughly)
    running = Site()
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

    def visit(place="", *, game=None, coach=None, script="", **options):
        contexts.append(browser.new_context(**{"reduced_motion": "reduce"} | options))
        page = contexts[-1].new_page()
        kept = {"game": game and {"preset": game, "changes": {}}, "coach": coach, "linkKey": site.key}
        page.add_init_script(f"{KEEP}({json.dumps(kept)}); {script}")
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.url.startswith(site.address) or faults.append(request.url))
        page.goto(f"{site.address}/#{place}")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []
