"""A small cache, for the games and drills that are kept open between requests."""

from typing import Generic, TypeVar

CAPACITY = 32
Key = TypeVar("Key")
Value = TypeVar("Value")


class LruCache(Generic[Key, Value]):
    """Past `CAPACITY`, the least recently used value is dropped."""

    def __init__(self) -> None:
        self._values: dict[Key, Value] = {}

    def find(self, key: Key) -> Value | None:
        return self.keep(key, self._values.pop(key)) if key in self._values else None

    def keep(self, key: Key, value: Value) -> Value:
        self._values[key] = value
        if len(self._values) > CAPACITY:
            del self._values[next(iter(self._values))]
        return value
