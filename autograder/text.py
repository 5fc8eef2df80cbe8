"""Small helpers for text that people read."""

import re
from collections.abc import Iterable, Sequence

# Terminal escapes, lone surrogates and the marks that reorder text on screen.
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """`text` with every character that a terminal would obey spelt out."""
    return CONTROLS.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length - 3]}..."


def listed(words: Iterable[str]) -> str:
    """`a`, `a and b`, or `a, b and c`."""
    *first, last = words
    return f"{', '.join(first)} and {last}" if first else last


def listed_at_most(words: Sequence[str], most: int) -> str:
    """`listed`, ending in `and 3 more` if there are too many."""
    rest = len(words) - most
    return listed([*words[:most], f"{rest} more"] if rest > 0 else words)


def counted(number: float, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{format_number(number)} {noun}s"


def format_number(number: float | None) -> str:
    """At most two decimals, which every LMS keeps. No number is an empty cell, never a zero."""
    return "" if number is None else f"{number:.2f}".rstrip("0").rstrip(".")
