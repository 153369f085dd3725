import csv
import io
import re
import warnings
import zipfile
from datetime import date
from itertools import zip_longest

import openpyxl
import pytest

from upcard import Rules, UnreadableError, UpcardError, read_chart
from upcard.formats.sheets.labels import read_rows
from upcard.formats.sheets.moves import read_letters
from upcard.strategy.rows import Cell, Row

from helpers import CASES, CLASSIC, UPTIME

GRID = (
    (CASES / "charts" / "grid.csv")
    .read_text()
    .replace("D", "Dh")
    .replace("A7,S,Dh,Dh,Dh,Dh", "A7,S,Ds,Ds,Ds,Ds")
)
ROWS = [line.split(",") for line in GRID.splitlines()]
HEAD, HARD, SOFT, PAIRS = ROWS[0], ROWS[1:17], ROWS[17:25], ROWS[25:]


@pytest.fixture
def read(tmp_path, notes):
    """Takes one file's text, or texts by their files' names."""

    def read(text, rules=CLASSIC):
        files = text if isinstance(text, dict) else {"chart.csv": text}
        for name, content in files.items():
            (tmp_path / name).write_bytes(content.encode())
        notes.clear()
        return read_chart(list(files), rules, tell=notes.append)

    return read


def table(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def relabelled(rows, label):
    return [[label(row[0]), *row[1:]] for row in rows]


SOFT_TOTALS = relabelled(SOFT, lambda name: 11 + int(name[1]))
YES_NO = [[row[0][0], *("Y" if code == "P" else "N" for code in row[1:])] for row in PAIRS]


def cell_lines(rows):
    return [(row[0], up, code) for row in rows for up, code in zip(HEAD[1:], row[1:], strict=True)]


def turned(rows):
    return list(zip_longest(*rows, fillvalue=""))


def markdown(rows):
    return "".join(f"| {' | '.join(map(str, row))} |\n" for row in [HEAD, [":-:"] * 11, *rows])


def recoded(rows, codes):
    return [[row[0], *(codes.get(code, code) for code in row[1:])] for row in rows]


BY_CARD = relabelled(PAIRS, lambda name: name[0].replace("T", "10"))
SECTIONS = {"Hard": HARD, "Soft": SOFT_TOTALS, "Pairs": BY_CARD}
KEY = [["Key"], ["H", "Hit"], ["S", "Stand"], ["Ds", "Double, else stand"], ["P = split"], ["Split"]]
DIGITS = {"S": 0, "H": 1, "Dh": 2, "Ds": 3, "P": 4}
LAYOUTS = {
    "a key touching the edge": table([*row, *key] for row, key in zip_longest(ROWS, KEY, fillvalue=[])),
    "a key from the heading down": table(
        [*row, *key] for row, key in zip_longest(ROWS, KEY[1:], fillvalue=[])
    ),
    "digits with a key": table([HEAD, *recoded(ROWS[1:], DIGITS)])
    + "0 = stand, 1 = hit, 2 = double or hit, 3 = double or stand, 4 = split",
    "own letters": "- **B**: Double (stand if not allowed)\n" + markdown(recoded(ROWS[1:], {"Ds": "B"})),
    "true or false columns": table(
        [["player_total", "is_soft", "is_pair", "dealer_card", "action"]]
        + [
            [hand, kind == "Soft", kind == "Pairs", up, code]
            for kind, rows in SECTIONS.items()
            for hand, up, code in cell_lines(rows)
        ]
    ),
    "a column for pairs": table(
        [["player_group", "player_total", "pair_rank", "dealer_up", "action"]]
        + [["hard", hand, "NA", up, code] for hand, up, code in cell_lines(HARD)]
        + [["soft", hand, "NA", up, code] for hand, up, code in cell_lines(SOFT_TOTALS)]
        + [["pair", "NA", hand, up, code] for hand, up, code in cell_lines(BY_CARD)]
    ),
    "turned under titles": table(
        row for kind, rows in SECTIONS.items() for row in [[kind], *turned([HEAD, *rows]), []]
    ),
    "sections turned whole": table(
        turned(row for kind, rows in SECTIONS.items() for row in [[kind], HEAD, *rows, []])
    ),
    "corners turned whole": table(
        turned(row for kind, rows in SECTIONS.items() for row in [[kind, *HEAD[1:]], *rows])
    ),
    "titles over turned hands": table(
        turned(
            [["", *HEAD]]
            + [[kind * (row is rows[0]), *row] for kind, rows in SECTIONS.items() for row in rows]
        )
    ),
    "untitled tables": table([HEAD, *HARD, HEAD, *SOFT_TOTALS, HEAD, *BY_CARD]),
    "untitled and unparted": table([HEAD, *HARD, *SOFT_TOTALS, *BY_CARD]),
    "no heading": table(ROWS[1:]),
    "a soft column in a grid": table(
        [["total", "soft", *HEAD[1:]]]
        + [[row[0], rows is SOFT_TOTALS, *row[1:]] for rows in (HARD, SOFT_TOTALS, PAIRS) for row in rows]
    ),
    "a key along one row": f"{GRID}Key,H,Hit,S,Stand,Dh,Double,P,Split",
    "busted rows": table(
        [HEAD, *HARD, *([total, *"S" * 10] for total in range(21, 27)), *SOFT, ["Pairs"], *BY_CARD]
    ),
    "aces as soft 12": table([HEAD, *HARD, *PAIRS[:-1], ["Soft"], ["12", *"P" * 10], *SOFT_TOTALS]),
    "10+ for tens": GRID.replace(",T,", ",10+,"),
    "soft by the other card": table([HEAD, *HARD, ["Soft"], *relabelled(SOFT, lambda name: name[1]), *PAIRS]),
    "only splits marked": table([HEAD, *HARD, *SOFT, *recoded(PAIRS, dict.fromkeys(("H", "S", "Dh"), ""))]),
    "a readme": "# Trainer\n\nLearn to hit, stand and split, in 5, 10 or 20 minutes.\n\n"
    + markdown([["Hi-Lo", *["+1"] * 5, 0, 0, 0, -1, -1]])
    + f"\n### 3.1 Hard totals (no ace)\n\n{markdown(HARD)}"
    + f"\nWith a soft hand, play this:\n\n{markdown(SOFT_TOTALS)}"
    + f"\n## When to split\n\n{markdown(row for row in BY_CARD if row[0] != '5')}| 5 | *treat as hard 10* |\n"
    + "\n## Keys\n\n| Key | Does |\n|---|---|\n| 1 | new game |\n| Q | quit |\n",
    "html": "<table>\n"
    + "".join("<tr>\n" + "".join(f"<td><b>{cell}</b></td>\n" for cell in row) + "</tr>\n" for row in ROWS),
    "ruled off": "\n".join(f"{row[0]:>4} | {' '.join(row[1:])}" for row in ROWS),
    "a comment for a heading": "#" + "\n".join(" ".join(row) for row in ROWS),
    "a line break in a cell": table([["Your\nhand", *HEAD[1:]], *ROWS[1:]]),
    "dates": table([HEAD, ["8-May", *HARD[0][1:]], *HARD[4:], *SOFT, *PAIRS]).replace("88,", "8-Aug,"),
    "blank rows past the limit": GRID + ",,,,,,,,,,\n" * 20_000,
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
        ("A,2 (13)|13 (A,2)|Soft 13 (A2)|13 (soft)|13S|A+2|**A,2**", "soft 13"),
        ("8,8 (16)|16 (8-8)|[8, 8]|split8|P8,8|8_8", "pair 8"),
        ("1111|11,11|Ace-Ace|PA,A", "pair A"),
        ("13 - 15|13 to 15|15-13|hard 13-15|13 or 14 or 15", "hard 13,hard 14,hard 15"),
        ("A,2 / A,3|A,2 - A,3|A-2, A-3|A2 or A3|A2-3|A,2-A,3 (13-14)", "soft 13,soft 14"),
        ("2,2 / 3,3|2s, 3s|2-2 & 3-3", "pair 2,pair 3"),
    ],
)
def test_row_labels(labels, rows):
    assert {
        label: ",".join(map(str, read_rows(label) or ())) for label in labels.split("|")
    } == dict.fromkeys(labels.split("|"), rows)


