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


@pytest.mark.slow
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
    away = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(installed)}, "encoding": "utf-8"}
    where = subprocess.check_output([sys.executable, "-c", "import upcard; print(upcard.__file__)"], **away)
    assert where.startswith(str(installed))
    assert all((installed / "upcard" / name).exists() for name in ("py.typed", "tui/app.tcss"))
    assert "Dealer" in subprocess.check_output([sys.executable, "-m", "upcard"], input="10\n", **away)

    command = [sys.executable, "-m", "upcard", "web", "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, **away) as server:
        try:
            address = re.search(r"http://\S+/", server.stdout.readline())[0]
            assert "<title>Upcard" in httpx.get(address, trust_env=False).text
            assert (
                "javascript" in httpx.get(f"{address}shell/app.js", trust_env=False).headers["content-type"]
            )
        finally:
            server.terminate()


def blocks(page, language):
    return "\n".join(re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S))


@pytest.mark.parametrize("page", ["README.md", "docs/library.md"])
def test_the_examples_in_the_docs_run(page):
    runner = doctest.DocTestRunner()
    outcome = runner.run(doctest.DocTestParser().get_doctest(blocks(page, "pycon"), {}, page, page, 0))
    assert (outcome.failed, outcome.attempted > 0) == (0, True)


def test_the_environments_example_runs(capsys):
    exec(blocks("docs/gym.md", "python"), {})
    assert "This gives up" in capsys.readouterr().out


def test_the_librarys_examples_pass_strict_mypy_and_misspelt_rules_do_not(tmp_path):
    examples = doctest.DocTestParser().get_examples(blocks("docs/library.md", "pycon"))
    lines = "".join(example.source for example in examples).splitlines()
    mistakes = ['Rules(surrender="erly")', 'Rules().replace(surrender="erly")', "Rules().replace(deks=2)"]
    (program := tmp_path / "program.py").write_text("\n".join(lines + mistakes))
    command = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", program]
    report = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False).stdout
    faulted = [int(number) - len(lines) for number in re.findall(r"program\.py:(\d+): error", report)]
    assert faulted == [1, 2, 3], report


def test_the_manuals_links_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            linked = page.parent / (target or page.name)
            assert linked.exists(), (page.name, target)
            if anchor:
                titles = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.M)
                slugs = [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]
                assert anchor in slugs, (page.name, target, anchor)


def test_the_examples_in_the_docstrings_run():
    modules = {getattr(upcard, name).__module__ for name in upcard.__all__}
    outcomes = [doctest.testmod(importlib.import_module(module)) for module in modules]
    assert sum(outcome.failed for outcome in outcomes) == 0
    assert sum(outcome.attempted for outcome in outcomes) > 5


def test_every_public_name_is_documented():
    reference = (ROOT / "docs" / "library.md").read_text("utf-8")
    assert [name for name in upcard.__all__ if not re.search(rf"`{name}\b", reference)] == []
