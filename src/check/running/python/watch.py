"""Holds each call to its limits, and sends the replies."""

from __future__ import annotations

import json
import math
import os
import sys
import threading
from contextlib import suppress
from time import process_time, sleep
from traceback import walk_tb
from types import FrameType
from typing import Any, Callable, NoReturn

from outline import loop_around
from places import FOLDER, is_own, own_frames, place
from watched import Enough

if sys.platform != "win32":
    import resource

TICK = 0.02


class Watch:
    """Times calls from a thread of its own, where no `except:` of the solution's can interfere."""

    def __init__(self) -> None:
        self.channel = os.fdopen(os.dup(1), "w")
        self.lock = threading.RLock()
        # The parts of the reply, which are asked for however the call ends.
        self.parts: list[Callable[[], dict[str, Any]]] = []
        self.running: tuple[float, float] | None = None
        threading.Thread(target=self.patrol, args=(threading.get_ident(),), daemon=True).start()

    def call(self, seconds: float, work: Callable[[], dict[str, Any]]) -> dict[str, Any]:
        # The kernel's limit catches a long built-in, which would keep the patrol from running.
        set_limit("RLIMIT_CPU", math.ceil(process_time() + seconds) + 1)
        self.running = (process_time(), seconds)
        try:
            return work()
        except Enough:
            return {"cut": True}
        except BaseException as error:  # noqa: BLE001 - even exit() is the solution's to answer for
            return {"problem": describe(error)}
        finally:
            self.running = None

    def send(self, reply: dict[str, Any]) -> None:
        with self.lock:
            for part in self.parts:
                reply = {**part(), **reply}
            self.parts = []
            self.channel.write(json.dumps(reply, separators=(",", ":")) + "\n")
            self.channel.flush()

    def give_up(self, reply: dict[str, Any]) -> NoReturn:
        with self.lock:
            try:
                self.send({**reply, "last": True})
            finally:
                os._exit(0)

    def patrol(self, thread: int) -> None:
        parent, watched, ticks = os.getppid(), None, 0
        # The frames that have been open all along, innermost first, and the lines seen in each.
        stuck: dict[FrameType, set[int]] = {}
        while os.getppid() == parent:
            sleep(TICK)
            running = self.running
            ticks = ticks + 1 if running is watched else 0
            watched = running
            if running is None or ticks < 5:
                continue
            frames = own_frames(sys._current_frames()[thread])
            if ticks == 5:
                stuck = {frame: set() for frame in frames}
            stuck = {f: stuck[f] | {f.f_lineno} - {None} for f in frames if f in stuck}
            began, seconds = running
            # Processor time does not depend on the machine's load. Ticks catch a call that waits.
            if process_time() - began > seconds or ticks * TICK > 3 * seconds:
                self.give_up({"problem": {"kind": "time", **endless_loop(stuck)}})
        os._exit(0)


def endless_loop(stuck: dict[FrameType, set[int]]) -> dict[str, Any]:
    for frame, lines in stuck.items():
        if lines:
            return place(frame.f_code.co_filename, loop_around(frame.f_code.co_filename, lines))
    return {}


def set_limit(name: str, value: int) -> None:
    if sys.platform != "win32":
        with suppress(ValueError, OSError):  # macOS refuses a limit on memory.
            limit = getattr(resource, name)
            resource.setrlimit(limit, (value, resource.getrlimit(limit)[1]))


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
