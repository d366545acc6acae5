"""Keeps a solution from the machine, by an audit hook that refuses each forbidden operation.

A solution may read its own folder and Python's packages, and write only in its own folder. The
events and their arguments are in Python's "Audit events table". The hook lives in the solution's
own process, so it stops accidents and simple tricks, but not a determined attacker.
"""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from importlib import import_module
from types import FrameType
from typing import Any, NoReturn, TypedDict

from ..harness.endings import Refused
from ..harness.solution import Place, Solution
from . import landlock

MEMORY_BYTES = 2**30
FILE_BYTES = 16 * 2**20
MAX_REFUSALS_KEPT = 5

START, SIGNAL, NETWORK = "start a program", "signal a process", "open a socket"
DATABASE, NATIVE = "open a database", "call code that is not Python"

ALWAYS_REFUSED = {
    **dict.fromkeys(("subprocess.Popen", "os.system", "os.exec", "os.spawn"), START),
    **dict.fromkeys(("os.posix_spawn", "os.fork", "os.forkpty", "os.startfile"), START),
    **dict.fromkeys(("pty.spawn", "webbrowser.open", "_winapi.CreateProcess"), START),
    **dict.fromkeys(("os.kill", "os.killpg", "resource.prlimit", "_winapi.OpenProcess"), SIGNAL),
    **dict.fromkeys(("socket.__new__", "socket.getaddrinfo", "socket.getnameinfo"), NETWORK),
    **dict.fromkeys(("socket.gethostbyname", "socket.gethostbyaddr"), NETWORK),
    **dict.fromkeys(("_winapi.CreateNamedPipe", "syslog.syslog"), NETWORK),
    **dict.fromkeys(("os.symlink", "os.link", "_winapi.CreateJunction"), "make a link"),
    **dict.fromkeys(("winreg.CreateKey", "winreg.SetValue"), "change the registry"),
    **dict.fromkeys(("winreg.DeleteKey", "winreg.DeleteValue"), "change the registry"),
    **dict.fromkeys(("winreg.LoadKey", "winreg.SaveKey"), "change the registry"),
    # Even a database in memory can attach a file, and SQLite opens that without Python.
    "sqlite3.connect": DATABASE,
    "cpython.PyInterpreterState_New": START,
}

# For each event: what to call it, and how many of its first arguments are paths.
CHANGES = {
    "os.remove": ("delete", 1),
    "os.rmdir": ("delete", 1),
    "shutil.rmtree": ("delete", 1),
    "os.mkdir": ("make", 1),
    "os.rename": ("rename", 2),
    "_winapi.CreateFile": ("open", 1),
    "_winapi.CopyFile2": ("copy", 2),
    **dict.fromkeys(("os.truncate", "os.chmod", "os.chown", "os.utime"), ("change", 1)),
    **dict.fromkeys(("os.chflags", "os.setxattr", "os.removexattr"), ("change", 1)),
}
READS = ("os.listdir", "os.scandir", "os.chdir", "os.getxattr", "os.listxattr")
WRITING_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_TRUNC

# These functions raise no event in some versions of Python, so they are replaced.
UNAUDITED = {
    "os": dict.fromkeys(("mkfifo", "mknod"), "make a special file"),
    "signal": {"pidfd_send_signal": SIGNAL},
    "_posixsubprocess": {"fork_exec": START},
    "_posixshmem": dict.fromkeys(("shm_open", "shm_unlink"), "share memory"),
    "_winapi": {"CreateProcess": START, "OpenProcess": SIGNAL},
    "_tkinter": {"create": "open a window"},
    "_sqlite3": {"Connection": DATABASE},
    "_dbm": {"open": DATABASE},
    "_gdbm": {"open": DATABASE},
    "readline": dict.fromkeys(
        ("read_history_file", "write_history_file", "append_history_file"), "use a history file"
    ),
}


class Refusal(TypedDict):
    action: str
    place: Place | None


