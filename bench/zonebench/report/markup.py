"""Renders a document as HTML or Markdown. Each format escapes every value in one place."""

import re
from pathlib import Path
from typing import Any, Callable

import jinja2

from .. import wording
from .document import FINDING_LABELS, Document

# Inline syntax, what starts a bare link or an emoji, and what starts a list or a heading.
_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]<>|&~$#]|:(?=\S)|(?<=www)\.|^[-+=]", re.IGNORECASE)


def html(document: Document) -> str:
    def finalize(value: Any) -> Any:
        return wording.printable(value) if type(value) is str else value

    return _render("report.html.j2", document, finalize, autoescape=True)


def markdown(document: Document) -> str:
    def finalize(value: Any) -> Any:
        return _markdown_text(value) if type(value) is str else value

    return _render("report.md.j2", document, finalize, autoescape=False)


def _markdown_text(text: str) -> str:
    escaped = _MARKDOWN_SYNTAX.sub(r"\\\g<0>", wording.printable(text).strip())
    escaped = re.sub(r"^(\d+)([.)])(?= |$)", r"\1\\\2", escaped)
    # No backslash stops a forge from linking a mention or an issue; a word joiner does.
    return re.sub(r"[@#](?=\w)", r"\g<0>&#8288;", escaped)


def _render(template: str, document: Document, finalize: Callable[[Any], Any],
            autoescape: bool) -> str:
    """Text that a template marks safe is a subclass of str, and so passes finalize untouched."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=autoescape, finalize=finalize, undefined=jinja2.StrictUndefined,
        trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True)
    return environment.get_template(template).render(document=document, labels=FINDING_LABELS)
