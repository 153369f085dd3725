import csv
import io
import re
from xml.etree import ElementTree

import pytest

from upcard import UnreadableError, best_chart, read_chart
from upcard.strategy.files.labels import read_rows, read_wishes

from helpers import CASES, CLASSIC, UPTIME

GRID = (CASES / "charts" / "grid.csv").read_text()
ROWS = [line.split(",") for line in GRID.splitlines()]
HEAD, HARD, SOFT, PAIRS = ROWS[0], ROWS[1:17], ROWS[17:25], ROWS[25:]


@pytest.fixture
def read(tmp_path):
    def read(text, rules=CLASSIC):
        (tmp_path / "chart.csv").write_text(text)
        return read_chart(tmp_path / "chart.csv", rules)

    return read


def table(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def relabelled(rows, label):
    return [[label(row[0]), *row[1:]] for row in rows]


SOFT_TOTALS = relabelled(SOFT, lambda name: 11 + int(name[1]))
YES_NO = [[row[0][0], *("Y" if code == "P" else "N" for code in row[1:])] for row in PAIRS]
LAYOUTS = {
    "tabs": table(ROWS, "\t"),
    "spaces": "\n".join(
        "  ".join(row) for row in [HEAD, *HARD, *relabelled(SOFT_TOTALS, "soft {}".format), *PAIRS]
    ),
    "markdown": "\n".join(f"| {' | '.join(row)} |" for row in [HEAD, ["---"] * 11, *ROWS[1:]]),
    "ace first": table([row[0], row[-1], *row[1:-1]] for row in ROWS),
    "hands last": table([*row[1:], row[0]] for row in ROWS),
    "hands in the middle": table([*row[5:], row[0] or "Hand", *row[1:5]] for row in ROWS),
    "no corner": GRID[1:],
    "turned": table(zip(*ROWS, strict=True)),
    "lower case": GRID.lower(),
    "titles and notes": f"Dealer stands on soft 17\nDouble after split\n\n{GRID}\nH,hit\nS = stand\n",
    "indented": table(["", "", *row] for row in ROWS),
    "notes column": table([*row, "Notes" if row is HEAD else "easy"] for row in ROWS),
    "unquoted commas": re.sub(r"^([A2-9T])([A2-9T]),", r"\1,\2,", GRID, flags=re.M),
    "S18 and H16": table(
        [HEAD, *relabelled(HARD, "H{}".format), *relabelled(SOFT_TOTALS, "S{}".format), *PAIRS]
    ),
    "titled sections": table(
        [["Soft hands"], HEAD, *SOFT_TOTALS, ["Pair splitting"], HEAD, *YES_NO, ["Hard"], HEAD, *HARD]
    ),
    "kind column": table(
        [["Type", *HEAD]]
        + [
            [kind * (row is rows[0]), *row]
            for kind, rows in (("Hard", HARD), ("Soft", SOFT_TOTALS), ("Pairs", YES_NO))
            for row in rows
        ]
    ),
    "a rules line": f"Late surrender\n{GRID}",
    "a key above": f"Hit\nStand\nDouble\nSplit\n{GRID}",
    "numbered titles": table(
        [["1. Hard"], HEAD, *HARD, ["Table 2: Soft - 6 decks"], HEAD, *SOFT_TOTALS, *PAIRS]
    ),
    "footnotes": f"{GRID}A10{',BJ' * 10}\nInsurance{',N' * 10}\n10,includes J Q K\nA,= Ace\n",
    "row numbers": table([number or "No.", *row] for number, row in enumerate(ROWS)),
    "side by side": table(
        [*left, "", *right]
        for left, right in zip([HEAD, *HARD, HARD[0], HARD[0]], [HEAD, *SOFT, *PAIRS], strict=True)
    ),
    "three turned tables": table(
        row for rows in (HARD, SOFT, PAIRS) for row in zip(HEAD, *rows, strict=True)
    ),
    "8 to 17 only": table([HEAD, *HARD[3:13], *SOFT, *PAIRS]),
    "list with no heading": table(
        [row[0], up, code] for row in ROWS[1:] for up, code in zip(HEAD[1:], row[1:], strict=True)
    ),
}


@pytest.mark.parametrize("path", sorted((CASES / "charts").iterdir()), ids=lambda path: path.name)
def test_sample_charts(upcard, path):
    got = upcard.json("chart", "--strategy", path)
    assert got["ev"] == pytest.approx(-0.004059224176988202, abs=1e-12)
    assert (got["soft"]["18"]["3"], got["pairs"]["8"]["A"], got["costliest"]) == ("Ds", "P", [])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_reads_the_same(read, layout):
    assert read(LAYOUTS[layout]) == read(GRID)


@pytest.mark.parametrize(
    ("labels", "rows"),
    [
        ("A7|A,7|a-7|7,A|A/7|A 7|soft 18|S18|Ace 7|18 soft|Soft-18", "soft 18"),
        ("TT|10,10|1010|10-10|T-T|10s|tens|pair 10|P10|K,K|Pair of tens", "pair T"),
        ("AA|A,A|aces|A-A|pair A", "pair A"),
        ("22|2-2|2's|2,2", "pair 2"),
        ("11|hard 11|H11|11.0", "hard 11"),
        ("19+|19 or more|19-21|>=19|≥19|19 to 21|>18|hard 19+", "hard 19,hard 20,hard 21"),
        ("5 or less|<=5|4-5|5-", "hard 4,hard 5"),
        ("A2-A3|A,2-A,3|soft 13-14|A2/A3|A2, A3", "soft 13,soft 14"),
        ("2-2,3-3|2,2 3,3|22/33", "pair 2,pair 3"),
        ("A8-10|A,8-10|A8, A9, A10", "soft 19,soft 20,soft 21"),
        ("13,14,15|13/14/15", "hard 13,hard 14,hard 15"),
        ("2-5|3-5", "hard 4,hard 5"),
        ("A9+", "soft 20,soft 21"),
    ],
)
def test_row_labels(labels, rows):
    assert {
        label: ",".join(map(str, read_rows(label) or ())) for label in labels.split("|")
    } == dict.fromkeys(labels.split("|"), rows)


@pytest.mark.parametrize(
    ("texts", "wishes"),
    [
        ("Ds|D/S|DS|Double if allowed, otherwise stand|dbl/st", "DS"),
        ("SP|P|Split", "P"),
        ("Rh|Sur/Hit|Uh", "RH"),
        ("?|H/S|maybe|5|", None),
    ],
)
def test_codes(texts, wishes):
    assert {read_wishes(text) for text in texts.split("|")} == {wishes}


@pytest.mark.parametrize("code", ["Ph", "Y/N"])
def test_a_conditional_split_follows_the_rules(read, code):
    text = GRID.replace("22,P", f"22,{code}")
    assert [read(text, rules).to_dict()["pairs"]["2"]["2"] for rules in (CLASSIC, UPTIME)] == ["P", "H"]


@pytest.mark.parametrize("separator", [",", " "])
def test_a_surrender_table_may_have_only_some_upcards(read, separator):
    rows = [["Late surrender"], ["", "9", "10", "A"], ["16", "SUR", "SUR", "SUR"], ["15", "-", "SUR", "-"]]
    chart = read("\n".join(separator.join(row) for row in ROWS + rows)).to_dict()["hard"]
    assert {(row, up) for row in chart for up in chart[row] if chart[row][up] == "Rh"} == {
        ("16", "9"),
        ("16", "T"),
        ("16", "A"),
        ("15", "T"),
    }


def test_a_surrender_table_is_laid_over_the_rest(read):
    chart = read(GRID + table([["Late surrender", *HEAD[1:]], ["16", *[""] * 7, "SUR", "SUR", "N"]]))
    assert list(chart.to_dict()["hard"]["16"].values())[-4:] == ["H", "Rh", "Rh", "H"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (GRID.replace("16,S", "16,"), "Line 13: row hard 16, column 2 is empty"),
        (GRID.replace("A7,S", "A7,H/S"), "row soft 18, column 2 is 'H/S'"),
        (GRID.replace("12,H", "12,P"), "row hard 12, column 2 is 'P', which only a pair"),
        (GRID + "16,H,S,S,S,S,H,H,H,H,H", "row hard 16, column 2 is 'H', but 'S' on line 13"),
        (table(row for row in ROWS if row[0] != "19"), "row hard 19, column 2"),
        (table(row for row in ROWS if row[0] != "88"), "row pair 8, column 2"),
        (table(row[:-1] for row in ROWS), "row hard 5, column A"),
        (GRID.replace("16,S", "16,S,S"), "row '16' has 11 moves"),
        (LAYOUTS["spaces"].replace("16  S", "16"), "row '16' has 9 moves"),
        (GRID.replace("\n8,", "\n8-May,"), "'8-May' is not a hand"),
        (table([*row, "K" if row is HEAD else "S"] for row in ROWS), "row hard 5, column T is 'S', but 'H'"),
        ("", "No chart was found"),
        ("\n" * 6000, "5,000 lines"),
        ("PK\3\4\0\0", "not a text file"),
    ],
    ids=lambda value: value[:30].encode("unicode_escape").decode(),
)
def test_faults_name_their_place(read, text, cause):
    with pytest.raises(UnreadableError, match=re.escape(cause)):
        read(text)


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
