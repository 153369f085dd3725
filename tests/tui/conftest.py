import pytest


@pytest.fixture(autouse=True)
def slow_fingers(monkeypatch):
    """A test types faster than anyone, so no two of its keys are a double tap."""
    monkeypatch.setattr("upcard.table.taps.DOUBLE_TAP_SECONDS", 0)
    monkeypatch.setattr("upcard.table.taps.KEY_REPEAT_SECONDS", 0)


@pytest.fixture
def bouncing_keys(slow_fingers, monkeypatch):
    """The same key twice is a double tap, however busy the computer is."""
    monkeypatch.setattr("upcard.table.taps.DOUBLE_TAP_SECONDS", 600)
    monkeypatch.setattr("upcard.table.taps.KEY_REPEAT_SECONDS", 600)
