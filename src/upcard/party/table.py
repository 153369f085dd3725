"""A party at a table: everyone bets at once, and then each plays in turn."""

import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from decimal import Decimal
from enum import StrEnum

from upcard.codec import Json, from_json, to_json
from upcard.engine import SeatView, Step, Table, TableView, is_bot, people
from upcard.engine.seat import occupants
from upcard.errors import IllegalError
from upcard.party.coaching import Hints
from upcard.party.guests import Guest
from upcard.party.model import Party
from upcard.rules import Move, Rules
from upcard.rules.legality import bet_refusal
from upcard.rules.side_bets import side_bets_from
from upcard.store.slot import Slot
from upcard.table import bots, seating
from upcard.table.betting import Wager
from upcard.table.judge import Judge
from upcard.table.match import Match

SIT_OUT = Wager(0)


class Phase(StrEnum):
    GATHERING = "gathering"
    BETTING = "betting"
    PLAYING = "playing"
    OVER = "over"


_NOT_BETTING = {
    Phase.GATHERING: "The host has not started the match yet.",
    Phase.PLAYING: "The cards are out. Wait for the next round.",
    Phase.OVER: "The match is over.",
}


def check_bots(rules: Rules, count: int) -> None:
    if not 0 <= count < rules.seats:
        raise IllegalError(f"This table takes 0 to {rules.seats - 1} computer players, not {count}.")


