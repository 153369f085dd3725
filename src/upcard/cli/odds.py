"""`upcard odds`"""

from collections.abc import Sequence
from dataclasses import asdict

import click

from upcard.cli import options
from upcard.cli.output import THIN_SHOE, columns, print_json, screen
from upcard.rules import Hand
from upcard.rules.cards import parse_cards
from upcard.rules.legality import dealer_peeks
from upcard.rules.payout import surrenders_early
from upcard.table.lookup import choose_rules
from upcard.table.words.hands import card_words, hand_words
from upcard.textart.columns import value_bar


@click.command()
@click.option("--hand", required=True, metavar="CARDS", help="Your cards.")
@click.option("--up", required=True, metavar="CARD", help="The dealer's upcard.")
@options.shoe
@options.rules
@options.changes
@options.as_json
def command(hand: str, up: str, shoe: str | None, source: str, changes: Sequence[str], as_json: bool) -> None:
    """Show the exact value of each move.

    \b
    Examples:
      upcard odds --hand "T 6" --up T
      upcard odds --rules uptime --hand "A A" --up 7 --shoe 4,3,2,4,4,1,4,3,2,12
    """
    from rich.text import Text

    from upcard.solver import decision

    rules = choose_rules(source, changes)
    found = decision.odds(rules, hand, up, shoe)
    if as_json:
        print_json(asdict(found))
        return

    out, shown = screen(), parse_cards(up)
    out.print(
        f"{rules.title}: {hand_words(Hand(parse_cards(hand)))} against {card_words(shown)}\n", style="bold"
    )
    moves = columns("Move", ">Value", "", "")
    scale = max(1.0, *map(abs, found.ev.values()))
    for move, value in sorted(found.ev.items(), key=lambda item: -item[1]):
        loss, gain = value_bar(value, scale, 12)
        note = "best" if move is found.best else f"gives up {found.ev[found.best] - value:.4f}"
        bar = Text.assemble((loss, "red"), "│", (gain, "green"))
        moves.add_row(move, f"{value:+.6f}", bar, note, style="bold" if move is found.best else "")
    out.print(moves)

    chances = {name: chance for name, chance in found.dealer.items() if chance or name != "blackjack"}
    dealer = columns("Dealer ends on", *(f">{name}" for name in chances))
    dealer.add_row("chance", *(f"{chance:.1%}" for chance in chances.values()))
    out.print("", dealer)
    out.print("\nValues are per unit of the opening bet.", style="dim")
    if dealer_peeks(rules, shown[0]):
        early = "With early surrender, these are from before the dealer peeks."
        out.print(
            early if surrenders_early(rules) else "The dealer has peeked and has no blackjack.", style="dim"
        )
    if found.split_once is not None:
        out.print("The split's value assumes that you split again whenever you may.", style="dim")
        out.print(f"Splitting only once is worth more: {found.split_once:+.6f}.")
    if found.insurance is not None:
        out.print(
            f"Insurance is worth {found.insurance:+.6f}: {'take' if found.insurance > 0 else 'decline'} it."
        )
    if not found.exact:
        out.print(THIN_SHOE)
