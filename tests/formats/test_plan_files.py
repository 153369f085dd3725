"""Plan files: they come back as written, forgive an editor's habits, and name the place of a fault."""

import random
import tomllib
from dataclasses import replace

import pytest

from upcard.errors import UpcardError
from upcard.formats.index_file import read_indices
from upcard.formats.plan_export import plan_toml
from upcard.formats.plan_file import plan_in, read_plan
from upcard.rules.hand import Move
from upcard.rules.rules import Rules
from upcard.solver.analysis import best_chart
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.counting import SYSTEMS, read_system
from upcard.strategy.indices import Index
from upcard.strategy.plan import BetStep, Figures, Plan
from upcard.strategy.rows import CELLS

from helpers import random_rules

PLAN = Plan(
    rules=Rules(min_bet=10, hit_soft_17=True),
    counting=CountKeeping(SYSTEMS["hi-lo"]),
    steps=(BetStep(-50, 10), BetStep(1, 25), BetStep(3, 100)),
    bankroll=20_000,
    indices=read_indices(["illustrious-18"]),
    figures=Figures(20.5, 0.6, 400.0, 22.0, 0.05, 0.0, 10**8, 380.7, 26.3),
)
TEXT = plan_toml(PLAN)


def edited(old, new):
    assert TEXT.count(old) == 1
    return TEXT.replace(old, new)


def test_a_plan_is_plain_toml_and_comes_back_whole(tmp_path):
    assert tomllib.loads(TEXT)["bets"] == {"below": 10, "1": 25, "3": 100}
    (tmp_path / "plan.toml").write_text(TEXT, encoding="utf-16", newline="\r\n")
    notes = []
    found = read_plan(tmp_path / "plan.toml", tell=notes.append)
    assert (found, found.figures, notes) == (PLAN, PLAN.figures, [])


@pytest.mark.parametrize("seed", range(8))
def test_any_table_count_and_back_counting_come_back(seed):
    chance = random.Random(seed)
    rules = replace(random_rules(chance, seats=7, min_bet=1, max_bet=99), title='Jo\'s "#1" = café')
    system = chance.choice([*SYSTEMS.values(), read_system("-1,.5,1,1,1,1,0,0,0,-1")])
    plan = replace(
        PLAN,
        rules=rules,
        counting=CountKeeping(system, system.start(rules.decks), "nearest", "half"),
        steps=(BetStep(-50, 0), BetStep(-2, 7), BetStep(4, 50, 3)),
        enter_at=2,
        leave_below=-1,
        hours=2.5,
    )
    found = plan_in(plan_toml(plan), "plan")
    assert (found, found.rules.title, found.figures) == (plan, rules.title, plan.figures)


def test_every_kind_of_index_comes_back():
    plays = [(Move.STAND, Move.HIT), (Move.HIT, None), (Move.DOUBLE, Move.STAND), (Move.SURRENDER, Move.HIT)]
    for move, below in [
        *plays,
        (Move.SPLIT, Move.STAND),
        (Move.STAND, Move.SPLIT),
        (Move.HIT, Move.SURRENDER),
    ]:
        cells = [cell for cell in CELLS[::23] if cell.row.kind == "pairs" or Move.SPLIT not in (move, below)]
        for counts in [range(-3, 51), range(0, 51), *[range(-50, 2)] * (below is None)]:
            plan = replace(PLAN, indices=tuple(Index(cell, move, counts, below) for cell in cells))
            notes = []
            assert (plan_in(plan_toml(plan), "plan", tell=notes.append), notes) == (plan, [])


