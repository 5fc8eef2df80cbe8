"""Text that the kit writes out, with `$name` where a value goes."""

from pathlib import Path
from string import Template


def template(file: str, **values: object) -> str:
    text = Path(__file__).with_name(f"{file}.in").read_text(encoding="utf-8")
    return Template(text).safe_substitute(values)