@pytest.mark.parametrize(
    ("texts", "letters"),
    [
        ("Ds|D/S|DS|Double if allowed, otherwise stand|dbl/st", "DS"),
        ("SP|P|Split", "P"),
        ("Rh|Sur/Hit|Uh", "RH"),
        ("?|H/S|maybe|5|", None),
    ],
)
def test_codes(texts, letters):
    assert {read_letters(text) for text in texts.split("|")} == {letters}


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
        (GRID.replace("\n8,", "\n8x,"), "'8x' is not a hand"),
        (GRID.replace("A2,", '"A,2 (14)",'), "'a,2 (14)' is not a hand"),
        (table([HEAD, *recoded(ROWS[1:], DIGITS)]), "Add a key like `0 = stand"),
        (table(recoded(ROWS[1:], DIGITS)), "It needs a heading row"),
        (table(row[1:] for row in ROWS[1:]), "a hand before each row"),
        (table(row[1:] for row in ROWS), "Label each row"),
        ('{"hard": {"16": ["S", "S"]}}', "JSON, whose layout cannot be guessed. `upcard chart --csv"),
        ("16,T,stand", "Most of a chart is missing"),
        (table([HEAD, *HARD, *PAIRS]), "It has no soft totals"),
        ("," * 300 + "x", "200 columns"),
        (table([*row, "K" if row is HEAD else "S"] for row in ROWS), "row hard 5, column T is 'S', but 'H'"),
        ("", "No chart was found"),
        ("x\n" * 6000, "5,000 lines"),
        pytest.param(("some words " * 100 + "\n") * 300, "250,000 characters", id="a book"),
        ("PK\3\4\0\0", "not a text file"),
    ],
    ids=lambda value: value[:30].encode("unicode_escape").decode(),
)
def test_faults_name_their_place(read, text, cause):
    with pytest.raises(UnreadableError, match=re.escape(cause)):
        read(text)


