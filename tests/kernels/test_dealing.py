"""The kernels deal fairly, and deal the same on every machine."""

from collections import Counter
from functools import cache
from itertools import chain

import numpy as np
import pytest

from upcard import Chart, Rules
from upcard.kernels.simulator import AUDIT_HEADER, AUDIT_WON, GENERATORS
from upcard.rules.compiled import compile_rules
from upcard.rules.deck import shoe_of
from upcard.sim.arrays import generator_states
from upcard.sim.scenario import Scenario
from upcard.sim.tally import play_chunk
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.counting import SYSTEMS
from upcard.strategy.rows import CELLS
from upcard.strategy.strategy import Strategy

from audits import audited, play_batch
from helpers import CLASSIC, SPANISH

DRAW_TO_17 = Strategy(Chart.of({cell: "H" if cell.row.as_total.number < 17 else "S" for cell in CELLS}))


def sorted_shoe(rules):
    return sorted(map(cache(compile_rules(rules).kind_of), shoe_of(rules)))


def numpy_generator(state):
    generator = np.random.SFC64()
    generator.state = generator.state | {"state": {"state": state.copy()}}
    return generator


def cards_of(shoe):
    return list(chain.from_iterable(played.cards for played in shoe))


@pytest.mark.parametrize(
    "rules", [CLASSIC, CLASSIC.replace(decks=7), CLASSIC.replace(decks=8), SPANISH], ids=range(4)
)
def test_the_fast_path_draws_each_card_blind_from_those_left(rules, vector_width):
    """Sixteen shoes again, from NumPy's generator. Each place must keep as many values of the bits."""
    generators = [numpy_generator(state) for state in generator_states(5, 0, GENERATORS)[1:]]
    shoes, dealt, thrown_back = [sorted_shoe(rules) for _ in range(16)], [[] for _ in range(16)], 0
    for left in range(rules.shoe_size, rules.reshuffle_point, -1):
        picks = {}
        while len(picks) < 16:
            words = np.array([generator.random_raw() for generator in generators], "<u8")
            for lane, bits in enumerate(words.view("<u2").tolist()):
                pick = bits * left // 65536
                last_value = -(-(pick + 1) * 65536 // left) - 1
                if last_value - bits < 65536 // left:
                    picks.setdefault(lane, pick)
            thrown_back += len(picks) < 16
        for lane, pick in picks.items():
            dealt[lane].append(shoes[lane].pop(pick))
    found = audited(Scenario(rules, DRAW_TO_17), 2000, seed=5)[:16]
    assert [cards_of(shoe)[: len(dealt[0])] for shoe in found] == dealt
    assert thrown_back > 0


def test_the_dealer_alone_draws_from_numpys_generator():
    generator, cards = numpy_generator(generator_states(2, 0, GENERATORS)[0]), []
    shoe = [compile_rules(CLASSIC).kind_of(card) for card in shoe_of(CLASSIC)]
    [rounds] = audited(Scenario(CLASSIC, DRAW_TO_17), 30, seed=2)
    for place in range(len(cards_of(rounds))):
        pick = place + ((int(generator.random_raw()) >> 32) * (len(shoe) - place) >> 32)
        shoe[place], shoe[pick] = shoe[pick], shoe[place]
        cards.append(shoe[place])
    assert cards_of(rounds) == cards


def is_likely(seen, expected):
    """By Pearson's test, within four standard deviations either way."""
    freedom = len(expected) - 1
    scatter = sum((seen[key] - wanted) ** 2 / wanted for key, wanted in expected.items())
    return set(seen) <= set(expected) and abs(scatter - freedom) < 4 * (2 * freedom) ** 0.5


@pytest.mark.parametrize("places", [(0, 1), (2, 3), (0, 25), (24, 25)])
def test_any_two_places_hold_each_pair_of_cards_as_often_as_a_shuffle_would(places):
    rules = Rules.preset("uptime")
    held, shoes = Counter(sorted_shoe(rules)), one_deck_shoes()
    expected = {
        (first, second): len(shoes) * held[first] * (held[second] - (first == second)) / (52 * 51)
        for first in held
        for second in held
    }
    assert is_likely(Counter((shoe[places[0]], shoe[places[1]]) for shoe in shoes), expected)


@cache
def one_deck_shoes():
    scenario = Scenario(Rules.preset("uptime"), DRAW_TO_17)
    return [cards_of(shoe) for seed in range(4) for shoe in audited(scenario, 30_000, seed)[:-1]]


def test_neighbouring_lanes_are_dealt_apart():
    tops = [shoe[0] for shoe in one_deck_shoes()]
    pairs = Counter(zip(tops[::2], tops[1::2], strict=False))
    assert is_likely(pairs, {(a, b): pairs.total() / 169 for a in range(13) for b in range(13)})


@pytest.mark.parametrize("decks", [1, 6])
def test_rounds_added_together_come_to_the_same_as_one_by_one(decks, vector_width):
    scenario = Scenario(CLASSIC.replace(decks=decks), DRAW_TO_17)
    (together, _), (singly, audit) = (play_batch(scenario, 9000, audited=rounds) for rounds in (0, 9000))
    won = audit[:, AUDIT_WON].astype(int)
    assert together.tolist() == singly.tolist() == [[9000, won.sum(), (won**2).sum()], [0, 0, 0]]
    assert audit[:, AUDIT_HEADER:].any()


def test_a_seed_gives_the_same_sums_at_every_width_and_on_every_platform(vector_width):
    """These were taken on Linux. Other tests show that such rounds are right."""
    counter = Strategy(DRAW_TO_17.chart, CountKeeping(SYSTEMS["hi-lo"]))
    sums, _ = play_batch(Scenario(SPANISH, counter, seats=3), 100_000, seed=21)
    assert sums.sum(axis=0).tolist() == [100_000, -39_200, 9_726_650]


@pytest.mark.parametrize(("reshuffle_at", "seats"), [(0, 1), (4, 3), (13, 1), (21, 3)])
def test_short_runs_meet_high_counts_as_often_as_long_ones(reshuffle_at, seats):
    def share_of_high_counts(runs, rounds):
        rules = CLASSIC.replace(decks=1, reshuffle_at=reshuffle_at)
        scenario = Scenario(rules, Strategy(DRAW_TO_17.chart, CountKeeping(SYSTEMS["hi-lo"])), seats)
        met = sum(play_chunk(scenario, 1, run, rounds).by_count[:, 0, 0] for run in range(runs))
        return met[np.abs(scenario.counts) >= 6].sum() / met.sum()

    assert share_of_high_counts(100, 8_000) == pytest.approx(share_of_high_counts(1, 800_000), abs=0.004)
