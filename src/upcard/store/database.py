"""Opening the save file safely, and turning SQLite's faults into advice."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from upcard.errors import UpcardError
from upcard.files import user_path
from upcard.store.schema import APPLICATION_ID, FORMAT_VERSION, MIGRATIONS

BUSY_SECONDS = 10
# Checking every page takes time in step with the file's size, and opening must stay quick.
FULL_CHECK_BYTES = 1_000_000
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)


class SaveError(UpcardError):
    """The save cannot be used."""


class DiskError(SaveError):
    """The disk is full, read-only or locked. The file itself is sound."""


class BusyError(DiskError):
    """Something else has held the file for too long."""


def home() -> Path:
    """The folder for saved data."""
    if chosen := os.environ.get("UPCARD_HOME"):
        return user_path(chosen)
    from platformdirs import user_data_path

    return user_data_path("upcard", appauthor=False)


class Database:
    """The save file. If it cannot be written, this is a copy in memory, and `trouble` says why."""

    def __init__(self, path: Path | None = None, *, create: bool = True) -> None:
        self.path = (path or home() / "upcard.db").absolute()
        self.trouble: str | None = None
        self.connection = _connect(":memory:")
        try:
            self._check_beside_log()
            with self.guarded():
                if create or self.path.exists():
                    self.path.parent.mkdir(parents=True, exist_ok=True)
                    self._replace_connection(_connect(self.path.as_uri()))
                self._prepare()
        except DiskError as error:
            self.trouble = str(error)
            self._work_in_memory()
        except SaveError:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.connection.close()

    @contextmanager
    def guarded(self) -> Iterator[sqlite3.Connection]:
        """The connection, with any fault reported as a `SaveError`."""
        try:
            yield self.connection
        except OSError as error:
            raise DiskError(f"Cannot save to {self.path} ({error.strerror}).") from None
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
            if code in _DAMAGE:
                raise self.damaged(str(error)) from None
            kind = BusyError if code == sqlite3.SQLITE_BUSY else DiskError
            raise kind(f"Cannot save to {self.path} ({error}).") from None

    @contextmanager
    def decoding(self) -> Iterator[None]:
        """Report saved values that make no sense as damage."""
        try:
            yield
        except (ValueError, LookupError, TypeError, ArithmeticError, AttributeError):
            raise self.damaged("a saved game in it makes no sense") from None

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All or nothing, and one copy of the game at a time."""
        with self.guarded() as connection, connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection

    def damaged(self, cause: str) -> SaveError:
        return SaveError(
            f"The save {self.path} is damaged ({cause}) and has been left as it is. "
            "Move its whole folder aside to start afresh, or to put a backup in its place."
        )

    def _check_beside_log(self) -> None:
        """Closing the file would fold a log left by a killed game into it, so look first without writing."""
        with suppress(DiskError), self.guarded():
            if self.path.exists() and self.path.with_name(f"{self.path.name}-wal").exists():
                self._replace_connection(_connect(f"{self.path.as_uri()}?mode=ro"))
                self._checked_version()

    def _prepare(self) -> None:
        if self._checked_version() < FORMAT_VERSION:
            with self.transaction() as connection:
                # Read again under the lock: another copy may have just done this.
                for migration in MIGRATIONS[self._checked_version() :]:
                    for statement in migration:
                        connection.execute(statement)
                connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        # The log spares a disk flush on each move. If another copy holds the file, a later start switches.
        with suppress(sqlite3.OperationalError):
            if self.connection.execute("PRAGMA journal_mode = WAL").fetchone() == ("wal",):
                self.connection.execute("PRAGMA synchronous = NORMAL")

    def _checked_version(self) -> int:
        owner, version, tables, size = self.connection.execute(
            """SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master),
                page_count * page_size
            FROM pragma_application_id, pragma_user_version, pragma_page_count, pragma_page_size"""
        ).fetchone()
        if version > FORMAT_VERSION:
            raise SaveError(
                f"The save {self.path} is from a newer Upcard (format {version}; this one reads up to "
                f"{FORMAT_VERSION}) and has been left as it is. "
                "Upgrade, or set UPCARD_HOME to another folder."
            )
        if tables and (owner != APPLICATION_ID or version < 1):
            raise self.damaged("it is not an Upcard save")
        if size <= FULL_CHECK_BYTES and self.connection.execute("PRAGMA quick_check(1)").fetchone() != (
            "ok",
        ):
            raise self.damaged("it fails SQLite's own check")
        return int(version)

    def _work_in_memory(self) -> None:
        self._replace_connection(_connect(":memory:"))
        # Without write access a logged file opens only as immutable.
        for mode in ("mode=ro", "immutable=1"):
            with suppress(DiskError), self.guarded():
                source = _connect(f"{self.path.as_uri()}?{mode}")
                try:
                    source.execute("SELECT count(*) FROM sqlite_master")
                    source.backup(self.connection)
                    break
                finally:
                    source.close()
        with self.guarded():
            self._prepare()

    def _replace_connection(self, connection: sqlite3.Connection) -> None:
        self.connection.close()
        self.connection = connection


def _connect(uri: str) -> sqlite3.Connection:
    connection = sqlite3.connect(
        uri, uri=True, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
    )
    # SQLite's own NOCASE knows only ASCII.
    connection.create_function("casefold", 1, str.casefold, deterministic=True)
    return connection
