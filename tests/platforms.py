"""Marks for tests of what Windows does not have."""

import sys

import pytest

ON_WINDOWS = sys.platform == "win32"


def windows_has_no(thing):
    return pytest.mark.skipif(ON_WINDOWS, reason=f"Windows has no {thing}")


needs_devices = windows_has_no("/dev")
needs_modes = windows_has_no("file modes, apart from read-only")
needs_sh = windows_has_no("sh")
needs_signals = windows_has_no("signals that one process can send to another")
