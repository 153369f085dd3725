"""Who is at a table or away from it, with their chips and their bets for the coming round."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal, InvalidOperation
from typing import Any

from upcard.arguments import native, whole_number
from upcard.engine.seat import Entry, Occupant, Player, Seat
from upcard.errors import IllegalError, quoted
from upcard.rules import Rules
from upcard.rules.keys import MAX_CHIPS
from upcard.rules.legality import bet_refusal, check_seats
from upcard.rules.names import clean_name
from upcard.rules.side_bets import SideBets


class Roster:
    """A refused change raises `IllegalError`, and leaves everything as it was."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.seated: list[Player] = []
        self.away: list[Player] = []

    def named(self, name: str) -> Player:
        player = _find(self.seated, clean_name(name))
        if player is None:
            raise IllegalError(f"Nobody called {quoted(name)} is at the table.")
        return player

    def join(self, occupant: Occupant) -> None:
        name, kind, owner = clean_name(occupant.name), occupant.kind, occupant.owner
        if _find(self.seated, name):
            raise IllegalError(f"{name} is already at the table. Choose another name.")
        if len(self.seated) == self._rules.seats:
            raise IllegalError(f"All {self._rules.seats} seats are taken.")
        returning = _find(self.away, name)
        if returning and returning.kind is not kind:
            raise IllegalError(f"{returning.name} already has chips at this table. Choose another name.")
        if returning:
            self.away.remove(returning)
        self.seated.append(returning or Player(name, Decimal(self._rules.stake), kind=kind, owner=owner))

    def leave(self, name: str) -> None:
        player = self.named(name)
        self.away.append(_without_bet(player))
        self.seated = [_without_bet(other) for other in self.seated if other is not player]

    def rename(self, name: str, new_name: str) -> tuple[str, str]:
        """Returns both names as they are kept."""
        player, new_name = self.named(name), clean_name(new_name)
        if (holder := _find([*self.seated, *self.away], new_name)) and holder is not player:
            raise IllegalError(f"{holder.name} already has chips at this table. Choose another name.")
        self._update(player, name=new_name)
        return player.name, new_name

    def restake(self, name: str, amount: int | None) -> None:
        player = self.named(name)
        if player.bankroll >= self._rules.min_bet:
            raise IllegalError(f"{player.name} can still bet; a new stake is only for the broke.")
        self._update(player, bankroll=self._stake(self._rules.stake if amount is None else amount))

    def set_bankroll(self, name: str, chips: Decimal) -> None:
        self._update(self.named(name), bankroll=chips)

    def place(self, name: str | None, amount: Any, side_bets: SideBets) -> None:
        player, amount = self._yet_to_bet(name), native(amount)
        if reason := bet_refusal(self._rules, amount, player.bankroll, side_bets):
            raise IllegalError(reason)
        placed = player.having(player.bankroll, (player.last_bet, player.last_side_bets), (amount, side_bets))
        self.seated[self.seated.index(player)] = placed

    def sit_out(self, name: str | None) -> None:
        player = self._yet_to_bet(name)
        if all(other.next_bet == 0 for other in self.seated if other is not player):
            raise IllegalError("Somebody has to bet.")
        self._update(player, next_bet=0)

    def withdraw(self, name: str) -> None:
        player = self.named(name)
        if player.next_bet is None:
            raise IllegalError(f"{player.name} has placed no bet to take back.")
        self._update(player, next_bet=None, next_side_bets=())

    def collect_bets(self) -> list[Entry]:
        """Once everyone has chosen, the bets for the deal; until then, nothing."""
        if any(player.next_bet is None for player in self.seated):
            return []
        entries = []
        for place, player in enumerate(self.seated):
            if bet := player.next_bet:
                sides = player.next_side_bets
                entries.append(Entry(player.name, bet, player.bankroll, sides, player.kind, player.owner))
                self.seated[place] = player.having(player.bankroll, (bet, sides))
            else:
                self.seated[place] = _without_bet(player)
        return entries

    def pay(self, seats: Iterable[Seat]) -> None:
        nets = {seat.entry.name: seat.net for seat in seats}
        for place, player in enumerate(self.seated):
            bankroll = player.bankroll + nets.get(player.name, 0)
            self.seated[place] = player.having(bankroll, (player.last_bet, player.last_side_bets))

    def _yet_to_bet(self, name: str | None) -> Player:
        if name is None:
            for player in self.seated:
                if player.next_bet is None:
                    return player
            raise IllegalError("Nobody is at the table. Join first.")
        player = self.named(name)
        if player.next_bet is not None:
            raise IllegalError(f"{player.name} has already chosen for this round. Take that back first.")
        return player

    def _stake(self, amount: object) -> Decimal:
        try:
            chips = Decimal(str(amount))
            is_possible = chips <= MAX_CHIPS and chips * 10 % 1 == 0
        except InvalidOperation:
            is_possible = False
        if not is_possible:
            raise IllegalError(f"A stake is a number of chips up to {MAX_CHIPS:,}, not {quoted(amount)}.")
        if chips < self._rules.min_bet:
            raise IllegalError(f"A stake must cover the least bet, {self._rules.min_bet:,}.")
        return chips

    def _update(self, player: Player, **changes: Any) -> None:
        self.seated[self.seated.index(player)] = replace(player, **changes)


def player_names(rules: Rules, seats: int | Sequence[str]) -> list[str]:
    if isinstance(seats, str):
        return [seats]
    if isinstance(seats, Iterable):
        return list(seats)
    check_seats(rules, count := whole_number("seats", seats))
    return [f"Player {number}" for number in range(1, count + 1)]


def _without_bet(player: Player) -> Player:
    return replace(player, next_bet=None, next_side_bets=())


def _find(players: list[Player], name: str) -> Player | None:
    return next((player for player in players if player.name.casefold() == name.casefold()), None)
