"""Calls a solution as each line of its input asks, and answers with a line of JSON.

It judges nothing and knows no answers. reply.ts describes the lines.
"""

from __future__ import annotations

import importlib.util
import json
import os
import random
import sys
import threading
import time
from collections.abc import Iterable
from functools import partial
from itertools import islice
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any, Callable

from course import Deque, Queue, Stack
from outline import read_source
from places import FOLDER, file_of, is_own, own_frames
from tracer import Tracer
from values import MOST_CELLS, as_number, as_rows, shown
from watch import Watch, confine, describe
from watched import WatchedQueue

FUNCTIONS = ("get_overflow_list", "overflow")


def arrange_imports() -> None:
    """Lets a neighbour hide a standard module, as Python does, unless it is itself a solution."""
    for path in Path(FOLDER).glob("*.py"):
        name = path.stem
        if name.isidentifier() and name != "__main__" and importlib.util.find_spec(name):
            if b"def overflow(" in path.read_bytes():
                path.unlink()
            else:
                sys.modules.pop(name, None)
    if not any(Path(FOLDER, name).exists() for name in ("a1_partc.py", "a1_partc")):
        stand_in = sys.modules["a1_partc"] = ModuleType("a1_partc")
        vars(stand_in).update(Queue=Queue, Stack=Stack, Deque=Deque)
    sys.path[0] = os.getcwd()


class Solution:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.source = read_source(str(path))
        arrange_imports()
        self.name = path.stem if path.exists() and path.stem != "__main__" else "solution"
        sys.argv[:] = [str(path)]

    def load(self) -> dict[str, Any]:
        """Imports the solution and its neighbours afresh, so that nothing is left of any call."""
        for name, loaded in list(sys.modules.items()):
            if str(getattr(loaded, "__dict__", {}).get("__file__")).startswith(FOLDER):
                del sys.modules[name]
        random.seed(0)
        self.module = ModuleType(self.name)
        self.module.__file__ = str(self.path)
        sys.modules.setdefault(self.name, self.module)
        names = vars(self.module)
        reply: dict[str, Any] = {}
        try:
            exec(compile(self.source, str(self.path), "exec", dont_inherit=True), names)  # noqa: S102
        except (SystemExit, EOFError) as error:
            # A demo below the functions, which asks for input or exits, does not make them wrong.
            if not all(name in names for name in FUNCTIONS):
                raise
            reply["cutShort"] = describe(error)
        # The queue passes for the solution's own Queue, in case it asks isinstance().
        theirs = property(lambda _: names.get("Queue", Queue))
        self.queue_class = type("Queue", (WatchedQueue,), {"__class__": theirs})
        return {**reply, "missing": [name for name in FUNCTIONS if not callable(names.get(name))]}

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        call = self.call_overflow if "room" in request else self.call_list
        if request.get("fresh"):
            watch.call(job["importSeconds"], self.load)
        if request.get("again"):
            call({**request, "trace": None})
            watch.parts = []
        return call(request)

    def call_list(self, request: dict[str, Any]) -> dict[str, Any]:
        grid = [row[:] for row in request["grid"]]
        run = observer(request, grid, None)

        def work() -> dict[str, Any]:
            result = run(partial(self.module.get_overflow_list, grid))
            cells = list(islice(result, MOST_CELLS)) if isinstance(result, Iterable) else None
            return {
                "list": {
                    "type": type(result).__name__,
                    "cellTypes": sorted({type(cell).__name__ for cell in cells or []}),
                    "cells": as_rows(cells),
                    "shown": shown(result),
                }
            }

        return watch.call(request["seconds"], work)

    def call_overflow(self, request: dict[str, Any]) -> dict[str, Any]:
        grid = [row[:] for row in request["grid"]]
        queue = self.queue_class(request["earlier"], request["room"])
        watch.parts.append(partial(queue._report, grid))
        run = observer(request, grid, queue)

        def work() -> dict[str, Any]:
            count = run(partial(self.module.overflow, grid, queue))
            return {"count": {"value": as_number(count), "shown": shown(count)}}

        reply = watch.call(request["seconds"], work)
        if request.get("listEach"):
            grids = [request["grid"], *(entry.rows or [] for entry in queue._added)]
            reply["lists"] = [
                self.call_list({"grid": g, "seconds": request["seconds"]}) for g in grids
            ]
        return reply


def observer(
    request: dict[str, Any], grid: list[Any], queue: WatchedQueue | None
) -> Callable[[Callable[[], Any]], Any]:
    """What makes the call: plainly, or while it records what the request asks for."""
    if request.get("trace"):
        tracer = Tracer(request["trace"], grid, queue, lambda: watch.give_up({"cut": True}))
        watch.parts.append(lambda: {"recording": tracer.report()})
        return tracer.run
    return with_nesting if request.get("nesting") else lambda work: work()


def with_nesting(work: Callable[[], Any]) -> Any:
    nesting: dict[str, int] = {}

    def measure(frame: FrameType, event: str, _: object) -> None:
        if event == "call" and is_own(frame):
            code, stack = frame.f_code, [outer.f_code for outer in own_frames(frame)]
            if all(outer.co_name != "get_overflow_list" for outer in stack):
                name = f"{file_of(frame)}:{code.co_firstlineno}:{code.co_name}"
                nesting[name] = max(nesting.get(name, 0), stack.count(code))

    watch.parts.append(lambda: {"nesting": nesting})
    threading.setprofile(measure)
    sys.setprofile(measure)
    try:
        return work()
    finally:
        sys.setprofile(None)
        threading.setprofile(None)


def skip_pauses() -> None:
    """A pause that lets a person watch each step would add up to many minutes here."""
    sleep = time.sleep

    def pause(seconds: Any) -> None:
        if seconds > job["longestPause"]:
            sleep(seconds)

    time.sleep = pause


def main() -> None:
    requests = os.fdopen(os.dup(0), "rb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    skip_pauses()
    watch.channel.write("\n" + job["greeting"] + "\n")
    watch.channel.flush()

    solution = Solution(Path(FOLDER, job["file"]))
    watch.send(watch.call(job["importSeconds"], solution.load))
    for line in requests:
        watch.send(solution.answer(json.loads(line)))


if __name__ == "__main__":
    job: dict[str, Any] = json.loads(Path(sys.argv[1]).read_bytes())
    confine(job["megabytes"])
    watch = Watch(job["importSeconds"])
    try:
        main()
    finally:
        os._exit(0)  # Without waiting for any thread that the solution started.
