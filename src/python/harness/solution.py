"""Imports a student's file as Python would, and tells its code from all other code."""

from __future__ import annotations

import os
import random
import sys
from importlib.machinery import SourceFileLoader
from types import FrameType, ModuleType
from typing import Any, TypedDict

from .course import Deque, Queue, Stack

FUNCTIONS = ("get_overflow_list", "overflow")


class Place(TypedDict):
    file: str  # From the solution's folder.
    line: int


class Solution:
    def __init__(self, path: str) -> None:
        self.path = path
        self.folder = os.path.dirname(path) + os.sep
        self.name = os.path.splitext(os.path.basename(path))[0]
        with open(path, "rb") as file:
            self.source = file.read()
        self.names: dict[str, Any] = {}

    def load(self) -> None:
        """Imports the solution and its helpers afresh, so that nothing is left of any call."""
        for name in self.find_modules():
            del sys.modules[name]
        if sys.path[:1] != [os.path.dirname(self.path)]:
            sys.path.insert(0, os.path.dirname(self.path))
        self.supply_course_module()
        random.seed(0)
        module = ModuleType("solution" if self.name == "__main__" else self.name)
        module.__file__ = self.path
        sys.modules.setdefault(module.__name__, module)
        self.names = vars(module)
        code = SourceFileLoader(self.name, self.path).source_to_code(self.source, self.path)
        exec(code, self.names)  # noqa: S102

    def supply_course_module(self) -> None:
        """Many solutions import a1_partc, and are handed in without it."""
        if not any(os.path.exists(self.folder + name) for name in ("a1_partc.py", "a1_partc")):
            stand_in = sys.modules["a1_partc"] = ModuleType("a1_partc")
            vars(stand_in).update(Queue=Queue, Stack=Stack, Deque=Deque)

    def missing_functions(self) -> list[str]:
        return [name for name in FUNCTIONS if not callable(self.names.get(name))]

    def find_modules(self) -> dict[str, ModuleType]:
        """The student's modules that have been imported. A running test file is not one of them."""
        modules = {name: getattr(module, "__dict__", {}) for name, module in sys.modules.items()}
        return {
            name: sys.modules[name]
            for name, names in modules.items()
            if self.owns(str(names.get("__file__"))) and "install_modules" not in names
        }

    def owns(self, path: str) -> bool:
        """A virtual environment may lie in the solution's folder, with libraries in it."""
        return path.startswith(self.folder) and "-packages" + os.sep not in path[len(self.folder) :]

    def own_frames(self, innermost: FrameType | None) -> list[FrameType]:
        """The open calls of the student's functions, innermost first."""
        frames = []
        while innermost:
            if self.owns(innermost.f_code.co_filename):
                frames.append(innermost)
            innermost = innermost.f_back
        return frames

    def locate(self, path: str | None, line: int | None) -> Place | None:
        if path and line and self.owns(path):
            return {"file": path[len(self.folder) :], "line": line}
        return None

    def locate_running_line(self, innermost: FrameType | None) -> Place | None:
        for frame in self.own_frames(innermost):
            return self.locate(frame.f_code.co_filename, frame.f_lineno)
        return None
