"""Builds the list of moments. A moment is one line's work, up to its end or its next call."""

from __future__ import annotations

import io
from typing import Any, Callable

from ..harness.recording_queue import Recorder
from ..harness.solution import Solution
from .heap import Heap
from .recording import (
    Moment,
    MomentKind,
    ObjectChanges,
    TracedCall,
    TracePlan,
    Value,
    VariableChanges,
)
from .variables import OpenCall

# The same number is in src/trace/trace.ts.
MAX_CALLS_WITH_VARIABLES = 12
MAX_PRINT_LENGTH = 2000


class MomentLog:
    def __init__(
        self,
        solution: Solution,
        recorder: Recorder,
        heap: Heap,
        plan: TracePlan,
        on_full: Callable[[], None],
    ) -> None:
        self.solution, self.recorder, self.heap, self.on_full = solution, recorder, heap, on_full
        self.skip, self.room = plan["skip"], plan["room"]
        self.output = io.BytesIO()
        self.stream = io.TextIOWrapper(self.output, "utf-8", "replace", "\n", write_through=True)
        self.calls: list[TracedCall] = []
        self.moments: list[Moment] = []
        self.innermost: OpenCall | None = None
        # The moment of the line that is running, unless that is not being recorded.
        self.current: Moment | None = None
        self.is_stopped = False

    def describe(self, value: Any) -> Value:
        """For a value that the current line returns or queues, and that no variable need hold."""
        assert self.current
        return self.heap.describe(value, self.current.setdefault("objects", []))

    def stop(self) -> None:
        self.current, self.is_stopped = None, True

    def begin(self, line: int) -> Moment | None:
        """Starts a moment, unless there is one, or the run has not come to the steps to record."""
        is_recording = len(self.recorder.added) >= self.skip and not self.is_stopped
        if is_recording and self.innermost and not self.current:
            self.current = {
                "call": self.number(self.innermost),
                "line": line,
                "kind": "runs",
                "queued": 0,
            }
        return self.current

    def finish(self, kind: MomentKind) -> None:
        """Gives the current moment whatever has happened since it began, and keeps it."""
        moment, self.current = self.current, None
        printed = self.take_output()
        if not moment:
            return
        moment["kind"], moment["queued"] = kind, len(self.recorder.added)
        if printed:
            moment["printed"] = printed
        if self.recorder.taken:
            moment["dequeued"] = True
        self.note_changes(moment)
        # From Python 3.12, each turn of a comprehension is a line event, and most change nothing.
        if self.moments[-1:] != [moment]:
            self.moments.append(moment)
        self.room -= 1
        if self.room <= 0:
            self.on_full()

    def note_changes(self, moment: Moment) -> None:
        variables: VariableChanges = []
        objects: ObjectChanges = moment.pop("objects", [])
        call = self.innermost
        for _ in range(MAX_CALLS_WITH_VARIABLES):
            if call:
                changes = call.find_changes(self.heap, self.solution, objects)
                variables += [(self.number(call), name, value) for name, value in changes]
                call = call.caller
        if variables:
            moment["variables"] = variables
        if objects:
            moment["objects"] = objects

    def number(self, call: OpenCall) -> int:
        """Records a call when it is first needed, and before it all that it was called from."""
        if call.number is None:
            unnumbered = [call]
            while unnumbered[-1].caller and unnumbered[-1].caller.number is None:
                unnumbered.append(unnumbered[-1].caller)
            for each in reversed(unnumbered):
                code, each.number = each.frame.f_code, len(self.calls)
                self.calls.append(
                    {
                        "name": code.co_name,
                        "file": code.co_filename[len(self.solution.folder) :],
                        "line": code.co_firstlineno,
                        "caller": each.caller.number if each.caller else None,
                        "queuedBefore": each.queued_before,
                        "isGenerator": each.is_generator,
                    }
                )
        assert call.number is not None
        return call.number

    def take_output(self) -> str:
        if self.output.closed or not self.output.tell():
            return ""
        text = self.output.getvalue().decode(errors="replace")
        self.output.seek(0)
        self.output.truncate()
        left_out = len(text) - MAX_PRINT_LENGTH
        if left_out <= 0:
            return text
        return f"{text[:MAX_PRINT_LENGTH]}... ({left_out:,} more characters are not shown)\n"
