"""The walls: limits and a system-call filter that a child puts on itself and cannot lift."""

import ctypes
import errno
import mmap
import os
import signal
import struct
import sys
import tempfile
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path

from msgspec import Struct

PR_SET_PDEATHSIG, PR_SET_SECCOMP, PR_SET_NO_NEW_PRIVS = 1, 22, 38
SECCOMP_MODE_FILTER = 2
BPF_INSTRUCTION_BYTES = 8

# The fork server is sent one number: FORK for a child, COPY for another server, or else a child
# to reap.
NUMBER = struct.Struct("<q")
FORK, COPY = 0, -1

# Memory, clocks and the two pipes. Nothing opens, connects, starts, signals or traces.
# `close` is left out too, so that a closed pipe always means that the child has ended.
ALLOWED_CALLS = (
    *("read", "write", "exit", "exit_group", "restart_syscall"),
    *("brk", "mmap", "mremap", "munmap", "mprotect", "futex", "sched_yield"),
    *("clock_gettime", "clock_getres", "gettimeofday", "clock_nanosleep", "nanosleep"),
    *("rt_sigreturn", "rt_sigprocmask", "getpid", "gettid", "getrandom"),
)
SEATBELT_PROFILE = b'(version 1)(deny default)(allow sysctl-read (sysctl-name-prefix "hw."))'


class Confinement(StrEnum):
    NONE = "none"
    SECCOMP = "seccomp"
    SEATBELT = "seatbelt"


class Plan(Struct):
    """All that a fresh interpreter is told."""

    confinement: Confinement
    imports: tuple[str, ...]
    memory_mb: int
    parent: int
    forks: bool


def prepare(confinement: Confinement) -> Callable[[], None]:
    """Do the part that needs files, and return the step that raises the walls."""
    if confinement is Confinement.SECCOMP:
        return _seccomp()
    if confinement is Confinement.SEATBELT:
        return _enter_seatbelt
    return lambda: None


def _seccomp() -> Callable[[], None]:
    try:
        import pyseccomp
    except (ImportError, RuntimeError) as error:
        raise OSError(f"install the system package libseccomp2 ({error})") from error
    allowlist = pyseccomp.SyscallFilter(pyseccomp.ERRNO(errno.EPERM))
    for name in ALLOWED_CALLS:
        allowlist.add_rule(pyseccomp.ALLOW, name)
    # Compiled here once, it costs each child two system calls.
    with tempfile.TemporaryFile() as file:
        allowlist.export_bpf(file)
        file.seek(0)
        code = file.read()
    program = _FilterProgram(len(code) // BPF_INSTRUCTION_BYTES, code)

    def load() -> None:
        on, off, mode = map(ctypes.c_ulong, (1, 0, SECCOMP_MODE_FILTER))
        if _prctl(PR_SET_NO_NEW_PRIVS, on, off, off, off) or _prctl(
            PR_SET_SECCOMP, mode, ctypes.byref(program), off, off
        ):
            raise OSError("the kernel refused the seccomp filter")

    return load


class _FilterProgram(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("code", ctypes.c_char_p))


def _enter_seatbelt() -> None:
    problem = ctypes.c_char_p()
    sandbox_init = ctypes.CDLL(None).sandbox_init
    if sandbox_init(SEATBELT_PROFILE, ctypes.c_uint64(0), ctypes.byref(problem)) != 0:
        raise OSError(f"Seatbelt refused the profile: {problem.value!r}")


def address_space(memory_mb: int) -> int | None:
    """The present size plus the allowance. Off Linux the watchdog does this job alone."""
    if sys.platform != "linux":
        return None
    pages = int(Path("/proc/self/statm").read_bytes().split()[0])
    return pages * mmap.PAGESIZE + (memory_mb << 20)


def set_limits(size: int | None) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if size is not None:
            resource.setrlimit(resource.RLIMIT_AS, (size, size))


if sys.platform == "linux":
    _prctl = ctypes.CDLL(None).prctl


def die_with_parent(parent: int) -> None:
    if sys.platform == "linux":
        _prctl(PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
        if os.getppid() != parent:
            os._exit(1)
