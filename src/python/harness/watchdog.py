"""Holds each call to its time limit, in ways that do not depend on how busy the machine is."""

from __future__ import annotations

import faulthandler
import sys
import threading
from contextlib import suppress
from time import process_time
from types import FrameType
from typing import Callable

TICK_SECONDS = 0.05
IMPORT_SECONDS = 5
# How long a call may wait at one point, as it does on a lock that nobody releases.
WAITING_SECONDS = 3
# How long one built-in operation, such as `sum(range(10**12))`, may keep other threads out.
BUILT_IN_SECONDS = 5


class TimedCall:
    """The processor time that a call has used, and for how long it has been waiting."""

    def __init__(self, seconds: float) -> None:
        self.thread = threading.get_ident()
        self.deadline = process_time() + seconds
        self.latest_deadline = self.deadline + IMPORT_SECONDS
        self.last_time = self.time_when_waiting_began = process_time()
        self.last_positions: list[tuple[object, int]] = []
        self.ticks_waiting = 0
        self.is_overdue = False

    def tick(self) -> None:
        frames = sys._current_frames()
        del frames[threading.get_ident()]
        now = process_time()
        # A function may import NumPy on its first call, which takes longer than any call should.
        if is_importing(frames.get(self.thread)):
            self.deadline = min(self.deadline + now - self.last_time, self.latest_deadline)

        # A thread that is only short of processor time is found at a new point now and then.
        positions: list[tuple[object, int]] = [(f.f_code, f.f_lasti) for f in frames.values()]
        # This is judged over the whole wait, since Windows counts time in jumps of 16 ms.
        is_idle = now - self.time_when_waiting_began < WAITING_SECONDS / 10
        if positions == self.last_positions and is_idle:
            self.ticks_waiting += 1
        else:
            self.ticks_waiting, self.time_when_waiting_began = 0, now
        self.last_positions, self.last_time = positions, now
        has_waited = self.ticks_waiting * TICK_SECONDS > WAITING_SECONDS
        self.is_overdue = now > self.deadline or has_waited


class Watchdog:
    """Runs in a thread of its own, where no `except:` in the solution can interfere."""

    def __init__(self, on_timeout: Callable[[int], None], alarm_descriptor: int) -> None:
        """`on_timeout` is given the thread of the call. The alarm writes a traceback, and exits."""
        self.on_timeout = on_timeout
        self.alarm_descriptor = alarm_descriptor
        self.call: TimedCall | None = None
        self.stopping = threading.Event()
        self.thread = threading.Thread(target=self.watch, daemon=True)

    def start(self) -> None:
        self.postpone_alarm()
        self.thread.start()

    def stop(self) -> None:
        self.stopping.set()
        if self.thread.is_alive():
            self.thread.join()
            faulthandler.cancel_dump_traceback_later()

    def run(self, work: Callable[[], None], seconds: float) -> None:
        self.call = TimedCall(seconds)
        try:
            work()
        finally:
            self.call = None

    def watch(self) -> None:
        while not self.stopping.wait(TICK_SECONDS):
            call = self.call
            if call and call.is_overdue:
                continue  # It has ignored its timeout, so the alarm is left to go off.
            self.postpone_alarm()
            if call:
                call.tick()
                if call.is_overdue and call is self.call:
                    self.on_timeout(call.thread)

    def postpone_alarm(self) -> None:
        """The alarm is in C, so it goes off even while a built-in keeps this thread from running."""
        with suppress(RuntimeError):  # The solution has left no memory for the alarm's thread.
            faulthandler.dump_traceback_later(
                BUILT_IN_SECONDS, file=self.alarm_descriptor, exit=True
            )


def is_importing(frame: FrameType | None) -> bool:
    while frame and not frame.f_code.co_filename.startswith("<frozen importlib"):
        frame = frame.f_back
    return frame is not None
