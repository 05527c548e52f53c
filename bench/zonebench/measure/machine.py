"""Describes the machine, and sets the one thing about it that a run may vary."""

import ctypes
import os
import platform
import re
from pathlib import Path

from ..errors import UserError
from ..installation import Installation
from ..results import Machine
from . import allocators, process

PR_SET_THP_DISABLE = 41
PR_GET_THP_DISABLE = 42
HUGE_PAGE_MODE = Path("/sys/kernel/mm/transparent_hugepage/enabled")
TUNING_VARIABLE = re.compile(r"(MI|TC)?MALLOC_|Malloc|ZONEALLOC_|OBJC_|GLIBC_TUNABLES")


def _prctl(option: int, value: int) -> int:
    arguments = map(ctypes.c_ulong, (value, 0, 0, 0))
    return int(ctypes.CDLL(None, use_errno=True).prctl(option, *arguments))


def turn_huge_pages_off() -> None:
    """For this process and all that it starts; the system's setting is left alone."""
    if _prctl(PR_SET_THP_DISABLE, 1) != 0:
        raise UserError(f"cannot turn huge pages off: {os.strerror(ctypes.get_errno())}")


def _huge_pages() -> str:
    if _prctl(PR_GET_THP_DISABLE, 0) == 1:
        return "off"
    mode = re.search(r"\[(\w+)\]", HUGE_PAGE_MODE.read_text()) if HUGE_PAGE_MODE.exists() else None
    return mode[1] if mode else "unsupported"


def _cpu() -> str:
    """lscpu knows arm64's part numbers, for which /proc/cpuinfo has no name."""
    listing = process.run(["lscpu"], {"LC_ALL": "C"}, timeout=None).output
    return ", ".join(dict.fromkeys(re.findall(r"^ *Model name: *(.+)$", listing, re.MULTILINE)))


def describe(installation: Installation) -> Machine:
    libc = f"glibc {allocators.find(installation, allocators.BASELINE).version}"
    if installation.emulator:
        emulator = process.first_line([installation.emulator[0], "--version"])
        return Machine(architecture=installation.architecture, libc=libc,
                       emulator=emulator.replace(" version", "").partition(" (")[0])
    page_bytes = os.sysconf("SC_PAGE_SIZE")
    return Machine(
        architecture=installation.architecture, cpu=_cpu(), cores=len(os.sched_getaffinity(0)),
        memory_bytes=os.sysconf("SC_PHYS_PAGES") * page_bytes, page_bytes=page_bytes,
        system=platform.freedesktop_os_release().get("PRETTY_NAME", ""),
        kernel=platform.release(), libc=libc, huge_pages=_huge_pages())


def inherited_tuning() -> list[str]:
    """Notes on variables that would change an allocator without showing in the command."""
    notes = [f"Every process inherited {name}={value}."
             for name, value in sorted(os.environ.items()) if TUNING_VARIABLE.match(name)]
    if os.environ.get("LD_PRELOAD"):
        notes.append("LD_PRELOAD was set, and was not passed on to the measured processes.")
    return notes
