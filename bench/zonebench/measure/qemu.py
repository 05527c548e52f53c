"""Counts a cross-built workload's instructions from qemu-user's log of each one that it runs."""

import mmap
from pathlib import Path

from . import process

CHUNK_BYTES = 1 << 24


def options(log: Path) -> list[str]:
    """One instruction to a block, and no chaining of blocks, gives one line per instruction."""
    return ["-singlestep", "-d", "exec,nochain", "-D", str(log)]


def instructions_within(section: str, log: Path) -> int:
    """Each line ends with its function's name, so the section spans its first to its last."""
    marker = f"] {section}\n".encode()
    with log.open("rb") as stream, mmap.mmap(stream.fileno(), 0, prot=mmap.PROT_READ) as text:
        start, end = text.find(marker), text.rfind(marker) + len(marker)
        if start < 0:
            raise process.Failed("exit-status", f"the program has no symbol {section}")
        return sum(text[at:min(at + CHUNK_BYTES, end)].count(b"\n")
                   for at in range(start, end, CHUNK_BYTES))
