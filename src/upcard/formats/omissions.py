"""Plays that a counter will not make, as they name them: `split tens`, `16 v T` or `insurance`."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from upcard.errors import Tell, UnreadableError, quoted
from upcard.rules import Card, Move
from upcard.strategy.indices import Index
from upcard.strategy.rows import ROWS, Row
from upcard.text.reading import plain_text

MOST_OMISSIONS = 50
_MOVES = {
    "split": Move.SPLIT,
    "doubl": Move.DOUBLE,
    "surrender": Move.SURRENDER,
    "stand": Move.STAND,
    "hit": Move.HIT,
}
_PLURALS = ("aces", "twos", "threes", "fours", "fives", "sixes", "sevens", "eights", "nines", "tens")
_CARD = r"10|[2-9atjqk]"
_PLAY = re.compile(
    rf"(?:(?P<move>{'|'.join(_MOVES)})(?:e|t?ing)?(?: down)?(?: on| with)? )?"
    rf"(?P<hand>.+?)(?: (?:v|vs|vs\.|against) (?:an? )?(?P<up>{_CARD}|ace|ten))?"
)
_PAIR = re.compile(rf"pair (?:of )?({_CARD})s?|({_CARD})'?s|({_CARD})[-, ]?\3")


class Omission(NamedTuple):
    """With no `row` it is insurance. With no `up` or no `move`, it is any."""

    text: str
    row: Row | None
    up: int | None = None
    move: Move | None = None

    def covers(self, index: Index) -> bool:
        if index.cell is None:
            return self.row is None
        is_the_hand = index.cell.row == self.row and self.up in (None, index.cell.up)
        return is_the_hand and (self.move is None or self.move in (index.move, index.below))


def read_omissions(typed: str | Iterable[str]) -> list[Omission]:
    """One text may name several, parted by semicolons.

    >>> [str(each.row) for each in read_omissions("splitting tens; soft 19 v 6")]
    ['pair T', 'soft 19']
    """
    texts = [typed] if isinstance(typed, str) or not isinstance(typed, Iterable) else typed
    names = [" ".join(name.split()) for text in texts for name in plain_text(str(text)).split(";")]
    if len(names) > MOST_OMISSIONS:
        raise UnreadableError(f"That is {len(names):,} plays to leave out. Name {MOST_OMISSIONS} at most.")
    return [_omission(name) for name in dict.fromkeys(names) if name]


def omitted(indices: Sequence[Index], omissions: Iterable[Omission], tell: Tell) -> dict[str, list[Index]]:
    """Under each omission's text, the indices that it takes away."""
    found: dict[str, list[Index]] = {}
    for omission in omissions:
        left = (index for index in indices if not any(index in gone for gone in found.values()))
        if covered := list(filter(omission.covers, left)):
            found[omission.text] = covered
        else:
            tell(f"Leaving out {quoted(omission.text)} does nothing: no index in use is for that play.")
    return found


def _omission(text: str) -> Omission:
    if text.lower() in ("insurance", "insure", "insuring"):
        return Omission(text, None)
    match = _PLAY.fullmatch(text.lower().replace("split-", "split "))
    move = _MOVES.get(match["move"]) if match else None
    if not match or (row := _row(match["hand"], move)) is None:
        raise UnreadableError(
            f"{quoted(text)} is not a play to leave out. Write it like split tens, 16 v T, "
            "double soft 19 or insurance."
        )
    up = Card.parse({"ace": "a", "ten": "t"}.get(match["up"], match["up"])).value if match["up"] else None
    return Omission(text, row, up, move)


def _row(hand: str, move: Move | None) -> Row | None:
    if (plural := hand.removeprefix("pair of ")) in _PLURALS:
        return Row("pairs", _PLURALS.index(plural) + 1)
    if pair := _PAIR.fullmatch(f"{hand}s" if move is Move.SPLIT and re.fullmatch(_CARD, hand) else hand):
        return Row("pairs", Card.parse(next(filter(None, pair.groups()))).value)
    total = re.fullmatch(r"(?:(hard|soft) )?(\d\d?)", hand)
    row = Row(total[1] or "hard", int(total[2])) if total else None
    return row if row in ROWS else None
