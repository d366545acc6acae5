"""The queue that a solution is given."""

from __future__ import annotations

from typing import Any

from course import Queue
from values import as_rows


class Enough(BaseException):
    """Ends a run that has queued far more than it should."""


class Entry:
    def __init__(self, data: Any) -> None:
        self.data = data
        self.rows = as_rows(data)

    def is_altered(self) -> bool:
        return as_rows(self.data) != self.rows


class WatchedQueue(Queue):
    """Remembers how each entry looked when it came. One that is taken and put back is not new."""

    def __init__(self, earlier: list[Any], room: int) -> None:
        Queue.__init__(self)
        self._room = room
        self._earlier = [Entry(as_rows(grid)) for grid in earlier]
        self._added: list[Entry] = []
        self._taken: list[Entry] = []
        self._items.extend(self._earlier)

    def enqueue(self, data: Any) -> None:
        entry = Entry(data)
        for old in self._taken:
            if as_rows(old.data) == entry.rows:
                self._taken.remove(old)
                old.data = data
                self._items.append(old)
                return
        if len(self._added) == self._room:
            raise Enough
        self._added.append(entry)
        self._items.append(entry)

    def dequeue(self) -> Any:
        self._taken.append(self._items.popleft())
        return self._taken[-1].data

    def get_front(self) -> Any:
        return self._items[0].data if self._items else None

    def _report(self, given: Any) -> dict[str, Any]:
        in_order = list(self._items) == self._earlier + self._added
        report = {
            "kept": in_order and not any(entry.is_altered() for entry in self._earlier),
            "frames": [entry.rows for entry in self._added],
            "given": as_rows(given),
        }
        for index, entry in enumerate(self._added):
            if entry.is_altered():
                others = [given, *(later.data for later in self._added[index + 1 :])]
                altered = {"index": index, "isShallow": is_shallow_copy(entry.data, others)}
                frames = [as_rows(each.data) for each in self._added]
                return {**report, "altered": {**altered, "frames": frames}}
        return report


def is_shallow_copy(grid: Any, others: list[Any]) -> bool:
    if not isinstance(grid, list) or any(other is grid for other in others):
        return False
    rows = {id(row) for other in others if isinstance(other, list) for row in other}
    return any(id(row) in rows for row in grid)
