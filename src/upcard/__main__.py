"""Where `upcard` and `python -m upcard` start. Loading takes a moment, in which Ctrl-C must work too."""

import sys


def main() -> None:
    try:
        from upcard.cli import app

        app.main()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
