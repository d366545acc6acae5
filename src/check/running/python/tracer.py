"""Records a call line by line. reply.ts describes the recording."""

from __future__ import annotations

import io
import operator
import sys
from contextlib import redirect_stderr, redirect_stdout
from itertools import chain
from types import FrameType
from typing import Any, Callable

from outline import Outline
from places import FOLDER, file_of, is_own
from values import LONGEST_TEXT, as_number, as_rows, shown
from watched import WatchedQueue

MOST_GRIDS = 12
LONGEST_PRINT = 400


class Followed:
    """A list of lists that has the grid's shape, and how it looked when last seen."""

    def __init__(self, number: int, data: list[Any]) -> None:
        self.number = number
        self.data = data
        self.rows: list[list[Any]] = []


class Tracer:
    def __init__(
        self,
        plan: dict[str, Any],
        grid: list[Any],
        queue: WatchedQueue | None,
        on_full: Callable[[], None],
    ) -> None:
        self.skip: int = plan["skip"]
        self.room: int = plan["room"]
        self.on_full = on_full
        self.given = grid
        self.shape = [len(row) for row in grid]
        self.queue = WatchedQueue([], 0) if queue is None else queue
        self.calls: list[dict[str, Any]] = []
        self.moments: list[dict[str, Any]] = []
        self.stack: list[tuple[int, FrameType]] = []
        self.followed = {id(grid): Followed(0, grid)}
        self.grids_seen = 1
        self.printed = io.StringIO()
        self.raising = False
        if "mark" in plan:
            row, column = plan["mark"]
            grid[row][column] = marked(grid[row][column], self.compared)

    def run(self, work: Callable[[], Any]) -> Any:
        with redirect_stdout(self.printed), redirect_stderr(self.printed):
            sys.settrace(self.on_call)
            try:
                return work()
            finally:
                sys.settrace(None)

    def report(self) -> dict[str, Any]:
        files = {call["file"] for call in self.calls}
        outline = Outline(FOLDER + file for file in files)
        statements = {file: outline.statements(FOLDER + file) for file in files}
        return {"calls": self.calls, "moments": self.moments, "statements": statements}

    def on_call(self, frame: FrameType, _event: str, _value: Any) -> Any:
        code = frame.f_code
        # A comprehension or a lambda is a part of the line that it stands in.
        if not is_own(frame) or code.co_name.startswith("<"):
            return None
        self.close(frame, None)
        arguments = [frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount]]
        grids = [value for value in arguments if self.has_shape(value)]
        call = {
            "name": code.co_name,
            "file": file_of(frame),
            "arguments": [self.shown(value) for value in arguments],
            "onCopy": bool(grids) and all(grid is not self.given for grid in grids),
            "caller": self.stack[-1][0] if self.stack else None,
            "queuedBefore": len(self.queue._added),
        }
        self.stack.append((len(self.calls), frame))
        self.calls.append(call)
        return self.on_event

    def on_event(self, frame: FrameType, event: str, value: Any) -> Any:
        self.close(frame, value if event == "return" else None)
        if event == "line":
            self.open()
        elif event == "return":
            self.leave(value)
        self.raising = event == "exception"
        return self.on_event

    def leave(self, value: Any) -> None:
        number, _ = self.stack.pop()
        if not self.moments:
            del self.calls[number:]
        elif not self.raising:
            ended = len(self.moments) - 1
            self.calls[number].update(
                returned=self.shown(value), value=as_number(value), ended=ended
            )
        if self.stack:
            self.open()  # The caller's line goes on, and may now write what was returned.

    def open(self) -> None:
        if len(self.queue._added) < self.skip:
            return
        self.room -= 1
        if self.room < 0:
            self.on_full()
        number, frame = self.stack[-1]
        moment = {"call": number, "line": frame.f_lineno, "queued": len(self.queue._added)}
        if self.moments[-1:] != [moment]:
            self.moments.append(moment)

    def close(self, frame: FrameType, returned: Any) -> None:
        """Gives the latest moment whatever has happened since the last event."""
        text = self.printed.getvalue()
        self.printed.seek(0)
        self.printed.truncate()
        if not self.moments:
            return
        moment = self.moments[-1]
        moment["queued"] = len(self.queue._added)
        if self.queue._taken:
            moment["taken"] = True
        if text:
            moment["printed"] = (moment.get("printed", "") + text)[:LONGEST_PRINT]
        owner = getattr(frame.f_locals.get("self"), "__dict__", {})
        for value in (*frame.f_locals.values(), *owner.values(), returned):
            self.follow(value)
        for grid in self.followed.values():
            self.note_writes(grid, moment)

    def follow(self, value: Any) -> None:
        if id(value) not in self.followed and self.has_shape(value):
            self.followed[id(value)] = Followed(self.grids_seen, value)
            self.grids_seen += 1
            if len(self.followed) > MOST_GRIDS:
                del self.followed[list(self.followed)[1]]  # The oldest but the grid passed in.

    def shown(self, value: Any) -> str:
        is_large = 3 * sum(self.shape) > LONGEST_TEXT and self.has_shape(value)
        return "a grid" if is_large else shown(value)

    def has_shape(self, value: Any) -> bool:
        if type(value) is not list or len(value) != len(self.shape):
            return False
        return [type(row) is list and len(row) for row in value] == self.shape

    def note_writes(self, grid: Followed, moment: dict[str, Any]) -> None:
        if not self.has_shape(grid.data) or grid.data == grid.rows:
            return
        rows = as_rows(grid.data)
        if rows:
            old = list(chain.from_iterable(grid.rows))
            cells = enumerate(chain.from_iterable(rows))
            writes = [[grid.number, i, v] for i, v in cells if not old or old[i] != v]
            moment.setdefault("writes", []).extend(writes)
            self.room -= len(writes) // 16
            grid.rows = rows

    def compared(self, frame: FrameType, value: int, other: Any, result: bool) -> None:
        if is_own(frame) and self.moments:
            test = {"line": frame.f_lineno, "value": value, "other": as_number(other)}
            self.moments[-1].setdefault("compared", []).append({**test, "result": result})


def marked(value: int, tell: Callable[[FrameType, int, Any, bool], None]) -> int:
    """A number that tells whenever it, its negation or its absolute value is compared."""

    def comparison(test: Callable[[int, Any], bool]) -> Callable[[int, Any], bool]:
        def compare(_: int, other: Any) -> bool:
            result = test(value, other)
            tell(sys._getframe(1), value, other, bool(result))
            return result

        return compare

    methods = {
        **{f"__{n}__": comparison(getattr(operator, n)) for n in ("lt", "le", "eq", "ge", "gt")},
        "__abs__": lambda _: marked(abs(value), tell),
        "__neg__": lambda _: marked(-value, tell),
        "__hash__": int.__hash__,
    }
    number: int = type("int", (int,), methods)(value)
    return number
