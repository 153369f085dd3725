"""Where `upcard` and `python -m upcard` start."""

import signal


def main() -> None:
    # While the command line loads there is nothing to tidy, so Ctrl-C just ends the process.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    from upcard.cli import app

    app.main()


if __name__ == "__main__":
    main()
