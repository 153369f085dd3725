"""How soon the server answers a move, beside a request that does no work, with the solver idle and busy."""

import json
import os
import re
import statistics
import subprocess
import threading
import time
from http.client import HTTPConnection
from itertools import cycle

from common import UPCARD, report, scratch

MOVES = 2_000


class Page:
    def __init__(self, link):
        port, key = re.search(r":(\d+)/\?key=(\w+)", link).groups()
        self._connection = HTTPConnection("127.0.0.1", int(port))
        self._headers = {"content-type": "application/json", "authorization": f"Bearer {key}"}

    def post(self, path, body):
        started = time.perf_counter()
        self._connection.request("POST", f"/api/{path}", json.dumps(body), self._headers)
        answer = json.load(self._connection.getresponse())
        return answer, time.perf_counter() - started


def move_times(page, seats):
    game = {"changes": {"stake": 10**6}}
    state, times = page.post("table", {"game": game})[0]["state"], []
    while len(times) < MOVES:
        moves = [move["name"] for move in state["view"]["moves"]]
        action = (
            {"action": "play", "text": moves[len(times) % len(moves)]}
            if moves
            else {"action": "bet", "amount": 5}
        )
        if not moves and len(state["view"]["seats"]) < seats:
            action = {"action": "join"}
        answer, taken = page.post("table/act", {"game": game, "revision": state["revision"]} | action)
        state = answer["state"]
        times.append(taken)
    return times


def keep_solver_busy(link, done):
    page = Page(link)
    for decks in cycle(range(1, 9)):
        if done.is_set():
            return
        page.post("chart", {"changes": {"decks": decks}})


def main():
    # An empty cache makes the solver compile while the first moves are timed.
    environment = os.environ | {"NUMBA_CACHE_DIR": str(scratch())}
    with subprocess.Popen(
        [*UPCARD, "web", "--port=0", "--no-open"], stdout=-1, text=True, env=environment
    ) as server:
        link = server.stdout.readline()
        page, done = Page(link), threading.Event()
        solver = threading.Thread(target=keep_solver_busy, args=[link, done])
        try:
            runs = {"no work (the rules in words)": [page.post("rules", {})[1] for _ in range(MOVES)]}
            solver.start()
            runs["a move, solver compiling"] = move_times(page, 1)
            runs["a move, solver working"] = move_times(page, 1)
            runs["a move at seven seats, solver working"] = move_times(page, 7)
            done.set()
            solver.join()
            runs["a move at seven seats, solver idle"] = move_times(page, 7)
        finally:
            done.set()
            server.terminate()
    slowest = {name: statistics.quantiles(times, n=100)[98] for name, times in runs.items()}
    for name, taken in slowest.items():
        report(
            name,
            f"{1000 * taken:.1f} ms",
            f"99th percentile; {taken / min(slowest.values()):.1f} times the quickest",
        )


if __name__ == "__main__":
    main()
