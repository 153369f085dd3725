"""The page's requests for making a backup, and for restoring one."""

from base64 import b64encode
from typing import NamedTuple

from upcard.api import Context, request
from upcard.backup import archive


class Backup(NamedTuple):
    name: str
    base64: str


class BackupWords(NamedTuple):
    words: str


@request("backup/contents")
async def contents(context: Context) -> BackupWords:
    return BackupWords(f"Saved here: {archive.contents_words(context.database)}.")


@request("backup/make")
async def make(context: Context) -> Backup:
    return Backup(archive.backup_name(), b64encode(archive.make_backup(context.database)).decode())


@request("backup/check")
async def check(context: Context, content: bytes, name: str) -> BackupWords:
    """What to ask before restoring this file."""
    with archive.opened_backup(content, name) as backup:
        return BackupWords(archive.restore_question(context.database, backup))


@request("backup/restore")
async def restore(context: Context, content: bytes, name: str) -> BackupWords:
    with archive.opened_backup(content, name) as backup:
        archive.restore(context.database, backup)
    context.close_sessions()
    return BackupWords(f"Restored {archive.contents_words(context.database)}.")
