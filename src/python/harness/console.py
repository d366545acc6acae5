"""Takes the console from a solution: it has no input, no output, no pauses and no screen."""

from __future__ import annotations

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO

# Seconds. A longer `time.sleep` really waits, and so runs into the watchdog's limit.
LONGEST_SKIPPED_PAUSE = 5
# Such as `clear` or `cls || clear`. On Windows an empty command is a way to switch colours on.
SCREEN_COMMANDS = re.compile(
    r"(\s|[|&;]|\b(cls|clear|reset|pause|color|tput|cmd)\b|/c\b)*", re.IGNORECASE
)

NOWHERE = os.open(os.devnull, os.O_RDWR)
# After `sys.stdout = TextIOWrapper(sys.stdout.buffer)`, only this keeps the old stream open.
latest_streams: list[TextIO] = []
real_sleep, real_system = time.sleep, os.system
real_run, real_call = subprocess.run, subprocess.call


def open_nowhere(mode: Any) -> Any:
    """A real text stream, as a solution may call `reconfigure` on it or use its `buffer`."""
    return open(NOWHERE, mode, encoding="utf-8", errors="replace", closefd=False)


def replace_streams() -> None:
    """Each import needs new ones, since the last may have closed or wrapped them."""
    latest_streams[:] = open_nowhere("r"), open_nowhere("w"), open_nowhere("w")
    sys.stdin, sys.stdout, sys.stderr = latest_streams


@contextmanager
def restoring_streams() -> Iterator[tuple[TextIO, TextIO, TextIO]]:
    streams = sys.stdin, sys.stdout, sys.stderr
    try:
        yield streams
    finally:
        sys.stdin, sys.stdout, sys.stderr = streams


@contextmanager
def skipping_pauses_and_screen_commands() -> Iterator[None]:
    """A solution may show each step to a person. Over all the grids, that would take minutes."""
    replacements = [
        (time, "sleep", sleep),
        (os, "system", system),
        (subprocess, "run", run),
        (subprocess, "call", call),
    ]
    originals = [(module, name, getattr(module, name)) for module, name, _ in replacements]
    for module, name, function in replacements:
        setattr(module, name, function)
    try:
        yield
    finally:
        for module, name, function in originals:
            setattr(module, name, function)


def sleep(seconds: Any) -> None:
    if seconds > LONGEST_SKIPPED_PAUSE:
        # In short stretches, because an exception cannot be raised into a sleeping thread.
        for _ in range(int(seconds * 10)):
            real_sleep(0.1)


def system(command: Any) -> int:
    return 0 if is_screen_command(command) else real_system(command)


def run(args: Any, *more: Any, **options: Any) -> Any:
    if is_screen_command(args):
        return subprocess.CompletedProcess(args, 0)
    return real_run(args, *more, **options)


def call(args: Any, *more: Any, **options: Any) -> int:
    return 0 if is_screen_command(args) else real_call(args, *more, **options)


def is_screen_command(command: Any) -> bool:
    words = command if isinstance(command, (list, tuple)) else [command]
    return SCREEN_COMMANDS.fullmatch(" ".join(map(str, words))) is not None
