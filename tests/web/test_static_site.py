"""What only the static site has: the browser's storage, use offline, updates, and Python as WebAssembly."""

import json
import random
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from upcard.backup.archive import opened_backup
from upcard.history.queries import History
from upcard.table.session import TableSession

from helpers import CLASSIC
from web.driving import afresh, after, button, go_to
from web.same_numbers import numbers
from web.static_site import Host

IN_PYODIDE = """async ([app, source]) => {
    const { startPython, fetchPackages, installPackages } = await import(`./${app}/site/python.js`);
    const python = await startPython();
    installPackages(python, await fetchPackages());
    return python.runPython(source);
}"""
CALL = """async ([route, body]) => {
    const { call } = await import(new URL("../shared/api.js", document.querySelector("[src$='app.js']").src));
    return call(route, body);
}"""
# Plays as fast as it is answered, and tells the test of each table that it could have shown.
PLAY_ON = f"""async () => {{
    const call = (...request) => ({CALL})(request);
    let status = await call("table/status", {{}});
    while (true) {{
        await shown(status);
        const text = status.view.moves.find(move => ["hit", "decline"].includes(move));
        const command = text ? {{ action: "play", text }} : {{ action: "bet", amount: 1 }};
        ({{ status }} = await call("table/act", {{ revision: status.revision, command }}));
    }}
}}"""
CALL_AT = f"""([at, request]) => {{
    reply = new Promise(go => setTimeout(go, at - Date.now())).then(() => ({CALL})(request));
}}"""
IS_INSTALLED = "navigator.serviceWorker.ready.then(() => true)"
REFUSE = """() => {
    self.put ??= IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => { throw new DOMException("Full", "QuotaExceededError"); };
}"""


@pytest.fixture
def host(built_site):
    running = Host(built_site)
    yield running
    running.stop()


@pytest.fixture
def context(browser, host):
    """One browser profile, which must ask nothing of any other host."""
    elsewhere = []
    with browser.new_context(reduced_motion="reduce") as profile:
        profile.set_default_timeout(180_000)
        profile.on("request", lambda sent: sent.url.startswith(host.address) or elsewhere.append(sent.url))
        yield profile
    assert elsewhere == []


@pytest.fixture
def tab(context, host):
    def tab(place="table"):
        page = context.new_page()
        page.goto(f"{host.address}/#{place}")
        return page

    return tab


def app_in(folder):
    return next(folder.glob("app-*")).name


def status(page):
    return page.evaluate(CALL, ["table/status", {}])


def act(page, revision, **command):
    return page.evaluate(CALL, ["table/act", {"revision": revision, "command": command}])


def deal_a_hand(page):
    """Bets until a hand is open, and returns its cards."""
    after(page, "Player 1 has")
    while not (now := status(page))["view"]["moves"]:
        act(page, now["revision"], action="bet", amount=5)
    return now["view"]["seats"]


def end_the_hand(page):
    while moves := (now := status(page))["view"]["moves"]:
        act(page, now["revision"], action="play", text="stand" if "stand" in moves else "decline")


def test_seeded_deals_exact_values_and_a_seeded_simulation_are_the_same(context, host):
    page = context.new_page()
    page.goto(f"{host.address}/licences.txt")
    source = Path(__file__).with_name("same_numbers.py").read_text("utf-8") + "numbers()"
    there = json.loads(page.evaluate(IN_PYODIDE, [app_in(host.folder), source]))
    # NumPy adds up in another order there, which can change a float's last digit.
    assert there == json.loads(numbers(), parse_float=lambda text: pytest.approx(float(text), rel=1e-12))


def test_every_module_finds_what_it_imports(context, host):
    page = context.new_page()
    page.goto(f"{host.address}/licences.txt")
    source = """
import importlib, sys, zipfile
names = [name.removesuffix(".pyc").replace("/", ".") for name in zipfile.ZipFile(sys.path[0]).namelist()]
len([importlib.import_module(name.removesuffix(".__init__")) for name in names])"""
    assert page.evaluate(IN_PYODIDE, [app_in(host.folder), source]) > 200


def test_the_first_hand_waits_for_neither_numpy_nor_the_kernels(tab, host):
    host.missing = ["packages.zip", "kernels.wasm"]
    page = tab()
    deal_a_hand(page)
    hint = page.evaluate(CALL, ["table/hint", {"revision": status(page)["revision"]}])
    assert "Check your connection" in hint["error"]
    host.missing = []
    assert "error" not in page.evaluate(CALL, ["table/hint", {"revision": status(page)["revision"]}])


def test_tabs_killed_in_play_lose_nothing_that_was_shown(context, tab):
    chance, shown = random.Random(3), []
    context.expose_function("shown", shown.append)
    for way in ("close", "crash", "reload", "close", "crash"):
        page = tab("backup")
        before = status(page)
        if shown:
            # The move that was under way may have been stored too.
            assert before["revision"] - shown[-1]["revision"] in (0, 1)
            assert before["revision"] > shown[-1]["revision"] or before["view"] == shown[-1]["view"]
        page.evaluate(f"void ({PLAY_ON})()")
        wanted = len(shown) + chance.randrange(5, 25)
        while len(shown) < wanted:
            page.wait_for_timeout(chance.uniform(1, 30))
        if way == "crash":
            with page.expect_event("crash"), pytest.raises(Exception, match=r"crash|ERR_ABORTED"):
                page.goto("chrome://crash")
        elif way == "reload":
            page.reload()
        page.close()

    page = tab("backup")
    with page.expect_download() as download:
        button(page, "Make a backup").click()
    with opened_backup(download.value.path().read_bytes(), "it") as backup:
        (rounds, *_), [career] = History(backup).totals(), History(backup).careers()
        [(net_tenths,)] = backup.connection.execute("SELECT sum(net_tenths) FROM results")
        assert rounds > 10
        assert TableSession(CLASSIC, backup).view.seat.bankroll == career.bankroll
        assert 10 * (career.bankroll - 500) == net_tenths


