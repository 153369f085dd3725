"""What a game is: its keys, its cards, what is legal, what a move does and what a hand is paid."""

from upcard.rules.cards import ACE, DECK_SIZE, TEN, Card
from upcard.rules.chips import chips_number, chips_text
from upcard.rules.hand import Hand, Move, Outcome, Question
from upcard.rules.keys import KEYS
from upcard.rules.presets import PRESETS
from upcard.rules.rules import Rules
from upcard.rules.side_bets import pay_tables

# What nearly every other package needs.
__all__ = [
    "ACE",
    "DECK_SIZE",
    "KEYS",
    "PRESETS",
    "TEN",
    "Card",
    "Hand",
    "Move",
    "Outcome",
    "Question",
    "Rules",
    "chips_number",
    "chips_text",
    "pay_tables",
]
