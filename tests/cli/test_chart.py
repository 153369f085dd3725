import json
from xml.etree import ElementTree

import pytest

from upcard import best_chart, read_chart

from helpers import CASES, CLASSIC, cases, flags

GRID = (CASES / "charts" / "grid.csv").read_text().replace("A7,S,D,D,D,D", "A7,S,Ds,Ds,Ds,Ds")


def flattened(nested, path=()):
    if not isinstance(nested, dict):
        return {path: nested}
    return {key: value for name in nested for key, value in flattened(nested[name], (*path, name)).items()}


@pytest.mark.parametrize(
    "case", [case for case in cases("files") if "strategy" in case], ids=lambda c: c["name"]
)
def test_sample_files(upcard, case):
    parts = [f"--strategy={CASES / 'files' / name}" for name in case["strategy"]]
    code, out, _ = upcard.call("chart", "--json", *parts, *flags(case))
    got, wanted = flattened(json.loads(out)), flattened(case["expect"])
    assert (code, {key: got[key] for key in wanted}) == (0, pytest.approx(wanted, abs=1e-12))


@pytest.mark.parametrize("path", sorted((CASES / "charts").iterdir()), ids=lambda path: path.name)
def test_sample_charts(upcard, path):
    got = json.loads(upcard.call("chart", "--json", "--strategy", path)[1])
    assert got["ev"] == pytest.approx(-0.004059224176988202, abs=1e-12)
    assert (got["soft"]["18"]["3"], got["pairs"]["8"]["A"], got["costliest"]) == ("Ds", "P", [])


def test_the_costliest_cell_is_listed_first_at_its_exact_price(upcard, tmp_path):
    (tmp_path / "mine.csv").write_text(GRID.replace("TT,S", "TT,P").replace("12,H", "12,S"))
    got = upcard.json("chart", "--strategy", tmp_path / "mine.csv")
    assert [(leak["row"], leak["up"], leak["best"]) for leak in got["costliest"]] == [
        ("T", "2", "S"),
        ("12", "2", "H"),
    ]
    assert sum(leak["cost"] for leak in got["costliest"]) == pytest.approx(
        got["best_ev"] - got["ev"], rel=0.05
    )
    assert "pair T against 2" in upcard.text("chart", "--strategy", tmp_path / "mine.csv")


def test_saved_charts_read_back_and_keep_a_title_as_text(upcard, tmp_path):
    (rules := tmp_path / "<b>&.toml").write_text('surrender = "late"\nhit_soft_17 = true')
    paths = {kind: tmp_path / f"chart.{kind}" for kind in ("csv", "svg", "html")}
    upcard.text("chart", "--rules", rules, *(f"--{kind}={path}" for kind, path in paths.items()))
    changed = CLASSIC.replace(surrender="late", hit_soft_17=True)
    assert read_chart(paths["csv"], changed) == best_chart(changed)
    words = list(ElementTree.parse(paths["svg"]).getroot().itertext())
    assert {"<b>&: strategy chart", "Rp"} <= set(words)
    assert "<b>" not in paths["html"].read_text()
