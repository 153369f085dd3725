"""Events in words, for the plain table, status lines and screen readers."""

from typing import assert_never

from upcard.engine import Step, TableView, events
from upcard.rules import Card, Hand, Move, Outcome, Question, Rules, chips_text
from upcard.rules.payout import bonus_for, pushes_all
from upcard.rules.side_bets import PAY_TABLES
from upcard.table.words.hands import card_words, hand_words, total_text


def narrate(step: Step) -> str | None:
    """A sentence for the step, or None for a card of the opening deal that completes no hand."""
    event, view = step
    match event:
        case events.Dealt():
            return _narrate_card(view, event.player, event.card)
        case events.Moved():
            return f"{event.player} {_move_words(event)}."
        case events.Peeked():
            return f"Dealer checks the hole card: {'blackjack!' if event.blackjack else 'no blackjack.'}"
        case events.Revealed():
            verb = "turns over" if view.rules.shows_hole_card else "draws"
            return f"Dealer {verb} {card_words([event.card])}: {total_text(view.dealer_hand)}."
        case events.InsuranceSettled():
            verb = "wins" if event.net > 0 else "loses"
            return f"{event.player}'s insurance {verb} {chips_text(abs(event.net))}."
        case events.SideBetSettled():
            side, chips = event.side_bet, chips_text(abs(event.side_bet.net))
            result = f"wins {chips}: {side.line}" if side.line else f"loses {chips}"
            return f"{event.player}'s {PAY_TABLES[side.name].title} {result}."
        case events.Settled():
            return f"{event.player} {_result_words(view.rules, event.hand)}."
        case events.Refilled():
            return "The shoe is empty, so the dealer shuffles the discards."
        case events.Voided():
            return "There are no cards left. The round is void, and bets go back."
        case events.Shuffled():
            return "The dealer shuffles."
    assert_never(event)


def _move_words(event: events.Moved) -> str:
    if event.move is Move.DECLINE:
        return "declines insurance" if event.asked is Question.INSURANCE else "plays on"
    return f"{event.move}s{' on the house' if event.free else ''}"


def _result_words(rules: Rules, hand: Hand) -> str:
    chips, total = chips_text(abs(hand.net)), total_text(hand)
    lost = chips if hand.net else "nothing"
    match hand.outcome:
        case Outcome.BLACKJACK:
            return f"has blackjack and wins {chips}"
        case Outcome.WIN:
            return f"wins {chips} with {total}"
        case Outcome.CHARLIE:
            return f"wins {chips} with a {len(hand.cards)}-card Charlie"
        case Outcome.BONUS:
            bonus = bonus_for(rules, hand)
            return f"wins {chips} with the bonus for {bonus.words if bonus else total}"
        case Outcome.PUSH:
            return f"pushes with {total}"
        case Outcome.LOSE:
            return f"loses {lost} with {total}"
        case Outcome.BUST:
            return f"busts and loses {lost}"
        case Outcome.SURRENDER:
            return f"gives up {lost}"
        case Outcome.VOID | None:
            return "gets the bet back"
    assert_never(hand.outcome)


def _narrate_card(view: TableView, player: str | None, card: Card | None) -> str | None:
    if player is None:
        if card is None:
            return f"Dealer shows {card_words([view.upcard])}."
        if len(view.dealer) == 1:
            return None
        hand = view.dealer_hand
        fate = ", which pushes" if pushes_all(view.rules, hand) else (", bust" if hand.is_bust else "")
        return f"Dealer draws {card_words([card])}: {total_text(hand)}{fate}."
    hands = next(seat.hands for seat in view.seats if seat.name == player)
    # Split hands get their cards in order, so the last with two or more is the one just dealt to.
    started = [hand for hand in hands if len(hand.cards) > 1]
    return f"{player} has {hand_words(started[-1])}." if started else None
