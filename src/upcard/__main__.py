"""Where `upcard` and `python -m upcard` start."""

import atexit
import gc
import os
import signal


def main() -> None:
    # While the command line loads there is nothing to tidy, so Ctrl-C just ends the process.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # NumPy and Textual load a great many objects that are never garbage. Searching them again and again,
    # and once more on leaving, took over a quarter of a short command's time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # No matrix here is large enough to share out, and NumPy takes longer to load with a thread for each core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from upcard.cli import app

    app.main()


if __name__ == "__main__":
    main()
