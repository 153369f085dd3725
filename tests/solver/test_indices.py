"""Generated indices against published ones, and against the simulator."""

from functools import cache

import pytest

from upcard import Rules, best_chart
from upcard.formats.index_file import read_indices
from upcard.solver.indices.generator import correlations, generate_indices
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.counting import SYSTEMS
from upcard.strategy.ramp import read_ramp

from helpers import CLASSIC


@cache
def generated(rules, system="hi-lo", ramp=None, **estimates):
    keeping = CountKeeping(SYSTEMS[system], SYSTEMS[system].start(rules.decks), **estimates)
    return generate_indices(rules, best_chart(rules), keeping, ramp and read_ramp(ramp))


def by_play(found):
    return {(each["hand"], each["up"], each["above"]): each for each in (i.to_dict() for i in found.ranked)}


@pytest.mark.soak
@pytest.mark.parametrize(("name", "rules"), [("illustrious-18", CLASSIC), ("fab-4", Rules(surrender="late"))])
def test_hi_lo_is_within_one_of_schlesingers(name, rules):
    ours = {(index.cell, index.move): index.counts.start for index in generated(rules).top()}
    theirs = {(index.cell, index.move): index.counts.start for index in read_indices([name])}
    assert {play: ours[play] for play in theirs} == pytest.approx(theirs, abs=1)


@pytest.mark.slow
def test_hitting_soft_17_moves_them_as_blackjack_apprenticeship_prints():
    published = {
        ("16", "9", "stand"): 4,
        ("10", "A", "double"): 3,
        ("16", "A", "stand"): 3,
        ("15", "A", "stand"): 5,
        ("11", "A", "double"): 0,
    }
    ours = by_play(generated(Rules(hit_soft_17=True)))
    assert {play: ours[play]["index"] for play in published} == pytest.approx(published, abs=1)


@pytest.mark.soak
@pytest.mark.parametrize(("decks", "published"), [(1, 1.4), (2, 2.4), (6, 3.0)])
def test_insurance_breaks_even_where_published(decks, published):
    insurance = by_play(generated(Rules(decks=decks)))["insurance", "A", "insure"]
    assert insurance["break_even"] == pytest.approx(published, abs=0.15)


@pytest.mark.parametrize(
    ("system", "published"),
    [("hi-lo", (0.97, 0.76)), ("ko", (0.98, 0.78)), ("hi-opt-2", (0.91, 0.91)), ("zen", (0.96, 0.85))],
)
def test_correlations_are_as_published(system, published):
    assert correlations(CLASSIC, SYSTEMS[system]) == pytest.approx(published, abs=0.015)


def test_rounding_moves_an_index_by_half_a_point():
    # 12 against 2 is level at about +3.4: a floored 3 stands for 3 to 4, and a rounded one for 2.5 to 3.5.
    play = ("12", "2", "stand")
    assert [by_play(generated(CLASSIC, rounding=way))[play]["index"] for way in ("floor", "nearest")] == [
        3,
        4,
    ]


def test_a_deeper_shoe_earns_more_and_a_ramp_changes_the_order_alone():
    flat = generated(CLASSIC, ramp="0:1")
    assert generated(CLASSIC.replace(reshuffle_at=156), ramp="0:1").gain < flat.gain / 2
    assert set(flat.top()) == set(generated(CLASSIC).top())
    assert (str(flat.ranked[0].cell), generated(CLASSIC).ranked[0].cell) == ("hard 16 against T", None)


def test_no_play_is_offered_that_the_table_lacks():
    moves = {
        move for each in generated(Rules.preset("videocart")).ranked for move in (each.above, each.below)
    }
    assert moves == {"hit", "stand", "double"}
