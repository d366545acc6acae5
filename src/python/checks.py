"""Tests get_overflow_list and overflow. Run this file from the solution's folder."""

from __future__ import annotations

import _thread
import faulthandler
import io
import math
import sys
import threading
import time
import traceback
import unittest
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any, List, NamedTuple, NoReturn

from course import Deque, Queue, Stack

SOLUTION = "a1_partd.py"
STOP_RULE = "stable"

__unittest = True  # A failure shows its message, and not the lines of this file.

Grid = List[List[Any]]


class Case(NamedTuple):
    """A grid and its right answers."""

    grid: Grid
    overflowing: list[tuple[int, int]] | None
    steps: int
    touching: list[int]  # The steps in which neighbours both overflow.
    frames: dict[int, Grid]  # The grid after each step.


class OverflowTest(unittest.TestCase):
    def test_list(self) -> None:
        """Lists the overflowing cells"""
        for case in CASES * 2:
            call = Call("get_overflow_list", case)
            fault = call.problem or wrong_list(call.result, case.overflowing or [])
            if fault:
                call.fail(f"get_overflow_list {fault}")

    def test_step(self) -> None:
        """Takes a step"""
        self.check_steps(touching=False)

    def test_touching(self) -> None:
        """Takes a step where overflowing cells touch"""
        self.check_steps(touching=True)

    def test_stop(self) -> None:
        """Stops when the run is over"""
        for call in self.calls():
            added, steps = len(call.added), call.case.steps
            # After a wrong step, the run may rightly take another number of steps.
            if call.wrong_step:
                continue
            if added > steps:
                fault = f"overflow went on from {frame_name(steps)}, although the run is over there"
                call.fail(fault, right=None, solution=call.added[steps])
            if added == steps and call.problem:
                call.fail(f"overflow {call.problem}")
            if added < steps and call.returned:
                fault = f"overflow stopped at {frame_name(added)}, although the run is not over"
                call.fail(fault, right=call.case.frames.get(added + 1, []), solution=None)

    def test_count(self) -> None:
        """Returns how many grids it added"""
        for call in self.calls():
            added = len(call.added)
            if call.returned and call.result != added:
                call.fail(f"overflow returned {call.result!r}, but added {grids(added)}")

    def test_queue(self) -> None:
        """Leaves queued grids as they were"""
        for call in self.calls():
            held, items = len(call.earlier), call.queue.contents()
            if items[:held] != call.earlier or len(items) != held + len(call.added):
                call.fail("overflow removed, moved or changed what was in the queue")
            for step, (queued, left) in enumerate(zip(call.added, items[held:]), start=1):
                if left != queued:
                    fault = f"overflow changed the grid of step {step} after queueing it"
                    call.fail(fault, right=queued, solution=left)

    @unittest.skipIf(STOP_RULE == "stable", "only the takeover edition asks for this")
    def test_grid(self) -> None:
        """Leaves the last grid in the caller's grid"""
        for call in self.calls():
            if call.returned and call.added and rows(call.grid) != call.added[-1]:
                fault = "the grid passed in should end equal to the last grid queued"
                call.fail(fault, right=call.added[-1], solution=rows(call.grid))

    def test_recursion(self) -> None:
        """Is recursive"""
        short, long = (Call("overflow", case, measured=True) for case in (SHORT_RUN, LONG_RUN))
        if any(depth > short.nesting.get(code, 1) for code, depth in long.nesting.items()):
            return
        if not long.returned or len(long.added) <= len(short.added) + 1:
            self.skipTest("another fault keeps this from being judged")
        long.fail("overflow takes its steps without recursion, which the assignment requires")

    def check_steps(self, touching: bool) -> None:
        for call in self.calls():
            step = call.wrong_step or len(call.added) + 1
            if (step in call.case.touching) != touching:
                continue
            if call.wrong_step:
                right, queued = call.case.frames[step], call.added[step - 1]
                call.fail(f"at step {step} {wrong_grid(right, queued)}", right, queued)
            if call.problem and step <= call.case.steps:
                call.fail(f"overflow {call.problem}")

    def calls(self) -> Iterator[Call]:
        calls = overflow_calls()
        yield from calls
        if calls[-1].ran_away or all(call.problem for call in calls):
            self.skipTest("another fault keeps this from being judged")


