"""Random numbers: Chris Doty-Humphrey's SFC64, the same stream as NumPy's `SFC64`."""

import numpy as np

from upcard.jit import inlined
from upcard.sim.layout import Longs, unsigned

# Generators stepped side by side, which lets the compiler use vector instructions.
STREAMS = 32


def streams(seed: int, chunk: int) -> Longs:
    """The generators for one chunk of work, independent of each other and of every other chunk's.

    Word k of generator g is at `k * STREAMS + g`.
    """
    words = np.random.SeedSequence(seed, spawn_key=(chunk,)).generate_state(4 * STREAMS, np.uint64)
    return words.astype(np.uint64)


@inlined
def next_word(random: Longs, stream: int) -> int:
    a, b, c = random[stream], random[STREAMS + stream], random[2 * STREAMS + stream]
    word: int = a + b + random[3 * STREAMS + stream]
    random[stream] = b ^ (b >> unsigned(11))
    random[STREAMS + stream] = c + (c << unsigned(3))
    random[2 * STREAMS + stream] = ((c << unsigned(24)) | (c >> unsigned(40))) + word
    random[3 * STREAMS + stream] += unsigned(1)
    return word


@inlined
def fill(random: Longs, out: Longs, count: int) -> None:
    """At least `count` words, from each generator in turn."""
    for first in range(0, count, STREAMS):
        for stream in range(STREAMS):
            out[unsigned(first + stream)] = next_word(random, stream)


@inlined
def is_biased(product: int, choices: int) -> bool:
    """For 32 random bits times `choices`: whether to draw again rather than use the top half.

    This is Daniel Lemire's method. It leaves every choice exactly as likely.
    """
    low = product & unsigned(0xFFFFFFFF)
    return bool(low < choices and low < unsigned(1 << 32) % choices)


@inlined
def below(random: Longs, choices: int) -> int:
    """A number from 0 to `choices` less one."""
    while True:
        product = (next_word(random, 0) >> unsigned(32)) * choices
        if not is_biased(product, choices):
            return product >> unsigned(32)
