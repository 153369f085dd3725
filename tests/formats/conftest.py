import pytest


@pytest.fixture
def notes(tmp_path, monkeypatch):
    """What a reader tells. The test runs among its files, so that notes name them briefly."""
    monkeypatch.chdir(tmp_path)
    return []
