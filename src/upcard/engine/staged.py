"""A round with its cards and moves chosen beforehand, played on the real engine."""

from collections.abc import Sequence
from decimal import Decimal

from upcard.engine.record import Record
from upcard.engine.roster import player_names
from upcard.engine.round import Round, deal_order
from upcard.engine.seat import Entry
from upcard.engine.shoe import OutOfCardsError, with_suits
from upcard.errors import IllegalError, UnreadableError, located, quoted
from upcard.rules import Card, Move, Rules
from upcard.rules.cards import parse_cards, words
from upcard.rules.legality import bet_refusal
from upcard.rules.side_bets import SideBets
from upcard.text.numbers import read_money


def stage_round(
    rules: Rules,
    seats: Sequence[str],
    dealer: str,
    draws: str = "",
    moves: str = "",
    bankroll: Decimal | None = None,
    side_bets: SideBets = (),
) -> Record:
    """Play seats written as `bet:cards` to the end of the round, with exactly the moves given."""
    chips = Decimal(rules.stake) if bankroll is None else bankroll
    entries = []
    hands: dict[int | None, list[Card]] = {None: _two_cards(dealer, "The dealer")}
    for position, name in enumerate(player_names(rules, len(seats))):
        bet, hands[position] = _read_seat(seats[position])
        if reason := bet_refusal(rules, bet, chips, side_bets):
            raise IllegalError(f"Seat {position + 1}: {reason}")
        entries.append(Entry(name, bet, chips, side_bets))

    opening = [hands[position].pop(0) for position in deal_order(rules, len(seats))]
    cards = with_suits([*opening, *parse_cards(draws)], rules)[::-1]

    def draw() -> Card:
        if cards:
            return cards.pop()
        if len(round_.cards) == rules.shoe_size:
            raise OutOfCardsError
        raise IllegalError("The round needs another card. Add it to --draws.")

    round_ = Round(rules, entries, draw)
    round_.start()
    for number, word in enumerate(words(moves), start=1):
        move = Move.parse(word)
        if round_.over:
            raise IllegalError(f"Move {number} ({move}) is one too many: the round is over. Leave it out.")
        with located(f"Move {number} ({move})"):
            round_.play(move)
    if round_.turn:
        choices = ", ".join(round_.turn.moves)
        raise IllegalError(f"Seat {round_.turn.seat + 1} still has to move. Add one of {choices} to --moves.")
    return Record.of(round_)


def _read_seat(text: str) -> tuple[int, list[Card]]:
    bet, colon, cards = (part.strip() for part in text.partition(":"))
    if not colon:
        raise UnreadableError(f'{quoted(text)} is not a seat. Write a whole bet and two cards: "10:8 8".')
    with located(f"The bet in {quoted(text)}"):
        chips = read_money(bet)
    return chips, _two_cards(cards, "A seat")


def _two_cards(text: str, holder: str) -> list[Card]:
    cards = parse_cards(text)
    if len(cards) != 2:
        raise IllegalError(f"{holder} starts with two cards, not {len(cards)}. Later cards go in --draws.")
    return list(cards)
