"""Checks that a table which a program hands back is one that play could have led to."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal

from upcard.arguments import require
from upcard.engine.codec import TableState
from upcard.engine.record import Record
from upcard.engine.seat import Player, Seated, SeatKind
from upcard.errors import UnreadableError, located
from upcard.rules import Card, Rules
from upcard.rules.deck import full_census
from upcard.rules.legality import bet_refusal
from upcard.rules.side_bets import SideBets

# Far more than can be won, and few enough digits for sums to stay exact.
MOST_CHIPS = Decimal(10**20)


def check_table(state: TableState, stacked: Sequence[Card]) -> None:
    rules, players = state.rules, state.players
    require("The title", rules.title, str)
    require("The theme", rules.theme, str)
    _check_names(players + state.away)
    if len(players) > rules.seats:
        raise UnreadableError(f"It has {len(players)} players in {rules.seats} seats.")
    for player in players + state.away:
        with located(player.name):
            _check_player(rules, player)
    if any(player.next_bet is not None for player in state.away):
        raise UnreadableError("Somebody who has left has a bet.")
    if players and all(player.next_bet is not None for player in players):
        raise UnreadableError("Everyone has bet, and nothing was dealt.")
    if Counter(stacked) - Counter(state.stock):
        raise UnreadableError("A stacked card is not in the shoe.")
    if state.round:
        _check_round(state.round, players)


def _check_names(seats: Sequence[Seated]) -> None:
    counts = Counter(seat.name.casefold() for seat in seats)
    for seat in seats:
        if counts[seat.name.casefold()] > 1:
            raise UnreadableError(f"Two players are called {seat.name}.")
        if (seat.kind is SeatKind.HAND) != (seat.owner is not None):
            raise UnreadableError(f"{seat.name}: A further hand has an owner, and no other seat does.")


def _check_player(rules: Rules, player: Player) -> None:
    _check_chips(player.bankroll)
    # The chips that made the last bet may have been lost since.
    if player.last_bet or player.last_side_bets:
        _check_bet(rules, player.last_bet, MOST_CHIPS, player.last_side_bets)
    if player.next_bet or player.next_side_bets:
        _check_bet(rules, player.next_bet or 0, player.bankroll, player.next_side_bets)


def _check_round(record: Record, players: Sequence[Player]) -> None:
    rules = record.rules
    if not 1 <= len(record.entries) <= rules.seats:
        raise UnreadableError(f"Its round has {len(record.entries)} players in {rules.seats} seats.")
    _check_names(record.entries)
    for entry in record.entries:
        with located(entry.name):
            _check_chips(entry.bankroll)
            _check_bet(rules, entry.bet, entry.bankroll, entry.side_bets)
    counts = zip(record.discarded, full_census(rules), strict=False)
    if not all(type(gone) is int and 0 <= gone <= most for gone, most in counts):
        raise UnreadableError("The discards are miscounted.")
    round_ = record.replay()
    if len(round_.cards) != len(record.cards):
        raise UnreadableError("Its round has cards that were never dealt.")
    if round_.over:
        return
    if any(player.next_bet is not None for player in players):
        raise UnreadableError("A bet is placed in the middle of a round.")
    chips = {player.name: player.bankroll for player in players}
    if any(entry.bankroll != chips[entry.name] for entry in record.entries):
        raise UnreadableError("A player's chips differ from those that they began the round with.")


def _check_bet(rules: Rules, bet: int, chips: Decimal, side_bets: SideBets) -> None:
    if reason := bet_refusal(rules, bet, chips, side_bets):
        raise UnreadableError(f"The bet of {bet} is not allowed. {reason}")


def _check_chips(chips: Decimal) -> None:
    if chips > MOST_CHIPS or chips != round(chips, 1):
        raise UnreadableError(f"Chips come in whole tenths, up to {MOST_CHIPS:.0e}.")
