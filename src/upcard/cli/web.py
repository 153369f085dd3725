"""`upcard web`"""

import threading
import webbrowser

import click

DEFAULT_PORT = 8021


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    metavar="N",
    help="0 picks a free one.",
)
@click.option("--no-open", is_flag=True, help="Print the address, but open no browser.")
def command(port: int, no_open: bool) -> None:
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
