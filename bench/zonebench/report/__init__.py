"""Draws stored results for people: HTML, Markdown, CSV, SVG charts and a terminal summary."""

from .files import write_reports
from .terminal import terminal_summary

__all__ = ["terminal_summary", "write_reports"]
