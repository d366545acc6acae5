"""Calls a solution on the grids of a job, and reports what it did as lines of JSON.

It judges nothing and knows no answers. reply.ts describes the lines.
"""

from __future__ import annotations

import importlib.util
import json
import math
import numbers
import os
import random
import sys
import threading
from collections import deque
from collections.abc import Iterable, Sized
from contextlib import suppress
from itertools import islice
from pathlib import Path
from time import process_time, sleep
from traceback import walk_stack, walk_tb
from types import FrameType, ModuleType
from typing import Any, Callable, NoReturn

if sys.platform != "win32":
    import resource

FUNCTIONS = ("get_overflow_list", "overflow")
FOLDER = os.getcwd() + os.sep
TICK = 0.02
MEGABYTE = 2**20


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
    enqueue, dequeue, get_front = Container._add_back, Container._take_front, Container._front


class Stack(Container):
    push, pop, get_top = Container._add_back, Container._take_back, Container._back


class Deque(Container):
    push_front, pop_front, get_front = Container._add_front, Container._take_front, Container._front
    push_back, pop_back, get_back = Container._add_back, Container._take_back, Container._back


class WatchedQueue(Queue):
    """Remembers how each entry looked when it came, and stops a solution that floods it."""

    def __init__(self, earlier: list[Any]) -> None:
        Queue.__init__(self)
        self._earlier = earlier
        self._items.extend([row[:] for row in grid] for grid in earlier)
        self._looks: dict[int, str] = {}

    def enqueue(self, data: Any) -> None:
        self._items.append(data)
        self._looks.setdefault(id(data), repr(data))
        if len(self) > job["mostQueued"]:
            watch.give_up({"kind": "flood"})

    def _report(self) -> dict[str, Any]:
        entries, held = list(self._items), len(self._earlier)
        added = entries[held : held + job["mostFrames"]]
        return {
            "kept": [as_rows(entry) for entry in entries[:held]] == self._earlier,
            "queued": len(entries) - held,
            "frames": [as_rows(entry) for entry in added],
            "altered": [self._looks.get(id(entry)) != repr(entry) for entry in added],
        }


class Watch:
    """Times calls from a thread of its own, where no `except:` of the solution's can interfere."""

    def __init__(self) -> None:
        self.channel = os.fdopen(os.dup(1), "w")
        self.lock = threading.RLock()
        self.reply: dict[str, Any] = {}
        self.queue: WatchedQueue | None = None
        self.running: tuple[str, float, float] | None = None

    def call(self, name: str, seconds: float, work: Callable[[], object]) -> None:
        # The kernel's limit catches a long built-in, which would keep this thread from running.
        set_limit("RLIMIT_CPU", math.ceil(process_time() + seconds) + 1)
        self.running = (name, process_time(), seconds)
        try:
            work()
        except BaseException as error:  # noqa: BLE001 - even exit() is the solution's to answer for
            self.give_up(describe(error))
        self.running = None

    def send(self) -> None:
        with self.lock:
            queued = {} if self.queue is None else self.queue._report()
            self.channel.write(json.dumps({**self.reply, **queued}, separators=(",", ":")) + "\n")
            self.channel.flush()
            self.reply, self.queue = {}, None

    def give_up(self, problem: dict[str, Any]) -> NoReturn:
        with self.lock:
            self.reply["problem"] = {**problem, "during": self.running and self.running[0]}
            try:
                self.send()
            finally:
                os._exit(0)

    def patrol(self, thread: int) -> None:
        parent, watched, ticks = os.getppid(), None, 0
        earlier: set[FrameType] = set()
        while os.getppid() == parent:
            sleep(TICK)
            running = self.running
            ticks = ticks + 1 if running is watched else 0
            watched = running
            if running is None:
                continue
            if ticks == 5:
                earlier = set(own_frames(sys._current_frames()[thread]))
            _, began, seconds = running
            # Processor time does not depend on the machine's load. Ticks catch a call that waits.
            if process_time() - began > seconds or ticks * TICK > 3 * seconds:
                # The function that has been open all along is the one to blame, on every run.
                stack = own_frames(sys._current_frames()[thread])
                stuck = [frame.f_code for frame in stack if frame in earlier]
                where = place(stuck[0].co_filename, stuck[0].co_firstlineno) if stuck else {}
                self.give_up({"kind": "time", **where})
        os._exit(0)


def set_limit(name: str, value: int) -> None:
    if sys.platform != "win32":
        with suppress(ValueError, OSError):  # macOS refuses a limit on memory.
            limit = getattr(resource, name)
            resource.setrlimit(limit, (value, resource.getrlimit(limit)[1]))


def is_own(frame: FrameType) -> bool:
    return frame.f_code.co_filename.startswith(FOLDER)


def own_frames(innermost: FrameType) -> list[FrameType]:
    return [frame for frame, _ in walk_stack(innermost) if is_own(frame)]


def place(path: str | None, line: int | None) -> dict[str, Any]:
    if path and line and path.startswith(FOLDER):
        return {"place": {"file": path[len(FOLDER) :], "line": line}}
    return {}


