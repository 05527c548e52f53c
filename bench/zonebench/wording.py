"""How numbers, lists and commands are written, the same in every output."""

import math
import os
import shlex
from typing import Sequence

from .estimates import Estimate


def printable(text: str) -> str:
    """One line without control characters, so that text cannot steer a terminal or a layout."""
    if text.isprintable():
        return text
    return "".join(character if character.isprintable() else " " if character.isspace() else "�"
                   for character in text)


def number(value: float) -> str:
    """Three significant digits, never in exponent form."""
    if value == 0:
        return "0"
    decimals = 2 - math.floor(math.log10(float(f"{abs(value):.3g}")))
    return f"{value:,.{min(max(decimals, 0), 6)}f}"


def count(value: float) -> str:
    return f"{value:,.{1 if value < 1000 else 0}f}".removesuffix(".0")


def duration(nanoseconds: float) -> str:
    return _scaled(nanoseconds, 1000, ["ns", "µs", "ms", "s"])


def size(size_bytes: float) -> str:
    if size_bytes < 1024:
        return f"{size_bytes:.0f} B"
    return _scaled(size_bytes, 1024, ["B", "KiB", "MiB", "GiB", "TiB"])


def without_trailing_zeros(quantity: str) -> str:
    """Turns "64.0 KiB" into "64 KiB", for values that were chosen and not measured."""
    digits, space, unit = quantity.partition(" ")
    return (digits.rstrip("0").rstrip(".") if "." in digits else digits) + space + unit


def round_size(size_bytes: float) -> str:
    return without_trailing_zeros(size(size_bytes))


def _scaled(value: float, step: int, units: Sequence[str]) -> str:
    for unit in units[:-1]:
        if value < step - 0.5:
            return f"{number(value)} {unit}"
        value /= step
    return f"{number(value)} {units[-1]}"


def span(low: str, high: str) -> str:
    """Joins two quantities, naming a shared unit once."""
    digits, _, unit = low.partition(" ")
    return f"{digits if unit == high.partition(' ')[2] else low}–{high}"


def _factor_digits(value: float) -> str:
    return number(value) if value >= 1 else f"{value:.{2 if value >= 0.0995 else 3}f}"


def factor(value: float) -> str:
    return f"{_factor_digits(value)}×"


def factor_range(ratio: Estimate) -> str:
    """The interval in brackets; empty for an exact ratio."""
    interval = ratio.interval()
    if interval is None:
        return "(one round)"
    if ratio.variance == 0:
        return ""
    if interval.high > 100 * ratio.value:
        return "(too few rounds)"
    return f"({_factor_digits(interval.low)}–{_factor_digits(interval.high)})"


def factor_with_range(ratio: Estimate) -> str:
    return f"{factor(ratio.value)} {factor_range(ratio)}".rstrip()


def percent(share: float) -> str:
    return f"{100 * share:.{1 if abs(share) < 0.0295 else 0}f}%"


def plural(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def listing(items: Sequence[str], most: int = 12) -> str:
    if len(items) > most:
        items = [*items[:most - 1], f"{len(items) - most + 1} more"]
    if len(items) > 1 and any(", " in item for item in items):
        return f"{'; '.join(items[:-1])}; and {items[-1]}"
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def shell_command(words: Sequence[str]) -> str:
    """One line that a shell reads back as these words, with ~/ as the reader's own home."""
    return " ".join('"$HOME"/'.join(_shell_quoted(part) if part else ""
                                    for part in word.split("~/")) or "''" for word in words)


def _shell_quoted(text: str) -> str:
    if text.isprintable():
        return shlex.quote(text)
    # Only the surrogates from U+DC80 to U+DCFF stand for bytes of an argument.
    encodable = "".join("?" if "\ud800" <= character < "\udc80" or "\udcff" < character <= "\udfff"
                        else character for character in text)
    return "$'" + "".join(chr(byte) if 32 <= byte < 127 and chr(byte) not in "'\\"
                          else f"\\{byte:03o}" for byte in os.fsencode(encodable)) + "'"
