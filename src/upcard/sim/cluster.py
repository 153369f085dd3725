"""An executor that runs chunks on a Dask cluster."""

from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager

from upcard.errors import UpcardError, quoted

CONNECT_SECONDS = 10


@contextmanager
def cluster_executor(address: str) -> Iterator[tuple[Executor, int]]:
    """The executor, and how many threads it has. Dask runs a lost worker's chunks again by itself."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise UpcardError(
            'A cluster needs Dask. In Upcard\'s folder, run: pip install ".[cluster]"'
        ) from None
    try:
        with Client(address, timeout=CONNECT_SECONDS, set_as_default=False) as client:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
            yield client.get_executor(pure=False), max(1, sum(client.nthreads().values()))
    except UpcardError:
        raise
    except (OSError, ValueError, RuntimeError, ImportError, CancelledError, KilledWorker) as error:
        cause = str(error).partition("\n")[0] or "it went away"
        raise UpcardError(
            f"The cluster at {quoted(address)} failed: {cause}. "
            "Check its address, and that it has workers with this version of Upcard."
        ) from None
