"""Removes a solution's temporary folder as soon as its own input ends.

The checker holds the other end of that input, so the folder goes even if the checker is killed.
"""

import os
import shutil
import sys
import time


def make_writable(folder: str) -> None:
    """The solution may have made its files read-only."""
    os.chmod(folder, 0o700)
    for parent, folders, files in os.walk(folder):
        for name in folders + files:
            path = os.path.join(parent, name)
            if not os.path.islink(path):
                os.chmod(path, 0o700)


def remove(folder: str) -> None:
    """Windows keeps a folder for as long as a dying process or a virus scanner is in it."""
    for _ in range(100):
        shutil.rmtree(folder, ignore_errors=True)
        if not os.path.exists(folder):
            return
        time.sleep(0.02)
        try:
            make_writable(folder)
        except OSError:
            continue


if __name__ == "__main__":
    sys.stdin.buffer.read()
    remove(sys.argv[1])
