"""`Table` in a program's loop: one seat playing the chart on `classic`.

To compare with another version, give the folder that holds its `upcard` package. The two take turns.
"""

import os
import subprocess
import sys
import time

from common import baseline_rate, report

ROUNDS, TURNS = 5_000, 5


def rounds_a_second() -> float:
    from upcard import Rules, Table, best_chart

    rules = Rules(stake=10**6)
    table, chart = Table(rules, seed=1), best_chart(rules)
    started = time.process_time()
    for _ in range(ROUNDS):
        table.bet(10)
        while table.view.moves:
            table.play(chart.move(table.view))
    return ROUNDS / (time.process_time() - started)


def rate_of(folder: str | None) -> float:
    environment = os.environ | ({"PYTHONPATH": folder} if folder else {})
    return float(subprocess.check_output([sys.executable, __file__, "--once"], env=environment))


def main():
    folders = [None, *sys.argv[1:2]]
    turns = [[rate_of(folder) for folder in folders] for _ in range(TURNS)]
    ours, *other = map(max, zip(*turns, strict=True))
    report("Table, rounds a second", f"{ours:,.0f}", f"1/{baseline_rate() / ours:,.0f} of baseline.c")
    for theirs in other:
        report("the other version", f"{theirs:,.0f}", f"this one is {ours / theirs:.1f} times as fast")


if __name__ == "__main__":
    print(rounds_a_second()) if sys.argv[1:] == ["--once"] else main()
