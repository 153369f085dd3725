import subprocess
import sys

import pytest

from upcard import Rules, __version__
from upcard.cli.app import COMMANDS
from upcard.rules.presets import PRESETS

from helpers import UPTIME, cases, flags

ROUND = ("round", "--seat", "10:T 9", "--dealer", "T 8")


@pytest.mark.parametrize("case", cases("rounds") + cases("table-rounds"), ids=lambda case: case["name"])
def test_worked_rounds(upcard, case):
    args = ["round", *flags(case, "rules", "dealer", "draws", "moves", "bankroll")]
    args += [f"--seat={seat}" for seat in case["seats"]]
    args += [f"--side={side}" for side in case.get("side", [])]
    if case["expect"] == "refused":
        assert upcard.refusal(*args).startswith("upcard: ")
        return
    got = upcard.json(*args)
    assert case["expect"] == {
        "dealer": " ".join(got["dealer"]["cards"]),
        "net": [seat["net"] for seat in got["seats"]],
        "hands": [[" ".join(hand["cards"]) for hand in seat["hands"]] for seat in got["seats"]],
    }


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ([], "still has to move"),
        (["--moves", "stand stand"], "one too many"),
        (["--moves", "hit"], "needs another card"),
        (["--moves", "stnad"], "Did you mean 'stand'"),
        (["--draws", "1"], "'1' is not a card"),
        (["--rules", "uptime", "--draws", "T T T"], "does not hold another 10"),
        (["--rules", "uptime", "--draws", "Qh Q♥"], "does not hold another Q♥"),
        (["--side", "21+3"], "not a side bet"),
        (["--side", "21+3=5"], "does not offer 21+3"),
        (["--side", "21+3=5", "--side", "21 + 3=1"], "twice"),
        (["--seat", "T 9"], "not a seat"),
        (["--seat", "5:T"], "two cards, not 1"),
        (["--bankroll", "nan"], "--bankroll"),
        (["--set", "deks=2"], "Did you mean 'decks'"),
        (["--set", "decks=9"], "from 1 to 8"),
        (["--set", "decks=1", "--set", "reshuffle_at=53"], "from 0 to 52"),
        (["--set", "peek=2"], "true or false"),
        (["--set", "min_bet=600"], "below min_bet"),
        (["--set", "self=1"], "Unknown rule"),
        (["--rules", "~$rules.toml"], "Cannot read"),
        (["--set", "decks"], "not key=value"),
        (["--rules", "uptme"], "Did you mean 'uptime'"),
        (["--rules", "missing.toml"], "Cannot read"),
    ],
)
def test_bad_input_names_its_cause(upcard, args, cause):
    assert cause in upcard.refusal(*ROUND, *args)


def test_cards_are_read_however_they_are_written(upcard):
    got = upcard.json("round", "--seat", "10: 10h,k♠️", "--dealer", "qD, 7♣", "--moves", "STAND")
    assert (got["seats"][0]["hands"][0]["cards"], got["dealer"]["cards"]) == (["T", "K"], ["Q", "7"])


def test_a_round_is_told_in_words(upcard):
    assert "Player 1 wins 10 with 19." in upcard.text(*ROUND, "--moves", "stand")


@pytest.mark.parametrize(("decks", "point"), [(1, 26), (2, 26), (6, 78), (8, 104)])
def test_the_reshuffle_point_follows_the_decks(upcard, decks, point):
    assert upcard.json("rules", "--set", f"decks={decks}")["reshuffle_at"] == point


def test_every_preset_is_listed(upcard):
    listing = upcard.text("rules")
    assert all(name in listing for name in PRESETS)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_rules_file_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    lines = [
        "# Café",
        "Preset = “uptime”",
        "surrender = false",
        "blackjack_pays = 1.5",
        "[rules]",
        "Decks = 2",
        'hit-soft-17 = "Yes"',
        "",
    ]
    (tmp_path / "mine.toml").write_bytes(newline.join(lines).encode(encoding))
    assert Rules.load(tmp_path / "mine.toml") == UPTIME.replace(decks=2, hit_soft_17=True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("surender = 'late'", "Did you mean 'surrender'"),
        ("decks = ", "line 1"),
        ("", "sets no rule"),
        ("decks = 2\nDecks = 4", "set twice"),
        ("#" * 1_000_001, "1 MB"),
    ],
    ids=["misspelt", "broken", "empty", "twice", "huge"],
)
def test_a_bad_rules_file_names_its_cause(upcard, tmp_path, text, cause):
    (tmp_path / "bad.toml").write_text(text + "\n")
    assert cause in upcard.refusal("rules", tmp_path / "bad.toml")


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_is_listed_and_has_examples(upcard, name):
    assert f"\n  {name} " in upcard.text("--help")
    assert f"upcard {name}" in upcard.text(name, "--help").partition("Examples:")[2]


def test_the_shell_completes_commands_and_presets(upcard, monkeypatch):
    assert "_UPCARD_COMPLETE=fish_complete" in upcard.text("completion", "fish")
    monkeypatch.setenv("_UPCARD_COMPLETE", "bash_complete")
    for typed, completed in (("hi", "history"), ("play --rules up", "uptime")):
        monkeypatch.setenv("COMP_WORDS", f"upcard {typed}")
        monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
        assert upcard.text() == f"plain,{completed}\n"


def test_version(upcard):
    assert upcard.text("--version") == f"upcard {__version__}\n"


def test_dealing_a_hand_loads_no_numerical_library():
    modules = "upcard.cli.app, upcard.cli.play, upcard.cli.round, upcard.plain.table, upcard.tui.menu"
    code = f"import sys, {modules}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"numpy"} & set(loaded.split())
