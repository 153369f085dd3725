import re
import warnings

import pytest

from upcard import Move, UnreadableError
from upcard.formats.index_file import indices_in, read_indices

from helpers import CASES, cases

THREE = {
    ("hard 16 against T", "stand", 0, 50),
    ("hard 12 against 4", "hit", -50, -1),
    ("None", "insure", 3, 50),
}


def plain(indices):
    return {(str(index.cell), str(index.move), index.counts[0], index.counts[-1]) for index in indices}


@pytest.fixture
def read(tmp_path, notes):

    def read(text, name="i.csv"):
        (tmp_path / name).write_bytes(text.encode())
        return read_indices([name], tell=notes.append)

    return read


@pytest.mark.parametrize(
    "case", [case for case in cases("files") if "indices" in case], ids=lambda c: c["name"]
)
def test_sample_files(read, case):
    assert read_indices([CASES / "files" / case["indices"]], tell=print) == read("\n".join(case["same_as"]))


@pytest.mark.parametrize(
    "case", [case for case in cases("more-files") if "indices" in case], ids=lambda c: c["name"]
)
def test_sample_files_that_say_the_same_in_other_words(read, case):
    def standing(indices):
        """Hitting below a count is standing from it."""
        return {
            (i.cell, *((Move.STAND, i.counts.stop) if i.move is Move.HIT else (i.move, i.counts.start)))
            for i in indices
        }

    found = read_indices([CASES / "files" / case["indices"]], tell=print)
    assert standing(found) == standing(read("\n".join(case["same_as"])))


@pytest.mark.parametrize(
    "text",
    [
        "16,T,0,stand\n12,4,<0,hit\ninsurance,A,3\n",
        "16 vs 10,0,stand\n12 vs 4,<0,hit\nTake insurance,3\n",
        "Hand,Up,Basic play,Index,Deviation\n16,10,Hit,0+,Stand\n12,4,Stand,-1-,Hit\ninsurance,A,,<3,decline",
        "My indices\r\n\r\nMove;Index;Hand;Dealer\r\nS;0+;hard 16;10\r\nHit;<=−1;12;4\r\n;+3;Insurance;\r\n",
        "# spaces\n16 K >=0 S\nhard 12 4 <0 hit\nins A >2 insure",
        "16,T,0,stand\n12;4;<0;hit\ninsurance A insure 3",
        "hand up index move\n16 T 0 stand\n12 4 <0 hit\ninsurance A 3 insure",
        "1. 16v10: stand at TC>=0\n2. 12v4: hit if TC<0\n3. Insurance: take at TC>=+3",
        "- **Stand** on 16 vs. 10 at 0 or higher\n- Hit 12 against 4 below 0\n- Take insurance at +3 and up",
        "16 vs 10 - 0 - stand     12 vs 4: hit below 0\nInsurance at +3",
        "Hand,Dealer,Stand at,Hit below\n16,10,0,\n12,4,,0\nInsurance at 3",
        "hand;dealer;min_tc;max_tc;action\n16;10;0;;stand\n12;4;;-1;hit\ninsurance;;3",
        "1,16vT,0,S\n2,12v4,<0,H\n3,Insurance,3,yes",
        "|#|Situation|Deviation|When|\n|-|-|-|-|\n|1|16 v 10|**Stand**|TC ≥ 0|\n"
        "|2|12 v 4|Hit|TC ≤ −1|\n"
        "|3|Insurance|Take insurance|TC ≥ +3|",
        "Play,When,Do\n16 vs dealer T,TC >= 0,S\n12 vs dealer 4,TC < 0,H\nInsurance,TC >= 3,take",
        "Play,Index,True count\n16 vs 10,Stand,0 or higher\n12 vs 4,Hit,-1 or lower\n"
        "Insurance,Take,+3 or more",
        "playerTotal,isSoft,dealerUpcard,threshold,direction,action\n16,false,10,0,at_or_above,STAND\n"
        "12,FALSE,4,0,below,HIT\nany,,11,3,gte,INSURANCE",
        "Hand,Dealer,Index,Sign,Move\n16,10,0,+,S\n12,4,-1,-,H\nInsurance,A,3,+,",
        "Play,Index,Move,,Play,Index,Move\n16 v T,0,stand,,12 v 4,<0,hit\nInsurance,3,insure",
        "<table><tr><th>Play</th><th>Index</th><th>Move</th></tr>\n"
        "<tr><td>16 v T</td><td>&ge;0</td><td>S</td></tr>"
        "<tr><td>12 v 4</td><td>&lt;0</td><td>H</td></tr>\n<tr><td>Insurance</td><td>3</td></tr></table>",
    ],
)
def test_clean_files_read_the_same_and_give_no_notes(read, notes, text):
    assert (plain(read(text)), notes) == (THREE, [])


