"""Tabulates a program's own functions for the kernels, and checks the tables against real play."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial
from itertools import accumulate, islice, product

from upcard.engine import SeatView, TableView
from upcard.errors import IllegalError
from upcard.rules import TEN, Card, Hand, Move, Question, Rules
from upcard.rules.cards import RED_SEVENS
from upcard.rules.compiled import BET, MOVES, CompiledRules, compile_rules
from upcard.rules.deck import by_rank, census, shoe_of, suits_matter
from upcard.rules.hand import EARLY_SURRENDER_MOVES, INSURANCE_MOVES
from upcard.rules.keys import MAX_CHIPS
from upcard.sim.on_the_engine import BetFunction, PlayFunction, ask_bet, rounds_played
from upcard.sim.playbook import OwnPlays, questions_for, tabulate
from upcard.sim.refining import refine
from upcard.sim.scenario import Scenario
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.ramp import Ramp
from upcard.strategy.strategy import Strategy
from upcard.strategy.tabulating import ask

ROUNDS_CHECKED = 2_000

_BEFORE_THE_PEEK: dict[tuple[Move, ...], Question] = {
    INSURANCE_MOVES: Question.INSURANCE,
    EARLY_SURRENDER_MOVES: Question.EARLY_SURRENDER,
}


class StagedViews:
    """`counts` are those that some shoe can have. Each gets the fullest shoe that has it."""

    def __init__(self, rules: Rules, counting: CountKeeping | None) -> None:
        self._rules = rules
        self._lacks_ten_spots = all(card.rank != "T" for card in shoe_of(rules))
        shoes = _shoes_by_count(rules, counting) if counting else {0: list(shoe_of(rules))}
        self._unseen = {count: census(rules, cards) for count, cards in shoes.items()}
        self._red_sevens_seen = {
            count: len(RED_SEVENS) * rules.decks - sum(map(cards.count, RED_SEVENS))
            for count, cards in shoes.items()
        }
        self.counts = sorted(shoes)

    def _nearest(self, count: int) -> int:
        return count if count in self._unseen else min(self.counts, key=lambda other: abs(other - count))

    def can_deal(self, cards: Iterable[Card]) -> bool:
        return Counter(card.value for card in cards) <= Counter(card.value for card in shoe_of(self._rules))

    def before_betting(self, count: int) -> TableView:
        return self._view(count, (), (), (), Question.BET)

    def asking(self, count: int, hand: Hand, up: Card, legal: Collection[Move]) -> TableView:
        question = _BEFORE_THE_PEEK.get(tuple(legal), Question.RESCUE if hand.doubled else Question.MOVE)
        if self._lacks_ten_spots:
            up, *cards = (Card("K") if card.rank == "T" else card for card in (up, *hand.cards))
            hand = replace(hand, cards=tuple(cards))
        return self._view(count, (hand,), (up, None), tuple(legal), question)

    def _view(
        self,
        count: int,
        hands: tuple[Hand, ...],
        dealer: tuple[Card | None, ...],
        moves: tuple[Move, ...],
        question: Question,
    ) -> TableView:
        count = self._nearest(count)
        unseen = by_rank(self._unseen[count])
        return TableView(
            self._rules,
            seats=(SeatView("Player 1", Decimal(MAX_CHIPS), False, BET, None, hands),),
            dealer=dealer,
            in_round=bool(hands),
            turn=0,
            hand_index=0,
            moves=moves,
            unseen=unseen,
            cards_left=sum(unseen) - bool(hands),
            question=question,
            unseen_cards=self._unseen[count] if suits_matter(self._rules) else (),
            red_sevens_seen=self._red_sevens_seen[count],
        )


@dataclass(frozen=True)
class _FunctionPlayer:
    play: PlayFunction
    views: StagedViews

    def move_at(self, count: int, rules: Rules, hand: Hand, up: Card, legal: Collection[Move]) -> Move:
        try:
            return ask(self.play, self.views.asking(count, hand, up, legal))
        except Exception:
            # A function need not cope with cards that its table cannot deal, such as five aces from one deck.
            if self.views.can_deal((*hand.cards, up)):
                raise
            return Move.DECLINE if Move.DECLINE in legal else Move.STAND

    def turning_points(self, rules: Rules, hand: Hand, up: Card) -> Collection[int]:
        return self.views.counts


def tabulated(scenario: Scenario, play: PlayFunction | None, bet: BetFunction | None) -> Scenario:
    """The scenario with the functions' answers in it. Refused if real play shows that they depend on more."""
    if not (play or bet):
        return scenario
    views = StagedViews(scenario.rules, scenario.strategy.counting)
    if bet:
        strategy = replace(scenario.strategy, ramp=_own_ramp(bet, views))
        scenario, bet = replace(scenario, strategy=strategy), partial(_checked_bet, strategy, bet)
    if play:
        own = _own_plays(scenario, _FunctionPlayer(play, views))
        scenario, play = replace(scenario, own_plays=own), partial(_checked_play, scenario, own, play)
    for _ in islice(rounds_played(scenario, play, bet, seed=0), ROUNDS_CHECKED):
        pass
    return scenario