def test_a_chart_in_parts_goes_by_the_names_of_its_files(read, notes):
    parts = {f"{kind}Table.csv": table([HEAD, *rows]) for kind, rows in SECTIONS.items()}
    assert read(GRID) == read(parts)
    assert notes == [
        "SoftTable.csv: by its name, it is read as soft totals.",
        "PairsTable.csv: by its name, it is read as pairs.",
    ]
    with pytest.raises(
        UnreadableError, match=r"^more.csv: Line 2: .* 'H', but 'S' on line 13 of HardTable.csv"
    ):
        read(parts | {"more.csv": table([HEAD, ["16", *"H" * 10]])})
    with pytest.raises(UnreadableError, match=r"^list.txt: No chart"):
        read(parts | {"list.txt": "eggs"})


@pytest.mark.parametrize("name", ["late_surrender.csv", "hit-soft-17.csv", "with splits.csv", "soft.csv"])
def test_a_whole_chart_is_whole_whatever_its_name(read, name):
    assert read({name: GRID}) == read(GRID)


@pytest.mark.parametrize(
    "layout", ["tabs", "spaces", "markdown", "turned", "titled sections", "html", "a key touching the edge"]
)
def test_a_clean_file_gives_no_notes(read, notes, layout):
    read(LAYOUTS[layout])
    assert notes == []


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (LAYOUTS["notes column"], "left out column 'Notes'."),
        (LAYOUTS["footnotes"], "left out lines 36-38; the text on line 39."),
        (f"{GRID}But never split fours", "left out line 36."),
        (f"{GRID}From my aunt", "left out the text on line 36."),
        (GRID.replace("\n16,", "\n16 (two cards or so),"), "left out the remark 'two cards or so'."),
        (LAYOUTS["8 to 17 only"], "missing rows take the obvious move: hard 5, hard 6, hard 7, hard 18"),
        (GRID.replace("Ds", "D"), "'D' on soft 18 and up is read as double, else stand."),
        (GRID.replace("22,P", "22,Ph"), "'Ph' splits, as doubling after a split is allowed."),
        (GRID.replace("16,S", "16,R"), "'R' is read as surrender, else hit"),
        (LAYOUTS["no heading"], "it has no heading"),
        (LAYOUTS["soft by the other card"], "soft hands are read by the card beside the ace"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_left_out_or_assumed_is_told_once(read, notes, text, note):
    read(text)
    assert [told.startswith(f"chart.csv: {note}") for told in notes] == [True]


def test_with_nobody_to_tell_only_data_left_out_is_a_warning(read):
    read(GRID.replace("Ds", "D") + "From my aunt")
    with warnings.catch_warnings(action="error"):
        read_chart("chart.csv", CLASSIC)
    read(LAYOUTS["notes column"])
    with pytest.warns(UserWarning, match="column 'Notes'") as caught:
        read_chart("chart.csv", CLASSIC)
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("key", "code"),
    [
        ("D = Double if allowed, otherwise hit", "Dh"),
        ("**Legend:** H: hit; `D`: double (hit if not allowed); S: stand", "Dh"),
        ("D,Double or hit", "Dh"),
        ("| D | Double/Hit |", "Dh"),
        ("D - double down", "Ds"),
        ("D = double, take one card and stand", "Ds"),
    ],
)
def test_a_key_settles_what_a_double_falls_back_to(read, key, code):
    assert read(GRID.replace("Ds", "D") + key).to_dict()["soft"]["18"]["3"] == code