def describe(error: BaseException) -> dict[str, Any]:
    own = [(f.f_code.co_filename, line) for f, line in walk_tb(error.__traceback__) if is_own(f)]
    where, text = place(*own[-1]) if own else {}, str(error)
    if isinstance(error, SyntaxError):
        where, text = place(error.filename, error.lineno) or where, error.msg
    elif isinstance(error, RecursionError) and own:
        # The line that recurses says more than the one where the stack happened to run out.
        recent = own[-500:]
        where, text = place(*max(recent, key=recent.count)), ""
    name = type(error).__name__
    kind = "syntax" if isinstance(error, SyntaxError) else "exception"
    return {"kind": kind, "name": name, "text": text.replace(FOLDER, "")[:200], **where}


def as_number(value: Any) -> float | None:
    is_real = isinstance(value, numbers.Real)
    return float(value) if is_real and abs(value) < 2**53 else None


def as_rows(value: Any) -> list[list[Any]] | None:
    """Rows of plain numbers, from lists, tuples or arrays; None from anything else."""
    if not isinstance(value, Sized) or not isinstance(value, Iterable):
        return None
    try:
        if sum(map(len, value)) + len(value) > job["mostCells"]:
            return None
        rows = [[v if type(v) is int and -99 < v < 99 else as_number(v) for v in r] for r in value]
    except TypeError:
        return None
    return None if any(None in row for row in rows) else rows


def shown(value: Any) -> str:
    """Only what is the same in every run: no addresses."""
    plain = value is None or isinstance(value, (int, float, str, list, tuple, set, dict))
    text = repr(value) if plain else ""
    return (
        text if text and len(text) <= 60 and " at 0x" not in text else f"a {type(value).__name__}"
    )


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


def load(path: Path, module: ModuleType) -> None:
    source = path.read_bytes()
    arrange_imports()
    try:
        text = importlib.util.decode_source(source)
    except (SyntaxError, UnicodeDecodeError):
        text = source.decode("latin-1")
    module.__file__ = str(path)
    module.__name__ = path.stem if path.exists() and path.stem != "__main__" else "solution"
    sys.modules.setdefault(module.__name__, module)
    sys.argv[:] = [str(path)]
    try:
        exec(compile(text, str(path), "exec", dont_inherit=True), vars(module))  # noqa: S102
    except (SystemExit, EOFError) as error:
        # A demo below the functions, which asks for input or exits, does not make them wrong.
        if not all(hasattr(module, name) for name in FUNCTIONS):
            raise
        watch.reply["cutShort"] = describe(error)
    watch.reply["missing"] = [name for name in FUNCTIONS if not callable(vars(module).get(name))]


def call_list(module: ModuleType, grid: list[list[int]]) -> None:
    result = module.get_overflow_list([row[:] for row in grid])
    cells = list(islice(result, job["mostCells"])) if isinstance(result, Iterable) else None
    watch.reply["list"] = {
        "type": type(result).__name__,
        "cellTypes": sorted({type(cell).__name__ for cell in cells or []}),
        "cells": as_rows(cells),
        "shown": shown(result),
    }


def call_overflow(module: ModuleType, trial: dict[str, Any], queue: WatchedQueue) -> None:
    nesting: dict[str, int] = {}

    def measure(frame: FrameType, event: str, _: object) -> None:
        if event == "call" and is_own(frame):
            code, stack = frame.f_code, [outer.f_code for outer in own_frames(frame)]
            if all(outer.co_name != "get_overflow_list" for outer in stack):
                name = f"{code.co_filename[len(FOLDER) :]}:{code.co_firstlineno}:{code.co_name}"
                nesting[name] = max(nesting.get(name, 0), stack.count(code))

    if job["measureNesting"]:
        threading.setprofile(measure)
        sys.setprofile(measure)
    count = module.overflow(trial["grid"], queue)
    sys.setprofile(None)
    watch.reply.update(count={"value": as_number(count), "shown": shown(count)}, nesting=nesting)


def queue_class(module: ModuleType) -> type[WatchedQueue]:
    """Passes for the solution's own Queue, in case it asks isinstance()."""
    theirs = vars(module).get("Queue", Queue)
    return type("Queue", (WatchedQueue,), {"__class__": property(lambda _: theirs)})


def main() -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    set_limit("RLIMIT_AS", job["megabytes"] * MEGABYTE)
    set_limit("RLIMIT_FSIZE", 16 * MEGABYTE)
    set_limit("RLIMIT_CORE", 0)
    random.seed(0)
    threading.Thread(target=watch.patrol, args=(threading.get_ident(),), daemon=True).start()
    watch.channel.write("\n" + job["greeting"] + "\n")
    watch.channel.flush()

    path = Path(FOLDER, job["file"])
    module = ModuleType("solution")
    watch.call("import", job["importSeconds"], lambda: load(path, module))
    watch.send()
    make_queue = queue_class(module)

    def attempt(trial: dict[str, Any]) -> None:
        watch.call(FUNCTIONS[0], job["callSeconds"], lambda: call_list(module, trial["grid"]))
        queue = watch.queue = make_queue(trial["earlier"])
        watch.call(FUNCTIONS[1], job["callSeconds"], lambda: call_overflow(module, trial, queue))
        watch.send()

    for trial in job["trials"]:
        if process_time() > job["totalSeconds"]:
            watch.give_up({"kind": "slow"})
        attempt(trial)


if __name__ == "__main__":
    job: dict[str, Any] = json.loads(Path(sys.argv[1]).read_bytes())
    watch = Watch()
    try:
        main()
    finally:
        os._exit(0)  # Without waiting for any thread that the solution started.