def wrong_list(found: Any, right: list[tuple[int, int]]) -> str | None:
    cells = [] if found is None else [tuple(cell) for cell in rows(found)]
    if not right and not cells:
        fault = f"returned {found!r}, but should return None when no cell overflows"
        return None if found is None else fault
    if any(len(cell) != 2 for cell in cells):
        return f"returned {found!r:.60}, which is not a list of (row, column) pairs"
    faults = [
        *(f"left out cell {cell}" for cell in right if cell not in cells),
        *(f"wrongly listed cell {cell}" for cell in cells if cell not in right),
    ]
    if not faults and len(cells) > len(right):
        return f"listed cell {max(cells, key=cells.count)} more than once"
    return faults[0] if faults else None


def wrong_grid(right: Grid, queued: Grid) -> str:
    if list(map(len, queued)) == list(map(len, right)):
        for row, column in ((r, c) for r in range(len(right)) for c in range(len(right[0]))):
            wanted, found = right[row][column], queued[row][column]
            if found != wanted:
                wrong = "sign" if found == -wanted else "number of items"
                values = f"it is {found!r} and should be {wanted}"
                return f"cell {row, column} has the wrong {wrong}: {values}"
    return f"overflow queued something that is not a {len(right)}x{len(right[0])} grid"


def frame_name(step: int) -> str:
    return f"its grid of step {step}" if step else "the starting grid"


def grids(count: int) -> str:
    return "1 grid" if count == 1 else f"{count} grids"


def drawn(title: str, grid: Grid | None) -> str:
    """Nothing for an empty list, which stands for a grid that is beside the point."""
    if grid is None:
        return f"\n{title}: no grid"
    lines = ("\n" + " ".join(f"{value!s:>3}" for value in row) for row in grid)
    return f"\n{title}:{''.join(lines)}" if grid else ""


def rows(grid: Any) -> Grid:
    try:
        return [list(row) for row in grid]
    except TypeError:
        return [[grid]]


class Enough(BaseException):
    """Ends a run that has queued more than it should."""


class RecordingQueue(Queue):
    def __init__(self, earlier: list[Grid], room: int) -> None:
        Queue.__init__(self)
        self._items.extend(map(rows, earlier))
        self._room = room
        self._taken: list[Grid] = []
        self.added: list[Grid] = []  # Each new grid, as it was when it was queued.

    def enqueue(self, data: Any) -> None:
        if rows(data) in self._taken:
            self._taken.remove(rows(data))
        elif len(self.added) < self._room:
            self.added.append(rows(data))
        else:
            raise Enough
        self._items.append(data)

    def dequeue(self) -> Any:
        self._taken.append(rows(self._items[0]))
        return self._items.popleft()

    def contents(self) -> list[Grid]:
        return [rows(item) for item in self._items]

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        """It passes for the solution's own Queue, in case that asks isinstance()."""
        return vars(solution()).get("Queue", Queue)


class Call:
    """One call of one of the solution's functions, and what came of it."""

    def __init__(self, name: str, case: Case, held: int = 0, measured: bool = False) -> None:
        self.case, self.grid = case, rows(case.grid)
        self.earlier = [[[n % 2] * len(row) for row in case.grid] for n in range(held)]
        self.queue = RecordingQueue(self.earlier, case.steps + 1)
        self.added = self.queue.added
        self.result: Any = None
        self.problem = ""
        self.returned = self.ran_away = False
        # For each of the solution's functions, the most calls of it that were open at once.
        self.nesting: dict[CodeType, int] = {}

        function = vars(solution()).get(name)
        if not function:
            raise AssertionError(f"The solution is missing the function {name}.")
        arguments = (self.grid, self.queue) if name == "overflow" else (self.grid,)
        # A recursive solution goes deeper with every step.
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 250 + 4 * case.steps))
        try:
            with limited(1 + case.steps * len(case.grid) * len(case.grid[0]) / 10_000):
                if measured:
                    sys.setprofile(self.measure)
                try:
                    result = function(*arguments)
                    self.result = list(result) if isinstance(result, Iterator) else result
                finally:
                    if measured:
                        sys.setprofile(None)
            self.returned = True
        except Enough:
            pass
        except (Exception, SystemExit) as error:  # noqa: BLE001 - the solution answers for any
            self.problem = describe(error)
            self.ran_away = isinstance(error, (TimeoutError, RecursionError))
        queued = enumerate(self.added, start=1)
        self.wrong_step = next((n for n, grid in queued if grid != case.frames.get(n, grid)), 0)

    def measure(self, frame: FrameType, event: str, _: object) -> None:
        if event == "call" and is_own(frame):
            stack = [outer.f_code for outer, _ in traceback.walk_stack(frame)]
            if all(code.co_name != "get_overflow_list" for code in stack):
                self.nesting[stack[0]] = max(self.nesting.get(stack[0], 0), stack.count(stack[0]))

    def fail(self, fault: str, right: Grid | None = [], solution: Grid | None = []) -> NoReturn:  # noqa: B006
        start = self.case.grid
        name = str(start) if len(str(start)) <= 64 else f"a grid of {len(start)}x{len(start[0])}"
        held = f" with {grids(len(self.earlier))} already in the queue" if self.earlier else ""
        pictures = drawn("Start", start) + drawn("Right", right) + drawn("Solution", solution)
        raise AssertionError(f"On {name}{held}, {fault} (stop rule: {STOP_RULE}).{pictures}")