@pytest.mark.parametrize(
    "text",
    [
        "A,8,6,1,double\n10,10,5,5,split",
        "Hand,Up,Index,Move\nA,8,6,1,double\n10,10,5,5,split",
        "Hand,Up,Index,Move\nA8,6,1,double\nT-T,5,5,split",
        "Total,Soft,Pair,Up,Index,Move\n19,yes,no,6,1,double\n20,no,yes,5,5,split",
        "Total,Soft,Pair,Up,Index,Move\n19,1,0,6,1,double\n10,0,1,5,5,split",
        "Type,Hand,Up,Index,Move\nsoft,19,6,1,double\npair,10,5,5,split",
        "Soft,Up,Index,Move\n19,6,1,double\nPair,Up,Index,Move\n10,5,5,split",
        "## Soft hand deviations\n19 v 6: double at 1\n## When to split\n10 v 5: split at 5",
        "soft,19,6,1,double\npair,10,5,5,split",
        "Double soft 19 vs 6 at +1\nSplit 10s vs 5 at +5",
    ],
)
def test_soft_hands_and_pairs_are_never_taken_for_hard_totals(read, text):
    assert plain(read(text)) == {("soft 19 against 6", "double", 1, 50), ("pair T against 5", "split", 5, 50)}


def test_a_later_title_ends_the_soft_plays(read):
    found = read("Soft totals\n19,6,1,double\nOther plays\n16,T,0,stand")
    assert [str(index.cell) for index in found] == ["soft 19 against 6", "hard 16 against T"]


def test_a_name_may_say_that_the_plays_are_soft(read, notes):
    assert plain(read("19,6,1,double", "soft.csv")) == {("soft 19 against 6", "double", 1, 50)}
    assert "by its name" in notes[0]


def test_the_name_given_to_a_text_says_nothing_of_its_hands():
    assert plain(indices_in("16,T,0,stand", "soft-plan.toml")) == {("hard 16 against T", "stand", 0, 50)}


def test_a_line_may_name_the_moves_on_both_sides(read, notes):
    found = read(
        "hand,up,index,above,below,gain\n16,T,0,stand,hit,0.01\nsoft 18,2,1,double,stand,1e-05\n"
        "pair T,5,5,split,stand,0.1\n15,T,4,hit,surrender,0\ninsurance,A,3,insure,decline,0.2\n"
    )
    assert [(index.move, index.counts[0], index.counts[-1], index.below) for index in found] == [
        (Move.STAND, 0, 50, Move.HIT),
        (Move.DOUBLE, 1, 50, Move.STAND),
        (Move.SPLIT, 5, 50, Move.STAND),
        (Move.HIT, 4, 50, Move.SURRENDER),
        (Move.INSURE, 3, 50, None),
    ]
    assert read("16 v T: hit below 0, otherwise stand") == found[:1]
    assert notes == []


