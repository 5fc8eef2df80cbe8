"""Templates turned into self-contained pages, in which everything from outside stays text."""

import re
from base64 import b64encode
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from markupsafe import Markup, escape

from autograder.text import counted, format_number, listed, printable

if TYPE_CHECKING:
    from jinja2 import Environment

TEMPLATES = Path(__file__).with_name("templates")
BACKTICKS = re.compile(r"`([^`\n]+)`")


def displayable(text: str) -> str:
    return printable(text.replace("\r\n", "\n"))


def render(page: str, **context: object) -> str:
    """The template `<page>.html`, with its style and script inside it."""
    template = _environment().get_template(f"{page}.html")
    return displayable(template.render(_assets(page), **context))


def link(path: str) -> str:
    return quote(path, errors="surrogateescape")


def _prose(sentences: str) -> Markup:
    """Escaped text in which `backticks` mark code."""
    parts = BACKTICKS.split(escape(sentences))
    parts[1::2] = [f"<code>{code}</code>" for code in parts[1::2]]
    return Markup("".join(parts))


@lru_cache(maxsize=1000)
def _card(exercise: object) -> Markup:
    """The larger part of a feedback page. Most cards are the same for most of a class."""
    template = _environment().get_template("exercise.html")
    return Markup(template.render(exercise=exercise))


def _numbered(code: str) -> Markup:
    """Escaped code with a span for each line, without the cost of escaping each line apart."""
    lines = str(escape(code)).replace("\n", "\n</span><span>")
    return Markup(f"<span>{lines}\n</span>")


@cache
def _assets(page: str) -> dict[str, Markup]:
    """A page's style and script, and a security policy that allows those two and nothing else."""
    style, script = _read("base.css", f"{page}.css"), _read(f"{page}.js")
    policy = (
        f"default-src 'none'; style-src {_allow(style)}; script-src {_allow(script)}; "
        "base-uri 'none'; form-action 'none'"
    )
    return {"style": Markup(style), "script": Markup(script), "policy": Markup(policy)}


def _read(*names: str) -> str:
    paths = [TEMPLATES / name for name in names]
    return "".join(path.read_text(encoding="utf-8") for path in paths if path.exists())


def _allow(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'" if text else "'none'"


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        card=_card,
        counted=counted,
        link=link,
        listed=listed,
        lookup=lambda keys, values: [values[key] for key in keys],
        number=format_number,
        numbered=_numbered,
        prose=_prose,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment
