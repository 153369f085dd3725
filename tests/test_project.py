"""The installed package, and the examples in the docs."""

import doctest
import importlib
import os
import re
import subprocess
import sys

import httpx
import pytest

import upcard

from helpers import ROOT


def test_a_wheel_plays_and_serves_the_page_from_outside_the_checkout(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    [wheel] = tmp_path.glob("*.whl")
    installed = tmp_path / "installed"
    subprocess.run(
        [
            sys.executable,
            "-m",
            "pip",
            "install",
            "-q",
            "--no-index",
            "--no-deps",
            "--target",
            installed,
            wheel,
        ],
        check=True,
    )
    away = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(installed)}, "text": True}
    where = subprocess.check_output([sys.executable, "-c", "import upcard; print(upcard.__file__)"], **away)
    assert where.startswith(str(installed))
    assert all((installed / "upcard" / name).exists() for name in ("py.typed", "tui/app.tcss"))
    assert "Dealer" in subprocess.check_output([sys.executable, "-m", "upcard"], input="10\n", **away)

    command = [sys.executable, "-m", "upcard", "web", "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, **away) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())[0]
            assert "<title>Upcard" in httpx.get(address, trust_env=False).text
            assert "javascript" in httpx.get(f"{address}app.js", trust_env=False).headers["content-type"]
        finally:
            server.terminate()


@pytest.mark.parametrize("page", ["README.md", "docs/library.md"])
def test_the_examples_in_the_docs_run(page):
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", (ROOT / page).read_text(), re.S))
    runner = doctest.DocTestRunner()
    outcome = runner.run(doctest.DocTestParser().get_doctest(examples, {}, page, page, 0))
    assert (outcome.failed, outcome.attempted > 0) == (0, True)


def test_the_examples_in_the_docstrings_run():
    modules = {getattr(upcard, name).__module__ for name in upcard.__all__}
    outcomes = [doctest.testmod(importlib.import_module(module)) for module in modules]
    assert sum(outcome.failed for outcome in outcomes) == 0
    assert sum(outcome.attempted for outcome in outcomes) > 5


def test_every_public_name_is_documented():
    reference = (ROOT / "docs" / "library.md").read_text()
    assert [name for name in upcard.__all__ if not re.search(rf"`{name}\b", reference)] == []