def test_each_table_may_have_its_own_key(read):
    hard, soft = (markdown(recoded(rows, {"Dh": "D", "Ds": "D"})) for rows in (HARD, SOFT))
    chart = read(f"{hard}D = double or hit\n{soft}D = double or stand\n{markdown(PAIRS)}").to_dict()
    assert (chart["hard"]["11"]["5"], chart["soft"]["13"]["5"]) == ("Dh", "Ds")


def test_surrenders_may_be_listed_under_the_grid(read):
    chart = read(markdown(ROWS[1:]) + "## Surrender\n|Hand|Dealer|Action|\n|16|9, 10, A|Surrender|").to_dict()
    assert list(chart["hard"]["16"].values())[-4:] == ["H", "Rh", "Rh", "Rh"]


def test_a_column_may_be_for_several_upcards(read):
    rows = [["", "2-6", "7-A"], ["13-16", "S", "H"]]
    assert read(table([HEAD, *HARD[:8], *HARD[12:], *SOFT, *PAIRS, *rows])) == read(GRID)


@pytest.mark.parametrize(
    "args",
    [(None, CLASSIC), (3, CLASSIC), ([], CLASSIC), ([b"a"], CLASSIC), ("a\0", CLASSIC), ("a", "classic")],
)
def test_wrong_types_are_refused(args):
    with pytest.raises(UpcardError, match=r"path|files|Rules"):
        read_chart(*args)


