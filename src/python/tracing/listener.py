"""Notes in the current moment what the rewritten code, and the marked cell, tell of themselves."""

from __future__ import annotations

from types import FrameType
from typing import Any

from .heap import is_number, plain
from .moment_log import MomentLog
from .recording import Comparison, Use

# A comprehension can read a whole grid within one line.
MAX_ACCESSES_IN_A_MOMENT = 16


class Listener:
    def __init__(self, log: MomentLog) -> None:
        self.log = log
        self.latest_row: tuple[Any, int] = None, 0

    def on_read(self, items: list[Any], index: int) -> None:
        if self.check_index(items, index):
            if type(items[index]) is list:
                self.latest_row = items[index], index
            elif is_number(items[index]):
                self.note_access(items, index, items[index], None)

    def on_write(self, items: list[Any], index: int, value: Any) -> None:
        if self.check_index(items, index) and is_number(value) and is_number(items[index]):
            self.note_access(items, index, value, plain([items[index]])[0])

    def on_test(self, result: bool) -> None:
        if self.log.current:
            self.log.current["testResult"] = result

    def on_use(self, frame: FrameType, comparison: Comparison | None) -> None:
        if self.log.current and self.log.solution.owns(frame.f_code.co_filename):
            use: Use = {"line": frame.f_lineno, "comparison": comparison}
            self.log.current.setdefault("uses", []).append(use)

    def check_index(self, items: list[Any], index: int) -> bool:
        """Whether there is a moment to note the access in, and an item at the index."""
        if self.log.current and not -len(items) <= index < len(items):
            self.log.current["badIndex"] = int(index), len(items)
            return False
        return self.log.current is not None

    def note_access(self, row: list[Any], index: int, value: Any, before: float | None) -> None:
        assert self.log.current
        accesses = self.log.current.setdefault("accesses", [])
        if len(row) > self.log.heap.column_count or len(accesses) == MAX_ACCESSES_IN_A_MOMENT:
            return
        # In grid[-1][0], the row was fetched just before the cell.
        indexes = [self.latest_row[1], index] if self.latest_row[0] is row else [index]
        accesses.append(
            {
                "row": self.log.heap.track(row).id,
                "column": int(index) % len(row),
                "value": plain([value])[0],
                "before": before,
                "negativeIndex": int(min(indexes)) if min(indexes) < 0 else None,
            }
        )
