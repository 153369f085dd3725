"""A plan's table: one counter, the other players that the plan allows for, and a grader."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from math import gcd

from upcard.codec import from_json
from upcard.counting import words
from upcard.counting.grader import GraderState, PlanGrader
from upcard.counting.model import GradedRound
from upcard.engine import SeatView, Step, Table, TableView, is_bot, people
from upcard.engine.seat import Occupant, SeatKind, occupants
from upcard.engine.table import set_bankroll, snapshot
from upcard.errors import IllegalError, quoted
from upcard.plans.queries import game_key, plan_chart, plan_rules
from upcard.rules import chips_text
from upcard.rules.legality import bet_refusal
from upcard.rules.names import is_blank
from upcard.rules.side_bets import side_bets_from
from upcard.store.database import Database
from upcard.store.learners import Learners
from upcard.store.slot import Slot
from upcard.strategy.plan import Plan
from upcard.strategy.ramp import MOST_HANDS
from upcard.strategy.strategy import Strategy
from upcard.table import seating
from upcard.table.betting import Betting, Wager, require_bets_open
from upcard.table.bots import Bots
from upcard.table.offers import HINT, SIT_OUT, Action, Offer, bet_offers
from upcard.table.session import TableSession
from upcard.text.grammar import plural

# Each hand after the first has a seat of its own, for as long as it is played.
FURTHER_HANDS = tuple(f"[Hand {number}]" for number in range(2, MOST_HANDS + 1))


def plan_table(plan: Plan, database: Database | None, person: str, seed: int | None = None) -> TableSession:
    """Each person has a game of their own for each plan. They sit last, as the plan was scored."""
    # A learner whose name is blank has been one since before such names were refused.
    known = [name.casefold() for name in Learners(database).names() if is_blank(name)] if database else []
    person = seating.person_name(person, known)
    if person.casefold() in map(str.casefold, FURTHER_HANDS):
        raise IllegalError(f"{quoted(person)} is what a further hand is called. Choose another name.")
    strategy = Strategy(plan_chart(plan).result().chart, plan.counting, plan.indices)
    rules, bots = plan_rules(plan), Bots(plan.rules, strategy.chart)
    return TableSession(
        rules,
        database,
        seed,
        key=game_key(database, plan, person),
        bots=bots,
        seating=seating.Seating(rules, _with_bots(person, plan.seats - 1), words.FIXED_SEATS),
        betting=PlanBetting(plan, bots),
        grader=PlanGrader(plan, strategy, person, seed),
    )


def grades_so_far(plan: Plan, database: Database, person: str) -> GraderState | None:
    """Those of a person's game at a plan's table, if they have sat down there."""
    slot = Slot(database, game_key(database, plan, person), "", plan.rules)
    return slot.load(lambda saved: from_json(GraderState, saved["grader"]))


class PlanBetting(Betting):
    """One bet is made on each of the counter's `hands`, all from the same chips."""

    def __init__(self, plan: Plan, bots: Bots) -> None:
        super().__init__()
        self._plan, self._bots = plan, bots
        self.most_hands = max(step.hands for step in plan.steps if step.bet)
        self.unit = gcd(*(step.bet for step in plan.steps))

    def shown(self, view: TableView) -> TableView:
        """With all the counter's chips at each of their hands."""
        chips = _pooled_chips(view)
        seats = (
            seat if is_bot(seat) else replace(seat, bankroll=chips, is_broke=chips < view.rules.min_bet)
            for seat in view.seats
        )
        return replace(view, seats=tuple(seats), away=())

    def suggestion(self, seat: SeatView) -> Wager:
        wanted = super().suggestion(seat)
        return wanted._replace(bet=wanted.bet or next(step.bet for step in self._plan.steps if step.bet))

    def offers(self, view: TableView, *, hints: bool) -> list[Offer]:
        offers = bet_offers(view.rules, view.seat, deals=True, hints=False)
        if not view.seat.is_broke:
            if self.most_hands > 1:
                offers.append(Offer(Action.HANDS, plural(self.next_hands, "hand"), "x"))
            walks = self._plan.walk is not None and self._plan.enter_at is None
            offers.append(SIT_OUT._replace(label="Leave the shoe") if walks else SIT_OUT)
        return [*offers, HINT] if hints else offers

    def bet(self, table: Table, amount: int, player: str | None, side: Mapping[str, int]) -> list[Step]:
        """Any side bets go with the first hand."""
        require_bets_open(table.view)
        chips, side_bets = _pooled_chips(table.view), side_bets_from(side)
        if refusal := bet_refusal(table.view.rules, amount, chips, side_bets):
            raise IllegalError(refusal)
        share = (chips - sum(side.bet for side in side_bets)) // self.hands
        if amount > share:
            raise IllegalError(
                f"You cannot bet {self.hands} hands of {amount:,}; you have {chips_text(chips)}."
            )
        further = FURTHER_HANDS[: self.hands - 1]
        person = self._seat(table, self._plan.seats - 1, further)
        set_bankroll(table, person, chips - share * len(further))
        for name in further:
            set_bankroll(table, name, share)
            table.bet(amount, name)
        return table.bet(amount, person, side=side)

    def sit_out(self, table: Table) -> list[Step]:
        require_bets_open(table.view)
        # No card is dealt unless somebody bets, so one who plays alone has a stand-in to watch.
        return table.sit_out(self._seat(table, max(1, self._plan.seats - 1), ()))

    def settle(self, table: Table) -> None:
        """The chips of the further hands go back to the first. One who has walked away gets a fresh shoe."""
        chips, (first, *further) = _pooled_chips(table.view), people(table.view.seats)
        for seat in further:
            set_bankroll(table, seat.name, Decimal(0))
        set_bankroll(table, first.name, chips)
        record = None if self._plan.walk is None else snapshot(table).round
        if record and GradedRound(self._plan, first.name, record).leaves_the_shoe:
            table.shuffle()

    def _seat(self, table: Table, bots: int, further: Sequence[str]) -> str:
        """For the coming round. Returns the counter's name."""
        person = people(table.view.seats)[0].name
        wanted = [*_with_bots(person, bots), *(Occupant(name, SeatKind.HAND, person) for name in further)]
        if wanted != occupants(table.view.seats):
            seating.reseat(table, wanted)
            self._bots.place_bets(table)
        return person


def _with_bots(person: str, bots: int) -> list[Occupant]:
    return [*seating.computer_players(bots), Occupant(person)]


def _pooled_chips(view: TableView) -> Decimal:
    return sum((seat.bankroll for seat in people(view.seats)), Decimal(0))
