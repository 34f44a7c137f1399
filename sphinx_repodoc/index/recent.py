"""Decide which loaded things stay in memory."""

from collections import deque
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)

MOST_PASSING = 16
_MOST_SEEN = 3000


class Recent(Generic[Key]):
    """A thing stays for long only when it is loaded a second time.

    Most work goes through all files once, and is much faster if each reuses the memory of the last
    few, which the processor still has in its cache.
    """

    def __init__(self, room: int, drop: Callable[[Key], object]) -> None:
        """*room* is the total size of what stays."""
        self._room = room
        self._drop = drop
        self._seen: set[Key] = set()
        self._passing: deque[Key] = deque()
        self._staying: deque[tuple[Key, int]] = deque()
        self._used = 0

    def admit(self, key: Key, size: int = 1) -> None:
        """Make room for a thing that is about to be loaded."""
        if key in self._seen:
            self._make_room(size)
            self._staying.append((key, size))
            self._used += size
            return
        if len(self._seen) == _MOST_SEEN:
            self._seen.clear()
        self._seen.add(key)
        if len(self._passing) == min(self._room, MOST_PASSING):
            self._drop(self._passing.popleft())
        self._passing.append(key)

    def clear(self) -> None:
        self._make_room(self._room)
        self._seen.clear()
        while self._passing:
            self._drop(self._passing.pop())

    def _make_room(self, size: int) -> None:
        while self._staying and self._used + size > self._room:
            oldest, freed = self._staying.popleft()
            self._used -= freed
            self._drop(oldest)
