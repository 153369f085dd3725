"""An executor that runs chunks on a Dask cluster."""

import threading
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager, suppress
from typing import Any

from upcard.errors import Tell, UpcardError, quoted

CONNECT_SECONDS = 10
# Long enough for Dask to restart a worker that crashed.
DESERTED_SECONDS = 30.0
LOOK_SECONDS = 1.0
_FAULTS = (OSError, ValueError, RuntimeError, ImportError, CancelledError)


@contextmanager
def cluster_executor(address: str, tell: Tell = lambda _: None) -> Iterator[tuple[Executor, int]]:
    """The executor, and how many threads it has. Dask runs a lost worker's chunks again by itself."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise UpcardError(
            'A cluster needs Dask. In Upcard\'s folder, run: pip install ".[cluster]"'
        ) from None
    finished, deserted = threading.Event(), threading.Event()
    try:
        with Client(address, timeout=CONNECT_SECONDS, set_as_default=False) as client:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
            threading.Thread(target=_watch, args=[client, tell, finished, deserted], daemon=True).start()
            try:
                yield client.get_executor(pure=False), max(1, sum(client.nthreads().values()))
            finally:
                finished.set()
    except UpcardError:
        raise
    except (*_FAULTS, KilledWorker) as error:
        cause = "it lost every worker" if deserted.is_set() else str(error).partition("\n")[0]
        raise UpcardError(
            f"The cluster at {quoted(address)} failed: {cause or 'it went away'}. "
            "Check its address, and that it has workers with this version of Upcard."
        ) from None


def _watch(client: Any, tell: Tell, finished: threading.Event, deserted: threading.Event) -> None:
    """With no workers Dask would wait for ever, so say so, and in the end cancel the chunks."""
    give_up_at = None
    with suppress(*_FAULTS):  # The loss of the scheduler reaches the chunks without help.
        while not finished.wait(LOOK_SECONDS):
            if client.nthreads():
                give_up_at = None
            elif give_up_at is None:
                tell(f"The cluster has lost every worker. Waiting {DESERTED_SECONDS:g} seconds for one.")
                give_up_at = time.monotonic() + DESERTED_SECONDS
            elif time.monotonic() >= give_up_at:
                deserted.set()
                client.close()
                return
