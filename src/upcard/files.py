"""Finding users' files, and writing them safely."""

import errno
import os
import re
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path
from typing import IO

from upcard.errors import UpcardError

MAX_FILE_BYTES = 1_000_000
FilePath = str | PathLike[str]


def user_path(path: FilePath) -> Path:
    """With `~` for the home folder. Unlike pathlib's own, it leaves a name like `~$chart.csv` alone."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def is_there(path: Path) -> bool:
    """Unlike `Path.exists` from Python 3.14 on, this raises if it is not allowed to look."""
    try:
        path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return False
    return True


def is_folder(path: Path) -> bool:
    return is_there(path) and path.is_dir()


def chosen_home() -> Path | None:
    """The one folder for all that Upcard keeps, if the user has named one."""
    return user_path(chosen) if (chosen := os.environ.get("UPCARD_HOME")) else None


@contextmanager
def writing(path: FilePath) -> Iterator[IO[bytes]]:
    """A file to write, which replaces any old one only once it is whole."""
    target = user_path(path)
    try:
        if (descriptor := _open_descriptor(target)) is not None:
            # The shell opened this, perhaps to append. Opening it again would empty it.
            sys.stdout.flush()
            with open(descriptor, "wb", closefd=False) as file:
                yield file
        elif is_there(target) and not target.is_file():  # A pipe or a device cannot be replaced.
            with target.open("wb") as file:
                yield file
        else:
            with _replacing(Path(os.path.realpath(target))) as file:
                yield file
    except BrokenPipeError:
        raise  # The reader has seen enough, which is no fault.
    except OSError as error:
        raise UpcardError(f"Cannot write {path}: {error.strerror}. Choose another place.") from None


def is_standard_output(path: FilePath) -> bool:
    """Whether anything printed would land in the middle of this file."""
    return _is_open_as(user_path(path), 1)


def _open_descriptor(path: Path) -> int | None:
    """The number under which this process was handed the file, if it was."""
    named = [int(path.name)] if re.fullmatch(r"/(dev|proc/self)/fd/\d{1,9}", str(path)) else []
    return next((number for number in (*named, 1, 2) if _is_open_as(path, number)), None)


def _is_open_as(path: Path, descriptor: int) -> bool:
    try:
        found = path.stat()
        # Windows numbers every device and pipe 0, so that they would all seem to be one file.
        return found.st_ino != 0 and os.path.samestat(found, os.fstat(descriptor))
    except OSError:
        return False


@contextmanager
def _replacing(target: Path) -> Iterator[IO[bytes]]:
    old = target.stat() if is_there(target) else None
    if old and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, "it is read-only")
    draft = target.with_name(f".upcard-{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as file:
            if old:
                # Not every system or disk has owners and modes, and only root may give a file away.
                with suppress(OSError, AttributeError):
                    os.chown(draft, old.st_uid if os.geteuid() == 0 else -1, old.st_gid)
                with suppress(OSError):
                    draft.chmod(stat.S_IMODE(old.st_mode))
            yield file
        try:
            draft.replace(target)
        except PermissionError:  # Windows does not replace a file that is open, as in a spreadsheet.
            raise UpcardError(
                f"Cannot replace {target}. Close any program that has it open, or choose another place."
            ) from None
    finally:
        draft.unlink(missing_ok=True)


def write_text(path: FilePath, text: str) -> None:
    with writing(path) as file:
        file.write(text.encode())
