"""Fisher and Yates's shuffle for every lane's shoe at once, only as deep as they will be dealt."""

from typing import NamedTuple

import numpy as np

from upcard.jit import inlined, internal
from upcard.sim.generator import STREAMS, below, fill
from upcard.sim.layout import LANES, SHOE_ROOM, Bytes, Longs, Shorts, Words, unsigned

BITS = 16
_DRAWS_IN_A_WORD = 64 // BITS


class Shuffler(NamedTuple):
    """Arrays by draw are in the order of place and then lane."""

    depth: int
    # The generators, and their words: whole, and as each draw's bits.
    random: Longs
    words: Longs
    bits: Shorts
    # By draw: the cards left to pick from, how many values of its bits are thrown back, and the pick.
    choices: Shorts
    surplus: Shorts
    picks: Shorts
    # By draw, whether it is thrown back; and the same for all the lanes of a place in one word.
    is_biased: Bytes
    any_biased: Longs


def new_shuffler(random: Longs, shoe_size: int, depth: int) -> Shuffler:
    choices = np.arange(shoe_size, shoe_size - depth, -1).repeat(LANES)
    words, is_biased = (
        np.empty(len(choices) // _DRAWS_IN_A_WORD + STREAMS, np.uint64),
        np.zeros(len(choices), np.uint8),
    )
    return Shuffler(
        depth=depth,
        random=random,
        words=words,
        bits=words.view(np.uint16),
        choices=choices.astype(np.uint16),
        surplus=((1 << BITS) % choices).astype(np.uint16),
        picks=np.empty(len(choices), np.uint16),
        is_biased=is_biased,
        any_biased=is_biased.view(np.uint64),
    )


@internal
def shuffle(shuffler: Shuffler, shoes: Words) -> None:
    fill(shuffler.random, shuffler.words, len(shuffler.picks) // _DRAWS_IN_A_WORD)
    pick(shuffler)
    # The lanes take turns. Within one shoe a swap would often have to wait for the one before.
    for place in range(unsigned(shuffler.depth)):
        for lane in range(unsigned(LANES)):
            here = lane * unsigned(SHOE_ROOM) + place
            there = here + shuffler.picks[place * unsigned(LANES) + lane]
            shoes[here], shoes[there] = shoes[there], shoes[here]


@inlined
def pick(shuffler: Shuffler) -> None:
    """Lemire's method, as in `below`, on few bits so that the first two loops take many draws at a time."""
    bits, choices = shuffler.bits, shuffler.choices
    for draw in range(unsigned(len(choices))):
        shuffler.picks[draw] = unsigned(bits[draw]) * choices[draw] >> unsigned(BITS)
    for draw in range(unsigned(len(choices))):
        shuffler.is_biased[draw] = np.uint16(unsigned(bits[draw]) * choices[draw]) < shuffler.surplus[draw]
    for place in range(unsigned(shuffler.depth)):
        while shuffler.any_biased[place]:
            draw = place * unsigned(LANES)
            while not shuffler.is_biased[draw]:
                draw += unsigned(1)
            shuffler.picks[draw] = below(shuffler.random, unsigned(shuffler.choices[draw]))
            shuffler.is_biased[draw] = 0
