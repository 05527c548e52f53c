"""Counts a cross-built workload's instructions from qemu-user's log.

qemu translates straight-line blocks. It logs each translation, with a marker per instruction, just
before the block first runs, and a line each time that it runs. That gives the same count as single
stepping, from a far shorter log.
"""

from pathlib import Path

from . import process


def options(log: Path) -> list[str]:
    """Blocks that are chained to each other would run without being logged."""
    return ["-d", "op,exec,nochain", "-D", str(log)]


def instructions_within(section: str, log: Path) -> int:
    """A run's line ends with its function's name, so the section spans its first to its last."""
    ending = f"] {section}\n".encode()
    # Threads share translations, so a block's length is found by its address.
    translated: dict[int, int] = {}
    lengths: dict[bytes, int] = {}  # The same, by the line that the block logs.
    start = None
    since_entry = within = 0
    with log.open("rb") as lines:
        for line in lines:
            if line.startswith(b"Trace 0:"):  # The main thread.
                if line not in lengths:
                    lengths[line] = translated[int(line.split(b"/")[1], 16)]
                if line.endswith(ending):
                    within = since_entry = since_entry + lengths[line]
                elif within:
                    since_entry += lengths[line]
            elif line.startswith(b"OP:"):
                start = None
            elif line.startswith(b" ---- "):
                if start is None:
                    start = int(line.split()[1], 16)
                    translated[start] = 0
                translated[start] += 1
    if not within:
        raise process.Failed("exit-status", f"the program has no symbol {section}")
    return within
