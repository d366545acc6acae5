"""The tests of a written test file: one for each check, against answers that the file holds."""

from __future__ import annotations

import os
import unittest
from typing import ClassVar, NoReturn

from .comparisons import Case, Fault
from .examination import Examination

__unittest = True  # A failure shows its message, and not the lines of this file.
__tracebackhide__ = True  # The same, for pytest.


def find_solution(name: str, beside: str) -> str:
    """It is beside the test file, or else in the folder that the test was started from."""
    path = os.path.join(os.path.dirname(os.path.abspath(beside)), name)
    return path if os.path.exists(path) else os.path.abspath(name)


class Checks(unittest.TestCase):
    """The written file fills in these three."""

    path: ClassVar[str]
    stop_rule: ClassVar[str]
    cases: ClassVar[list[Case]]

    examination: ClassVar[Examination]

    @classmethod
    def setUpClass(cls) -> None:
        cls.examination = Examination(cls.path, cls.cases)
        cls.examination.run()

    def test_list(self) -> None:
        """Lists the overflowing cells"""
        self.check("list")

    def test_step(self) -> None:
        """Takes a step"""
        self.check("step")

    def test_touching(self) -> None:
        """Takes a step where overflowing cells touch"""
        self.check("touching")

    def test_stop(self) -> None:
        """Stops when the run is over"""
        self.check("stop")

    def test_count(self) -> None:
        """Returns how many grids it added"""
        self.check("count")

    def test_queue(self) -> None:
        """Leaves queued grids as they were"""
        self.check("queue")

    def test_grid(self) -> None:
        """Leaves the last grid in the caller's grid"""
        if self.stop_rule == "stable":
            self.skipTest("not required under the stop rule stable")
        self.check("grid")

    def test_recursion(self) -> None:
        """Is recursive"""
        self.check("recursion")

    def check(self, name: str) -> None:
        obstacle = self.examination.find_obstacle(name)
        if obstacle:
            self.fail(obstacle)
        if not self.examination.can_judge(name):
            self.skipTest("another fault keeps this from being judged")
        if name in self.examination.faults:
            self.report(self.examination.faults[name])

    def report(self, fault: Fault) -> NoReturn:
        self.fail(f"{fault.sentence} (stop rule: {self.stop_rule}).{fault.pictures}")
