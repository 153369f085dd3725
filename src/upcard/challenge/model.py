"""A challenge's code, and the cards that it deals.

Codes are passed between friends, so what a code deals must never change. It rests on SHA-256 and on the
constants here, and on nothing else in Upcard or in Python. `docs/challenge.md` has the definition.
"""

import hashlib
import re
from collections import deque
from collections.abc import Collection, Iterable
from datetime import date, timedelta
from decimal import Decimal
from itertools import count

from upcard.engine.round import Round, deal_order
from upcard.engine.seat import Entry
from upcard.errors import UnreadableError, quoted
from upcard.rules import Card, Move, Rules
from upcard.text.reading import plain_text

ROUNDS = 20
LONGEST_CODE = 32
USUAL_BET = 10
# In bets. Twenty rounds of four doubled hands and insurance cost less, so no move is ever out of reach.
STAKE = 200
_SUITS, _RANKS = "shdc", {"standard": "A23456789TJQK", "spanish": "A23456789JQK"}


def read_code(text: str | None) -> str:
    """In the one spelling that deals its cards. With none, it is today's date."""
    if text is None:
        return date.today().isoformat()
    code = "-".join(plain_text(text).lower().split())
    if not re.fullmatch(rf"[a-z0-9][a-z0-9_-]{{0,{LONGEST_CODE - 1}}}", code):
        raise UnreadableError(
            f"{quoted(text)} is not a challenge code. Use a date such as 2027-01-01, or up to "
            f"{LONGEST_CODE} letters (a to z), digits and hyphens."
        )
    if parts := re.fullmatch(r"(\d{4})-(\d\d?)-(\d\d?)", code):
        try:
            return date(*map(int, parts.groups())).isoformat()
        except ValueError:
            raise UnreadableError(
                f"{quoted(text)} is not a date. Write the year, month and day, such as 2027-01-31."
            ) from None
    return code


def shuffled(rules: Rules, code: str, number: int) -> list[Card]:
    """The shoe for a round, of which the first is number 1."""
    cards = [Card(rank, suit) for suit in _SUITS for rank in _RANKS[rules.deck]] * rules.decks

    def order(place: int) -> bytes:
        return hashlib.sha256(f"upcard challenge:{code}:{number}:{place}".encode()).digest()

    return [cards[place] for place in sorted(range(len(cards)), key=order)]


def flat_bet(rules: Rules) -> int:
    return max(rules.min_bet, min(USUAL_BET, rules.max_bet))


def stake(rules: Rules) -> Decimal:
    return Decimal(STAKE * flat_bet(rules))


def set_round(rules: Rules, code: str, number: int, moves: Iterable[Move] = ()) -> Round:
    """As it stands after these moves. The player draws from the top, and the dealer from the bottom."""
    shoe, opening = deque(shuffled(rules, code, number)), deque(deal_order(rules, 1))

    def draw() -> Card:
        # After the deal, the dealer draws only once the hole card is up, and the player only before.
        is_dealers = opening.popleft() is None if opening else None not in round_.dealer_shown
        return shoe.pop() if is_dealers else shoe.popleft()

    round_ = Round(rules, [Entry("The chart", flat_bet(rules), stake(rules))], draw)
    round_.start()
    for move in moves:
        round_.play(move)
    return round_


def streak(days: Collection[str], today: date) -> int:
    """How many days in a row are among these codes. It is not broken until today has passed."""
    last = today if today.isoformat() in days else today - timedelta(1)
    return next(back for back in count() if (last - timedelta(back)).isoformat() not in days)