def test_two_tabs_cannot_fork_a_game(tab):
    one, other = tab("backup"), tab("backup")
    for _ in range(8):
        now = status(one)
        assert status(other) == now
        text = next((move for move in now["view"]["moves"] if move in ("hit", "decline")), None)
        command = {"action": "play", "text": text} if text else {"action": "bet", "amount": 5}
        at = one.evaluate("Date.now()") + 200
        for page in (one, other):
            page.evaluate(CALL_AT, [at, ["table/act", {"revision": now["revision"], "command": command}]])
        replies = [page.evaluate("reply") for page in (one, other)]
        assert sorted("error" in reply for reply in replies) == [False, True]
        assert replies[0]["status"]["view"] == replies[1]["status"]["view"]


def test_with_storage_full_the_page_says_so_plays_on_and_stores_it_all_later(tab):
    page = tab()
    after(page, "Player 1 has 500")
    [worker] = [each for each in page.workers if "game_worker" in each.url]
    worker.evaluate(REFUSE)
    deal_a_hand(page)
    expect(page.locator("#unsaved")).to_contain_text("not storing the game")
    worker.evaluate("() => { IDBObjectStore.prototype.put = self.put; }")
    end_the_hand(page)
    expect(page.locator("#unsaved")).to_have_count(0)
    view = status(page)["view"]
    page.reload()
    assert status(page)["view"] == view


def test_with_storage_turned_off_the_page_says_so_and_plays(context, tab):
    def without_storage(route):
        refuse = "IDBFactory.prototype.open = () => { throw new DOMException('No', 'SecurityError'); };"
        route.fulfill(body=refuse + route.fetch().text(), content_type="text/javascript")

    context.route("**/site/storage.js", without_storage)
    page = tab()
    expect(page.locator("#unsaved")).to_contain_text("not storing the game")
    assert deal_a_hand(page)


def test_after_one_visit_it_works_offline_hints_and_all(context, tab, host):
    page = tab()
    seats = deal_a_hand(page)
    page.evaluate(IS_INSTALLED)
    session = context.new_cdp_session(page)
    assert session.send("Page.getAppManifest")["errors"] == []
    session.send("Network.clearBrowserCache")
    host.missing = ["/"]
    context.set_offline(True)
    page.reload()
    assert status(page)["view"]["seats"] == seats
    page.locator("[aria-keyshortcuts=c]").click()
    expect(page.locator(".bars")).to_be_visible()


def test_an_update_waits_for_the_end_of_the_round(tab, host, tmp_path):
    page = tab()
    seats = deal_a_hand(page)
    page.evaluate(IS_INSTALLED)
    page.reload()
    after(page, "Player 1")

    old, newer = app_in(host.folder), shutil.copytree(host.folder, tmp_path / "newer")
    (newer / old).rename(newer / "app-newer")
    for file in (newer / "index.html", newer / "service_worker.js"):
        text = file.read_text("utf-8").replace(old, "app-newer")
        file.write_text(text.replace('"version": "', '"version": "newer'), "utf-8")
    host.folder, host.missing = newer, ["kernels.wasm"]
    update = """async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        await new Promise(done => installing.addEventListener("statechange", done));
        return installing.state;
    }"""
    assert page.evaluate(update) == "redundant"
    host.missing = []
    assert page.evaluate(update) == "installed"

    version = page.locator("[src$='app.js']")
    page.wait_for_timeout(10_000)  # Longer than a player must be idle.
    expect(version).to_have_attribute("src", re.compile(old))
    assert status(page)["view"]["seats"] == seats
    while status(page)["view"]["moves"]:
        page.locator("[aria-keyshortcuts=s], [aria-keyshortcuts=n]").first.click()
        afresh(page)
    view = status(page)["view"]
    expect(version).to_have_attribute("src", re.compile("app-newer"))
    assert status(page)["view"] == view
    go_to(page, "History")
    expect(page.locator(".listing")).to_be_visible()


@pytest.mark.parametrize(
    "name", ["pyodide.asm.wasm", "pyodide.asm.js", "upcard.zip", "save.js", "table/page.js"]
)
def test_a_failed_download_says_so_and_can_be_tried_again(tab, host, name):
    host.missing = [name]
    page = tab()
    expect(page.get_by_role("alert")).to_contain_text("could not be fetched")
    host.missing = []
    button(page, "Try again").click()
    after(page, "Player 1 has 500")


def test_a_browser_without_webassembly_is_told_what_to_do(context, tab):
    context.add_init_script("delete window.WebAssembly")
    expect(tab().get_by_role("alert")).to_contain_text("Update it")


@pytest.mark.slow
def test_the_licences_go_with_it(built_site):
    text = (built_site / "licences.txt").read_text("utf-8")
    for words in ("Mozilla Public License", "PYTHON SOFTWARE FOUNDATION LICENSE", "NumPy Developers"):
        assert words in text
