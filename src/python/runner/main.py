"""Calls a solution as each line of its input asks, and answers with a line of JSON.

It judges nothing, and is never told the right grids.
"""

from __future__ import annotations

import importlib.util
import json
import os
import sys
import threading
from time import process_time
from typing import IO, NoReturn, Union

from ..harness import console
from ..harness.calls import ImportCall, ListCall, OverflowCall, run_on_deep_stack
from ..harness.endings import Ending
from ..harness.recursion import RecursionCall
from ..harness.solution import Solution
from ..harness.watchdog import Watchdog
from ..tracing.instrument import Instrumenter
from ..tracing.tracer import Tracer
from .protocol import Reply, Request
from .right_list import RightList
from .sandbox import Sandbox

AnyCall = Union[ImportCall, ListCall, OverflowCall, RecursionCall, Tracer]

# A neighbour named json.py may take the place of the module, but not of these.
encode, decode = json.JSONEncoder(separators=(",", ":")).encode, json.JSONDecoder().decode


class Runner:
    call: AnyCall

    def __init__(self, solution: Solution, sandbox: Sandbox, replies: IO[str]) -> None:
        self.solution = solution
        self.sandbox = sandbox
        self.replies = replies
        self.watchdog = Watchdog(self.time_out, replies.fileno())
        self.sending = threading.RLock()
        self.instrumenter = Instrumenter(solution)
        self.right_list: RightList | None = None
        self.time_reported = process_time()

    def serve(self, requests: IO[bytes]) -> None:
        self.watchdog.start()
        for line in requests:
            self.answer(decode(line.decode()))

    def answer(self, request: Request) -> None:
        self.call = self.prepare(request)
        ending = self.call.run(self.watchdog)
        if request["kind"] == "import":
            self.right_list = RightList(request["rightList"]) if request["rightList"] else None
            if self.right_list:
                self.right_list.install(self.solution)
        self.send(ending)

    def prepare(self, request: Request) -> AnyCall:
        if request["kind"] == "import":
            console.replace_streams()
            self.instrumenter.is_enabled = request["isTraced"]
            return ImportCall(self.solution)
        if request["kind"] == "recursion":
            return RecursionCall(self.solution, request["grid"])
        call: ListCall | OverflowCall
        if request["kind"] == "list":
            call = ListCall(self.solution, request["grid"])
        else:
            call = OverflowCall(self.solution, request["grid"], request["held"], request["room"])
        if not request["trace"]:
            return call
        return Tracer(
            call, request["trace"], self.instrumenter, lambda: self.give_up({"kind": "cut"})
        )

    def send(self, ending: Ending, is_last: bool = False) -> None:
        with self.sending:
            now = process_time()
            reply: Reply = {
                "report": self.call.report(ending),
                "seconds": now - self.time_reported,
                "refusals": self.sandbox.take_refusals(),
                "recording": self.call.recording() if isinstance(self.call, Tracer) else None,
                "calledRightList": bool(self.right_list and self.right_list.was_called),
                "isLast": is_last,
            }
            self.time_reported = now
            self.replies.write(encode(reply) + "\n")
            self.replies.flush()

    def time_out(self, thread: int) -> None:
        place = self.solution.locate_running_line(sys._current_frames().get(thread))
        self.give_up({"kind": "timeout", "place": place})

    def give_up(self, ending: Ending) -> NoReturn:
        """A solution can catch any exception, so the only sure way to stop it is to exit."""
        with self.sending:
            try:
                self.send(ending, is_last=True)
            finally:
                os._exit(0)


def resolve_name_clashes(solution: Solution) -> None:
    """Lets a neighbour such as queue.py hide the standard module, as it would in its own folder.

    The exception is another solution, as in a class's folder with a file named copy.py.
    """
    defines_overflow = b"def overflow(" in solution.source
    for file in os.listdir(solution.folder):
        name, extension = os.path.splitext(file)
        is_module = extension == ".py" and name.isidentifier() and name != "__main__"
        if not is_module or not importlib.util.find_spec(name):
            continue
        with open(solution.folder + file, "rb") as source:
            is_solution = defines_overflow and b"def overflow(" in source.read()
        if not is_solution:
            sys.modules.pop(name, None)
            continue
        os.remove(solution.folder + file)
        if name == solution.name:
            solution.name = "solution"


def main(file: str, greeting: str) -> NoReturn:
    """Runs in the folder that holds the solution's copy."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", encoding="ascii")
    for descriptor in (0, 1, 2):
        os.dup2(console.NOWHERE, descriptor)
    solution = Solution(os.path.join(os.getcwd(), file))
    resolve_name_clashes(solution)
    sys.argv[:] = [solution.path]
    sandbox = Sandbox(solution)
    sandbox.enter()

    replies.write(f"\n{greeting}\n")
    replies.flush()
    try:
        with console.skipping_pauses_and_screen_commands():
            run_on_deep_stack(lambda: Runner(solution, sandbox, replies).serve(requests))
    finally:
        os._exit(0)  # Without waiting for any thread that the solution started.
