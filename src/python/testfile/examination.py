"""Makes all the calls of a written test file, and keeps the first fault of each check."""

from __future__ import annotations

import ctypes
import os
import sys
from collections.abc import Iterable
from contextlib import ExitStack
from typing import Any

from ..harness import console
from ..harness.calls import ImportCall, ListCall, OverflowCall, run_on_deep_stack
from ..harness.endings import Ending, TimeUp
from ..harness.recursion import RecursionCall
from ..harness.solution import Solution
from ..harness.watchdog import Watchdog
from .comparisons import Case, Fault, RunComparison, compare_list, describe_problem, make_fault

HELD = 2
SPARE_ROOM = 8


class Examination:
    def __init__(self, path: str, cases: list[Case]) -> None:
        self.path, self.cases = path, cases
        self.watchdog = Watchdog(interrupt, alarm_descriptor=2)
        self.import_problem = ""
        self.missing: list[str] = []
        self.faults: dict[str, Fault] = {}
        # The checks that were not seen to the end, because of a crash, a hang or a wrong step.
        self.unfinished: set[str] = set()

    def run(self) -> None:
        if not os.path.exists(self.path):
            self.import_problem = f"There is no {os.path.basename(self.path)} beside this file."
            return
        with ExitStack() as afterwards:
            afterwards.callback(sys.setrecursionlimit, sys.getrecursionlimit())
            afterwards.enter_context(console.skipping_pauses_and_screen_commands())
            if is_debugging():
                self.make_calls()  # The student decides how long it takes, and sees all it prints.
                return
            streams = afterwards.enter_context(console.restoring_streams())
            afterwards.callback(self.watchdog.stop)
            self.allow_breakpoints(streams)
            console.replace_streams()
            self.watchdog.start()
            run_on_deep_stack(self.make_calls)

    def allow_breakpoints(self, streams: Any) -> None:
        """At a `breakpoint()` in the solution, lifts the time limits and gives the console back."""

        def audit(event: str, _: Any) -> None:
            if event == "builtins.breakpoint" and self.watchdog.call:
                self.watchdog.stop()
                sys.stdin, sys.stdout, sys.stderr = streams

        sys.addaudithook(audit)

    def make_calls(self) -> None:
        solution = Solution(self.path)
        ending = ImportCall(solution).run(self.watchdog)
        self.missing = solution.missing_functions()
        # A demo below the functions, which asks for input or exits, does not make them wrong.
        is_demo = ending["kind"] in ("input", "exit") and not self.missing
        if ending["kind"] != "returned" and not is_demo:
            self.import_problem = f"Importing the solution {describe_problem(ending)}."
            return
        if "get_overflow_list" not in self.missing:
            self.try_list(solution)
        if "overflow" not in self.missing:
            self.try_overflow(solution)

    def try_list(self, solution: Solution) -> None:
        # Twice over, in case something is kept from one call to the next.
        for case in self.cases * 2:
            call = ListCall(solution, case.grid)
            self.keep(compare_list(case, call.report(call.run(self.watchdog))))
            if "list" in self.faults:
                return

    def try_overflow(self, solution: Solution) -> None:
        runs: list[RunComparison] = []
        # Touching cells come last, so that a hang is put down to them only if it needs them.
        cases = sorted(self.cases, key=lambda case: bool(case.touching))
        for case, held in [(case, held) for case in cases for held in (0, HELD)]:
            call = OverflowCall(solution, case.grid, held, case.steps + SPARE_ROOM)
            runs.append(RunComparison(case, held, call.report(call.run(self.watchdog))))
            self.keep(runs[-1].find_faults())
            if is_runaway(runs[-1].report["ending"]):
                self.unfinished |= {"step", "touching", "stop", "count", "queue", "grid"}
                self.unfinished.add("recursion")
                return
        self.note_what_is_hidden(runs)
        self.try_recursion(solution)

    def note_what_is_hidden(self, runs: list[RunComparison]) -> None:
        if any(run.wrong_step for run in runs):
            self.unfinished.add("stop")
        if any(run.report["ending"]["kind"] != "returned" for run in runs):
            self.unfinished |= {"step", "touching", "stop", "count", "queue", "grid"}
        # The faults of these checks show only once a solution gets some way into a run.
        if any(run.case.steps > 1 for run in runs) and all(len(run.frames) < 2 for run in runs):
            self.unfinished |= {"step", "touching", "count", "queue", "grid"}

    def try_recursion(self, solution: Solution) -> None:
        call = RecursionCall(solution)
        report = call.report(call.run(self.watchdog))
        if report["isRecursive"] is None:
            self.unfinished.add("recursion")
        elif not report["isRecursive"]:
            text = "overflow takes its steps without recursion, which the assignment requires"
            self.keep([make_fault("recursion", report["start"], 0, text)])

    def keep(self, faults: Iterable[Fault]) -> None:
        """One crash is one fault, whatever the solution should have been doing at the time."""
        for fault in faults:
            if fault.crash and any(fault.crash == known.crash for known in self.faults.values()):
                continue
            self.faults.setdefault(fault.check, fault)

    def find_obstacle(self, check: str) -> str:
        """Why the function that a check is about could not be called at all."""
        function = "get_overflow_list" if check == "list" else "overflow"
        if not self.import_problem and function in self.missing:
            return f"The solution is missing the function {function}."
        return self.import_problem

    def can_judge(self, check: str) -> bool:
        if check == "list":
            return True
        # This file has no right list to put in place of a wrong one, as the checker does.
        if "list" in self.faults or self.missing:
            return False
        # A solution whose steps are wrong is also wrong where cells touch.
        if check == "touching" and "step" in self.faults:
            return False
        return check in self.faults or check not in self.unfinished


def is_runaway(ending: Ending) -> bool:
    return ending["kind"] in ("timeout", "recursion", "memory")


def interrupt(thread: int) -> None:
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(TimeUp))


def is_debugging() -> bool:
    """pydevd is the debugger of VS Code and PyCharm. From Python 3.12, pdb may use monitoring."""
    monitoring = getattr(sys, "monitoring", None)
    is_monitored = monitoring is not None and monitoring.get_tool(monitoring.DEBUGGER_ID)
    return bool(sys.gettrace() or is_monitored or "pydevd" in sys.modules)
