"""SQLite's files: ways to open them that leave nothing behind, and keep other accounts out."""

import os
import shutil
import sqlite3
import stat
from contextlib import closing, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

# How long to wait for another program's lock. Opening may have to wait for a migration, but a move
# holds up the whole screen.
OPENING_SECONDS, MOVE_SECONDS = 10, 2

PRIVATE_FOLDER, PRIVATE_FILE = 0o700, 0o600
# How the name of everything in a folder of saves begins.
_OUR_NAMES = ("upcard.db", "party", "settings.toml", "web.key", "cache", ".upcard-", ".DS_Store")


def log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def files_of(path: Path) -> list[Path]:
    """A database, and all that SQLite keeps beside it."""
    return [path.with_name(path.name + ending) for ending in ("", "-wal", "-shm", "-journal")]


def size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except (FileNotFoundError, NotADirectoryError):
        return 0


def uri_of(path: PurePath) -> str:
    """SQLite refuses a host in a URI, so a Windows network path keeps its server in the path."""
    text = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{text}" if text.startswith("/") else f"file:///{text}"


def connect(path: Path | None, options: str = "") -> sqlite3.Connection:
    """To a file, or to a new database in memory."""
    connection = sqlite3.connect(
        f"{uri_of(path)}?{options}" if path else ":memory:",
        uri=True,
        timeout=OPENING_SECONDS,
        isolation_level=None,
        check_same_thread=False,
    )
    # SQLite's own NOCASE knows only ASCII.
    connection.create_function("casefold", 1, lambda text: str(text).casefold(), deterministic=True)
    # On macOS a plain fsync leaves the data in the drive's own cache.
    connection.execute("PRAGMA fullfsync = ON")
    return connection


def unlock_side_files(path: Path) -> None:
    """SQLite gives them the mode that the save had then, and a read-only one would block saving for good."""
    for side in files_of(path)[1:]:
        with suppress(OSError):
            if not os.access(side, os.W_OK):
                side.chmod(side.stat().st_mode | stat.S_IWUSR)


def copy_into(copy: sqlite3.Connection, path: Path) -> None:
    """Read a database that cannot be written, with whatever its log holds."""
    if os.access(path, os.W_OK):
        with suppress(sqlite3.OperationalError):
            return _back_up(path, "mode=ro", copy)
    # Even `mode=ro` makes files beside the save; these two ways do not.
    if not size_of(log_of(path)):
        return _back_up(path, "immutable=1", copy)
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as folder:
        for file in (path, log_of(path)):
            shutil.copyfile(file, Path(folder, file.name))
        return _back_up(Path(folder, path.name), "", copy)


def close_untouched(connection: sqlite3.Connection, path: Path) -> None:
    """The last connection to close folds the log into the file, unless it is one that cannot write."""
    if size_of(log_of(path)):
        with suppress(sqlite3.Error), closing(connect(path, "mode=ro")) as reader:
            reader.execute("PRAGMA user_version")
            connection.close()
    connection.close()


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


def _back_up(path: Path, options: str, copy: sqlite3.Connection) -> None:
    with closing(connect(path, options)) as source:
        source.execute("SELECT count(*) FROM sqlite_master")
        source.backup(copy)


def _close_to_others(path: Path) -> None:
    # Not every disk has modes.
    with suppress(OSError):
        found = path.stat()
        is_open, is_for_everyone = found.st_mode & 0o077, found.st_mode & stat.S_ISVTX
        if os.name == "posix" and is_open and not is_for_everyone and found.st_uid == os.getuid():
            path.chmod(found.st_mode & 0o700)
