"""The process behind a `Job`: the work comes on standard input, and each state goes out as a line of JSON."""

import json
import os
import pickle
import signal
import sys
import threading

from upcard.errors import UpcardError

NICENESS = 10


def serve() -> None:
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    states, sys.stdout = sys.stdout, sys.stderr
    work, args = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_end_with_parent, daemon=True).start()

    def report(**state: object) -> None:
        print(json.dumps(state, allow_nan=False), file=states, flush=True)

    try:
        report(answer=work(*args, progress=lambda doing, share: report(doing=doing, share=share)))
    except UpcardError as error:
        report(error=str(error))


def _end_with_parent() -> None:
    """However the parent ends, its end of the pipe closes."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    serve()
