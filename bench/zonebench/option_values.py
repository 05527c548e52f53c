"""Reads and bounds the values of command-line options, for argparse."""

import os
import re
from argparse import ArgumentTypeError
from pathlib import Path
from typing import Callable

SMALLEST_OBJECT, LARGEST_OBJECT = 16, 1024


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not re.fullmatch(r"[0-9]+", text) or not least <= int(text) <= most:
            raise ArgumentTypeError(f"{text!r} is not a whole number from {least} to {most}")
        return int(text)
    return read


def number(least: float, most: float, unit: str) -> Callable[[str], float]:
    def read(text: str) -> float:
        digits = text.removesuffix(unit)
        if not re.fullmatch(r"[0-9]*\.?[0-9]+", digits) or not least <= float(digits) <= most:
            raise ArgumentTypeError(f"{text!r} is not a number from {least:g} to {most:g}")
        return float(digits)
    return read


def object_size(text: str) -> int:
    size = whole_number(SMALLEST_OBJECT, LARGEST_OBJECT)(text)
    if size % 8:
        raise ArgumentTypeError(f"{size} is not a multiple of 8")
    return size


def size_range(text: str) -> tuple[int, int]:
    low, dash, high = text.partition("-")
    if not dash or object_size(low) > object_size(high):
        raise ArgumentTypeError(f"{text!r} is not a range such as 16-256")
    return int(low), int(high)


def build(text: str) -> tuple[str, Path]:
    name, _, program = text.partition("=")
    path = Path(os.path.abspath(os.path.expanduser(program)))
    if not name or not path.is_file() or not os.access(path, os.X_OK):
        raise ArgumentTypeError(f"{text!r} is not NAME=PROGRAM with a program that can be run")
    return name, path
