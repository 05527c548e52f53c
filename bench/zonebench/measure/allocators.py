"""Finds allocators, and proves that each replaces malloc before it may enter."""

import csv
import functools
import os
import re
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Mapping, Sequence

from ..errors import UserError
from ..installation import Installation
from . import process

BASELINE = "glibc"
OURS = "zonealloc"
PROBE_SECONDS = 20

# The name that the loader knows, and the Debian package that has it.
PEERS = {
    "jemalloc": ("libjemalloc.so.2", "libjemalloc-dev"),
    "mimalloc": ("libmimalloc.so.2", "libmimalloc-dev"),
    "tcmalloc": ("libtcmalloc_minimal.so.4", "libgoogle-perftools-dev"),
}
KNOWN = [BASELINE, OURS, *PEERS]
# The names that the build option -Dallocator has for them.
ALIASES = {"system": BASELINE, "zone": OURS}


@dataclass(frozen=True)
class Allocator:
    name: str
    library: str  # What to preload; empty for the C library's own.
    served_by: str  # The file that a measured process must find behind its malloc.
    version: str = ""
    environment: Mapping[str, str] = field(default_factory=dict)
    regions: str = ""  # "zone" or "mimalloc-heap", if it can free a group of blocks at once.

    def variables(self, *preloaded_first: Path) -> dict[str, str]:
        libraries = [*map(str, preloaded_first), self.library]
        return {**self.environment, "LD_PRELOAD": ":".join(map(loadable, filter(None, libraries)))}

    def require_served(self, provider: str, whom: str = "the process") -> None:
        if os.path.realpath(provider) != os.path.realpath(self.served_by):
            raise process.Failed("not-served", f"{whom} took its malloc from {provider}")


@functools.cache
def _links_folder() -> "tempfile.TemporaryDirectory[str]":
    return tempfile.TemporaryDirectory(prefix="zonebench-")


@functools.cache
def loadable(library: str) -> str:
    """LD_PRELOAD cannot quote a space, a colon or a dollar sign, so such a folder gets a link."""
    folder, name = os.path.split(library)
    if not re.search(r"[\s:$]", folder):
        return library
    link = Path(tempfile.mkdtemp(dir=_links_folder().name), "folder")
    link.symlink_to(folder)
    return str(link / name)


def command_under(installation: Installation, variables: Mapping[str, str],
                  command: Sequence[str]) -> tuple[list[str], Mapping[str, str]]:
    """The words and environment that run one of our programs, under the emulator if need be."""
    if not installation.emulator:
        return list(command), variables
    # The emulator must not load the library itself. Its -E splits at commas, so the rest stay out.
    others = {name: value for name, value in variables.items() if name != "LD_PRELOAD"}
    return [*installation.emulator, "-E", f"LD_PRELOAD={variables['LD_PRELOAD']}", *command], others


def find(installation: Installation, source: str, name: str = "",
         environment: Mapping[str, str] = {}) -> Allocator:
    """`source` is a known allocator or the path of a library."""
    name = name or source
    library = _library_of(installation, source)
    unproved = Allocator(name, library, served_by=library, environment=environment)
    probe = command_under(installation, unproved.variables(), [str(installation.program("probe"))])
    try:
        finished = process.run(*probe, timeout=PROBE_SECONDS)
        if finished.status > 0 or not library:
            finished.require_success()
    except process.Failed as failure:
        raise UserError(f"{name} cannot start a process: {failure}") from failure
    if finished.status < 0:
        return unproved  # The measurements will show the crash.

    facts = finished.facts
    provider = facts["served_by"]
    if source in PEERS and os.path.basename(provider) != library:
        raise UserError(f"{source} is not installed (no {library}; Debian's package is "
                        f"{PEERS[source][1]})")
    if os.path.isabs(library):
        if provider != loadable(library):
            cause = finished.last_error or f"malloc, calloc, realloc and free came from {provider}"
            raise UserError(f"{library} does not replace malloc: {cause}")
        provider = library
    return Allocator(name, provider if library else "", provider,
                     facts.get("version" if library else "libc_version", ""), environment,
                     facts.get("regions", ""))


def _library_of(installation: Installation, source: str) -> str:
    if source == BASELINE:
        return ""
    if source in PEERS:
        return PEERS[source][0]
    path = (installation.libraries / "libzonealloc-override.so" if source == OURS
            else Path(os.path.abspath(os.path.expanduser(source))))
    if os.path.isfile(path):
        return str(path)
    if source == OURS or _looks_like_path(source):
        raise UserError(f"there is no library {path}")
    raise UserError(f"unknown allocator {source!r}: use {', '.join(KNOWN)}, all, "
                    "or NAME=/path/lib.so")


def _looks_like_path(source: str) -> bool:
    return "/" in source or ".so" in source


def _name_and_source(entry: str) -> tuple[str, str]:
    # Either side may hold an equals sign, so one that a path follows is preferred.
    if named := re.fullmatch(r"(.+?)=([/.~].*)", entry) or re.fullmatch(r"(.+)=(.+)", entry):
        return named[1], ALIASES.get(named[2], named[2])
    source = ALIASES.get(entry, entry)
    return Path(source).name.partition(".so")[0] or source, source


def _environments(settings: Sequence[str]) -> dict[str, dict[str, str]]:
    by_name: dict[str, dict[str, str]] = {}
    for setting in settings:
        parts = re.fullmatch(r"(.+?):([A-Za-z_]\w*)=(.*)", setting, re.DOTALL)
        if not parts or parts[2] == "LD_PRELOAD":
            raise UserError(f"--env takes ALLOCATOR:VARIABLE=VALUE, for any variable but "
                            f"LD_PRELOAD, not {setting!r}")
        by_name.setdefault(ALIASES.get(parts[1], parts[1]), {})[parts[2]] = parts[3]
    return by_name


def choose(installation: Installation, lists: Sequence[str],
           settings: Sequence[str]) -> tuple[list[Allocator], list[str]]:
    """Reads --allocators and --env. Also returns why any that `all` stands for is missing."""
    environments = _environments(settings)
    entries = [entry.strip() for row in csv.reader(lists or ["all"]) for entry in row]
    chosen: list[Allocator] = []
    missing: list[str] = []
    for entry in filter(None, entries):
        for name, source in zip(KNOWN, KNOWN) if entry == "all" else [_name_and_source(entry)]:
            if any(name == allocator.name for allocator in chosen):
                raise UserError(f"allocator {name!r} is entered twice: give one of them another "
                                "name, as in NAME=ALLOCATOR")
            try:
                chosen.append(find(installation, source, name, environments.get(name, {})))
            except UserError as error:
                if entry != "all" or source not in PEERS:
                    raise
                missing.append(f"{error}.")
    if not chosen:
        raise UserError("--allocators names no allocator")
    for name in environments.keys() - {allocator.name for allocator in chosen}:
        raise UserError(f"--env names {name!r}, which is not among the allocators")
    return chosen, missing
