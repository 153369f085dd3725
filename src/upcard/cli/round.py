"""`upcard round`"""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

import click

from upcard.cli import options
from upcard.cli.output import print_json
from upcard.engine import Record
from upcard.engine.round import Round
from upcard.engine.staged import stage_round
from upcard.errors import IllegalError, UnreadableError, quoted
from upcard.rules import chips_number, chips_text
from upcard.rules.keys import MAX_CHIPS
from upcard.rules.side_bets import SideBets, side_bet_named, side_bets_from
from upcard.table.betting import is_amount, read_amount
from upcard.table.lookup import choose_rules
from upcard.table.words.narration import narrate


@click.command()
@click.option(
    "--seat", "seats", multiple=True, required=True, metavar="BET:CARDS", help="A seat. Repeatable."
)
@click.option("--dealer", required=True, metavar="CARDS", help="The dealer's two, upcard first.")
@click.option("--draws", default="", metavar="CARDS", help="The later cards, in order.")
@click.option(
    "--moves",
    default="",
    metavar="WORDS",
    help="In the order asked: hit, stand, double, split, surrender, insure or decline.",
)
@click.option("--bankroll", type=options.NUMBER, help="Each seat's chips; the stake by default.")
@click.option(
    "--side", "sides", multiple=True, metavar="NAME=CHIPS", help="A side bet for every seat. Repeatable."
)
@click.option("--coach", is_flag=True, help="Price each decision against best play.")
@options.rules
@options.changes
@options.as_json
def command(
    seats: Sequence[str],
    dealer: str,
    draws: str,
    moves: str,
    bankroll: float | None,
    sides: Sequence[str],
    coach: bool,
    source: str,
    changes: Sequence[str],
    as_json: bool,
) -> None:
    """Play one round with the cards and moves that you give.

    \b
    Examples:
      upcard round --seat "10:T 6" --dealer "T 7" --draws 5 --moves hit
      upcard round --seat "10:8 8" --dealer "A 6" --draws "T 9" --moves "decline split stand stand"
    """
    rules = choose_rules(source, changes)
    record = stage_round(rules, seats, dealer, draws, moves, _chips(bankroll), _side_bets(sides))
    round_ = record.replay()
    decisions = _priced(record) if coach else []
    if as_json:
        print_json(_as_json(round_) | ({"decisions": decisions} if coach else {}))
        return
    print(*filter(None, map(narrate, record.steps())), sep="\n")
    for seat in round_.seats:
        print(f"{seat.entry.name}, net: {chips_text(seat.net, signed=True)}")
    for decision in decisions:
        print("{situation}: {move} cost {cost:.2f}. {why}".format(**decision))


def _priced(record: Record) -> list[dict[str, Any]]:
    from upcard.coach.advice import hint_for
    from upcard.coach.model import Standard

    hints = [(move, hint_for(view, Standard.CARDS)) for view, move in record.decisions()]
    return [
        {
            "move": move,
            "best": hint.best,
            "cost": hint.cost(move),
            "situation": hint.situation,
            "why": hint.why_over(move),
        }
        for move, hint in hints
    ]


def _chips(bankroll: float | None) -> Decimal | None:
    if bankroll is None:
        return None
    if not 0 <= bankroll <= MAX_CHIPS or round(bankroll, 1) != bankroll:
        raise IllegalError(f"--bankroll must be from 0 to {MAX_CHIPS:,}, in whole tenths of a chip.")
    return Decimal(str(bankroll))


def _side_bets(sides: Sequence[str]) -> SideBets:
    amounts: dict[str, int] = {}
    for text in sides:
        name, _, chips = (part.strip() for part in text.partition("="))
        if not (is_amount(chips) and read_amount(chips)):
            raise UnreadableError(
                f"{quoted(text)} is not a side bet. Write its name and whole chips: 21+3=5."
            )
        if (name := side_bet_named(name) or name) in amounts:
            raise UnreadableError(f"--side gives {name} twice. Keep one.")
        amounts[name] = read_amount(chips)
    return side_bets_from(amounts)


def _as_json(round_: Round) -> dict[str, Any]:
    return {
        "dealer": {"cards": [card.rank for card in round_.dealer]},
        "seats": [
            {
                "net": chips_number(seat.net),
                "bankroll": chips_number(seat.entry.bankroll + seat.net),
                "insurance": chips_number(seat.insurance),
                "side_bets": {
                    side.name: {"bet": side.bet, "line": side.line, "net": chips_number(side.net)}
                    for side in seat.side_bets
                },
                "hands": [
                    {
                        "cards": [card.rank for card in hand.cards],
                        "total": hand.total,
                        "bet": hand.bet,
                        "free": hand.free,
                        "outcome": hand.outcome,
                        "net": chips_number(hand.net),
                    }
                    for hand in seat.hands
                ],
            }
            for seat in round_.seats
        ],
    }
