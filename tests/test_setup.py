"""Finding a Python, and the pins."""

import os
import shutil
import subprocess
import sys

import pytest
from packaging.requirements import Requirement

from helpers import ROOT
from platforms import needs_sh


class Computer:
    """An empty folder to set up in, and a PATH that holds only the Pythons put there."""

    def __init__(self, folder):
        self.folder, self.programs = folder, folder / "bin"
        self.programs.mkdir()
        (self.programs / "cat").symlink_to(shutil.which("cat"))

    def install(self, name, version, pretence="", place=None):
        """A Python that claims this version, and that only notes a request for a venv."""
        program = (place or self.programs) / name
        program.write_text(f"""#!/bin/sh
[ "$1" = -m ] && echo "{name} $*" && exit
exec "{sys.executable}" -c "import platform, sys
sys.version_info, platform.python_version = {version}, lambda: '{version[0]}.{version[1]}'
sys.platform = 'linux'
{pretence}
$2"
""")
        program.chmod(0o755)

    def set_up(self, python=""):
        command = [shutil.which("sh"), ROOT / "scripts" / "make-venv"]
        environment = os.environ | {"PATH": str(self.programs), "PYTHON": python}
        return subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, text=True)


@pytest.fixture
def computer(tmp_path):
    return Computer(tmp_path)


@needs_sh
def test_an_old_python_and_the_venv_that_it_left_are_passed_over(computer):
    (old := computer.folder / ".venv" / "bin").mkdir(parents=True)
    for name in ("python", "pip"):
        computer.install(name, (3, 9), place=old)
    computer.install("python3", (3, 9))
    computer.install("python3.12", (3, 12))
    assert computer.set_up().stdout == "python3.12 -m venv --clear .venv\n"
    assert computer.set_up(python="python3").returncode == 2


@needs_sh
@pytest.mark.parametrize(
    ("version", "pretence", "fault"),
    [
        ((3, 10), "", "python3 is version 3.10, not 3.11 to 3.15"),
        ((3, 16), "", "python3 is version 3.16, not 3.11 to 3.15"),
        ((3, 12), "sys.modules['ensurepip'] = None", "install python3-venv"),
    ],
)
def test_with_no_good_python_it_says_what_is_needed(computer, version, pretence, fault):
    computer.install("python3", version, pretence)
    done = computer.set_up()
    assert (done.returncode, done.stdout) == (2, "")
    assert fault in done.stderr


@pytest.mark.parametrize("python", ["3.11", "3.12", "3.15"])
@pytest.mark.parametrize(
    ("system", "machine"),
    [("linux", "x86_64"), ("darwin", "arm64"), ("darwin", "x86_64"), ("win32", "AMD64")],
)
def test_each_system_gets_one_pin_for_a_package(python, system, machine):
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    where = {"python_version": python, "sys_platform": system, "platform_machine": machine}
    names = [pin.name for pin in pins if pin.marker is None or pin.marker.evaluate(where)]
    assert sorted(names) == sorted(
        {pin.name for pin in pins} - ({"colorama"} if system != "win32" else set())
    )
