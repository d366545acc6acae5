"""The variables of one open call: its own, its objects' attributes, and the globals that it uses."""

from __future__ import annotations

from collections.abc import Iterator
from types import FrameType, ModuleType
from typing import Any

from ..harness.solution import Solution
from .heap import Heap
from .recording import ObjectChanges, Value

GENERATOR_FLAG = 0x20  # inspect.CO_GENERATOR, without the cost of importing inspect.
UNCHANGING = (int, float, bool, str, type(None), range)


class OpenCall:
    def __init__(self, frame: FrameType, caller: OpenCall | None, queued_before: int) -> None:
        self.frame, self.caller, self.queued_before = frame, caller, queued_before
        self.is_generator = bool(frame.f_code.co_flags & GENERATOR_FLAG)
        # Its place among the recorded calls. It has none until one of its lines is recorded.
        self.number: int | None = None
        self.known: dict[str, tuple[Any, Value]] = {}

    def find_changes(
        self, heap: Heap, solution: Solution, objects: ObjectChanges
    ) -> Iterator[tuple[str, Value | None]]:
        """Each variable that is new, different or gone since the last time."""
        variables = read_variables(self.frame, solution)
        for name in self.known.keys() - variables.keys():
            del self.known[name]
            yield name, None
        for name, value in variables.items():
            old = self.known.get(name)
            if old and old[0] is value and type(value) in UNCHANGING:
                continue
            described = heap.describe(value, objects)
            self.known[name] = value, described
            if not old or old[1] != described:
                yield name, described


def read_variables(frame: FrameType, solution: Solution) -> dict[str, Any]:
    names = frame.f_globals
    found = {name: names[name] for name in frame.f_code.co_names if name in names}
    variables: dict[str, Any] = {}
    for name, value in {**found, **frame.f_locals}.items():
        if type(value) in UNCHANGING or type(value) is list:
            variables[name] = value
        elif not callable(value) and type(value) is not ModuleType:
            variables[name] = value
            if is_own_object(value, solution):
                variables.update((f"{name}.{key}", part) for key, part in vars(value).items())
    return variables


def is_own_object(value: Any, solution: Solution) -> bool:
    constructor = getattr(type(value).__init__, "__code__", None)
    return bool(constructor and solution.owns(constructor.co_filename)) and hasattr(
        value, "__dict__"
    )