def workbook(path, sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return book


def test_a_workbook_may_have_named_sheets_merged_cells_and_dates(read, notes):
    wanted = read(GRID)
    sheets = {kind: [HEAD, *rows] for kind, rows in SECTIONS.items()}
    book = workbook("c.xlsx", sheets | {"About": [["Mine"], ["Costs", 12]], "Old": [HEAD, ["16", *"H" * 10]]})
    book["Hard"].merge_cells("B14:K17")
    book["Pairs"]["A8"] = date(2024, 8, 8)
    book["Old"].sheet_state = "hidden"
    book.save("c.xlsx")
    assert read_chart("c.xlsx", CLASSIC, tell=notes.append) == wanted
    assert "c.xlsx, sheet 'About': left out line 2." in notes
    assert "c.xlsx, sheet 'Old': left out all of it, since it is hidden." in notes


@pytest.mark.parametrize(
    ("part", "cause"),
    [
        (b" " * 6_000_000, "5 MB unpacked"),
        (b'<worksheet xmlns="%s"><sheetData><row r="999999999"/></sheetData></worksheet>', "2,000,000 cells"),
        (b'<!DOCTYPE x [<!ENTITY a "b">]>', "entities"),
        (b"<c/>" * 600_000, "500,000 XML tags"),
        (b"<broken", "damaged"),
    ],
    ids=["packed tight", "far row", "entities", "many tags", "broken"],
)
def test_a_huge_or_damaged_workbook_is_refused(tmp_path, part, cause):
    workbook(tmp_path / "good.xlsx", {"Chart": ROWS})
    part = part.replace(b"%s", openpyxl.xml.constants.SHEET_MAIN_NS.encode())
    with (
        zipfile.ZipFile(tmp_path / "good.xlsx") as good,
        zipfile.ZipFile(tmp_path / "bad.xlsx", "w", zipfile.ZIP_DEFLATED) as bad,
    ):
        for name in good.namelist():
            bad.writestr(name, part if name.endswith("sheet1.xml") else good.read(name))
    with pytest.raises(UnreadableError, match=f"bad.xlsx: .*{cause}"):
        read_chart(tmp_path / "bad.xlsx", CLASSIC)


DEVIATIONS = [["12", "3+", "2+", *"SSSHHHHH"]]
OTHER_TABLES = {
    "counts": [["Deviations"], HEAD, *DEVIATIONS],
    "counts with no title": [HEAD, *DEVIATIONS],
    "counts with no heading": [["With the count"], *DEVIATIONS],
    "moves at high counts": [["Surrender at true count +3"], HEAD, ["14", *"-" * 8, "R", "-"]],
    "surrenders by the count": [["Surrender"], ["", "9", "10", "A"], ["15", "2+", "R", "1+"]],
    "a list of indices": [["Hand", "Dealer", "Index", "Move"], ["14", "10", "3", "Surrender"]],
    "a bare list of indices": [["14", "10", "3", "surrender"], ["16", "T", "0", "stand"]],
    "other rules": [["If the dealer hits soft 17"], HEAD, ["11", *["Dh"] * 10]],
    "a part redone": [["Eight decks"], HEAD, *recoded(SOFT, {"Ds": "S"})],
    "a quiz": [["Practice"], HEAD, ["12", "H", "?", "S"], ["13", *"S" * 12], ["Score", *"H" * 10]],
    "values": [["EV of a hit"], HEAD, ["12", *["-0.25"] * 10]],
    "a diary": [["Day", "Hands", "Won", "Lost", "Tied", "Hours", "Net"], [12, 90, 40, 42, 8, 1, -20]],
    "a log": [["Hand", "Soft", "Dealer", "Move"], ["16", "maybe", "10", "H"]],
    "bets": [["True count", "Bet"], [1, 10], [4, 80]],
    "mistakes": [["Hand", "Dealer", "Move"], ["16", "10", "Stand"], ["12", "none", "Hit"]],
}


@pytest.mark.parametrize("name", OTHER_TABLES)
def test_another_table_or_sheet_after_a_chart_is_left_out_and_named(read, notes, name):
    wanted = read(GRID)
    assert read(GRID + "\n" + table(OTHER_TABLES[name])) == wanted
    assert "left out" in notes[0]
    workbook("c.xlsx", {"Chart": ROWS, "Working": OTHER_TABLES[name]})
    assert read_chart("c.xlsx", CLASSIC, tell=notes.append) == wanted
    assert notes[-1].startswith("c.xlsx, sheet 'Working': left out")


@pytest.mark.parametrize("between", [[], OTHER_TABLES["other rules"], OTHER_TABLES["a quiz"]])
def test_two_whole_charts_that_differ_are_refused(read, between):
    second = [["Eight decks"], HEAD, *recoded(ROWS[1:], {"Ds": "S"})]
    with pytest.raises(UnreadableError, match="a second whole chart starts here"):
        read(GRID + "\n" + table([*between, *second]))
    workbook("c.xlsx", {"Six": ROWS, "Eight": [*between, *second]})
    with pytest.raises(UnreadableError, match=r"sheet 'Eight': Line \d+: a second whole chart"):
        read_chart("c.xlsx", CLASSIC, tell=print)


def test_a_copy_of_the_chart_is_no_second_one(read):
    assert read(GRID + "\n" + table([*OTHER_TABLES["other rules"], ["To print"], *ROWS])) == read(GRID)


def test_two_surrender_tables_that_differ_are_refused(read):
    surrenders = [[["Surrender"], ["", "9", "10", "A"], ["15", "-", "R", code]] for code in "-R"]
    with pytest.raises(UnreadableError, match="row hard 15, column A is 'R', but '-' on line"):
        read(GRID + table(surrenders[0] + surrenders[1]))


def test_counts_may_come_before_the_chart(read):
    assert read(table([HEAD, *DEVIATIONS]) + GRID) == read(GRID)


def test_a_working_sheet_may_be_over_the_limits(read, notes):
    wanted = read(GRID)
    workbook("c.xlsx", {"Chart": ROWS, "Working": [[1] * 201]})
    assert read_chart("c.xlsx", CLASSIC, tell=notes.append) == wanted
    assert "'Working': left out all of it" in notes[0]


@pytest.mark.parametrize(
    "rows", [[["Surrender"], HEAD, ["16", *"N" * 9, "?"]], [HEAD, ["hard 16 (4+ cards)", *"S" * 9, "?"]]]
)
def test_a_fault_in_a_later_part_of_the_chart_is_still_refused(read, rows):
    with pytest.raises(UnreadableError, match="column A is '\\?'"):
        read(GRID + table(rows), SPANISH)


SPANISH = Rules.preset("spanish-21")


@pytest.mark.parametrize(
    ("code", "key", "moves"),
    [
        ("S4", "", "S S H H H"),
        ("S5*", "", "S S S H H"),
        ("D3", "", "Dh H H H H"),
        ("S4", "S4 = stand but hit with 4 or more cards", "S S H H H"),
        ("S4", 'S4,"Stand, except hit with five cards or more"', "S S S H H"),
        ("S4", "S4: stand with up to 4 cards, otherwise hit", "S S S H H"),
        ("S4", "S4 - stand unless you hold 4+ cards", "S S H H H"),
        ("S4", "S4 = hit with more than 3 cards, else stand", "S S H H H"),
        ("D5", "**D5** = double with fewer than 5 cards, else stand", "Ds Ds Ds S S"),
        ("X", "X = double on two cards, else hit", "Dh H H H H"),
        ("H*", "H* = hit, but stand with 3 or more cards", "H S S S S"),
    ],
)
def test_a_code_may_go_by_the_number_of_cards(read, code, key, moves):
    chart = read(GRID.replace("\n14,S", f"\n14,{code}") + key, SPANISH)
    rows = [Row("hard", 14), *(Row(f"hard {cards}+ cards", 14) for cards in range(3, 7))]
    assert " ".join(chart[Cell(row, 2)] for row in rows) == moves
    assert {chart[Cell(row, 3)] for row in rows} == {"S"}
    assert {chart[Cell(row, 7)] for row in rows} == {"H"}


def test_a_code_that_its_key_ties_to_the_count_is_refused(read):
    with pytest.raises(UnreadableError, match="'S4', which is no move"):
        read(GRID.replace("\n14,S", "\n14,S4") + "S4 = stand at a true count of +4", SPANISH)


@pytest.mark.parametrize(
    ("top", "left", "code_width"), [(1, 1, 1), (42, 1, 1), (42, 2, 2), (8, 13, 1), (8, 12, 2)]
)
def test_a_key_may_be_in_merged_cells(read, notes, top, left, code_width):
    wanted = read(GRID)
    book = workbook("c.xlsx", {"Chart": [[]] * 5 + recoded(ROWS, {"Ds": "B"})})
    for row, (code, meaning) in enumerate([("H", "Hit"), ("P", "Split"), ("B", "Double, else stand")], top):
        for column, text, width in ((left, code, code_width), (left + code_width, meaning, 10)):
            book.active.cell(row, column, text)
            book.active.merge_cells(None, row, column, row, column + width - 1)
    book.save("c.xlsx")
    assert (read_chart("c.xlsx", CLASSIC, tell=notes.append), notes) == (wanted, [])


def test_a_page_is_parsed_not_searched(read):
    rows = ["<TR>" + "".join(f'<TD title="a > b"><abbr>{cell}</abbr>&nbsp;' for cell in row) for row in ROWS]
    hidden = "<tr><td>16" + "<td>P" * 10
    page = f"<script>x = '{hidden}'</script><table>{rows[0]}<!-- {hidden} -->{''.join(rows[1:])}</table>"
    assert read(page) == read(GRID)
    with pytest.raises(UnreadableError, match="Line 13: row hard 16"):
        read("<table>" + "\n".join(rows).replace("16</abbr>&nbsp;<TD", "16<td>maybe <x"))


@pytest.mark.parametrize("text", ["<td><![x y>", "&#" + "1" * 5_000 + ";"], ids=["section", "entity"])
def test_damaged_html_is_refused(read, text):
    with pytest.raises(UnreadableError):
        read(text)


def test_cells_that_stand_for_many_count_as_many(read):
    with pytest.raises(UnreadableError, match="50,000 cells"):
        read(",2-6,7-A\n" + "4-21,H,H\n" * 1_000)


@pytest.mark.parametrize(
    ("heading", "line"), [("Hand vs dealer,Move", "{0} vs {1},{2}"), ("dealer player action", "{1} {0} {2}")]
)
def test_other_headings_of_a_list(read, heading, line):
    assert read("\n".join([heading, *(line.format(*cell) for cell in cell_lines(ROWS[1:]))])) == read(GRID)
