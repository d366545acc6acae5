"""Finds out whether it is recursion that leads a solution from one step to the next.

For each queued grid it takes the calls that were open when that grid first existed. With
recursion, the calls of one step are still open during the next, so they pile up:

    recursion   overflow | overflow, overflow | overflow, overflow, overflow
    a loop      overflow | overflow           | overflow

A helper that recurses over the cells, or that counts the steps afterwards, leaves no such pile.
"""

from __future__ import annotations

import sys
import threading
from collections import deque
from collections.abc import Iterator
from itertools import chain, count, takewhile
from types import FrameType, ModuleType
from typing import Any, Literal, NamedTuple, TypedDict

from .calls import Call, OverflowCall
from .endings import Ending
from .recording_queue import RecordingQueue
from .solution import Solution
from .values import Grid

# One cell overflows in each of its eight steps, and the negative cells rule out a takeover.
EIGHT_STEPS = [
    [2, 2, 2, 2, 2, 2, 2, 2, 0, -1, 0],
    [0, 0, 0, 0, 0, 0, 0, 0, 0, -1, 0],
]
ROOM = 16
# With fewer steps than this, a pile that does not grow says too little.
MIN_STEPS = 5
SEQUENCES = (list, tuple, deque)


class RecursionReport(TypedDict):
    kind: Literal["recursion"]
    ending: Ending
    start: Grid
    isRecursive: bool | None  # None if the run was too short to tell.


class Sighting(NamedTuple):
    """When some contents of the grid were first seen, and the calls that were open then."""

    time: int
    stack: list[FrameType]


class RecursionCall(Call):
    def __init__(self, solution: Solution, start: Grid | None = None) -> None:
        self.start = start or EIGHT_STEPS
        self.rows, self.columns = len(self.start), len(self.start[0])
        self.plain_call = OverflowCall(solution, self.start, held=0, room=ROOM)
        super().__init__(solution, self.rows * self.columns * ROOM)
        self.seconds *= 10  # Every call and return is looked at.
        self.clock = count()
        self.sightings: dict[tuple[Any, ...], Sighting] = {}
        self.steps: list[Sighting] = []

    def work(self) -> None:
        threading.setprofile(self.observe)
        sys.setprofile(self.observe)
        try:
            self.plain_call.work()
        finally:
            sys.setprofile(None)
            threading.setprofile(None)

    def report(self, ending: Ending) -> RecursionReport:
        stacks = [step.stack for step in sorted(self.steps, key=lambda step: step.time)]
        still_open = [len({*one} & {*following}) for one, following in zip(stacks, stacks[1:])]
        is_recursive: bool | None = len(set(still_open)) >= 3
        if not is_recursive and (len(stacks) < MIN_STEPS or ending["kind"] != "returned"):
            is_recursive = None
        return {
            "kind": "recursion",
            "ending": ending,
            "start": self.start,
            "isRecursive": is_recursive,
        }

    def observe(self, frame: FrameType, event: str, result: Any) -> None:
        if event == "call" and frame.f_code is RecordingQueue.enqueue.__code__:
            self.note_step(frame)
        elif event in ("call", "return") and self.solution.owns(frame.f_code.co_filename):
            if event == "call" and frame.f_back:
                self.note_grids(frame.f_back, [])
            self.note_grids(frame, [result])

    def note_step(self, enqueue: FrameType) -> None:
        contents = self.read_cells(enqueue.f_locals["data"]) or ()
        is_known = contents in self.sightings
        self.steps.append(self.sightings.pop(contents) if is_known else self.make_sighting(enqueue))

    def note_grids(self, frame: FrameType, results: list[Any]) -> None:
        for value in with_parts([*frame.f_locals.values(), *results]):
            contents = self.read_cells(value)
            if contents and contents not in self.sightings:
                self.sightings[contents] = self.make_sighting(frame)

    def make_sighting(self, frame: FrameType) -> Sighting:
        outermost_first = reversed(self.solution.own_frames(frame))
        # The assignment asks for overflow to be recursive, whatever get_overflow_list does.
        stack = takewhile(lambda call: call.f_code.co_name != "get_overflow_list", outermost_first)
        return Sighting(next(self.clock), list(stack))

    def read_cells(self, value: Any) -> tuple[Any, ...] | None:
        """The cells in row order, if the value is a grid: as rows, flat, a dict or an array."""
        if type(value) is dict:
            value = list(value.values())
        elif type(value).__name__ == "ndarray":
            value = value.tolist()
        if type(value) not in SEQUENCES:
            return None
        if len(value) == self.rows and all(type(row) in SEQUENCES for row in value):
            value = list(chain.from_iterable(value))
        if len(value) != self.rows * self.columns or not set(map(type, value)) <= {int, float}:
            return None
        return tuple(value)


def with_parts(values: list[Any]) -> Iterator[Any]:
    """A grid may be an attribute of a board object, or one in a list of grids."""
    for value in values:
        if type(value) is int:
            continue
        yield value
        if type(value) in SEQUENCES:
            if value and type(value[0]) in SEQUENCES and len(value) <= ROOM:
                yield from value
        elif not isinstance(value, (type, ModuleType, RecordingQueue)):
            yield from list(getattr(value, "__dict__", {}).values())
