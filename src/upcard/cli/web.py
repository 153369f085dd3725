"""`upcard web`"""

import threading
import webbrowser
from typing import Annotated

import typer

DEFAULT_PORT = 8021


def web(
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 picks a free one.")
    ] = DEFAULT_PORT,
    no_open: Annotated[
        bool, typer.Option("--no-open", help="Print the address, but open no browser.")
    ] = False,
) -> None:
    """Play in the browser. The server listens on this computer only.

    \b
    Examples:
      upcard web
      upcard web --port 9000 --no-open
    """
    from upcard.web.server import serve

    def announce(address: str) -> None:
        print(f"Upcard is at {address} (Ctrl-C stops it)", flush=True)
        if not no_open:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    serve(port, announce)
