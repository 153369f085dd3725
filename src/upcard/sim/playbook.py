"""A strategy as arrays: its answer to every question that a class of hand can be asked, at every count."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Protocol
from uuid import UUID, uuid4

import numpy as np

from upcard.kernels.binding import UInt8s
from upcard.kernels.player import Playbook
from upcard.rules import TEN, Card, Hand, Move, Rules
from upcard.rules.compiled import DECLINE, MOVES, STAND, CompiledRules, moves_in
from upcard.rules.hand import EARLY_SURRENDER_MOVES, INSURANCE_MOVES


class Player(Protocol):
    """What tabulating needs of a `Strategy`."""

    def move_at(self, count: int, rules: Rules, hand: Hand, up: Card, legal: Collection[Move]) -> Move: ...

    def turning_points(self, rules: Rules, hand: Hand, up: Card) -> Collection[int]: ...


@dataclass(frozen=True)
class OwnPlays:
    """A function's playbook, and the classes that it tells apart. `key` stays the same in any process."""

    compiled: CompiledRules = field(compare=False)
    playbook: Playbook = field(compare=False)
    key: UUID = field(default_factory=uuid4)


def tabulate(
    compiled: CompiledRules, player: Player, others: Player, counts: range, can_run_short: bool = False
) -> Playbook:
    before_peek, moves = (
        np.concatenate(parts)
        for parts in zip(
            _answers(compiled, others, range(1)),
            _answers(compiled, player, counts),
            *([_answers(compiled.short_of_chips(), player, counts)] if can_run_short else []),
            strict=True,
        )
    )
    pages: dict[bytes, int] = {}
    page_at = [
        pages.setdefault(first.tobytes() + later.tobytes(), len(pages))
        for first, later in zip(before_peek, moves, strict=True)
    ]
    kept = [page_at.index(page) for page in range(len(pages))]
    by_count = np.array(page_at[1:], np.uint8).reshape(-1, len(counts))
    return Playbook(by_count[0], by_count[-1], before_peek[kept], moves[kept])


def _answers(compiled: CompiledRules, player: Player, counts: range) -> tuple[UInt8s, UInt8s]:
    """`before_peek` and `moves` with a page for each count."""
    before_peek = np.full((len(counts), *compiled.early_surrender.shape), DECLINE, np.uint8)
    moves = np.full((len(counts), *compiled.legal.shape), STAND, np.uint8)
    for number, hand in enumerate(compiled.hands):
        for up, upcard in enumerate(compiled.kinds[:TEN]):
            if not (questions := list(questions_for(compiled, number, up))):
                continue
            turns = {counts[0], *player.turning_points(compiled.rules, hand, upcard)}
            for count in sorted(count for count in turns if count in counts):
                onwards = slice(counts.index(count), None)
                before_peek[onwards, number, up] = DECLINE
                for legal, held in questions:
                    move = MOVES.index(player.move_at(count, compiled.rules, hand, upcard, legal))
                    if held:
                        moves[onwards, number, up, held - 1 :] = move
                    elif move != DECLINE:
                        before_peek[onwards, number, up] = move
    return before_peek, moves


def questions_for(compiled: CompiledRules, number: int, up: int) -> Iterator[tuple[tuple[Move, ...], int]]:
    """The choices put to a class of hand, each with the hands held from which it applies: 0 before the peek.

    Early surrender follows insurance here, to overrule it: a seat that surrenders is offered none.
    """
    hand = compiled.hands[number]
    if len(hand.cards) < 2:
        return
    if (
        compiled.insurance[up]
        and len(hand.cards) == 2
        and not (hand.from_split or hand.surrendered or hand.free)
    ):
        yield INSURANCE_MOVES, 0
    if compiled.early_surrender[number, up]:
        yield EARLY_SURRENDER_MOVES, 0
    before = 1 << STAND
    for held, bits in enumerate(compiled.legal[number, up].tolist(), start=1):
        if bits != before:
            yield moves_in(bits), held
        before = bits