class Sandbox:
    def __init__(self, solution: Solution) -> None:
        self.solution = solution
        self.folder = resolve(solution.folder)
        # On Windows the path also has the environment's own folder, which may be a project's.
        self.packages = [resolve(entry) for entry in sys.path if entry and entry != sys.prefix]
        self.unpatched = dict(UNAUDITED)
        self.refusals: list[Refusal] = []

    def enter(self) -> None:
        """There is no way out again. It must come before any thread starts, to bind that too."""
        limit_resources()
        landlock.restrict(self.folder, self.packages)
        for name in UNAUDITED.keys() & sys.modules.keys():
            self.patch(name)
        sys.addaudithook(self.audit)

    def take_refusals(self) -> list[Refusal]:
        refusals, self.refusals = self.refusals, []
        return refusals

    def audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            self.check_open(arguments[0], arguments[2])
        elif event in ALWAYS_REFUSED:
            self.refuse(ALWAYS_REFUSED[event])
        elif event in CHANGES:
            verb, path_count = CHANGES[event]
            for path in arguments[:path_count]:
                self.check_path(verb, path, [self.folder])
        elif event in READS:
            self.check_path("read", arguments[0] or ".", [self.folder, *self.packages])
        elif event == "import":
            self.check_import(arguments[0], arguments[1])
        elif event.startswith("ctypes.") and self.is_direct_call(sys._getframe(1)):
            self.refuse(NATIVE)

    def check_open(self, path: Any, flags: int) -> None:
        if path == os.devnull:
            return
        if flags & WRITING_FLAGS:
            self.check_path("write", path, [self.folder])
        elif os.path.isdir(path):
            # The event does not say when a later path is relative to an open folder.
            self.check_path("open", path, [self.folder])
        else:
            self.check_path("read", path, [self.folder, *self.packages])

    def check_path(self, verb: str, path: Any, allowed: list[str]) -> None:
        if isinstance(path, int):
            return  # A descriptor was checked when it was opened.
        resolved = resolve(path) + os.sep
        if not any(resolved.startswith(folder + os.sep) for folder in allowed):
            self.refuse(f"{verb} {os.fsdecode(path)}")

    def check_import(self, name: str, extension_file: str | None) -> None:
        if extension_file and resolve(extension_file).startswith(self.folder + os.sep):
            self.refuse(NATIVE)
        if name in self.unpatched and not extension_file:
            self.patch(name)

    def patch(self, name: str) -> None:
        actions = self.unpatched.pop(name)
        with suppress(ImportError):
            module = import_module(name)
            for function, action in actions.items():
                if hasattr(module, function):
                    setattr(module, function, self.make_refuser(action))

    def make_refuser(self, action: str) -> Any:
        return lambda *_, **__: self.refuse(action)

    def is_direct_call(self, frame: FrameType | None) -> bool:
        """Installed packages such as NumPy need ctypes. Only the solution's own use is refused."""
        while frame and str(frame.f_globals.get("__name__")).split(".")[0] == "ctypes":
            frame = frame.f_back
        return frame is None or not resolve(frame.f_code.co_filename).startswith(
            tuple(self.packages)
        )

    def refuse(self, action: str) -> NoReturn:
        if len(self.refusals) < MAX_REFUSALS_KEPT:
            place = self.solution.locate_running_line(sys._getframe())
            self.refusals.append({"action": action, "place": place})
        raise Refused(action)


def resolve(path: Any) -> str:
    return os.path.normcase(os.path.realpath(os.fsdecode(path)))


def limit_resources() -> None:
    if sys.platform != "win32":
        from resource import RLIMIT_AS, RLIMIT_CORE, RLIMIT_FSIZE, setrlimit

        for limit, size in (RLIMIT_AS, MEMORY_BYTES), (RLIMIT_FSIZE, FILE_BYTES), (RLIMIT_CORE, 0):
            with suppress(ValueError, OSError):  # macOS refuses a limit on memory.
                setrlimit(limit, (size, size))