@lru_cache(maxsize=None)
def overflow_calls() -> list[Call]:
    """Each grid twice: with an empty queue, and then with one that holds two grids."""
    calls: list[Call] = []
    for case, held in ((case, held) for case in CASES for held in (0, 2)):
        calls.append(Call("overflow", case, held))
        if calls[-1].ran_away:
            break
    return calls


BESIDE = Path(__file__).resolve().parent
FOLDER = BESIDE if (BESIDE / SOLUTION).exists() else Path.cwd()


def solution() -> ModuleType:
    module = imported()
    if isinstance(module, str):
        raise AssertionError(module)  # noqa: TRY004
    return module


@lru_cache(maxsize=None)
def imported() -> ModuleType | str:
    """The solution, or why there is none."""
    path = FOLDER / SOLUTION
    if not path.exists():
        return f"There is no {SOLUTION} beside this file."
    sys.path.insert(0, str(FOLDER))
    if "a1_partc" not in sys.modules and not find_spec("a1_partc"):
        stand_in = sys.modules["a1_partc"] = ModuleType("a1_partc")
        vars(stand_in).update(Queue=Queue, Stack=Stack, Deque=Deque)
    module = ModuleType(path.stem)
    module.__file__ = str(path)
    sys.modules.setdefault(path.stem, module)
    try:
        with limited(5):
            exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))  # noqa: S102
    except (Exception, SystemExit) as error:  # noqa: BLE001
        # A demo below the functions, which asks for input or exits, does not make them wrong.
        if not isinstance(error, (EOFError, SystemExit)) or "overflow" not in vars(module):
            return f"Importing the solution {describe(error)}."
    return module


def is_own(frame: FrameType) -> bool:
    file = frame.f_code.co_filename
    return (
        file.startswith(str(FOLDER))
        and "-packages" not in file
        and frame.f_globals is not globals()
    )


def describe(error: BaseException) -> str:
    if isinstance(error, TimeoutError):
        return "did not finish in time, so it may loop forever"
    own = [(frame, line) for frame, line in traceback.walk_tb(error.__traceback__) if is_own(frame)]
    place = f" on line {own[-1][1]} of {Path(own[-1][0].f_code.co_filename).name}" if own else ""
    return f"raised {type(error).__name__}{place}: {error}"


deadline = math.inf


@contextmanager
def limited(seconds: float) -> Iterator[None]:
    """Gives the solution so much processor time, no input and no output."""
    global deadline
    # An interrupt can be caught, or come inside a built-in. This then ends Python, with status 1.
    faulthandler.dump_traceback_later(10 + 3 * seconds, exit=True, file=2)
    stdin, sys.stdin = sys.stdin, io.StringIO()
    deadline = time.process_time() + seconds
    try:
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            yield
    except KeyboardInterrupt:
        if deadline < math.inf:
            raise  # Someone pressed Ctrl+C.
        raise TimeoutError from None
    finally:
        deadline, sys.stdin = math.inf, stdin
        faulthandler.cancel_dump_traceback_later()


def patrol() -> None:
    global deadline
    while not stopped.wait(0.1):
        if time.process_time() > deadline:
            deadline = math.inf
            _thread.interrupt_main()


def pause(seconds: Any) -> None:
    """Stands in for time.sleep: a pause to watch each step would add up to minutes here."""
    if seconds > 2:
        raise TimeoutError


stopped, sleep = threading.Event(), time.sleep


def setUpModule() -> None:
    stopped.clear()
    threading.Thread(target=patrol, daemon=True).start()
    time.sleep = pause


def tearDownModule() -> None:
    stopped.set()
    time.sleep = sleep


# These are filled in, as are SOLUTION and STOP_RULE, when a test file is written.
CASES: list[Case] = []
LONG_RUN, SHORT_RUN = CASES

if __name__ == "__main__":
    unittest.main()
