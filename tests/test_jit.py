import errno

from numba.core.caching import IndexDataCacheFile

from upcard.jit import compiled, when_compiling


def test_compiling_is_announced_once_and_survives_a_full_disk(monkeypatch, tmp_path):
    attempts, told = [], []

    def no_room(*_):
        attempts.append(True)
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(IndexDataCacheFile, "save", no_room)
    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path))

    @compiled
    def doubled(number):
        return 2 * number

    with when_compiling(lambda: told.append(True)):
        assert (doubled(21), doubled(0.5)) == (42, 1)
    assert (len(attempts), len(told)) == (2, 1)
