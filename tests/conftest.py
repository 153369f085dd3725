import io
import json
import signal
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from upcard import background
from upcard.cli.app import main
from upcard.kernels import library
from upcard.local_runner import local_runner
from upcard.store.database import Database

from runners import stop_spare_process

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# A shell's background job ignores Ctrl-C, which some tests send, to themselves or to a child.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--kernels", type=Path, help="a folder with another build of the kernels")


def pytest_configure(config):
    library.FOLDER = config.getoption("kernels") or library.FOLDER


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks as slow what `make test` leaves to `make test-all`."""
    sampled = set()
    for item in items:
        is_repeat = item.get_closest_marker("soak") and item.function in sampled
        needs_browser = "browser" in item.fixturenames and not item.get_closest_marker("smoke")
        if is_repeat or needs_browser:
            item.add_marker("slow")
        sampled.add(item.function)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test may touch the real saves."""
    monkeypatch.setenv("UPCARD_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def runner():
    """Work runs as it does under a game. A spare process would keep this test's home."""
    background.use(local_runner())
    yield
    for job in list(background._unfinished):
        job.cancel()
    stop_spare_process()


@pytest.fixture
def database():
    with Database() as opened:
        yield opened


class Command:
    """Runs `upcard` in this process."""

    def __init__(self, monkeypatch, capsys):
        self.monkeypatch, self.capsys = monkeypatch, capsys

    def call(self, *args):
        self.monkeypatch.setattr(sys, "argv", ["upcard", *map(str, args)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, *self.capsys.readouterr()

    def text(self, *args):
        code, out, err = self.call(*args)
        assert (code, err) == (0, "")
        return out

    def json(self, *args):
        return json.loads(self.text(*args, "--json"))

    def refusal(self, *args):
        code, out, err = self.call(*args)
        assert (code, out) == (2, "")
        return err

    def typing(self, lines, *args):
        self.monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        return self.text(*args)


@pytest.fixture
def upcard(monkeypatch, capsys):
    return Command(monkeypatch, capsys)


@pytest.fixture(params=[128, 256], ids="{}-bit".format)
def vector_width(request, monkeypatch):
    """Runs a test with each build of the kernels."""
    if request.param > library.widest():
        pytest.skip("This processor has no vectors so wide.")
    monkeypatch.setattr(library, "widest", lambda: request.param)
