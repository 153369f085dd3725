"""The table as text."""

from upcard.engine import TableView
from upcard.table.words.hands import card_words, circles, dealer_text, hand_words, result_badge, stake_text
from upcard.table.words.questions import move_label, question


def table_text(view: TableView) -> str:
    [seat] = view.seats
    total = dealer_text(view)
    lines = [f"Dealer: {card_words(view.dealer_hand.cards)}{total and f' ({total})'}"]
    for hand in seat.hands:
        line = f"{seat.name}: {hand_words(hand)}, bet {stake_text(hand)}  {result_badge(view.rules, hand)}"
        lines.append(line.rstrip())
    lines += [f"{circle.title}: {circle.text}" for circle in circles(seat)]
    if view.moves:
        lines.append(f"{question(view)} [{', '.join(move_label(view, move) for move in view.moves)}]")
    return "\n".join(lines)
