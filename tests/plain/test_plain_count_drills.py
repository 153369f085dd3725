import re

import pytest

from upcard.formats.index_file import indices_in
from upcard.formats.plan_export import plan_toml
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.counting import SYSTEMS
from upcard.strategy.plan import BetStep, Plan
from upcard.strategy.ramp import MAX_COUNT

from helpers import UPTIME


def hi_lo(words):
    names = re.findall(r"\w+", words)
    return sum((name in "23456") - (name in ("10", "jack", "queen", "king", "ace")) for name in names)


def plan_file(tmp_path, indices):
    keeping, steps = CountKeeping(SYSTEMS["ko"], start=20), (BetStep(-MAX_COUNT, 1),)
    plays = indices_in(indices, "plays") if indices else ()
    plan = Plan(rules=UPTIME, counting=keeping, steps=steps, bankroll=100, indices=plays)
    (tmp_path / "plan.toml").write_text(plan_toml(plan))
    return tmp_path / "plan.toml"


def test_the_running_count_and_then_the_true_count(upcard):
    drill = ("drill", "counting", "--seed", 5)
    cards = upcard.typing([], *drill).partition("start from 0.")[2].partition("Running")[0]
    out = upcard.typing([hi_lo(cards), "x", 40], *drill)
    assert all(text in out for text in ("Decks left: about 6", "Type a number", "1 of 2 right"))


def test_a_countdown_is_saved_and_plotted(upcard):
    drill = ("drill", "countdown", "--seed", 5)
    cards = upcard.typing([""] * 13, *drill).partition("more cards.")[2].partition("Running")[0]
    assert len(cards.split()) == 49
    assert "Right. The count is" in upcard.typing([*[""] * 13, hi_lo(cards)], *drill)
    out = upcard.typing(["scores"], *drill)
    assert all(text in out for text in ("1 deck so far. Best:", "100% ┤██", ": 1 of 1."))


def test_a_plan_gives_the_table_the_count_and_the_indices(upcard, tmp_path):
    plan = plan_file(tmp_path, "16 T 24 stand\n15 T 22 surrender")
    out = upcard.typing(["split", *["s", "h"] * 5], "drill", "indices", "--plan", plan, "--seed", 1)
    assert all(
        text in out for text in ("plan for UpTime", "no play here: surrender hard 15", "Choose one of")
    )
    marks = re.findall(r"Running count \+(\d+)\..*\n(Right|No)\. .*: stand from \+24, else hit", out)
    assert [mark == "Right" for _, mark in marks] == [
        (int(count) >= 24) == (place % 2 == 0) for place, (count, _) in enumerate(marks)
    ]
    assert len(marks) == 10
    assert "start from +20" in upcard.typing([], "drill", "--plan", plan)


def test_a_drill_that_cannot_be_had_says_why(upcard, tmp_path):
    assert "no indices" in upcard.refusal("drill", "indices", "--plan", plan_file(tmp_path, ""))
    assert "no true count" in upcard.refusal("drill", "true-count", "--count", "ko")
    assert "missing.toml" in upcard.refusal("drill", "tray", "--plan", tmp_path / "missing.toml")


@pytest.mark.slow
def test_without_a_plan_the_indices_are_the_tables_own(upcard):
    out = upcard.typing(["stand", "decline"] * 36, "drill", "indices", "--seed", 1)
    assert "The 18 indices worth most" in out
    assert "The rule: insure from +3, else decline." in out