def _own_ramp(bet: BetFunction, views: StagedViews) -> Ramp:
    return Ramp.of(lambda count: ask_bet(bet, views.before_betting(count)))


def _own_plays(scenario: Scenario, player: _FunctionPlayer) -> OwnPlays:
    rules, plain = scenario.rules, compile_rules(scenario.rules)
    counting = scenario.strategy.counting
    off_the_top = counting.judge(counting.after_a_shuffle(rules), rules.shoe_size) if counting else 0
    questions = [
        [(plain.kinds[up], legal) for up in range(TEN) for legal, _ in questions_for(plain, number, up)]
        for number in range(len(plain.hands))
    ]

    def answers(number: int, hand: Hand) -> Hashable:
        return tuple(player.move_at(off_the_top, rules, hand, up, legal) for up, legal in questions[number])

    compiled = refine(plain, answers)
    return OwnPlays(compiled, tabulate(compiled, player, Strategy(scenario.strategy.chart), scenario.counts))


def _checked_play(scenario: Scenario, own: OwnPlays, play: PlayFunction, view: TableView) -> Move:
    move, listed = Move.parse(play(view)), _listed_move(scenario, own, view)
    if move is not listed:
        counting = scenario.strategy.counting
        inputs = f"the hand, the upcard and the {counting.name}" if counting else "the hand and the upcard"
        raise IllegalError(
            f"`play` chose to {move}, but to {listed} when it was tabulated, so it goes by more than "
            f"{inputs}. Leave out `tabulate`{'' if counting else ', or name its `count`'}."
        )
    return move


def _checked_bet(strategy: Strategy, bet: BetFunction, view: TableView) -> int:
    units = bet(view)
    if units != strategy.bet(view):
        raise IllegalError(
            f"`bet` gave both {units} and {strategy.bet(view):g} at a count of {strategy.count(view)}, so it "
            "goes by more than that count. Leave out `tabulate`, or name the `count` that it keeps."
        )
    return units


def _listed_move(scenario: Scenario, own: OwnPlays, view: TableView) -> Move:
    playbook, count = own.playbook, scenario.strategy.count(view)
    page, up = playbook.page_at[scenario.counts.index(count)], view.upcard.value - 1
    number = _class_of(own.compiled, view.hand)
    if Move.DECLINE not in view.moves:
        return MOVES[playbook.moves.item(page, number, up, len(view.seat.hands) - 1)]
    listed = MOVES[playbook.before_peek.item(page, number, up)]
    return listed if listed in view.moves else Move.DECLINE


def _class_of(refined: CompiledRules, hand: Hand) -> int:
    plain = compile_rules(refined.rules)
    if hand.doubled:
        return plain.class_of(hand)
    number = plain.class_of(replace(hand, cards=()))
    for card in hand.cards:
        number = int(refined.next[number, refined.kind_of(card)])
    return number


def _shoes_by_count(rules: Rules, counting: CountKeeping) -> dict[int, list[Card]]:
    """Tries every number of plus cards seen with every number of minus cards. The rest thin in step."""
    shoe, tag = shoe_of(rules), counting.system.tag
    plus, minus = [card for card in shoe if tag(card) > 0], [card for card in shoe if tag(card) < 0]
    neutral = [card for card in shoe if not tag(card)]
    plus_left, minus_left = (list(accumulate(map(tag, cards), initial=0.0)) for cards in (plus, minus))
    found: dict[int, list[Card]] = {}
    for pluses, minuses in sorted(
        product(range(len(plus) + 1), range(len(minus) + 1)), key=sum, reverse=True
    ):
        neutrals = len(neutral) * (pluses + minuses + 1) // (len(plus) + len(minus) + 1)
        running = counting.running_with(rules.decks, plus_left[pluses] + minus_left[minuses])
        if (size := pluses + minuses + neutrals) and (count := counting.judge(running, size)) not in found:
            found[count] = plus[:pluses] + minus[:minuses] + neutral[:neutrals]
    return found
