"""The queue that a solution is given. It remembers how each grid looked when it was added."""

from __future__ import annotations

from typing import Any, NoReturn, TypedDict

from .course import Queue
from .values import Grid, as_rows


class QueueFull(BaseException):
    """Ends a run that has queued far more than it should. `except Exception` lets it through."""


class QueueMisuse(Exception):
    """The solution used the queue in a way that the course's Queue does not offer."""


class NoSuchMethod(QueueMisuse, AttributeError):
    pass


class NotAList(QueueMisuse, TypeError):
    pass


class Alteration(TypedDict):
    """The first grid that changed after it was queued."""

    index: int
    isShallowCopy: bool
    frames: list[Grid | None]  # All the added grids, as the call left them.


class Entry:
    def __init__(self, data: Any) -> None:
        self.data = data
        self.snapshot = as_rows(data)

    def is_altered(self) -> bool:
        return as_rows(self.data) != self.snapshot


class Recorder:
    """What has happened to a queue. An entry that is taken out and put back is not a new one."""

    def __init__(self, start: Grid, held: int, room: int) -> None:
        self.room = room
        self.earlier = [Entry(filler_grid(start, index)) for index in range(held)]
        self.waiting = list(self.earlier)
        self.added: list[Entry] = []
        self.taken: list[Entry] = []
        self.ran_out_of_room = False

    def add(self, data: Any) -> None:
        entry = Entry(data)
        for old in self.taken:
            if as_rows(old.data) == entry.snapshot:
                self.taken.remove(old)
                old.data = data
                self.waiting.append(old)
                return
        if len(self.added) == self.room:
            self.ran_out_of_room = True
            raise QueueFull
        self.added.append(entry)
        self.waiting.append(entry)

    def take(self) -> Any:
        if not self.waiting:
            raise IndexError("dequeue() used on empty queue")
        self.taken.append(self.waiting.pop(0))
        return self.taken[-1].data

    def frames(self) -> list[Grid | None]:
        return [entry.snapshot for entry in self.added]

    def is_intact(self) -> bool:
        """Whether it holds its earlier entries, unchanged, and then all that were added."""
        is_in_order = self.waiting == self.earlier + self.added
        return is_in_order and not any(entry.is_altered() for entry in self.earlier)

    def find_alteration(self, given: Grid) -> Alteration | None:
        for index, entry in enumerate(self.added):
            if entry.is_altered():
                others = [given, *(later.data for later in self.added[index + 1 :])]
                return {
                    "index": index,
                    "isShallowCopy": is_shallow_copy(entry.data, others),
                    "frames": [as_rows(each.data) for each in self.added],
                }
        return None


class RecordingQueue(Queue):
    def __init__(self, recorder: Recorder, disguise: type) -> None:
        super().__init__()
        self._recorder = recorder
        self._disguise = disguise

    def enqueue(self, data: Any) -> None:
        self._recorder.add(data)

    def dequeue(self) -> Any:
        return self._recorder.take()

    def get_front(self) -> Any:
        return None if self.is_empty() else self._recorder.waiting[0].data

    def is_empty(self) -> bool:
        return not self._recorder.waiting

    def __len__(self) -> int:
        return len(self._recorder.waiting)

    def __getattr__(self, name: str) -> NoReturn:
        raise NoSuchMethod(f"the queue has no {name}")

    def __getitem__(self, _: Any) -> NoReturn:
        raise NotAList("the queue cannot be indexed or looped over")

    def __reduce__(self) -> Any:
        """A copy is an ordinary queue, since what is added to it never reaches the caller."""
        return make_queue, ([entry.data for entry in self._recorder.waiting],)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """It passes for the solution's own Queue, in case that asks isinstance()."""
        return self._disguise


RecordingQueue.__name__ = "Queue"  # As it is to appear in a trace, or in an error's message.


def make_queue(items: list[Any]) -> Queue:
    queue = Queue()
    for item in items:
        queue.enqueue(item)
    return queue


def filler_grid(start: Grid, index: int) -> Grid:
    """No step leaves more than 7 items in a cell, so this is never mistaken for a real frame."""
    grid = [[0] * len(row) for row in start]
    grid[0][0] = 8 + index
    return grid


def is_shallow_copy(grid: Any, others: list[Any]) -> bool:
    if not isinstance(grid, list) or any(other is grid for other in others):
        return False
    rows = {id(row) for other in others if isinstance(other, list) for row in other}
    return any(id(row) in rows for row in grid)
