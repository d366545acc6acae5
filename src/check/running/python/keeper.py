"""Starts the runner in a temporary folder, and clears both away when its own input ends.

That input ends however the checker does, even if it is killed. Its first line is the plan that
process.ts describes, and the rest is for the runner.
"""

from __future__ import annotations

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from binascii import a2b_base64
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import SimpleQueue
from time import sleep
from typing import IO

CREATE_NO_WINDOW = 0x0800_0000


def start(command: list[str], scratch: Path) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        command,
        cwd=scratch / "copy",
        env={**os.environ, **dict.fromkeys(("HOME", "TMPDIR", "TEMP"), str(scratch))},
        stdin=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
        creationflags=CREATE_NO_WINDOW if sys.platform == "win32" else 0,
    )


def relay(source: IO[bytes], target: IO[bytes]) -> None:
    """Returns as soon as the source ends, even if nobody is reading the target."""
    lines: SimpleQueue[bytes] = SimpleQueue()

    def deliver() -> None:
        with suppress(OSError):
            while True:
                target.write(lines.get())
                target.flush()

    threading.Thread(target=deliver, daemon=True).start()
    for line in source:
        lines.put(line)


def end(runner: subprocess.Popen[bytes]) -> None:
    """A runner that has ended keeps its id until the `wait`, so nothing else can be hit."""
    if sys.platform == "win32":
        runner.kill()  # Its job object takes with it whatever it started.
    else:
        with suppress(OSError):  # macOS refuses if all of the group have ended.
            os.killpg(runner.pid, signal.SIGKILL)
    runner.wait()


def remove(folder: Path) -> None:
    """Windows keeps a folder for as long as a dying process or a virus scanner is in it."""
    for _ in range(100):
        shutil.rmtree(folder, ignore_errors=True)
        if not folder.exists():
            return
        for path in folder.rglob("*"):
            with suppress(OSError):
                if not path.is_symlink():
                    path.chmod(0o700)  # The solution may have made it read-only.
        sleep(0.02)


def main() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    plan = json.loads(sys.stdin.buffer.readline())
    with ExitStack() as afterwards:
        scratch = Path(tempfile.mkdtemp(prefix="overflow-grid-check-", dir=plan["within"]))
        afterwards.callback(remove, scratch)
        for name, contents in plan["files"]:
            (scratch / name).parent.mkdir(parents=True, exist_ok=True)
            (scratch / name).write_bytes(a2b_base64(contents))
        paths = [str(scratch / name) for name in ("runner.py", "job")]
        runner = start([plan["python"], "-B", "-X", "utf8", *paths], scratch)
        afterwards.callback(end, runner)
        os.close(1)  # The output is now the runner's alone, and ends when the runner does.
        assert runner.stdin
        relay(sys.stdin.buffer, runner.stdin)


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        print(error)
