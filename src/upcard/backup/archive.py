"""A backup is the save's SQLite file, compressed with gzip, whose checksum shows any damage."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from upcard.errors import UnreadableError, quoted
from upcard.history.queries import History
from upcard.rules import chips_text
from upcard.store.database import Database, NewerError, SaveError
from upcard.text.grammar import listed, plural

# A million rounds come to about 60 MB, and unpack to 270.
MOST_BACKUP_BYTES, MOST_SAVE_BYTES = 200_000_000, 1_000_000_000
CAREERS_NAMED = 3
_GZIP, _SQLITE = b"\x1f\x8b", b"SQLite format 3\0"


def backup_name() -> str:
    return f"upcard-{date.today()}.upcard"


def make_backup(database: Database) -> bytes:
    with TemporaryDirectory() as folder, database.guarded() as connection:
        # Unlike a copy of the file, this takes in the log, and leaves out what has been deleted.
        connection.execute("VACUUM INTO ?", [str(copy := Path(folder, "upcard.db"))])
        return gzip.compress(copy.read_bytes(), compresslevel=3)


@contextmanager
def opened_backup(content: bytes, name: str) -> Iterator[Database]:
    """A copy of the save in it, checked whole and brought up to date."""
    if len(content) > MOST_BACKUP_BYTES:
        raise UnreadableError(f"{quoted(name)} is over the limit of {MOST_BACKUP_BYTES:,} bytes.")
    if not content.startswith(_GZIP):
        raise UnreadableError(
            f"{quoted(name)} is not a backup of Upcard's. One has a name like {backup_name()}."
        )
    with TemporaryDirectory() as folder:
        try:
            _unpack(content, path := Path(folder, "upcard.db"))
            backup = _checked(path)
        except NewerError:
            raise UnreadableError(f"{quoted(name)} is from a newer Upcard. Update this one first.") from None
        except (SaveError, EOFError, gzip.BadGzipFile, zlib.error):
            raise UnreadableError(f"{quoted(name)} is damaged, so nothing was replaced.") from None
        with backup:
            yield backup


def contents_words(database: Database) -> str:
    """Such as `12 rounds: Ann with 520 at Classic`."""
    past = History(database)
    held = [f"{each.player} with {chips_text(each.bankroll)} at {each.game}" for each in past.careers()]
    if not held:
        return "no rounds"
    others = [f"{len(held) - CAREERS_NAMED} more"] if len(held) > CAREERS_NAMED else []
    return f"{plural(past.totals()[0], 'round')} ({listed(held[:CAREERS_NAMED] + others)})"


def restore_question(database: Database, backup: Database) -> str:
    return (
        f"The backup holds {contents_words(backup)}. It will replace all that is saved here: "
        f"{contents_words(database)}, and any lessons, plans and named tables."
    )


def restore(database: Database, backup: Database) -> None:
    """All or nothing. Any game that is open elsewhere finds itself out of date, and loads again."""
    if database.trouble:
        raise SaveError(f"Nothing was replaced. {database.trouble}")
    with database.transaction() as connection:
        [(newest,)] = connection.execute("SELECT coalesce(max(revision), 0) FROM games")
    backup.connection.execute("UPDATE games SET revision = revision + ?", [newest + 1])
    with database.guarded("save to") as connection:
        backup.connection.backup(connection)


def _unpack(content: bytes, path: Path) -> None:
    with gzip.open(io.BytesIO(content)) as packed, path.open("wb") as file:
        while chunk := packed.read(1 << 20):
            if file.tell() + file.write(chunk) > MOST_SAVE_BYTES:
                raise UnreadableError(f"That backup unpacks to over the limit of {MOST_SAVE_BYTES:,} bytes.")
    with path.open("rb") as file:
        if file.read(len(_SQLITE)) != _SQLITE:
            raise SaveError


def _checked(path: Path) -> Database:
    backup = Database(path)
    try:
        with backup.guarded() as connection:
            # A trigger would run whenever the game saved.
            extras = connection.execute(
                "SELECT 1 FROM sqlite_master WHERE type IN ('trigger', 'view')"
            ).fetchall()
            if extras or connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
                raise SaveError
        History(backup).careers()
    except SaveError:
        backup.close()
        raise
    return backup
