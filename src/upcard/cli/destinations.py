"""The files that a slow command will write, checked before the wait."""

from collections.abc import Iterable
from pathlib import Path

from upcard.errors import IllegalError
from upcard.files import is_folder, is_standard_output, user_path


def check_outputs(paths: Iterable[Path | None], as_json: bool) -> bool:
    """Refuse now what would fail later, and say whether a file goes to standard output."""
    named = [path for path in paths if path]
    is_piped = any(map(is_standard_output, named))
    if is_piped and as_json:
        raise IllegalError("--json takes standard output for itself. Save to a file, or leave it out.")
    for path in named:
        if is_folder(user_path(path)) or not is_folder(user_path(path).parent):
            raise IllegalError(f"Cannot write {path}. Name a file, in a folder that exists.")
    return is_piped
