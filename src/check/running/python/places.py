"""Tells the solution's own code from the runner's and from libraries."""

from __future__ import annotations

import os
from traceback import walk_stack
from types import FrameType
from typing import Any

FOLDER = os.getcwd() + os.sep


def is_own(frame: FrameType) -> bool:
    return frame.f_code.co_filename.startswith(FOLDER)


def own_frames(innermost: FrameType) -> list[FrameType]:
    return [frame for frame, _ in walk_stack(innermost) if is_own(frame)]


def file_of(frame: FrameType) -> str:
    return frame.f_code.co_filename[len(FOLDER) :]


def place(path: str | None, line: int | None) -> dict[str, Any]:
    if path and line and path.startswith(FOLDER):
        return {"place": {"file": path[len(FOLDER) :], "line": line}}
    return {}
