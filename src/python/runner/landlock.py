"""Has the Linux kernel enforce the sandbox, even on code that gets past the audit hook.

The numbers are those of <linux/landlock.h>. Each version of the interface adds some rights.
"""

from __future__ import annotations

import ctypes
import os
import struct
import sys
from collections.abc import Iterable

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
ASK_FOR_VERSION = 1
RULE_PATH_BENEATH = 1
SET_NO_NEW_PRIVILEGES = 38

WRITE_FILE, READ_FILE, READ_FOLDER = 1 << 1, 1 << 2, 1 << 3
REMOVE_FOLDER, REMOVE_FILE, MAKE_FOLDER, MAKE_FILE = 1 << 4, 1 << 5, 1 << 7, 1 << 8
MOVE, TRUNCATE = 1 << 13, 1 << 14
READ = READ_FILE | READ_FOLDER
WRITE = WRITE_FILE | REMOVE_FOLDER | REMOVE_FILE | MAKE_FOLDER | MAKE_FILE | MOVE | TRUNCATE
# The only rights that a rule for a single file may name.
FILE_RIGHTS = READ_FILE | WRITE_FILE | TRUNCATE

# How many rights to files there are in versions 1, 2, 3 and so on.
FILE_RIGHT_COUNTS = (13, 14, 15, 15, 16)
TCP_BIND_AND_CONNECT = 0b11  # From version 4.
ABSTRACT_SOCKETS_AND_SIGNALS = 0b11  # From version 6.

# An extension module such as NumPy's loads shared libraries from these.
SYSTEM_LIBRARIES = (
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/usr/local/lib",
    "/nix/store",
    "/etc/ld.so.cache",
    "/dev/urandom",
)


def restrict(folder: str, packages: Iterable[str]) -> bool:
    """Binds this thread and all that it starts. Returns whether the kernel has Landlock.

    Whatever is not allowed here is refused, so no file may be run as a program.
    """
    if sys.platform != "linux":
        return False
    libc = ctypes.CDLL(None)

    def system_call(*arguments: int | bytes | None) -> int:
        return int(libc.syscall(*(ctypes.c_long(a) if type(a) is int else a for a in arguments)))

    version = system_call(CREATE_RULESET, None, 0, ASK_FOR_VERSION)
    if version < 1:
        return False
    all_rights = (1 << FILE_RIGHT_COUNTS[:version][-1]) - 1
    network = TCP_BIND_AND_CONNECT if version >= 4 else 0
    scopes = ABSTRACT_SOCKETS_AND_SIGNALS if version >= 6 else 0
    attributes = struct.pack("=QQQ", all_rights, network, scopes)
    ruleset = system_call(CREATE_RULESET, attributes, len(attributes), 0)

    readable = [*packages, *SYSTEM_LIBRARIES, *find_python_libraries()]
    rules = {**dict.fromkeys(readable, READ), folder: READ | WRITE, os.devnull: FILE_RIGHTS}
    for path, rights in rules.items():
        if os.path.exists(path):
            allowed = rights & (all_rights if os.path.isdir(path) else all_rights & FILE_RIGHTS)
            descriptor = os.open(path, os.O_PATH)
            rule = struct.pack("=Qi", allowed, descriptor)
            system_call(ADD_RULE, ruleset, RULE_PATH_BENEATH, rule, 0)
            os.close(descriptor)

    libc.prctl(SET_NO_NEW_PRIVILEGES, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    is_restricted = system_call(RESTRICT_SELF, ruleset, 0) == 0
    os.close(ruleset)
    return is_restricted


def find_python_libraries() -> list[str]:
    """Conda and pyenv keep shared libraries beside the interpreter."""
    beside = [os.path.join(prefix, "lib") for prefix in (sys.prefix, sys.base_prefix)]
    return beside + os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep)
