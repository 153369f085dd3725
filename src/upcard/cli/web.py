"""`upcard web`"""

import click

from upcard.cli import options

DEFAULT_PORT = 8021
MOST_BOTS = 6


@click.command()
@options.port(DEFAULT_PORT)
@click.option("--no-open", is_flag=True, help="Print the link, but open no browser.")
@click.option(
    "--bots",
    type=options.WholeRange(0, MOST_BOTS),
    help="Seat this many computer players, or as many as fit, at each table that you open.",
)
def command(port: int, no_open: bool, bots: int | None) -> None:
    """Play in the browser. The server listens on this computer only.

    The link holds a key, which keeps other accounts out. A browser needs to open it only once.

    \b
    Examples:
      upcard web
      upcard web --bots 2
      upcard web --port 9000 --no-open
    """
    from upcard.cli.browser import open_in_browser
    from upcard.web.server import serve

    def announce(link: str) -> None:
        print(f"Upcard is at {link} (Ctrl-C stops it)", flush=True)
        if not no_open:
            open_in_browser(link)

    serve(port, announce, bots)
