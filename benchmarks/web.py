"""How soon the server answers a move, beside a request that does no work, with the solver idle and busy."""

import json
import re
import statistics
import subprocess
import threading
import time
from http.client import HTTPConnection

from common import UPCARD, report

MOVES = 2_000
NEW_TABLES = ({"decks": decks, "reshuffle_at": cut} for cut in range(52) for decks in range(1, 9))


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
    state, times = page.post("table/status", {"game": game})[0], []
    while len(times) < MOVES:
        moves = state["view"]["moves"]
        action = (
            {"action": "play", "text": moves[len(times) % len(moves)]}
            if moves
            else {"action": "bet", "amount": 5}
        )
        if not moves and len(state["view"]["seats"]) < seats:
            action = {"action": "join"}
        answer, taken = page.post(
            "table/act", {"game": game, "revision": state["revision"], "command": action}
        )
        state = answer["status"]
        times.append(taken)
    return times


def ask_for_charts(page, done):
    """Each is for a new table, so that no answer is remembered."""
    for changes in NEW_TABLES:
        if done.is_set():
            return
        page.post("course/chart", {"game": {"changes": changes}})


def ask_for_plans(page, done):
    while not done.is_set():
        job = page.post("plans/make", {"typed": {"bankroll": "20000"}})[0]
        while "doing" in page.post("job", job)[0] and not done.wait(0.25):
            pass
        page.post("job/cancel", job)


def beside(work, link, measure):
    done = threading.Event()
    busy = threading.Thread(target=work, args=[Page(link), done])
    busy.start()
    try:
        return measure()
    finally:
        done.set()
        busy.join()


def main():
    with subprocess.Popen([*UPCARD, "web", "--port=0", "--no-open"], stdout=-1, text=True) as server:
        link = server.stdout.readline()
        page = Page(link)
        try:
            runs = {
                "no work (the rules in words)": [
                    page.post("table/rules", {"game": {}})[1] for _ in range(MOVES)
                ],
                "a move": move_times(page, 1),
                "a move, while plans are made": beside(ask_for_plans, link, lambda: move_times(page, 1)),
                "a move, while charts are solved": beside(ask_for_charts, link, lambda: move_times(page, 1)),
                "a move at seven seats": move_times(page, 7),
            }
        finally:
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
