"""Holds each call to its limits, and sends the replies."""

from __future__ import annotations

import faulthandler
import json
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

TICK = 0.02
MEGABYTE = 2**20
# How many seconds over its limit a call may keep the patrol from running.
GRACE = 2


class Watch:
    """Times calls from a thread of its own, where no `except:` of the solution's can interfere."""

    def __init__(self, seconds: float) -> None:
        self.descriptor = os.dup(1)
        self.channel = os.fdopen(self.descriptor, "w")
        if sys.platform != "win32":  # A fork of the solution's must not keep the channel open.
            os.register_at_fork(after_in_child=self.channel.close)
        self.seconds = seconds
        self.lock = threading.RLock()
        # The parts of the reply, which are asked for however the call ends.
        self.parts: list[Callable[[], dict[str, Any]]] = []
        self.running: tuple[float, float] | None = None
        threading.Thread(target=self.patrol, args=(threading.get_ident(),), daemon=True).start()

    def call(self, seconds: float, work: Callable[[], dict[str, Any]]) -> dict[str, Any]:
        if seconds != self.seconds:
            self.seconds = seconds
            self.put_off_alarm()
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

    def put_off_alarm(self) -> None:
        """A long built-in keeps the patrol from running. The alarm, being in C, goes off anyway."""
        with suppress(RuntimeError):  # The solution has left no memory for the alarm's thread.
            faulthandler.dump_traceback_later(self.seconds + GRACE, file=self.descriptor, exit=True)

    def patrol(self, thread: int) -> None:
        watched, ticks = None, 0
        # The frames that have been open all along, innermost first, and the lines seen in each.
        stuck: dict[FrameType, set[int]] = {}
        while True:
            self.put_off_alarm()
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


def endless_loop(stuck: dict[FrameType, set[int]]) -> dict[str, Any]:
    for frame, lines in stuck.items():
        if lines:
            return place(frame.f_code.co_filename, loop_around(frame.f_code.co_filename, lines))
    return {}


def confine(megabytes: int) -> None:
    """Asks the system for the limits that it has, on this process and all that it starts."""
    if sys.platform == "win32":
        import ctypes

        # Only this process holds the job object, so everything in it ends when this one does.
        kernel = ctypes.windll.kernel32
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, whose fifth word holds the flags.
        limits = (ctypes.c_uint32 * (36 if sys.maxsize > 2**32 else 28))()
        extended_limits, kill_on_close, this_process = 9, 0x2000, ctypes.c_void_p(-1)
        limits[4] = kill_on_close
        kernel.SetInformationJobObject(job, extended_limits, limits, ctypes.sizeof(limits))
        kernel.AssignProcessToJobObject(job, this_process)
    else:
        from resource import RLIMIT_AS, RLIMIT_CORE, RLIMIT_FSIZE, getrlimit, setrlimit

        for limit, size in (RLIMIT_AS, megabytes), (RLIMIT_FSIZE, 16), (RLIMIT_CORE, 0):
            with suppress(ValueError, OSError):  # macOS refuses a limit on memory.
                setrlimit(limit, (size * MEGABYTE, getrlimit(limit)[1]))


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
