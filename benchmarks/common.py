"""What the benchmarks share: the C baseline, scratch folders, and timing."""

import atexit
import json
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

UPCARD = [sys.executable, "-m", "upcard"]


def scratch() -> Path:
    folder = tempfile.mkdtemp(prefix="upcard-bench-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


os.environ["UPCARD_HOME"] = str(scratch())


@cache
def _baseline_program() -> Path:
    if not shutil.which("cc"):
        sys.exit("The baseline needs a C compiler on PATH as cc.")
    program, source = scratch() / "baseline", Path(__file__).with_name("baseline.c")
    subprocess.run(["cc", "-O3", "-march=native", "-o", program, source, "-lm"], check=True)
    return program


def baseline_rate() -> float:
    """Rounds a second from baseline.c, on one core."""
    return float(json.loads(subprocess.check_output([_baseline_program()]))["rounds_per_second"])


def seconds(job, repeats=1) -> float:
    """The median time of a job."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        job()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def command_seconds(*args, repeats=1, **environment) -> float:
    def run():
        subprocess.run([*UPCARD, *args], env=os.environ | environment, check=True, stdout=subprocess.DEVNULL)

    return seconds(run, repeats)


def largest_child_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def report(what: str, figure: str, note: str = "") -> None:
    print(f"{what:<46}{figure:>14}  {note}", flush=True)
