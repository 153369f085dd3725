"""Works out a hint from a view, with one sentence of why."""

from collections.abc import Callable

from upcard.coach.verdict import Hint, Standard
from upcard.engine.view import TableView
from upcard.rules.cards import TEN, best_total, value_counts
from upcard.rules.hand import Move
from upcard.solver.analysis import best_chart
from upcard.solver.decision import Odds, insurance_value, value_moves
from upcard.solver.matchup import best_of
from upcard.strategy.chart import cell_of


def hint_for(view: TableView, standard: Standard) -> Hint:
    if Move.INSURE in view.moves:
        return _insurance_hint(view, standard)
    found = value_moves(view.rules, view.hand, view.upcard, view.unseen, view.moves, len(view.seat.hands))
    advised = found.best if standard is Standard.CARDS else best_chart(view.rules).move(view)
    reason = _reason(view, found, advised) + " (estimated)" * (not found.exact)
    situation = str(cell_of(view.rules, view.hand, view.upcard))
    return Hint(found.ev, view.hand.bet, found.best, advised, reason, view.seat.name, situation)


def _insurance_hint(view: TableView, standard: Standard) -> Hint:
    values = {Move.DECLINE: 0.0, Move.INSURE: insurance_value(view.unseen)}
    best = best_of(values.items())
    advised = best if standard is Standard.CARDS else Move.DECLINE
    tens, unseen = value_counts(view.unseen)[TEN - 1], sum(view.unseen)
    share = f"{tens} of the {unseen} unseen cards ({tens / unseen:.1%})"
    reason = f"{share} count ten, and insurance needs over a third"
    if advised is not best:
        reason = f"the chart never insures, though {reason}"
    return Hint(values, view.hand.bet, best, advised, reason, view.seat.name, "insurance")


def _reason(view: TableView, found: Odds, move: Move) -> str:
    hand, dealer = view.hand, found.dealer
    wins = dealer["bust"] + sum(dealer[str(total)] for total in range(17, hand.total))
    loses = 1 - wins - dealer.get(str(hand.total), 0.0)
    busts = _chance_of_next_total(view, lambda total: total > 21)
    match move:
        case Move.HIT if busts:
            return f"a card busts you {busts:.0%} of the time, but standing loses {loses:.0%} of the time"
        case Move.HIT:
            return f"no card can bust you, and standing wins only {wins:.0%} of the time"
        case Move.STAND if hand.total < 17 and busts:
            return f"the dealer busts {wins:.0%} of the time, while a card busts you {busts:.0%} of the time"
        case Move.STAND:
            better = _chance_of_next_total(view, lambda total: hand.total < total <= 21)
            return (
                f"{hand.total} wins {wins:.0%} of the time, and {better:.0%} of the cards left would raise it"
            )
        case Move.DOUBLE:
            strong = _chance_of_next_total(view, lambda total: 18 <= total <= 21)
            return (
                f"{strong:.0%} of cards make 18 to 21, and the dealer busts {dealer['bust']:.0%} of the time"
            )
        case Move.SPLIT:
            alone = f"{hand.total} wins {wins:.0%} of the time as it stands"
            return f"{alone}, while each {hand.cards[0].face} starts a hand worth {found.ev[move] / 2:+.2f}"
    return f"standing loses {loses:.0%} of the time, and a card busts you {busts:.0%} of the time"


def _chance_of_next_total(view: TableView, wanted: Callable[[int], bool]) -> float:
    held = [card.value for card in view.hand.cards]
    return sum(
        count
        for value, count in enumerate(value_counts(view.unseen), start=1)
        if wanted(best_total(sum(held) + value, 1 in (*held, value))[0])
    ) / sum(view.unseen)
