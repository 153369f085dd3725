import json
import random
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from upcard import Chart, Rules, UnreadableError, best_chart, read_chart
from upcard.formats.chart_export import chart_csv, chart_svg

from helpers import CASES, CLASSIC, cases, flags, random_chart
from platforms import needs_devices

GRID = (CASES / "charts" / "grid.csv").read_text().replace("A7,S,D,D,D,D", "A7,S,Ds,Ds,Ds,Ds")


def flattened(nested, path=()):
    if not isinstance(nested, dict):
        return {path: nested}
    return {key: value for name in nested for key, value in flattened(nested[name], (*path, name)).items()}


@pytest.mark.parametrize(
    "case",
    [case for case in cases("files") + cases("more-files") if "strategy" in case],
    ids=lambda c: c["name"],
)
def test_sample_files(upcard, case):
    parts = [f"--strategy={CASES / 'files' / name}" for name in case["strategy"]]
    code, out, _ = upcard.call("chart", "--json", *parts, *flags(case, "rules"))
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
    (rules := tmp_path / "t.toml").write_text('title = "<b>&"\nsurrender = "late"\nhit_soft_17 = true')
    paths = {kind: tmp_path / f"chart.{kind}" for kind in ("csv", "svg", "html")}
    upcard.text("chart", "--rules", rules, *(f"--{kind}={path}" for kind, path in paths.items()))
    changed = CLASSIC.replace(surrender="late", hit_soft_17=True)
    assert read_chart(paths["csv"], changed) == best_chart(changed)
    words = list(ElementTree.parse(paths["svg"]).getroot().itertext())
    assert {"<b>&: strategy chart", "Rp"} <= set(words)
    assert "<b>" not in paths["html"].read_text("utf-8")


EVERY_SECTION = Rules.preset("spanish-21").replace(free_bets=True, charlie=7)
HITS = dict.fromkeys("23456789TA", "H")


def with_further_rows():
    plain = read_chart(CASES / "charts" / "grid.csv", CLASSIC).to_dict()
    further = {
        "hard 3+ cards": {"16": HITS},
        "hard 4+ cards": {"15": HITS, "16": HITS},
        "free soft": {"18": HITS},
        "doubled": {"16": dict.fromkeys(HITS, "Rs")},
    }
    return Chart.from_dict(plain | further)


@pytest.mark.parametrize(
    ("flag", "rules", "kind", "title"),
    [
        ("--rules=spanish-21", Rules.preset("spanish-21"), "doubled", "After a double"),
        ("--rules=free-bet", Rules.preset("free-bet"), "free hard", "A free hand"),
        ("--set=charlie=5", CLASSIC.replace(charlie=5), "hard 4+ cards", "With more cards"),
    ],
    ids=["spanish-21", "free-bet", "charlie"],
)
def test_further_rows_are_shown_saved_and_read_back(upcard, tmp_path, flag, rules, kind, title):
    shown = upcard.text("chart", flag, "--csv", tmp_path / "c.csv", "--html", tmp_path / "c.html")
    assert title in shown
    assert title in (tmp_path / "c.html").read_text("utf-8")
    remembered = upcard.json("chart", flag)
    assert remembered[kind] == best_chart(rules).to_dict()[kind]
    (tmp_path / "c.json").write_text(json.dumps(remembered))
    for name in ("c.csv", "c.json"):
        assert upcard.json("chart", flag, "--strategy", tmp_path / name) == remembered


def test_any_chart_reads_back_from_its_csv_without_a_note(tmp_path):
    chart = random_chart(random.Random(1), rules=EVERY_SECTION).to_dict()
    for kind in ("doubled", "free doubled"):
        chart[kind] = {"16": dict.fromkeys(HITS, "Rs"), "18": dict.fromkeys(HITS, "S")}
    (tmp_path / "c.csv").write_text(chart_csv(Chart.from_dict(chart)))
    assert read_chart(tmp_path / "c.csv", EVERY_SECTION, tell=pytest.fail).to_dict() == chart


def test_rows_that_the_table_never_reads_are_named(tmp_path):
    (tmp_path / "c.csv").write_text(chart_csv(with_further_rows()))
    with pytest.warns(UserWarning, match="free soft 18"):
        assert len(read_chart(tmp_path / "c.csv", CLASSIC).to_dict()) == 3


def test_a_doubled_hand_cannot_be_told_to_hit(tmp_path):
    (tmp_path / "c.csv").write_text(GRID + "doubled 17" + ",H" * 10)
    with pytest.raises(UnreadableError, match="only stand or be rescued"):
        read_chart(tmp_path / "c.csv", EVERY_SECTION)


def test_an_ordinary_chart_has_only_its_three_sections(upcard):
    assert list(upcard.json("chart")) == ["ev", "best_ev", "hard", "soft", "pairs", "costliest"]


def test_a_page_and_a_notebook_list_further_rows_by_total():
    chart = with_further_rows()
    wanted = [
        "With more cards",
        "15 (4+)",
        "16 (3+)",
        "16 (4+)",
        "After a double: rescue or stand",
        "to 16",
        "A free hand",
    ]
    for markup in (chart_svg(EVERY_SECTION, chart, []), f"<div>{chart._repr_html_()}</div>"):
        assert [text for text in ElementTree.fromstring(markup).itertext() if text in wanted] == wanted


def test_a_remembered_chart_loads_no_solver(upcard):
    upcard.text("chart")
    command = [sys.executable, "-X", "importtime", "-m", "upcard", "chart"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert [name for name in ("upcard.strategy.chart_layout", "numpy") if name in imports] == [
        "upcard.strategy.chart_layout"
    ]


@needs_devices
def test_json_does_not_share_standard_output_with_an_export():
    command = [sys.executable, "-m", "upcard", "chart", "--json", "--csv", "/dev/stdout"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout, "--json takes" in done.stderr) == (2, "", True)
