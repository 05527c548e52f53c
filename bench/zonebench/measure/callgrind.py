"""Counts a workload's instructions, and the bytes of code that they come from, with callgrind."""

import re
from collections import Counter
from pathlib import Path
from typing import Iterator, Sequence

from . import process

# Code is part of the size when it runs at least once in this many operations.
RARELY = 1000
# Hot addresses further apart than this are disassembled separately.
WIDEST_GAP_BYTES = 8192

Profile = Counter[tuple[str, int]]  # Executions of each address in each file.


def command(section: str, log: Path) -> list[str]:
    return ["valgrind", "--quiet", "--tool=callgrind", f"--toggle-collect={section}",
            "--dump-instr=yes", "--dump-line=no", "--compress-pos=no", "--compress-strings=no",
            "--skip-plt=no", "--vgdb=no", f"--callgrind-out-file={log}"]


def read_profile(log: Path) -> Profile:
    profile: Profile = Counter()
    file = ""
    lines = iter(log.read_text(errors="replace").splitlines())
    for line in lines:
        if line.startswith("ob="):
            file = line.removeprefix("ob=")
        elif line.startswith("calls="):
            next(lines)  # The cost of the callee, which has lines of its own.
        elif cost := re.fullmatch(r"(0x[0-9a-f]+) (\d+)", line):
            profile[file, int(cost[1], 16)] += int(cost[2])
    return profile


def hot_code_bytes(profile: Profile, operations: int) -> int:
    hot: dict[str, list[int]] = {}
    for (file, address), executions in sorted(profile.items()):
        # Callgrind names no file for the linker's stubs.
        if executions * RARELY >= operations and Path(file).is_file():
            hot.setdefault(file, []).append(address)
    return sum(_instruction_bytes(file, stretch)
               for file, addresses in hot.items() for stretch in _stretches(addresses))


def _stretches(addresses: Sequence[int]) -> Iterator[Sequence[int]]:
    start = 0
    for index in range(1, len(addresses) + 1):
        if index == len(addresses) or addresses[index] - addresses[index - 1] > WIDEST_GAP_BYTES:
            yield addresses[start:index]
            start = index


def _instruction_bytes(file: str, addresses: Sequence[int]) -> int:
    listing = process.run(["objdump", "--disassemble", "--insn-width=16",
                           f"--start-address={addresses[0]}",
                           f"--stop-address={addresses[-1] + 16}", file], {}, timeout=None)
    listing.require_success()
    wanted = set(addresses)
    return sum(len(digits.replace(" ", "")) // 2 for address, digits
               in re.findall(r"^ *([0-9a-f]+):\t([0-9a-f ]+)\t", listing.output, re.MULTILINE)
               if int(address, 16) in wanted)
