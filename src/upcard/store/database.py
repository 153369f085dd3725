"""Opening the save file safely, and turning SQLite's faults into advice."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from upcard.engine.codec import NONSENSE
from upcard.errors import UpcardError
from upcard.files import chosen_home, is_there
from upcard.store.connection import (
    MOVE_SECONDS,
    close_untouched,
    connect,
    copy_into,
    create_privately,
    log_of,
    make_private,
    size_of,
    unlock_side_files,
)
from upcard.store.schema import APPLICATION_ID, FORMAT_VERSION, migrate, missing_columns

# Checking every page takes time in step with the file's size, and opening must stay quick.
FULL_CHECK_BYTES = 1_000_000
_SMALLEST_PAGE = 512
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
# A spoiled header and spoiled text have no error code of their own.
_DAMAGE_WORDS = ("unsupported file format", "Could not decode")


class SaveError(UpcardError):
    """The save cannot be used."""


class NewerError(SaveError):
    """The save is in a format that came after this version."""


class DiskError(SaveError):
    """The disk is full or read-only, or the file is locked. The file itself is sound."""


class BusyError(DiskError):
    """Something else has held the file for too long."""


def home() -> Path:
    """The folder for saved data."""
    if chosen := chosen_home():
        return chosen
    from platformdirs import user_data_path

    return user_data_path("upcard", appauthor=False)


class Database:
    """The save file. If it cannot be written, this is a copy in memory, and `trouble` says why.

    `create=False` is for reading: it makes no file, and refuses one that it cannot read.
    """

    def __init__(self, path: Path | None = None, *, create: bool = True) -> None:
        self.path = (path or home() / "upcard.db").absolute()
        self.trouble: str | None = None
        self.connection = connect(None)
        self._can_write_file = False
        self._damage: SaveError | None = None
        try:
            try:
                self._open(create)
            except DiskError as error:
                # A lock passes, and a game begun on a copy would never be saved.
                if create and isinstance(error, BusyError):
                    raise
                self.trouble = str(error)
                self._work_in_memory(create)
        except SaveError:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._damage and self._can_write_file:
            close_untouched(self.connection, self.path)
        self._can_write_file = False
        self.connection.close()

    @contextmanager
    def guarded(self, doing: str = "read") -> Iterator[sqlite3.Connection]:
        """The connection, with any fault reported as a `SaveError`."""
        try:
            yield self.connection
        except OSError as error:
            raise DiskError(f"Cannot {doing} {self.path} ({error.strerror}).") from None
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in _DAMAGE_CODES or str(error).startswith(_DAMAGE_WORDS):
                raise self.damaged(str(error).partition(" with text")[0]) from None
            if code == sqlite3.SQLITE_BUSY:
                raise BusyError(f"Another program is holding {self.path}. Close it, or try again.") from None
            raise DiskError(f"Cannot {doing} {self.path} ({error}).") from None

    @contextmanager
    def decoding(self) -> Iterator[None]:
        """Report saved values that make no sense as damage."""
        try:
            yield
        except NONSENSE:
            raise self.damaged("a saved game in it makes no sense") from None

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All or nothing, and one copy of the game at a time."""
        if self._damage:
            raise self._damage
        with self.guarded("save to") as connection, connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection

    def damaged(self, cause: str) -> SaveError:
        """The error to raise. From here on nothing is written to the file."""
        self._damage = SaveError(
            f"The save {self.path} is damaged ({cause}) and has been left as it is. "
            "Move its whole folder aside to start afresh, or to put a backup in its place."
        )
        return self._damage

    def _open(self, create: bool) -> None:
        make_private(self.path)
        with self.guarded("save to"):
            has_log = size_of(log_of(self.path)) > 0
            if has_log and size_of(self.path) < _SMALLEST_PAGE:
                # SQLite would take this for a new database, and delete the log.
                raise self.damaged("it is empty or missing, though its log is there")
            if is_there(self.path) and not os.access(self.path, os.W_OK):
                raise DiskError(f"Cannot save to {self.path} (it is read-only).")
            unlock_side_files(self.path)
            if has_log:
                # Closing would fold the log of a killed game into the file, so look first without writing.
                self._replace_connection(connect(self.path, "mode=ro"))
                self._checked_version(every_page=create)
            if create or is_there(self.path):
                create_privately(self.path)
                self._replace_connection(connect(self.path))
                self._can_write_file = True
            self._prepare()
            self.connection.execute(f"PRAGMA busy_timeout = {MOVE_SECONDS * 1000}")

    def _work_in_memory(self, may_start_afresh: bool) -> None:
        self._replace_connection(connect(None))
        try:
            with self.guarded():
                if is_there(self.path):
                    copy_into(self.connection, self.path)
        except DiskError as error:
            if not may_start_afresh:
                raise DiskError(f"{error} Check its permissions, and that nothing else holds it.") from None
        with self.guarded():
            self._prepare()

    def _prepare(self) -> None:
        if self._checked_version() < FORMAT_VERSION:
            with self.transaction() as connection:
                # Read again under the lock: another copy may have just done this.
                migrate(connection, self._checked_version(every_page=True), FORMAT_VERSION)
        if sys.platform == "emscripten":
            # A browser stores the file's changes all or none, so it needs no log beside it.
            self.connection.execute("PRAGMA journal_mode = MEMORY")
            return
        if self.connection.execute("PRAGMA journal_mode").fetchone() == ("delete",):
            self._checked_version(every_page=True)
        # The log spares a disk flush on each move. If another copy holds the file, a later start switches.
        with suppress(sqlite3.OperationalError):
            if self.connection.execute("PRAGMA journal_mode = WAL").fetchone() == ("wal",):
                self.connection.execute("PRAGMA synchronous = NORMAL")

    def _checked_version(self, *, every_page: bool = False) -> int:
        owner, version, tables, size = self.connection.execute(
            """SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master),
                page_count * page_size
            FROM pragma_application_id, pragma_user_version, pragma_page_count, pragma_page_size"""
        ).fetchone()
        if version > FORMAT_VERSION and owner == APPLICATION_ID:
            raise NewerError(
                f"The save {self.path} is from a newer Upcard (format {version}; this one reads up to "
                f"{FORMAT_VERSION}) and has been left as it is. "
                "Upgrade, or set UPCARD_HOME to another folder."
            )
        if (tables or version) and (owner != APPLICATION_ID or version < 1):
            raise self.damaged("it is not an Upcard save")
        if missing := missing_columns(self.connection, version):
            raise self.damaged(f"it has lost {min(missing)}")
        if every_page or size <= FULL_CHECK_BYTES:
            [(verdict,)] = self.connection.execute("PRAGMA quick_check(1)")
            if verdict != "ok":
                raise self.damaged("it fails SQLite's own check")
        return int(version)

    def _replace_connection(self, connection: sqlite3.Connection) -> None:
        self.close()
        self.connection = connection
