"""How soon the first screen and a set-up round appear, beside bare Python, and with a long history;
and how soon the solver's commands answer, beside `upcard rules`.
"""

import os
import pty
import select
import statistics
import subprocess
import sys
import termios
import time

from upcard import Rules
from upcard.engine.table import snapshot
from upcard.store.database import Database
from upcard.store.rounds import add_round
from upcard.store.slot import table_key
from upcard.table.session import TableSession

from common import UPCARD, command_seconds, report, scratch, seconds

LONG_HISTORY = 100_000
PATIENCE_SECONDS = 60


def first_screen(args, awaited, **environment):
    """Run on a terminal of 80 by 24 until some text has been drawn."""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    environment = os.environ | {"TERM": "xterm-256color"} | environment
    with subprocess.Popen(
        [*UPCARD, *args], stdin=theirs, stdout=theirs, stderr=theirs, env=environment
    ) as game:
        os.close(theirs)
        drawn, deadline = b"", time.monotonic() + PATIENCE_SECONDS
        while awaited not in drawn and select.select([ours], [], [], max(0, deadline - time.monotonic()))[0]:
            drawn += os.read(ours, 65536)
        game.kill()
    os.close(ours)
    if awaited not in drawn:
        sys.exit(f"upcard {' '.join(args)} never showed {awaited.decode()!r}.")


def long_history():
    home = scratch()
    with Database(home / "upcard.db") as database:
        session = TableSession(Rules(), database)
        session.bet(1)
        while moves := session.view.moves:
            session.play("stand" if "stand" in moves else "decline")
        record = snapshot(session._table).round
        with database.transaction() as connection:
            for _ in range(LONG_HISTORY):
                add_round(connection, table_key(Rules()), record)
    return str(home)


def solver_commands():
    """Taken in turn, so that a change in the machine's load falls on all alike."""
    commands = {
        "upcard rules": lambda: command_seconds("rules"),
        "upcard odds": lambda: command_seconds("odds", "--hand=8 8", "--up=T"),
        "upcard edge, never asked before": lambda: command_seconds("edge", UPCARD_HOME=str(scratch())),
        "upcard edge, repeated": lambda: command_seconds("edge"),
        "upcard chart, repeated": lambda: command_seconds("chart"),
    }
    turns = [[run() for run in commands.values()] for _ in range(16)]
    medians = [statistics.median(times) for times in zip(*turns[1:], strict=True)]
    for what, taken in zip(commands, medians, strict=True):
        report(what, f"{taken:.3f} s", f"{taken / medians[0]:.2f} times upcard rules")


def main():
    bare = seconds(lambda: subprocess.run([sys.executable, "-c", "pass"], check=True), 9)
    home, table = long_history(), ["play", "--coach", "off"]
    times = {
        "upcard round": command_seconds("round", "--seat=10:T 9", "--dealer=T 8", "--moves=stand", repeats=9),
        "the menu": seconds(lambda: first_screen([], b"Choose a game"), 9),
        "a drill, opened before": seconds(lambda: first_screen(["drill"], b" against "), 9),
        "a table": seconds(lambda: first_screen(table, b"Player 1"), 9),
        f"a table after {LONG_HISTORY:,} rounds": seconds(
            lambda: first_screen(table, b"Player 1", UPCARD_HOME=home), 9
        ),
    }
    report("bare Python", f"{bare:.3f} s")
    for what, taken in times.items():
        report(what, f"{taken:.3f} s", f"{taken / bare:.0f} times bare Python")
    solver_commands()


if __name__ == "__main__":
    main()
