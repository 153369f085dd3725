"""The static site in Chromium: its size, its start beside Pyodide's own, moves, hints, kernels and memory."""

import gzip
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from plans import TABLES, plan_answer
from playwright.sync_api import sync_playwright
from startup import LONG_HISTORY, long_history

from upcard.backup.archive import make_backup
from upcard.store.database import Database

from common import report, scratch

ROOT = Path(__file__).parent.parent
STARTS, MOVES, HINTS = 5, 1_000, 100
STOCK_PAGE = """<script>new Worker("start.js", { type: "module" }).onmessage = () => {
    document.title = performance.now();
};</script>"""
STOCK_WORKER = 'import { loadPyodide } from "./pyodide.mjs"; await loadPyodide(); postMessage(0);'
DEAL_AT_ONCE = """new MutationObserver(() => {
    const deal = [...document.querySelectorAll("button")].find(node => node.textContent.startsWith("Deal"));
    if (document.querySelector(".card")) window.dealtAt ??= performance.now();
    else if (deal) window.hasBet ??= deal.click() ?? true;
}).observe(document, { childList: true, subtree: true })"""
CALL = """const { src } = document.querySelector("[src$='app.js']");
    const { call } = await import(new URL("../shared/api.js", src));"""
PLAY = f"""async ([wanted, hints]) => {{ {CALL}
    const [game, times] = [{{ changes: {{ stake: 10 ** 6 }} }}, []];
    let status = await call("table/status", {{ game }});
    for (let turn = 0; times.length < wanted; turn++) {{
        const [{{ revision, view: {{ moves }} }}, started] = [status, performance.now()];
        if (hints && moves.length > 0) {{
            const {{ error }} = await call("table/hint", {{ game, revision }});
            if (error) throw new Error(error);
            times.push(performance.now() - started);
        }}
        const text = moves[turn % moves.length];
        const command = text ? {{ action: "play", text }} : {{ action: "bet", amount: 5 }};
        ({{ status }} = await call("table/act", {{ game, revision, command }}));
        if (!hints) times.push(performance.now() - started);
    }}
    return times;
}}"""
PLAN = f"""async () => {{ {CALL}
    const job = await call("plans/make", {{ typed: {{ bankroll: "20000" }} }});
    let reply;
    while ("doing" in (reply = await call("job", job))) await new Promise(go => setTimeout(go, 250));
    document.title = reply.error ?? "planned";
}}"""
SLIDE = """async () => {
    const [summary, waits] = [document.querySelector(".plan-summary"), []];
    for (const slider of document.querySelectorAll(".plan-slider input"))
        for (const stop of [-3, -2, -1, 1, 2, 3].map(step => slider.valueAsNumber + step)) {
            const drawn = new Promise(go => new MutationObserver(go).observe(summary, { childList: true }));
            const started = performance.now();
            slider.value = stop;
            slider.dispatchEvent(new Event("input"));
            await drawn;
            waits.push(performance.now() - started);
        }
    return waits;
}"""
IN_PYODIDE = """async ([app, source]) => {
    const { startPython, fetchPackages, installPackages } = await import(`./${app}/site/python.js`);
    if (!window.python) installPackages(window.python = await startPython(), await fetchPackages());
    return python.runPython(source).toJs();
}"""
KERNELS = """
import random, statistics
from time import perf_counter as clock
from upcard import Rules, edge, simulate

def timings():
    shoes = [[24 - random.randrange(4) for _ in range(9)] + [90] for _ in range(7)]
    marks = []
    simulate(Rules(), rounds=3 * 10**7, jobs=1, progress=lambda done, _: marks.append((done, clock())))
    (first, started), (last, ended) = marks[0], marks[-1]
    solving = statistics.median(edge(Rules(), shoe).seconds for shoe in shoes)
    return [solving, (ended - started) / (last - first)]
"""


class Files(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def serve(folder):
    ThreadingHTTPServer.request_queue_size = 128
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=folder))
    server.handle_error = lambda *_: None
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}/"


def stock_pyodide():
    """As it comes from its makers, with a page that only starts it."""
    package = max(ROOT.glob("build/pyodide-*/package"), key=os.path.getmtime)
    folder = shutil.copytree(package, scratch() / "stock")
    (folder / "index.html").write_text(STOCK_PAGE)
    (folder / "start.js").write_text(STOCK_WORKER)
    return folder


def first_hand(browser, address):
    """The milliseconds that it took, and the files that had been fetched."""
    with browser.new_context() as context:
        page, fetched = context.new_page(), []
        context.on(
            "requestfinished", lambda request: fetched.append((request.url, request.timing["startTime"]))
        )
        page.add_init_script(DEAL_AT_ONCE)
        page.goto(f"{address}#table")
        taken = page.wait_for_function("() => window.dealtAt", timeout=0).json_value()
        dealt_at = taken + page.evaluate("performance.timeOrigin")
        return taken, {url.removeprefix(address) or "index.html" for url, at in fetched if at < dealt_at}