def test_a_list_with_no_moves_takes_the_usual_ones_and_says_so(read, notes):
    found = read('Play,Index\n16 Vs. 10,0\n"10,10 Vs. 5",+5\n9 Vs. 2,+1\nFab 4\n14 Vs. 10,+3')
    assert [index.move for index in found] == [Move.STAND, Move.SPLIT, Move.DOUBLE, Move.SURRENDER]
    assert ["no move is given" in note for note in notes] == [True]


def test_a_hit_beside_the_basic_play_is_made_below_its_index(read, notes):
    found = read("Play,Index,Basic,Deviation\n13 vs 2,-1,Stand,Hit")
    assert plain(found) == {("hard 13 against 2", "hit", -50, -2)}
    assert "below its index" in notes[0]


def test_counts_may_stand_in_the_cells_of_a_chart(read):
    found = read("Hard,2,3,4,5,6,7,8,9,10,A\n16,S,S,S,S,S,H,H,4+,0+,H\n12,3+,H,0-,S,S,H,H,H,H,H")
    assert {(str(index.cell), index.counts[0]) for index in found if index.move is Move.STAND} == {
        ("hard 16 against 9", 4),
        ("hard 16 against T", 0),
        ("hard 12 against 2", 3),
        ("hard 12 against 4", 1),
    }


def test_whatever_is_not_used_is_named(read, notes):
    text = (
        "# Plays\nhand,up,index,move,decks\n16,T,0,stand (two cards only),6\n\nNever split tens in company.\n"
        "These took a while to learn\n\nCount,Bet\n2,4\n"
    )
    assert len(read(text)) == 1
    assert notes == [
        "i.csv: left out lines 5, 8-9; column 'decks', the remark '(two cards only)'; the text on line 6."
    ]
    with pytest.warns(UserWarning, match="left out lines 5, 8-9; column 'decks'"):
        read_indices(["i.csv"])


def test_the_built_in_sets_read_without_a_warning():
    with warnings.catch_warnings(action="error"):
        assert [len(read_indices([name])) for name in ("i18", "fab-4")] == [18, 4]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("1x,T,0,stand", "'1x' is not a hand"),
        ("15,Z,0,stand", "'z' is not an upcard"),
        ("15,T,1.5,stand", "'1.5' is not an index"),
        ("15,T,50,stand", "'50' is not an index"),
        ("15,T,0,fold", "'fold' is not a move"),
        ("15,T,0,split", "hard 15 cannot split"),
        ("13,2,-1,hit", "hit at -1 could mean"),
        ("10,6,T,1,stand", "'10,6' could be two cards"),
        ("insurance,A,3,maybe", "'maybe' is not a move"),
        ("16,T,1,stand", "an earlier line"),
    ],
)
def test_a_bad_index_names_its_line(read, line, cause):
    with pytest.raises(UnreadableError, match=f"i.csv: Line 2: {re.escape(cause)}"):
        read(f"16,T,0,stand\n{line}\n")


@pytest.mark.parametrize(("text", "cause"), [("", "No index"), ('{\n"plays": []\n}', "JSON")])
def test_a_file_with_no_index_is_shown_a_template_that_reads(read, text, cause):
    with pytest.raises(UnreadableError, match=cause) as refusal:
        read(text)
    assert len(read(str(refusal.value).split("\n", 1)[1])) == 4


GRID = "Hard,2,3,4,5,6,7,8,9,10,A\n16,S,S,S,S,S,H,H,H,0+,H\n12,H,H,0-,-1-,S,H,H,H,H,H\n"


