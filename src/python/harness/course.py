"""Stand-ins for the collections that the course has students write in a1_partc."""

from __future__ import annotations

from collections import deque
from typing import Any


class Container:
    """What the course's three collections have in common."""

    def __init__(self, cap: int = 10) -> None:
        self._items: deque[Any] = deque()
        self._capacity = max(cap, 1)

    def capacity(self) -> int:
        while self._capacity < len(self):
            self._capacity *= 2
        return self._capacity

    def is_empty(self) -> bool:
        return not self._items

    def __len__(self) -> int:
        return len(self._items)

    def _add_front(self, data: Any) -> None:
        self._items.appendleft(data)

    def _add_back(self, data: Any) -> None:
        self._items.append(data)

    def _take_front(self) -> Any:
        return self._items.popleft()

    def _take_back(self) -> Any:
        return self._items.pop()

    def _front(self) -> Any:
        return self._items[0] if self._items else None

    def _back(self) -> Any:
        return self._items[-1] if self._items else None


class Queue(Container):
    dequeue, get_front = Container._take_front, Container._front

    def enqueue(self, data: Any) -> None:
        self._add_back(data)


class Stack(Container):
    push, pop, get_top = Container._add_back, Container._take_back, Container._back


class Deque(Container):
    push_front, pop_front, get_front = Container._add_front, Container._take_front, Container._front
    push_back, pop_back, get_back = Container._add_back, Container._take_back, Container._back
