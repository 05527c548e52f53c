"""The command line: its options, its help, and how errors reach the user."""

import argparse
import os
import sys
from pathlib import Path
from typing import Callable, NoReturn, Sequence

from . import option_values
from .commands import compare, listing, session, stored, suite_runs
from .errors import UserError
from .installation import Installation
from .measure import machine
from .suites import SUITES

EXIT_USER_ERROR = 2
Command = Callable[[argparse.Namespace, Installation], int]


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message} (see {self.prog} --help)")


def _add_allocator_options(parser: Parser) -> None:
    parser.add_argument("--allocators", metavar="LIST", action="append", default=[],
                        help="comma-separated: glibc, zonealloc, jemalloc, mimalloc, tcmalloc, "
                             "all (the default: those installed), NAME=/path/lib.so, or "
                             "NAME=ALLOCATOR to enter one again")
    parser.add_argument("--env", metavar="ALLOCATOR:VARIABLE=VALUE", action="append", default=[],
                        help="set a variable for one allocator only; may be repeated")
    parser.add_argument("--seed", metavar="N", type=option_values.whole_number(0, 2**32), default=1,
                        help="for the order of runs and the workloads' sizes (default: 1)")


def _add_suite_options(parser: Parser) -> None:
    parser.add_argument("--suite", metavar="LIST", action="append", default=[],
                        help=f"comma-separated: {', '.join(SUITES)}, or all")
    parser.add_argument("--filter", metavar="REGEX", default="",
                        help="keep only the rows whose name, or SUITE/NAME, matches")
    _add_allocator_options(parser)
    parser.add_argument("--sizes", metavar="MIN-MAX", type=option_values.size_range,
                        default=(16, 256), help="bytes in mixed-size rows (default: 16-256)")
    parser.add_argument("--object-size", metavar="BYTES", type=option_values.object_size,
                        default=48, help="bytes in one-size rows (default: 48)")
    parser.add_argument("--build", metavar="NAME=PROGRAM", type=option_values.build,
                        action="append", default=[],
                        help="enter your own build of a suite's source; may be repeated")


def _add_timing_options(parser: Parser, rounds: int, quick_rounds: int, timeout: str) -> None:
    parser.add_argument("--quick", action="store_true",
                        help=f"a rough answer sooner, from {quick_rounds} rounds")
    parser.add_argument("--rounds", metavar="N", type=option_values.whole_number(2, 1000),
                        help=f"runs of each contender on each row (default: {rounds})")
    parser.add_argument("--timeout", metavar="SECONDS", type=option_values.number(0.01, 1e6, "s"),
                        help=f"for one process (default: {timeout})")
    parser.add_argument("--huge-pages", choices=["on", "off"], default="on",
                        help="on leaves transparent huge pages as the system has them (default)")


def _add_output_option(parser: Parser, default: str = "a new one under ./results") -> None:
    parser.add_argument("-o", "--output", metavar="FOLDER", type=Path,
                        help=f"where to write (default: {default})")


def _parser(installation: Installation) -> Parser:
    top = Parser(prog="zonebench", description="Measures allocators, and writes reports on them.")
    top.add_argument("--version", action="version",
                     version=f"zonebench {installation.versions['zonealloc']}")
    top.set_defaults(huge_pages="on", quick=False)
    commands = top.add_subparsers(metavar="COMMAND", required=True)

    def add(name: str, command: Command, summary: str, *examples: str) -> Parser:
        parser = commands.add_parser(
            name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.",
            epilog="examples:" + "".join(f"\n  zonebench {name} {each}" for each in examples),
            formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False)
        parser.set_defaults(perform=command)
        return parser

    parser = add("run", suite_runs.run, "time benchmark suites and write a report",
                 "--quick --suite calloc", "--suite all -o results/full",
                 "--allocators all,snmalloc=/opt/lib/libsnmallocshim.so",
                 "--allocators jemalloc,tuned=jemalloc --env tuned:MALLOC_CONF=thp:always")
    _add_suite_options(parser)
    _add_timing_options(parser, suite_runs.ROUNDS, suite_runs.QUICK_ROUNDS,
                        str(suite_runs.TIMEOUT_SECONDS))
    parser.add_argument("--no-counts", action="store_true",
                        help="leave out instruction counts, as --quick does")
    _add_output_option(parser)

    parser = add("compare", compare.compare, "time your own program under each allocator",
                 "-- ./server --replay requests.log",
                 "--quick --allocators zonealloc,jemalloc -- sh -c 'sort < words.txt'")
    _add_allocator_options(parser)
    _add_timing_options(parser, compare.ROUNDS, compare.QUICK_ROUNDS,
                        f"{compare.TIMEOUT_FACTOR} times glibc's time, and at least "
                        f"{compare.SHORTEST_TIMEOUT_SECONDS}")
    parser.add_argument("--ignore-output", action="store_true",
                        help="accept standard output that differs between allocators")
    _add_output_option(parser)
    parser.add_argument("command", metavar="-- COMMAND", nargs=argparse.REMAINDER,
                        help="the program and its arguments; it is run many times, with no input")

    parser = add("count", suite_runs.count,
                 "count instructions per operation, also for a cross build; nothing is timed",
                 "--suite calloc --allocators glibc,zonealloc,jemalloc")
    _add_suite_options(parser)
    _add_output_option(parser)

    parser = add("list", listing.list_all, "show the suites, and the allocators that were found",
                 "", "--rows --suite general")
    _add_suite_options(parser)
    parser.add_argument("--rows", action="store_true", help="show each row and its command")

    parser = add("report", stored.report, "draw a report from stored results, side by side",
                 "results/full/results.json", "x86.json arm.json -o both")
    parser.add_argument("results", metavar="RESULTS", type=Path, nargs="+")
    _add_output_option(parser, "beside a single results.json, or else a new one under ./results")

    parser = add("diff", stored.diff, "exit with 1 if NEW is significantly worse than OLD",
                 "before/results.json after/results.json --threshold 10")
    parser.add_argument("old", metavar="OLD", type=Path)
    parser.add_argument("new", metavar="NEW", type=Path)
    parser.add_argument("--threshold", metavar="PERCENT", type=option_values.number(0, 1000, "%"),
                        default=5, help="the smallest change that counts (default: 5)")
    return top


def _repeatable(arguments: Sequence[str], options: argparse.Namespace) -> list[str]:
    """The command without its -o, whose folder a second run would refuse."""
    own = len(arguments) - len(getattr(options, "command", []))
    output = Parser(add_help=False, allow_abbrev=False)
    _add_output_option(output)
    return ["zonebench", *output.parse_known_args(arguments[:own])[1], *arguments[own:]]


def main(arguments: Sequence[str], installation: Installation) -> int:
    try:
        options = _parser(installation).parse_args(arguments)
        options.repeatable_command = _repeatable(arguments, options)
        if options.huge_pages == "off":
            machine.turn_huge_pages_off()
        perform: Command = options.perform
        status = perform(options, installation)
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        # Python would otherwise complain again as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return EXIT_USER_ERROR
    except (UserError, OSError) as error:
        print("zonebench:", *str(error).splitlines(), file=sys.stderr)
        return EXIT_USER_ERROR
    except KeyboardInterrupt:
        return session.EXIT_INTERRUPTED