@pytest.mark.parametrize(
    ("key", "stands_from"),
    [
        ("Key: 0- means only when the running count is below zero.", (0, 0, 0)),
        ("0+ = any positive running count, 0- = any negative running count", (0, 0, 0)),
        ("- `0-`: RC < 0", (0, 0, 0)),
        ("0-,any negative count", (0, 0, 0)),
        ("0- means a count of -1 or less (as for 12 v 4), not 0 or more", (0, 0, 0)),
        ('Note: "0-" applies only below zero.', (0, 0, 0)),
        ("0- means zero or negative", (0, 1, 0)),
        ("0+ means a true count above 0", (1, 1, 0)),
        ("A minus sign means below that count", (0, 0, -1)),
        (
            "'+' after the index indicates that true count and above. '-' after the index indicates that "
            "true count and below. 0- indicates any negative running count",
            (0, 0, 0),
        ),
    ],
)
def test_a_key_says_whether_a_count_takes_in_its_own_number(read, key, stands_from):
    for text in (f"{key}\n{GRID}", GRID + key, GRID.replace("0+,H", f"0+,H,,{key}")):
        assert tuple(index.counts[0] for index in read(text)) == stands_from


@pytest.mark.parametrize(
    "line",
    [
        "Insurance: take it at 3+",
        "Insurance or even money: take at +3 and above",
        "Buy insurance when the true count is 3 or higher.",
        "Insurance,,,,,,,,,,3+",
        "Insurance,3+",
        "Key: 0- = any negative count. Insurance: always take at +3",
        "Insurance: yes at 3+; otherwise never",
        "0- means below zero. Take insurance from +3",
        "Play,Index\nInsurance,3",
    ],
)
def test_insurance_may_stand_beside_a_grid(read, line):
    for text in (f"{line}\n{GRID}", GRID + line):
        assert ("None", "insure", 3, 50) in plain(read(text))


def test_a_list_beside_a_grid_is_not_taken_for_its_rows(read):
    found = plain(read(f"Soft\n{GRID.replace('Hard', '')}Hard\n15,T,4,stand\nSurrender\n14 v T: 3+"))
    assert {("hard 15 against T", "stand", 4, 50), ("hard 14 against T", "surrender", 3, 50)} < found
    assert len(found) == 5


@pytest.mark.parametrize(
    "heading",
    [
        "Hand vs dealer",
        "Your hand vs. dealer's upcard",
        "Player v Dealer",
        "My cards versus dealer",
        "Hand / Upcard",
        "You against the dealer",
    ],
)
def test_one_heading_may_be_for_the_hand_and_the_upcard(read, notes, heading):
    text = f"{heading},Move,Index\nInsurance,Take,3\n16 vs 10,Stand,0\n12 v 4,Hit,<0"
    assert (plain(read(text)), notes) == (THREE, [])


@pytest.mark.parametrize(
    "move",
    [
        "Stand (else hit)",
        "Stand, otherwise hit",
        "Stand (hit otherwise)",
        "Stand (under -1: hit)",
        "Stand (hit if below)",
        "Stand; hit if lower",
        "Stand (if not, hit)",
        "Stand ≥ -1 / Hit < -1",
        "Stand (hit at -2 or lower)",
        "Stand from -1 up; hit below",
        "Stand at/above -1, but hit below -1",
        "Stand above, hit below",
        "Hit below -1 (else stand)",
        "Hit (stand at -1 or more)",
    ],
)
def test_a_move_may_name_the_other_side(read, notes, move):
    [index] = read(f"|Play|Index|Move|\n|13 vs 2|-1|{move}|")
    assert (index.move, index.counts[0], index.counts[-1], index.below, notes) == (
        Move.STAND,
        -1,
        50,
        Move.HIT,
        [],
    )


@pytest.mark.parametrize(
    "move", ["Hit (else stand)", "Stand (hit below 2)", "Stand at -1+, hit above -1", "Stand; hit"]
)
def test_two_sides_that_do_not_fit_are_refused(read, move):
    with pytest.raises(UnreadableError, match="Line 2"):
        read(f"|Play|Index|Move|\n|13 vs 2|-1|{move}|")


def test_a_note_on_a_count_does_not_take_the_count_away(read):
    found = read("Hand,Up,Move,Index,Why\n12,4,hit,0-,any negative running count")
    assert plain(found) == {("hard 12 against 4", "hit", -50, -1)}
