"""Gives each list, dict or array of a solution an id, and notices when its contents change."""

from __future__ import annotations

from collections import deque
from operator import is_
from typing import Any

from ..harness.values import TOO_LARGE, as_rows, as_text
from .marked_number import MarkedNumber
from .recording import HeapObject, ObjectChanges, Value

MUTABLE = (list, dict, set, deque)


class Tracked:
    """An object, and how it looked when it was last examined."""

    def __init__(self, object_id: int, value: Any) -> None:
        self.id = object_id
        self.value = value  # While the value is held here, Python cannot reuse its address.
        self.description: HeapObject | None = None
        self.rows: list[Tracked] = []
        # A shallow copy, to skip a list that is unchanged. With None, it is described every time.
        self.items: list[Any] | None = None


class Heap:
    """The mutable objects seen so far. The grid's size tells rows and grids from other lists."""

    def __init__(self, row_count: int, column_count: int) -> None:
        self.row_count, self.column_count = row_count, column_count
        self.tracked: dict[int, Tracked] = {}

    def track(self, value: Any) -> Tracked:
        if id(value) not in self.tracked:
            self.tracked[id(value)] = Tracked(len(self.tracked), value)
        return self.tracked[id(value)]

    def describe(self, value: Any, changes: ObjectChanges) -> Value:
        """The id of a mutable value, or the text of any other.

        It adds to `changes` if the value, or one of its rows, is new or has changed.
        """
        if type(value) not in MUTABLE and type(value).__name__ != "ndarray":
            return as_text(value)
        tracked = self.track(value)
        self.examine(tracked, changes)
        return tracked.id

    def examine(self, tracked: Tracked, changes: ObjectChanges) -> None:
        value, items = tracked.value, tracked.items
        if items is None or len(items) != len(value) or not all(map(is_, items, value)):
            self.describe_again(tracked, changes)
        for row in tracked.rows:
            self.examine(row, changes)

    def describe_again(self, tracked: Tracked, changes: ObjectChanges) -> None:
        value = tracked.value
        description: HeapObject = {"kind": "other", "text": as_text(value)}
        tracked.rows, tracked.items = [], None
        if self.is_row(value):
            tracked.items = value[:]
            description = {"kind": "numbers", "values": plain(value), "text": as_text(value)}
        elif type(value) is list and len(value) <= self.row_count and all(map(self.is_row, value)):
            tracked.items, tracked.rows = value[:], [self.track(row) for row in value]
            description = {"kind": "rows", "rows": [row.id for row in tracked.rows]}
        elif type(value) is list and not any(type(item) in MUTABLE for item in value):
            # A list such as [(0, 1), (2, 2)] stays as text, which changes only with its items.
            tracked.items = value[:]
        elif getattr(value, "shape", None) == (self.row_count, self.column_count):
            description = {"kind": "array", "values": as_rows(value) or []}
        if description != tracked.description:
            tracked.description = description
            changes.append((tracked.id, description))

    def is_row(self, value: Any) -> bool:
        """A row of a grid, or the start of one."""
        return (
            type(value) is list and len(value) <= self.column_count and all(map(is_number, value))
        )


def is_number(value: Any) -> bool:
    return type(value) in (int, float, MarkedNumber) and -TOO_LARGE < plain([value])[0] < TOO_LARGE


def plain(numbers: list[Any]) -> list[float]:
    return [number.value if type(number) is MarkedNumber else number for number in numbers]
