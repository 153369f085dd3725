"""The games or drills that a server keeps open."""

from typing import Generic, TypeVar

CAPACITY = 32
Key = TypeVar("Key")
Session = TypeVar("Session")


class LruCache(Generic[Key, Session]):
    """Sessions by their keys. The least recently used are closed."""

    def __init__(self) -> None:
        self._sessions: dict[Key, Session] = {}

    def find(self, key: Key) -> Session | None:
        return self.keep(key, self._sessions.pop(key)) if key in self._sessions else None

    def keep(self, key: Key, session: Session) -> Session:
        self._sessions[key] = session
        if len(self._sessions) > CAPACITY:
            del self._sessions[next(iter(self._sessions))]
        return session
