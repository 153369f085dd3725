"""Events in words, for the plain table, status lines and screen readers."""

from upcard.engine import events
from upcard.engine.view import Step, TableView
from upcard.rules.cards import Card
from upcard.rules.chips import chips_text
from upcard.rules.hand import Move, Outcome
from upcard.wording.hands import card_words, hand_words, total_text

_OUTCOME_WORDS = {
    Outcome.BLACKJACK: "has blackjack and wins {chips}",
    Outcome.WIN: "wins {chips} with {total}",
    Outcome.PUSH: "pushes with {total}",
    Outcome.LOSE: "loses {chips} with {total}",
    Outcome.BUST: "busts and loses {chips}",
    Outcome.SURRENDER: "gives up {chips}",
    Outcome.VOID: "gets the bet back",
}


def narrate(step: Step) -> str | None:
    """A sentence for the step, or None for a card of the opening deal that completes no hand."""
    match step.event:
        case events.Dealt(player, card):
            return _narrate_card(step.view, player, card)
        case events.Moved(player, move):
            return f"{player} {move}s{' insurance' * (move is Move.DECLINE)}."
        case events.Peeked(blackjack):
            return f"Dealer checks the hole card: {'blackjack!' if blackjack else 'no blackjack.'}"
        case events.Revealed(card):
            return f"Dealer turns over {card_words([card])}: {total_text(step.view.dealer_hand)}."
        case events.InsuranceSettled(player, net):
            return f"{player}'s insurance {'wins' if net > 0 else 'loses'} {chips_text(abs(net))}."
        case events.Settled(player, hand) if hand.outcome:
            words = _OUTCOME_WORDS[hand.outcome].format(
                chips=chips_text(abs(hand.net)), total=total_text(hand)
            )
            return f"{player} {words}."
        case events.Refilled():
            return "The shoe is empty, so the dealer shuffles the discards."
        case events.Voided():
            return "There are no cards left. The round is void, and bets go back."
    return "The dealer shuffles."


def _narrate_card(view: TableView, player: str | None, card: Card | None) -> str | None:
    if player is None:
        if card is None:
            return f"Dealer shows {card_words([view.upcard])}."
        if len(view.dealer) == 1:
            return None
        hand = view.dealer_hand
        return f"Dealer draws {card_words([card])}: {total_text(hand)}{', bust' * hand.is_bust}."
    hands = next(seat.hands for seat in view.seats if seat.name == player)
    # Split hands get their cards in order, so the last with two or more is the one just dealt to.
    started = [hand for hand in hands if len(hand.cards) > 1]
    return f"{player} has {hand_words(started[-1])}." if started else None
