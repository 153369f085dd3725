"""SQLite's files, and ways to open them that leave nothing behind."""

import os
import shutil
import sqlite3
import stat
from contextlib import closing, suppress
from pathlib import Path, PurePath

# How long to wait for another program's lock. Opening may have to wait for a migration, but a move
# holds up the whole screen.
OPENING_SECONDS, MOVE_SECONDS = 10, 2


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
    rest = path.as_uri().removeprefix("file://")
    return f"file://{rest}" if rest.startswith("/") else f"file:////{rest}"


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


def _back_up(path: Path, options: str, copy: sqlite3.Connection) -> None:
    with closing(connect(path, options)) as source:
        source.execute("SELECT count(*) FROM sqlite_master")
        source.backup(copy)
