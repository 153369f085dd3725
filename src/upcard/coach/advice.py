"""Works out a hint from a view, with one sentence of why."""

from collections.abc import Callable

from upcard.coach.verdict import DOING, Hint, Standard
from upcard.engine.cards import TEN, best_total, value_counts
from upcard.engine.hand import Move
from upcard.engine.view import TableView
from upcard.solver.analysis import best_chart
from upcard.solver.decision import Odds, insurance_value, value_moves
from upcard.solver.matchup import best_of
from upcard.strategy.chart import cell_of


def hint_for(view: TableView, standard: Standard) -> Hint:
    if Move.INSURE in view.moves:
        return _insurance_hint(view, standard)
    found = value_moves(view.rules, view.hand, view.upcard, view.unseen, view.moves, len(view.seat.hands))
    advised = found.best if standard is Standard.CARDS else best_chart(view.rules).move(view)
    why = f"{advised.capitalize()}: {_reason(view, found, advised)}{'' if found.exact else ' (estimated)'}."
    situation = str(cell_of(view.rules, view.hand, view.upcard))
    return Hint(found.ev, view.hand.bet, found.best, advised, why, situation)


def _insurance_hint(view: TableView, standard: Standard) -> Hint:
    values = {Move.DECLINE: 0.0, Move.INSURE: insurance_value(view.unseen)}
    best = best_of(values.items())
    advised = best if standard is Standard.CARDS else Move.DECLINE
    tens, unseen = value_counts(view.unseen)[TEN - 1], sum(view.unseen)
    why = (
        f"{advised.capitalize()}{' by the chart' * (advised is not best)}: {tens} of the {unseen} "
        f"unseen cards ({tens / unseen:.1%}) count ten, and insurance needs over a third."
    )
    return Hint(values, view.hand.bet, best, advised, why, "insurance")


def _reason(view: TableView, found: Odds, move: Move) -> str:
    hand, dealer = view.hand, found.dealer
    wins = dealer["bust"] + sum(dealer[str(total)] for total in range(17, hand.total))
    loses = 1 - wins - dealer.get(str(hand.total), 0.0)
    busts = _chance_of_next_total(view, lambda total: total > 21)
    rival = best_of(item for item in found.ev.items() if item[0] is not move)
    compared = f"{found.ev[move]:+.2f} against {found.ev[rival]:+.2f} for {DOING[rival]}"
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
            chances = (
                f"{strong:.0%} of cards make 18 to 21 and the dealer busts {dealer['bust']:.0%} of the time"
            )
            return f"{chances}, for {compared}"
        case Move.SPLIT:
            return f"two hands from one {hand.cards[0].face} each are worth {compared}"
    return f"standing loses {loses:.0%} of the time, so giving up is worth {compared}"


def _chance_of_next_total(view: TableView, wanted: Callable[[int], bool]) -> float:
    held = [card.value for card in view.hand.cards]
    return sum(
        count
        for value, count in enumerate(value_counts(view.unseen), start=1)
        if wanted(best_total(sum(held) + value, 1 in (*held, value))[0])
    ) / sum(view.unseen)
