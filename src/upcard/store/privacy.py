"""Keeping the save from this computer's other accounts. On Windows a user's own folder does that."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from upcard.store.connection import files_of

PRIVATE_FOLDER, PRIVATE_FILE = 0o700, 0o600
# How the name of everything in a folder of saves begins.
_OUR_NAMES = ("upcard.db", "party", "settings.toml", "web.key", "cache", ".upcard-", ".DS_Store")


def create_privately(path: Path) -> None:
    """An empty file and its folder, unless they are there. SQLite gives its side files the same mode."""
    path.parent.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
    # An existing file is never opened: closing it would drop this process's locks on it.
    with suppress(FileExistsError):
        path.touch(PRIVATE_FILE, exist_ok=False)


def make_private(database: Path) -> None:
    """Close an existing save, and what is kept beside it, to others.

    A folder that also holds other things may be open for a reason, and is left as it is.
    """
    folder = database.parent
    for path in (*files_of(database), folder / "settings.toml", folder / "web.key"):
        _close_to_others(path)
    with suppress(OSError):
        if all(path.name.startswith(_OUR_NAMES) for path in folder.iterdir()):
            _close_to_others(folder)


def _close_to_others(path: Path) -> None:
    # Not every disk has modes.
    with suppress(OSError):
        found = path.stat()
        is_open, is_for_everyone = found.st_mode & 0o077, found.st_mode & stat.S_ISVTX
        if os.name == "posix" and is_open and not is_for_everyone and found.st_uid == os.geteuid():
            path.chmod(found.st_mode & 0o700)
