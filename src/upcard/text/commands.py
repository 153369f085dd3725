"""A command for a player to copy, quoted for their shell."""

import re
import shlex
import sys


def command_line(*words: object) -> str:
    return " ".join((_for_windows if sys.platform == "win32" else shlex.quote)(str(word)) for word in words)


def _for_windows(word: str) -> str:
    """The Command Prompt takes only double quotes. PowerShell needs them round a comma too."""
    if re.fullmatch(r"[\w\-.:/\\=+]+", word):
        return word
    # Before a quote, a backslash would escape it.
    return '"' + re.sub(r'(\\*)("|$)', r"\1\1\2\2", word) + '"'
