"""However a command's streams fail or it is stopped, there is no traceback."""

import os
import signal
import subprocess
import sys

import pytest

from platforms import ON_WINDOWS, needs_devices, needs_sh

needs_full_device = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has /dev/full")
NO_ROOM = "upcard: Cannot write the output: No space left on device. Send it somewhere else.\n"


def in_shell(line):
    script = f'"$0" -m upcard {line}'
    done = subprocess.run(["sh", "-c", script, sys.executable], input="", capture_output=True, text=True)
    return done.returncode, done.stdout, done.stderr


def in_python(source):
    # A test run in the background inherits a Ctrl-C that is ignored.
    source = f"import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n{source}"
    done = subprocess.run([sys.executable, "-c", source], capture_output=True, text=True)
    return done.returncode, done.stdout, done.stderr


@needs_full_device
@pytest.mark.parametrize("command", ["rules", "rules --json", "--help", "play"])
def test_output_to_a_full_disk(command):
    assert in_shell(f"{command} >/dev/full") == (2, "", NO_ROOM)


@needs_full_device
def test_an_export_to_a_full_disk_does_not_blame_the_save(upcard):
    upcard.typing(["1", "decline", "stand"] * 200, "play")
    refusal = "upcard: Cannot write /dev/full: No space left on device. Choose another place.\n"
    assert in_shell("history --csv /dev/full") == (2, "", refusal)


@needs_sh
@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("rules >&-", 0),
        ("play <&- >&- 2>&-", 0),
        ("rules nonsense 2>&-", 2),
        pytest.param("rules nonsense 2>/dev/full", 2, marks=needs_full_device),
        pytest.param("--nonsense 2>/dev/full", 2, marks=needs_full_device),
    ],
)
def test_closed_streams(line, status):
    assert in_shell(line) == (status, "", "")


@pytest.mark.parametrize(
    "command", ["rules", "rules --json", pytest.param("history --csv /dev/stdout", marks=needs_devices)]
)
def test_a_reader_that_has_left(command):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([sys.executable, "-m", "upcard", *command.split()], stdout=writer, stderr=-1)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


def test_ctrl_c_while_starting():
    source = """
import signal, sys
sys.addaudithook(lambda event, about: event == "import" and about[0] == "click" and signal.raise_signal(2))
from upcard.__main__ import main
main()"""
    # Windows' C library ends with status 3 for any signal that is raised and not handled.
    assert in_python(source) == (3 if ON_WINDOWS else -signal.SIGINT, "", "")


@pytest.mark.parametrize(
    ("statement", "status"),
    [
        ("ctypes.CFUNCTYPE(None)(lambda: signal.raise_signal(signal.SIGINT))()", 130),
        ("ctypes.CFUNCTYPE(None)(lambda: signal.raise_signal(signal.SIGTERM))()", 143),
        ("raise ImportError('half loaded') from KeyboardInterrupt()", 130),
    ],
)
def test_a_signal_that_a_library_swallows_or_disguises_still_stops(statement, status):
    source = f"""
import ctypes, signal
from upcard.cli.process import run
def command():
    {statement}
    print("went on")
run(command)"""
    assert in_python(source) == (status, "", "")


def test_a_fault_of_our_own_is_not_passed_off_as_an_interruption():
    source = """
import click
from upcard.cli.process import run
@click.command()
def command():
    raise EOFError("ran out of input")
run(lambda: command([], standalone_mode=False))"""
    status, _, complaint = in_python(source)
    assert (status, "EOFError: ran out of input" in complaint) == (1, True)


def test_a_pipe_gets_suits_and_bars_whatever_the_locale():
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "upcard", "odds", "--hand=T 6", "--up=T"]
    printed = subprocess.check_output(command, env=ascii_only).decode()
    assert ("█" in printed, "?" in printed) == (True, False)


@pytest.mark.parametrize("name", ["A*", "Ab?", "%OS% club"])
def test_a_word_reaches_its_command_as_it_was_given(upcard, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "Abc").touch()
    assert f"Saved {name}," in upcard.text("tables", "--name", name, "--set=decks=2")
