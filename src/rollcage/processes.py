"""Start processes, and say how they ended, on Linux, macOS and Windows."""

import contextlib
import ctypes
import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

# Options for Popen that keep Ctrl-C from a process, so that the trainer can save before closing it.
OWN_GROUP: dict[str, Any] = {"start_new_session": True}
# For one that prints nothing. Windows sends Ctrl-Break and the closing of a window to every process on the console.
NO_TERMINAL: dict[str, Any] = {"start_new_session": True}
if sys.platform == "win32":
    # It would otherwise take on the priority of a trainer that has lowered its own.
    OWN_GROUP = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.NORMAL_PRIORITY_CLASS}
    NO_TERMINAL = {"creationflags": subprocess.DETACHED_PROCESS}

_WINDOWS_EXCEPTION_CODES = range(0x80000000, 0xF0000000)
_WINDOWS_EXCEPTIONS = {
    0x80000003: "a breakpoint",
    0xC0000005: "an access violation",
    0xC0000017: "a lack of memory",
    0xC000001D: "an illegal instruction",
    0xC0000094: "a division by zero",
    0xC00000FD: "a stack overflow",
    0xC0000135: "a missing DLL",
    0xC000013A: "Ctrl-C or a closed console",
    0xC0000374: "heap corruption",
    0xC0000409: "an abort",
    0xE06D7363: "an uncaught C++ exception",
}


def start_python(
    arguments: Sequence[str], environment: Mapping[str, str] = os.environ, **options: Any
) -> "subprocess.Popen[bytes]":
    """Start this Python again. The process returned is the interpreter itself. `options` are Popen's."""
    program = sys.executable
    if sys.platform == "win32" and sys.prefix != sys.base_prefix:
        # A virtual environment's python.exe only starts the real one, which has another pid. So start the real one,
        # and name the environment to it, as multiprocessing does.
        program = vars(sys)["_base_executable"]
        environment = {**environment, "__PYVENV_LAUNCHER__": sys.executable}
    return subprocess.Popen([program, *arguments], env=environment, **options)


@contextlib.contextmanager
def environment_with(variables: Mapping[str, str]) -> Iterator[None]:
    """Set these for one block. Whatever else it sets stays."""
    before = {name: os.environ[name] for name in variables if name in os.environ}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables:
            os.environ.pop(name, None)
        os.environ.update(before)


def describe_exit(status: int) -> str:
    """Words to follow the name of a process, such as "died of SIGSEGV"."""
    if status in _WINDOWS_EXCEPTION_CODES:
        return f"died of {_WINDOWS_EXCEPTIONS.get(status, 'an exception')} (0x{status:08X})"
    if -status in set(signal.Signals):
        return f"died of {signal.Signals(-status).name}"
    return f"exited with status {ctypes.c_int32(status).value}"  # Windows reports exit(-1) unsigned
