"""One sentence of why, for the move that the coach advises. Every figure in it is of the cards unseen."""

from collections.abc import Callable
from typing import assert_never

from upcard.engine.view import TableView
from upcard.rules.cards import TEN, best_total, value_counts
from upcard.rules.hand import Move, Question
from upcard.rules.moves import is_free
from upcard.solver.results import Odds


def reason_for(view: TableView, found: Odds, move: Move) -> str:
    hand, dealer = view.hand, found.dealer
    wins = dealer["bust"] + sum(dealer[str(total)] for total in range(17, hand.total))
    loses = 1 - wins - dealer.get(str(hand.total), 0.0) - dealer.get("22", 0.0)
    busts = _chance_of_next_total(view, lambda total: total > 21)
    match move:
        case Move.HIT if len(hand.cards) + 1 == view.rules.charlie:
            return f"{1 - busts:.0%} of cards make a Charlie, while standing wins {wins:.0%} of the time"
        case Move.HIT:
            if busts:
                return f"a card busts you {busts:.0%} of the time, but standing loses {loses:.0%} of the time"
            return f"no card can bust you, and standing wins only {wins:.0%} of the time"
        case Move.STAND if hand.doubled:
            return f"{hand.total} still wins {wins:.0%} of the time, and loses {loses:.0%}"
        case Move.STAND:
            if hand.total < 17 and busts:
                yours = f"a card busts you {busts:.0%} of the time"
                return f"the dealer busts {wins:.0%} of the time, while {yours}"
            better = _chance_of_next_total(view, lambda total: hand.total < total <= 21)
            return (
                f"{hand.total} wins {wins:.0%} of the time, and {better:.0%} of the cards left would raise it"
            )
        case Move.DOUBLE:
            good = _chance_of_next_total(view, lambda total: 18 <= total <= 21)
            strong = f"{good:.0%} of cards make 18 to 21"
            if is_free(view.rules, hand, move):
                return f"the house stakes it, so a win pays twice and a loss costs no more; {strong}"
            return f"{strong}, and the dealer busts {dealer['bust']:.0%} of the time"
        case Move.SPLIT:
            alone = f"{hand.total} wins {wins:.0%} of the time as it stands"
            if is_free(view.rules, hand, move):
                return f"{alone}, while the house stakes a second hand that cannot cost you anything"
            return f"{alone}, while each {hand.cards[0].face} starts a hand worth {found.ev[move] / 2:+.2f}"
        case Move.SURRENDER | Move.DECLINE if view.question is Question.EARLY_SURRENDER:
            playing_on = f"playing on is worth {found.ev[Move.DECLINE]:+.0%} of the bet, against -50%"
            return f"the dealer has blackjack {dealer['blackjack']:.0%} of the time, and {playing_on}"
        case Move.SURRENDER if hand.doubled:
            return f"{hand.total} loses {loses:.0%} of the time and wins {wins:.0%}, and it cannot draw"
        case Move.SURRENDER:
            return f"standing loses {loses:.0%} of the time, and a card busts you {busts:.0%} of the time"
        case Move.INSURE | Move.DECLINE:
            return _insurance_reason(view, found, move)
    assert_never(move)


def _insurance_reason(view: TableView, found: Odds, move: Move) -> str:
    tens, unseen = value_counts(view.unseen)[TEN - 1], sum(view.unseen)
    share = f"{tens} of the {unseen} unseen cards ({tens / unseen:.1%})"
    reason = f"{share} count ten, and insurance needs over a third"
    return reason if move is found.best else f"the chart never insures, though {reason}"


def _chance_of_next_total(view: TableView, wanted: Callable[[int], bool]) -> float:
    held = [card.value for card in view.hand.cards]
    return sum(
        count
        for value, count in enumerate(value_counts(view.unseen), start=1)
        if wanted(best_total(sum(held) + value, 1 in (*held, value))[0])
    ) / sum(view.unseen)
