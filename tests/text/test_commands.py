"""Commands that are printed for a player to copy."""

import json
import subprocess
import sys

import pytest

from upcard.text.commands import command_line

WORDS = [
    "plain",
    "My table",
    "--bets=1:2,2:4",
    "Salt & pepper",
    "it's",
    'The "Strip"',
    "C:\\a b\\",
    "(6:5)",
    "",
]


def test_this_computers_shell_gives_back_each_word():
    program = "import json, sys; print(json.dumps(sys.argv[1:]))"
    printed = subprocess.check_output(command_line(sys.executable, "-c", program, *WORDS), shell=True)
    assert json.loads(printed) == WORDS


@pytest.mark.parametrize(
    ("word", "typed"),
    [
        ("C:\\plans\\a.toml", "C:\\plans\\a.toml"),
        ("My table", '"My table"'),
        ("--bets=1:2,2:4", '"--bets=1:2,2:4"'),
        ('The "Strip"', '"The ""Strip"""'),
        ("a b\\", '"a b\\\\"'),
    ],
)
def test_windows_gets_double_quotes(monkeypatch, word, typed):
    monkeypatch.setattr(sys, "platform", "win32")
    assert command_line("upcard", word) == f"upcard {typed}"