def test_the_strategy_bets_in_units_of_the_table_minimum():
    ramp = PLAN.strategy(best_chart(PLAN.rules)).ramp
    assert [ramp.units(count) for count in (-9, 0, 1, 2, 3, 40)] == [1, 1, 2.5, 2.5, 10, 10]
    assert PLAN.bets_text == "1:2.5,3:10"
    assert replace(PLAN, steps=(BetStep(-50, 20), BetStep(3, 60, 2))).bets_text == "-50:2,3:2x6"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("bankroll = 20000", "Bankroll = $20,000  # all of it"),
        ("bankroll = 20000", "bankroll=20k"),
        ("rounds_per_hour = 100", "rounds per hour = 100.0"),
        ('system = "hi-lo"', "system = Hi-Lo"),
        ("\n1 = 25", "\n+1 = $25"),
        ("\n3 = 100", '\n"3+" = 1 x 100'),
        ("below = 10\n", ""),
        ("hit_soft_17 = true", "hit-soft-17 = Yes"),
        ("[bets]", "[ Bets ]  # mine"),
    ],
)
def test_a_plan_as_people_type_it(old, new):
    found = plan_in(edited(old, new), "plan")
    assert (found, found.figures) == (PLAN, PLAN.figures)


@pytest.mark.parametrize(
    ("old", "new"),
    [("\n3 = 100", "\n3 = 150"), ("decks = 6", "decks = 8"), ("insure at +3", "insure at +2"), ("20.5", "x")],
)
def test_an_edit_drops_the_figures_and_says_so(old, new):
    notes = []
    assert plan_in(edited(old, new), "plan", tell=notes.append).figures is None
    assert "upcard plan --plan" in notes[0]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("\n3 = 100", "\n3 = 600", "600 cannot be made"),
        ("\n3 = 100", "\n3 = 5", "from 10 to 500"),
        ("\n3 = 100", "\n3 = lots", "'lots' is not a whole amount"),
        ("\n3 = 100", "\n3 = 4 x 50", "number of hands"),
        ("\n3 = 100", "\n3 = 0x50", "number of hands"),
        ("\n3 = 100", "\n+1 = 100", "count 1 already"),
        ("\n3 = 100", "\n1 = 100", "also set on line"),
        ("\n3 = 100", "\n99 = 100", "A count must be"),
        ("\n3 = 100", "\nhigh = 100", "not a count"),
        ("\n3 = 100", "\n3 100", "not a setting"),
        ("bankroll = 20000", "bankroll = 5", "The bankroll must be"),
        ("bankroll = 20000", "bankrol = 20000", "Did you mean 'bankroll'"),
        ("\nseats = 1\n", "\nseats = 9\n", "seats from 1 to 7"),
        ("\nhours = 20", "\nhours = nan", "must be a number"),
        ('rounding = "floor"', 'rounding = "up"', "Unknown rounding"),
        ('system = "hi-lo"', "system = 7", "not a counting system"),
        ("start = 0", "leave_below = 2", "Give both"),
        ("decks = 6", "decks = 60", "decks must be"),
        ("decks = 6", "dekcs = 6", "Did you mean 'decks'"),
        ("[rules]", "[rule]", "Did you mean 'rules'"),
        ("hard 15 vs T: stand", "hard 15 vs T: maybe stay put", "not a play"),
        ("hard 15 vs T: stand", "hard 15 vs T: split", "cannot split"),
        ("hard 15 vs T: stand", "hard 16 vs T: stand", "another index"),
    ],
)
def test_a_fault_names_its_line(old, new, cause):
    line = TEXT[: TEXT.index(old) + 1].count("\n") + 1
    with pytest.raises(UpcardError, match=f"^plan.toml: Line {line}: .*{cause}"):
        plan_in(edited(old, new), "plan.toml")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("decks = 2", "not a plan"),
        (edited("version = 1", "version = 2\nnovelty = 3"), "version is '2'"),
        (edited("version = 1", ""), "no version"),
        (TEXT[: TEXT.index("hard 15")], "never closed"),
        ("version = 1\nbankroll = 9\n[bets]\nbelow = 0", "nothing is bet"),
    ],
)
def test_other_files_are_refused(text, cause):
    with pytest.raises(UpcardError, match=cause):
        plan_in(text, "plan.toml")