class TableParty(Party):
    """Wagers are held here until the deal, so that people can come and go without disturbing them."""

    def __init__(self, rules: Rules, slot: Slot, now: Callable[[], float] = time.monotonic) -> None:
        super().__init__(rules, slot, now)
        self.table = Table(rules, seats=())
        self.match = Match()
        self.judge = Judge(rules, self.match)
        self.hints = Hints(rules)
        self.bots = bots.Bots(rules)
        self.bots_wanted = 0
        self._wagers: dict[str, Wager] = {}
        self._places: dict[str, int] = {}
        self._steps: list[Step] = []
        self._are_bots_ready = False

    @property
    def phase(self) -> Phase:
        if self.table.view.in_round:
            return Phase.PLAYING
        if self.match.is_over:
            return Phase.OVER
        return Phase.BETTING if self.match.has_started else Phase.GATHERING

    @property
    def has_dealt(self) -> bool:
        return bool(self.match.played or self.table.view.in_round)

    @property
    def view(self) -> TableView:
        """Between rounds it has the wagers made so far, and is nobody's turn."""
        view = self.table.view
        if view.in_round:
            return view
        return replace(view, seats=tuple(map(self.with_wager, view.seats)), turn=None)

    @property
    def seated(self) -> list[Guest]:
        return [guest for seat in self.table.view.seats if (guest := self.guests.find(seat.name))]

    @property
    def awaited(self) -> list[Guest]:
        view = self.table.view
        if view.in_round:
            asked = [view.seat]
        else:
            asked = [seat for seat in view.seats if self.phase is Phase.BETTING and not self.wager_of(seat)]
        return [guest for seat in asked if (guest := self.guests.find(seat.name))]

    @property
    def in_hand(self) -> list[Guest]:
        return [guest for guest in self.seated if self.table.view.in_round and self.seat_of(guest).hands]

    @property
    def chips(self) -> dict[str, Decimal]:
        return _chips(self.table)

    @staticmethod
    def chips_in(saved: Json) -> dict[str, Decimal]:
        return _chips(Table.from_dict(saved["table"]))

    @property
    def can_play_on(self) -> bool:
        """Whether only the host's call ends the match."""
        view = self.table.view
        return self.match.is_called and (view.in_round or not self.match.has_run_its_course(view))

    @property
    def missing(self) -> list[str]:
        """Those for whom a match waits, since they alone have chips and have left their seats."""
        view = self.table.view
        if self.phase is not Phase.BETTING or not all(map(self.is_knocked_out, people(view.seats))):
            return []
        return [seat.name for seat in people(view.away) if self.match.rounds and not seat.is_broke]

    def place_of(self, guest: Guest) -> int | None:
        return self._places.get(guest.name.casefold())

    def seat_of(self, guest: Guest) -> SeatView:
        if (place := self.place_of(guest)) is None:
            raise IllegalError("You are watching, and have no seat.")
        return self.table.view.seats[place]

    def wager_of(self, seat: SeatView) -> Wager | None:
        """A person's choice for the coming round, if they have made it or need not."""
        guest = self.guests.find(seat.name)
        is_out = self.is_knocked_out(seat) or (guest and guest.is_dozing)
        return self._wagers.get(seat.name, SIT_OUT if is_out else None)

    def with_wager(self, seat: SeatView) -> SeatView:
        if self.phase is not Phase.BETTING:
            return replace(seat, next_bet=None)
        wager = self.wager_of(seat)
        return replace(seat, next_bet=wager.bet, next_side_bets=wager.side_bets) if wager else seat

    def is_knocked_out(self, seat: SeatView) -> bool:
        return bool(self.match.rounds and seat.is_broke)

    def is_out(self, guest: Guest) -> bool:
        view, name = self.table.view, guest.name.casefold()
        seats = view.seats + view.away if self.match.rounds and not view.in_round else ()
        return any(seat.is_broke for seat in seats if seat.name.casefold() == name)

    def take_steps(self) -> list[Step]:
        """What has happened on the felt since this was last called."""
        steps, self._steps = self._steps, []
        return steps

    def bet(self, guest: Guest, amount: int, side: Mapping[str, int]) -> None:
        seat, side_bets = self._yet_to_choose(guest), side_bets_from(side)
        if reason := bet_refusal(self.rules, amount, seat.bankroll, side_bets):
            raise IllegalError(reason)
        self._wagers[seat.name], self.news = Wager(amount, side_bets), ""
        self._changed()

    def sit_out(self, guest: Guest) -> None:
        self._wagers[self._yet_to_choose(guest).name] = SIT_OUT
        self._changed()

    def take_back(self, guest: Guest) -> None:
        if not self._wagers.pop(self._betting_seat(guest).name, None):
            raise IllegalError("There is no bet to take back.")
        self._changed()

    def restake(self, guest: Guest) -> None:
        seat = self._betting_seat(guest)
        if self.match.rounds:
            raise IllegalError("There are no new stakes in a match.")
        self.table.restake(seat.name)
        self.match.score(seat.name).new_stakes += 1
        self._changed()

    def play(self, guest: Guest, move: Move) -> None:
        asked = self.table.view
        self._follow(self.table.play(move, self.seat_of(guest).name))
        self.judge.saw(asked, move, self.table)
        self.news = ""
        self._changed()

    def ask_hint(self, guest: Guest) -> None:
        view, seat = self.table.view, self.seat_of(guest)
        if view.in_round and seat is not view.seat:
            raise IllegalError("Hints are for your own turn.")
        self.hints.ask(guest, view)

    def allow_hints(self, are_on: bool) -> None:
        self.hints.are_on = are_on
        self._changed()

    def seat_bots(self, count: int) -> None:
        """They take only seats that no person wants."""
        check_bots(self.rules, count)
        self.bots_wanted = count
        self._changed()

    def keep_settings(self, saved: Json) -> None:
        """Those that the host chose at the party's last table."""
        self.hints.are_on = bool(saved["hints"])
        self.bots_wanted = min(int(saved["bots"]), self.rules.seats - 1)

    def start_match(self, rounds: int, *, gathers_first: bool = False) -> None:
        """Everyone starts again with the stake and a new shoe. Any hand in play is dropped."""
        self.match = Match(rounds, has_started=not gathers_first)
        self.judge = Judge(self.rules, self.match)
        seated, self.table = occupants(self.table.view.seats), Table(self.rules, seats=())
        seating.reseat(self.table, seated)
        self._wagers, self.news = {}, ""
        self._follow([])
        self._changed()

    def call_match(self) -> None:
        """Go to the scoreboard, once any round in play is over."""
        if not self.has_dealt:
            raise IllegalError("There are no scores until a round has been played.")
        self.match.is_called = True
        self._changed()

    def play_on(self) -> None:
        """Take back `call_match`."""
        if not self.can_play_on:
            raise IllegalError("There is no early end to take back.")
        self.match.is_called = self.match.is_over = False
        self._changed()

    def _let_time_pass(self) -> bool:
        have_bots_learnt = bool(self.bots_wanted) and not self._are_bots_ready and self.bots.learn()
        self._are_bots_ready |= have_bots_learnt
        if has_changed := self.judge.catch_up() or have_bots_learnt:
            self._changed()
        return any([has_changed, self.hints.has_just_come(), super()._let_time_pass()])

    def _betting_seat(self, guest: Guest) -> SeatView:
        if self.phase is not Phase.BETTING:
            raise IllegalError(_NOT_BETTING[self.phase])
        return self.seat_of(guest)

    def _yet_to_choose(self, guest: Guest) -> SeatView:
        if (seat := self._betting_seat(guest)).name in self._wagers:
            raise IllegalError("You have already chosen for this round. Take that back first.")
        return seat

    def _answer_for(self, guests: list[Guest]) -> None:
        if self.table.view.in_round:
            self._stand()
        else:
            self._wagers |= {self.seat_of(guest).name: SIT_OUT for guest in guests}

    def _stand(self) -> None:
        self._follow(self.table.play(Move.DECLINE if Move.DECLINE in self.table.view.moves else Move.STAND))

    def _carry_on(self) -> None:
        if not self.table.view.in_round:
            self._prepare_round()
            if self.phase is not Phase.BETTING or self.awaited or not self._has_a_bet:
                return
            self._deal()
        while (view := self.table.view).in_round:
            if is_bot(view.seat):
                self._follow(self.bots.play(self.table))
            elif all(guest.is_dozing for guest in self.awaited):
                self._stand()
            else:
                return
        self._prepare_round()

    def _prepare_round(self) -> None:
        names = [guest.name for guest in self._choose_players(self.rules.seats)]
        wanted = seating.among_bots(names, min(self.bots_wanted, self.rules.seats - len(names)))
        if [seat.name.casefold() for seat in wanted] != list(self._places):
            seating.reseat(self.table, wanted)
            self._note_places()
            self._wagers = {
                name: bet for name, bet in self._wagers.items() if name.casefold() in self._places
            }
        self.match.end_if_due(self.table.view)
        self.bots.place_bets(self.table)

    def _note_places(self) -> None:
        self._places = {seat.name.casefold(): place for place, seat in enumerate(self.table.view.seats)}

    def _deal(self) -> None:
        wagers = [(self.wager_of(seat) or SIT_OUT, seat.name) for seat in people(self.table.view.seats)]
        self._wagers, steps = {}, []
        # Those who sit out go first, so that it is a bet that starts the deal.
        for (bet, side_bets), name in sorted(wagers, key=lambda pair: pair[0].bet):
            side = {each.name: each.bet for each in side_bets}
            steps += self.table.bet(bet, name, side=side) if bet else self.table.sit_out(name)
        self._follow(steps)

    def _follow(self, steps: list[Step]) -> None:
        self._steps += steps
        self.moment += 1
        self.hints.forget()
        if steps and not self.table.view.in_round:
            self.match.count_round(self.table.view)

    @property
    def _has_a_bet(self) -> bool:
        return any(wager.bet for wager in self._wagers.values())

    def _has_bet(self, guest: Guest) -> bool:
        return bool(self._wagers.get(self.seat_of(guest).name, SIT_OUT).bet)

    def _is_holding_others_up(self) -> bool:
        return bool(self.awaited) and (self.table.view.in_round or self._has_a_bet)

    def _dealing_seconds(self) -> float:
        return sum(map(self.bots.pause_after, self._steps))

    def _encode_game(self) -> Json:
        return {
            "table": self.table.to_dict(),
            "wagers": {
                name: [bet, {side.name: side.bet for side in sides}]
                for name, (bet, sides) in self._wagers.items()
            },
            "match": to_json(self.match),
            "doubts": self.judge.encode(),
            "hints": self.hints.are_on,
            "bots": self.bots_wanted,
            **self.bots.encode(self.table),
        }

    def _restore_game(self, saved: Json) -> None:
        self.table = Table.from_dict(saved["table"])
        self._note_places()
        self._wagers = {
            name: Wager(bet, side_bets_from(side)) for name, (bet, side) in saved["wagers"].items()
        }
        self.match = from_json(Match, saved["match"])
        self.judge = Judge(self.rules, self.match)
        self.judge.restore(saved["doubts"])
        self.keep_settings(saved)
        self.bots.restore(saved)
        self.hints.forget()
        self._steps = []


def _chips(table: Table) -> dict[str, Decimal]:
    return {seat.name: seat.bankroll for seat in people(table.view.seats + table.view.away)}
