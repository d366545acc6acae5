"""Records a call line by line, through `sys.settrace`."""

from __future__ import annotations

import dis
import sys
from contextlib import redirect_stderr, redirect_stdout
from types import FrameType
from typing import Any, Callable

from ..harness.calls import Call, ListCall, ListReport, OverflowCall, OverflowReport
from ..harness.endings import Ending, name_exception, read_message
from ..harness.recording_queue import QueueFull, Recorder, RecordingQueue
from .heap import Heap
from .instrument import Instrumenter
from .listener import Listener
from .marked_number import mark
from .moment_log import MomentLog
from .outline import outline_files
from .recording import MomentKind, Recording, TracePlan
from .variables import OpenCall


class Tracer(Call):
    """Makes another call while it records it. `on_full` ends the process."""

    def __init__(
        self,
        call: ListCall | OverflowCall,
        plan: TracePlan,
        instrumenter: Instrumenter,
        on_full: Callable[[], None],
    ) -> None:
        super().__init__(call.solution, 0)
        self.seconds, self.recursion_limit = call.seconds + 10, call.recursion_limit
        self.call, self.instrumenter = call, instrumenter
        recorder = call.recorder if isinstance(call, OverflowCall) else Recorder([], 0, 0)
        heap = Heap(len(call.grid), len(call.grid[0]))
        self.log = MomentLog(call.solution, recorder, heap, plan, on_full)
        self.listener = Listener(self.log)
        self.paused_generators: dict[FrameType, OpenCall] = {}
        if plan["mark"]:
            row, column = plan["mark"]
            call.grid[row][column] = mark(call.grid[row][column], self.listener.on_use)

    def work(self) -> None:
        with redirect_stdout(self.log.stream), redirect_stderr(self.log.stream):
            self.instrumenter.listener = self.listener
            sys.settrace(self.on_call)
            try:
                self.call.work()
            finally:
                sys.settrace(None)
                self.instrumenter.listener = None
                self.log.stop()

    def report(self, ending: Ending) -> ListReport | OverflowReport:
        return self.call.report(ending)

    def recording(self) -> Recording:
        statements = outline_files(self.instrumenter.sources)
        return {"calls": self.log.calls, "moments": self.log.moments, "statements": statements}

    def on_call(self, frame: FrameType, _event: str, _value: Any) -> Any:
        log, code = self.log, frame.f_code
        if code.co_name == "enqueue" and code.co_argcount == 2:
            self.on_enqueue(*(frame.f_locals.get(name) for name in code.co_varnames[:2]))
        # A comprehension or a lambda is a part of the line that it stands in.
        if code.co_name.startswith("<") or not self.solution.owns(code.co_filename):
            return None
        log.finish("calls")
        paused = self.paused_generators.pop(frame, None)
        if paused and paused.caller is log.innermost:
            log.innermost = paused
        else:
            log.innermost = OpenCall(frame, log.innermost, len(log.recorder.added))
        log.begin(frame.f_lineno if paused else code.co_firstlineno)
        log.finish("resumes" if paused else "starts")
        return self.on_event

    def on_event(self, frame: FrameType, event: str, value: Any) -> Any:
        if event == "line":
            self.log.finish("runs")
            self.log.begin(frame.f_lineno)
        elif event == "exception":
            self.on_exception(frame, value[1])
        elif event == "return":
            self.on_return(frame, value)
        return self.on_event

    def on_exception(self, frame: FrameType, error: BaseException) -> None:
        if isinstance(error, QueueFull):
            self.log.stop()
        # Python itself uses these two to end a generator.
        elif not isinstance(error, (StopIteration, GeneratorExit)):
            moment = self.log.begin(frame.f_lineno)
            if moment:
                moment["exception"] = f"{name_exception(error)}: {read_message(error)}"
            self.log.finish("raises")

    def on_return(self, frame: FrameType, value: Any) -> None:
        """Python also sends this event for a `yield`, and when an exception leaves the call."""
        log, call = self.log, self.log.innermost
        assert call
        instruction = dis.opname[frame.f_code.co_code[frame.f_lasti]]
        if instruction.startswith("RETURN"):
            self.leave(frame, "returns", value)
        elif call.is_generator and value is not None:
            self.paused_generators[frame] = call
            self.leave(frame, "yields", value)
        else:
            log.finish("runs")
        log.innermost = call.caller
        if call.caller:
            # The caller's line goes on, and may now store what was returned.
            log.begin(call.caller.frame.f_lineno)

    def leave(self, frame: FrameType, kind: MomentKind, value: Any) -> None:
        moment = self.log.begin(frame.f_lineno)
        if moment:
            moment["result"] = self.log.describe(value)
        self.log.finish(kind)

    def on_enqueue(self, queue: Any, value: Any) -> None:
        if self.log.current:
            is_given = type(queue) is RecordingQueue
            self.log.current["enqueued"] = {
                "value": self.log.describe(value),
                "isGivenQueue": is_given,
            }
