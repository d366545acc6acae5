"""Imports a solution and calls its functions, and reports what they did. It judges nothing."""

from __future__ import annotations

import sys
import threading
from collections.abc import Iterable
from itertools import islice
from typing import Callable, Literal, TypedDict

from .course import Queue
from .endings import Ending, describe_ending
from .recording_queue import Alteration, Recorder, RecordingQueue
from .solution import Solution
from .values import MAX_CELLS, Grid, as_number, as_rows, as_text, copy_grid
from .watchdog import IMPORT_SECONDS, Watchdog

# A solution may recurse over cells as well as steps, which takes far more than Python's usual
# 1,000 calls on a long run. Before Python 3.11, each call also takes room on the thread's stack.
MAX_RECURSION_LIMIT = 50_000
STACK_BYTES = 64 * 2**20


class ImportReport(TypedDict):
    kind: Literal["import"]
    ending: Ending
    missing: list[str]


class ListAnswer(TypedDict):
    type: str
    cellTypes: list[str]
    cells: Grid | None
    text: str


class ListReport(TypedDict):
    kind: Literal["list"]
    ending: Ending
    answer: ListAnswer | None
    changedGrid: bool


class Count(TypedDict):
    value: float | None
    text: str


class OverflowReport(TypedDict):
    kind: Literal["overflow"]
    ending: Ending
    count: Count | None
    frames: list[Grid | None]
    isQueueIntact: bool
    alteration: Alteration | None
    given: Grid | None


class Call:
    """One piece of a solution's work. It can be reported on at any time, even while it hangs."""

    def __init__(self, solution: Solution, cells_to_visit: int) -> None:
        self.solution = solution
        # Processor time: over 100 times what a plain solution needs, or 10 times on a huge run.
        self.seconds = min(0.5 + cells_to_visit / 2000, 10 + cells_to_visit / 20_000)
        self.recursion_limit = min(1000 + 4 * cells_to_visit, MAX_RECURSION_LIMIT)

    def work(self) -> None:
        raise NotImplementedError

    def run(self, watchdog: Watchdog) -> Ending:
        sys.setrecursionlimit(self.recursion_limit)
        try:
            watchdog.run(self.work, self.seconds)
        except BaseException as error:  # noqa: BLE001 - even exit() is the solution's to answer for
            return describe_ending(error, self.solution)
        return {"kind": "returned"}


class ImportCall(Call):
    def __init__(self, solution: Solution) -> None:
        super().__init__(solution, 0)
        self.seconds = IMPORT_SECONDS

    def work(self) -> None:
        self.solution.load()

    def report(self, ending: Ending) -> ImportReport:
        return {"kind": "import", "ending": ending, "missing": self.solution.missing_functions()}


class ListCall(Call):
    def __init__(self, solution: Solution, start: Grid) -> None:
        super().__init__(solution, len(start) * len(start[0]))
        self.start = start
        self.grid = copy_grid(start)
        self.answer: ListAnswer | None = None

    def work(self) -> None:
        result = self.solution.names["get_overflow_list"](self.grid)
        cells = list(islice(result, MAX_CELLS)) if isinstance(result, Iterable) else None
        self.answer = {
            "type": type(result).__name__,
            "cellTypes": sorted({type(cell).__name__ for cell in cells or []}),
            "cells": as_rows(cells),
            "text": as_text(result),
        }

    def report(self, ending: Ending) -> ListReport:
        changed = as_rows(self.grid) != self.start
        return {"kind": "list", "ending": ending, "answer": self.answer, "changedGrid": changed}


class OverflowCall(Call):
    def __init__(self, solution: Solution, start: Grid, held: int, room: int) -> None:
        """The queue holds `held` grids beforehand, and the call is cut after it adds `room`."""
        super().__init__(solution, len(start) * len(start[0]) * room)
        self.recursion_limit = max(self.recursion_limit, 1000 + 4 * room)
        self.grid = copy_grid(start)
        self.recorder = Recorder(start, held, room)
        self.count: Count | None = None

    def work(self) -> None:
        theirs = self.solution.names.get("Queue")
        queue = RecordingQueue(self.recorder, theirs if isinstance(theirs, type) else Queue)
        result = self.solution.names["overflow"](self.grid, queue)
        self.count = {"value": as_number(result), "text": as_text(result)}

    def report(self, ending: Ending) -> OverflowReport:
        # A bare `except:` can catch the end of the queue's room, and return as if all were well.
        is_cut = self.recorder.ran_out_of_room and ending["kind"] == "returned"
        return {
            "kind": "overflow",
            "ending": {"kind": "cut"} if is_cut else ending,
            "count": None if is_cut else self.count,
            "frames": self.recorder.frames(),
            "isQueueIntact": self.recorder.is_intact(),
            "alteration": self.recorder.find_alteration(self.grid),
            "given": as_rows(self.grid),
        }


def run_on_deep_stack(work: Callable[[], None]) -> None:
    """Only a new thread can be given a larger stack. An error in it is raised again here."""
    errors: list[BaseException] = []

    def guarded_work() -> None:
        try:
            work()
        except BaseException as error:  # noqa: BLE001
            errors.append(error)

    usual_size = threading.stack_size(STACK_BYTES)
    thread = threading.Thread(target=guarded_work, daemon=True)
    thread.start()
    threading.stack_size(usual_size)
    while thread.is_alive():
        thread.join(0.2)  # On Windows, Ctrl+C is noticed only between two waits.
    if errors:
        raise errors[0]
