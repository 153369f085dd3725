"""`upcard party`"""

import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from typing import TYPE_CHECKING

import click

from upcard.cli import options
from upcard.party.bounds import MAX_CLOCK_SECONDS, MIN_CLOCK_SECONDS
from upcard.table.match import MAX_ROUNDS

if TYPE_CHECKING:
    from upcard.web.party.hub import Hub

DEFAULT_PORT = 8022
_FOR_TABLES = ("source", "changes", "bots", "rounds", "hints")


@click.command()
@options.rules
@options.changes
@click.option("--videocart", is_flag=True, help="Play the console, with two phones as its hand controllers.")
@options.single("--bots", type=options.WHOLE, help="Computer players, in seats that no guest wants.")
@options.single("--rounds", type=options.WholeRange(1, MAX_ROUNDS), help="Play a match, from equal stakes.")
@options.single(
    "--clock",
    type=options.WHOLE,
    metavar="SECONDS",
    help=f"Seconds allowed for each turn: {MIN_CLOCK_SECONDS} to {MAX_CLOCK_SECONDS}, or 0 for no clock.",
)
@click.option(
    "--hints/--no-hints", default=None, help="Whether guests may ask the coach. Hints are on in a new party."
)
@click.option(
    "--fresh",
    is_flag=True,
    help="Drop the saved guests and chips. Running the same command again resumes the new party.",
)
@options.single("--host", metavar="ADDRESS", help="Listen here, in place of the address that Upcard finds.")
@options.port(DEFAULT_PORT)
@click.option("--no-open", is_flag=True, help="Print the addresses, but open no browser.")
def command(
    source: str,
    changes: Sequence[str],
    videocart: bool,
    bots: int | None,
    rounds: int | None,
    clock: int | None,
    hints: bool | None,
    fresh: bool,
    host: str | None,
    port: int,
    no_open: bool,
) -> None:
    """Play with friends, each on their own phone.

    This computer shows the table and a QR code. It listens on the local network, unencrypted, so use
    one that you trust. Run it again, and the party carries on where it was.

    \b
    Examples:
      upcard party
      upcard party --rules uptime --bots 2
      upcard party --rounds 10 --clock 30 --no-hints
      upcard party --videocart
    """
    from upcard.cli.browser import open_in_browser
    from upcard.party.clock import check_seconds
    from upcard.party.queries import party_database
    from upcard.party.startup import Flags, start_party
    from upcard.party.table import check_bots
    from upcard.web.party.listening import listen
    from upcard.web.party.server import PartyServer

    # All that can be refused comes before --fresh drops anything.
    check_seconds(clock or 0)
    rules = None if videocart else options.table_rules(source, changes)
    if rules is None:
        for flag in options.flags_given(*_FOR_TABLES):
            options.warn(f"{flag} does nothing with --videocart.")
    else:
        check_bots(rules, bots or 0)
        if source.lower() == "videocart":
            options.warn("This is a table with the Videocart's rules. For the console, use --videocart.")

    with closing(listen(host, port)) as listeners, party_database() as database, suppress(KeyboardInterrupt):
        session = start_party(database, Flags(rules, bots, rounds, hints, clock, fresh), options.warn)
        if warning := session.party.slot.warning:
            options.warn(warning)
        server = PartyServer(session, listeners)
        server.hub.on_new_link = lambda link: print(f"Guests now open {link}", flush=True)
        _announce(server.hub)
        if not no_open:
            open_in_browser(server.hub.host_link)
        server.run()


def _announce(hub: "Hub") -> None:
    import segno

    from upcard.web.party.listening import reaching_advice, reaching_warning

    address, advice = hub.address, reaching_advice(hub.address, hub.port)
    links = f"Guests open {hub.link}\nThe big screen, for this computer only, is {hub.host_link}"
    has_code = sys.stdout.isatty() and (sys.stdout.encoding or "").lower().startswith("utf")
    if not has_code:
        print(links)
    if any(guest.needs_code for guest in hub.party.guests):
        print("The last party's link has lapsed. Its guests scan this one, and have their chips again.")
    if names := [guest.name for guest in hub.party.guests if not guest.needs_code]:
        print(f"The party carries on with {', '.join(names)}. For a new one, see Host controls.")
    if address.is_loopback:
        print(f"Listening on this computer only, so no phone can reach it. {advice[0]}")
    else:
        network = "a virtual network" if address.virtual else "the local network"
        where = "every network that this computer is on" if address.is_everywhere else network
        print(f"Listening on {where}. Traffic is not encrypted, so use a network that you trust.")
        print("If phones cannot reach it:", *advice, sep="\n  - ")
    if has_code:  # Last, or the advice would push the code out of a window of 24 lines.
        segno.make_qr(hub.link).terminal(compact=True, border=2)
        print(links)
    if address.virtual:
        print(reaching_warning(address))
    print("Ctrl-C stops it.", flush=True)
