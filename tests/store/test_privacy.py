import os
import stat

import pytest

from upcard.store.database import Database
from upcard.web.guard import saved_key

from helpers import CLASSIC, stacked_session
from platforms import needs_modes

pytestmark = needs_modes


@pytest.fixture(autouse=True)
def _generous_umask():
    before = os.umask(0)
    yield
    os.umask(before)


def modes(folder):
    return {path.name: stat.S_IMODE(path.stat().st_mode) for path in (folder, *folder.iterdir())}


def test_a_new_save_is_private(home, database):
    stacked_session(CLASSIC, "A 9 K 9", database).bet(10)
    saved_key(home)
    files = ("upcard.db", "upcard.db-wal", "upcard.db-shm", "web.key")
    assert modes(home) == {"home": 0o700} | dict.fromkeys(files, 0o600)


@pytest.mark.parametrize("create", [True, False])
def test_an_older_save_is_made_private(home, database, create):
    stacked_session(CLASSIC, "A 9 K 9", database).bet(10)
    (home / "settings.toml").touch()
    for path in (home, *home.iterdir()):
        path.chmod(0o755 if path.is_dir() else 0o644)
    with Database(create=create):
        assert sorted(modes(home).values()) == [0o600] * 4 + [0o700]


@pytest.mark.parametrize(("mode", "others"), [(0o755, ["notes.txt"]), (0o1777, [])])
def test_a_folder_with_other_uses_keeps_its_mode(home, mode, others):
    home.mkdir()
    home.chmod(mode)
    for name in others:
        (home / name).touch()
    Database().close()
    assert modes(home) == {"home": mode, "upcard.db": 0o600} | dict.fromkeys(others, 0o666)
