"""The key in the link of `upcard web`, which keeps this computer's other accounts out of the save."""

import re
import secrets
from contextlib import suppress
from pathlib import Path

from upcard.store.privacy import create_privately

_KEY_BYTES = 16


def saved_key(folder: Path) -> str:
    """The same at every start. If it cannot be kept, it lasts for this run only."""
    path, key = folder / "web.key", secrets.token_hex(_KEY_BYTES)
    with suppress(OSError):
        create_privately(path)
        kept = path.read_text(errors="replace").strip()
        if re.fullmatch("[0-9a-f]+", kept) and len(kept) == len(key):
            return kept
        path.write_text(f"{key}\n")
    return key
