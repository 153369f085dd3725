"""Opening a link that holds a key."""

import html
import threading
import time
import webbrowser
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

# How long a browser is given to start.
START_SECONDS = 60


def open_in_browser(link: str) -> None:
    """Every account can read a command line, so the browser is given a private file that leads on."""
    threading.Thread(target=_open_by_file, args=[link], daemon=True).start()


def _open_by_file(link: str) -> None:
    # A browser installed as a snap can read neither the temporary folder nor a hidden one.
    # If this fails, the link has still been printed.
    with suppress(OSError), TemporaryDirectory(prefix="upcard-", dir=Path.home()) as folder:
        page, address = Path(folder, "open.html"), html.escape(link)
        page.write_text(
            f'<!doctype html><meta http-equiv="refresh" content="0; url={address}">'
            f'<title>Upcard</title><a href="{address}">Open Upcard</a>'
        )
        webbrowser.open(page.as_uri())
        time.sleep(START_SECONDS)