def own_start(browser, address):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(address)
        return float(page.wait_for_function("() => document.title", timeout=0).json_value())


def starting(browser, site, address):
    stock = serve(stock_pyodide())
    turns = [(own_start(browser, stock), *first_hand(browser, address)) for _ in range(STARTS)]
    own, ours = (statistics.median(turn[place] for turn in turns) for place in (0, 1))
    size = sum(len(gzip.compress((site / name).read_bytes(), 6)) for name in turns[-1][2])
    report("fetched before the first hand, gzipped", f"{size / 1e6:.2f} MB", "aim: 8")
    report("the first hand", f"{ours / 1000:.1f} s", f"{ours / own:.2f} times Pyodide's own start; aim: 1.4")


def megabytes(browser):
    """Private to the page's process, which holds its workers too. It needs Linux."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    pages = [
        Path(f"/proc/{each['id']}/status").read_text() for each in processes if each["type"] == "renderer"
    ]
    return max(sum(map(int, re.findall(r"Rss(?:Anon|Shmem):\s+(\d+)", page))) for page in pages) * 1024 / 1e6


def playing(browser, address):
    def slowest(what, times, aim):
        report(what, f"{statistics.quantiles(times, n=100)[98]:.0f} ms", f"99th percentile; aim: {aim}")

    with browser.new_context() as context:
        page = context.new_page()
        page.set_default_timeout(0)
        page.goto(f"{address}#backup")
        page.evaluate(PLAY, [1, True])
        slowest("a move", page.evaluate(PLAY, [MOVES, False]), 50)
        slowest("a hint", page.evaluate(PLAY, [HINTS, True]), 100)
        report("memory, at a table with hints", f"{megabytes(browser):.0f} MB", "aim: 400")

        page.evaluate(f"void ({PLAN})()")
        started, times, most = time.perf_counter(), [], 0
        while page.title() == "Upcard":
            times += page.evaluate(PLAY, [20, False])
            most = max(most, megabytes(browser))
        if page.title() != "planned":
            sys.exit(page.title())
        slowest(f"a move, while a plan is made in {time.perf_counter() - started:.0f} s", times, 50)
        report("memory, at most during that", f"{most:.0f} MB", "aim: 400")

        page.evaluate(f"document.title = 'Upcard'; void ({PLAN})()")
        while page.title() == "Upcard":
            page.evaluate(PLAY, [5, True])
            most = max(most, megabytes(browser))
        report("memory, at most with hints during a plan", f"{most:.0f} MB", "aim: 400")

        with Database(Path(long_history(), "upcard.db")) as database:
            backup = {"name": "long.upcard", "mimeType": "application/gzip", "buffer": make_backup(database)}
        page.locator("input[type=file]").set_input_files(backup)
        page.get_by_role("button", name="Replace").click()
        page.get_by_text(f"Restored {LONG_HISTORY + 1:,} rounds").wait_for()
        page.close()
        page = context.new_page()
        page.goto(f"{address}#backup")
        page.evaluate(PLAY, [1, True])
        slowest(f"a move after {LONG_HISTORY:,} rounds", page.evaluate(PLAY, [MOVES, False]), 50)
        report("memory then", f"{megabytes(browser):.0f} MB", "aim: 400")


def sliding(browser, address, answer):
    with browser.new_context() as context:
        page = context.new_page()
        page.add_init_script(f"localStorage['plan-answer'] = {json.dumps(json.dumps(answer))}")
        page.goto(f"{address}#plans")
        page.locator(".plan-summary").wait_for(timeout=0)
        page.evaluate(SLIDE)  # The first move waits for NumPy to load.
        waits = page.evaluate(SLIDE)
    report("a plan's slider", f"{statistics.median(waits):.0f} ms", f"at most {max(waits):.0f}; aim: 100")


def kernels(browser, site, address):
    page, native = browser.new_page(), {}
    page.goto(f"{address}licences.txt")
    exec(KERNELS, native)
    arguments = [next(site.glob("app-*")).name, f"{KERNELS}\ntimings()"]
    turns = [(*page.evaluate(IN_PYODIDE, arguments), *native["timings"]()) for _ in range(3)]
    solving, dealing, solving_here, dealing_here = map(min, zip(*turns, strict=True))
    report(
        "a whole analysis", f"{1000 * solving:.0f} ms", f"{solving / solving_here:.1f} times native; aim: 5"
    )
    report(
        "the simulator",
        f"{1e-6 / dealing:.0f}M rounds/s",
        f"{dealing / dealing_here:.1f} times native; aim: 5",
    )


def main():
    subprocess.run([sys.executable, ROOT / "scripts/site/build.py", site := scratch()], check=True)
    address, answer = serve(site), plan_answer(TABLES["six decks"])
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which(os.environ.get("UPCARD_CHROMIUM", "chromium")),
            args=["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
        )
        starting(browser, site, address)
        playing(browser, address)
        kernels(browser, site, address)
        sliding(browser, address, answer)


if __name__ == "__main__":
    main()
