"""A report's content as plain text, before any output format escapes it."""

from dataclasses import dataclass, field
from typing import Literal

from ..findings import Finding

Tone = Literal["", "win", "loss", "failure"]

SVG_OPENING = '<svg class="zonebench-chart"'

FINDING_LABELS = {"win": "Win", "loss": "Loss", "even": "Even", "unsure": "Unsure",
                  "verdict": "Verdict", "failure": "Failure"}


@dataclass(frozen=True)
class Entry:
    text: str
    spread: str = ""  # The interval of the text's figure.
    ratio: str = ""
    ratio_spread: str = ""
    note: str = ""
    tone: Tone = ""


@dataclass(frozen=True)
class Table:
    title: str
    header: list[Entry]
    rows: list[list[Entry]]  # A row of one entry is a heading for the rows below it.
    has_total: bool = False
    is_detail: bool = False  # Folded on screen and left out of the shorter formats.
    is_prose: bool = False


@dataclass(frozen=True)
class Chart:
    name: str
    title: str
    svg: str


@dataclass
class Section:
    title: str
    paragraphs: list[str] = field(default_factory=list)
    commands: list[tuple[str, str]] = field(default_factory=list)  # A sentence, then its command.
    findings: list[Finding] = field(default_factory=list)
    charts: list[Chart] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    children: list["Section"] = field(default_factory=list)


@dataclass(frozen=True)
class Document:
    title: str
    subtitle: str
    cautions: list[str]
    sections: list[Section]


def all_charts(sections: list[Section]) -> list[Chart]:
    return [chart for section in sections
            for chart in section.charts + all_charts(section.children)]
