"""The text of a user's file, however their editor saved it."""

import os

from upcard.errors import UnreadableError
from upcard.files import MAX_FILE_BYTES, FilePath, user_path

# Tried in order where there is no byte order mark. Latin-1 takes the five bytes that Windows-1252 leaves out.
_ENCODINGS = ["utf-8", "windows-1252", "latin-1"]
# What word processors put in place of plain characters.
_TYPOGRAPHY = str.maketrans("\u00a0\u202f“”\u2018\u2019−–—", "  \"\"''---", "\ufeff\u200b\x1a")


def read_text(path: FilePath) -> str:
    """A small text file in UTF-8, UTF-16 or Windows-1252."""
    return decoded_text(read_bytes(path, MAX_FILE_BYTES), path)


def read_bytes(path: FilePath, limit: int) -> bytes:
    """One byte past the limit at most, which is enough to show that the file is over it."""
    try:
        with user_path(path).open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        # Windows says only that permission is denied.
        cause = "it is a folder" if os.path.isdir(user_path(path)) else error.strerror  # noqa: PTH112
        raise UnreadableError(f"Cannot read {path}: {cause}. Check the path.") from None


def decoded_text(data: bytes, path: FilePath) -> str:
    """The same for a file's bytes. `path` is what a refusal calls it."""
    from bs4.dammit import UnicodeDammit  # Slow to load, and most commands read no file.

    if len(data) > MAX_FILE_BYTES:
        raise UnreadableError(f"{path} is over the limit of 1 MB. Is it the right file?")
    text = UnicodeDammit(data, user_encodings=_ENCODINGS).unicode_markup or ""
    if "\0" in text:
        raise UnreadableError(f"{path} is not a text file. Save it as plain text or CSV.")
    return text


def plain_text(text: str) -> str:
    """The text with plain spaces, quotes, minus signs and line ends."""
    return plain_line_ends(text.translate(_TYPOGRAPHY))


def plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
