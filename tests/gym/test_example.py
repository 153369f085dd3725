import re
import runpy
import sys

import pytest

from helpers import ROOT


@pytest.mark.slow
def test_the_example_learns_most_of_a_chart(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["learn_chart.py", "--lessons", "6"])
    runpy.run_path(str(ROOT / "examples" / "learn_chart.py"), run_name="__main__")
    distance = float(re.search(r"Distance from the best: (\S+)%", capsys.readouterr().out)[1])
    # Mimicking the dealer is about 5% from the best.
    assert 0 < distance < 1
