"""What a source defines and imports, told by patterns that run in linear time.

The parser is not used: it takes hundreds of times a text's size in memory, and it gives up at
the first syntax error.
"""

import re
from collections.abc import Collection, Iterable, Iterator

DEFINITION = re.compile(r"^(?:def[ \t]+(\w+)|(\w+)[ \t]*=[ \t]*lambda\b)", re.MULTILINE)
# Each branch matches whatever follows its opening, so none is ever tried twice.
PROSE = re.compile(
    r"""\#.*
    | (?P<long>"{3}|'{3}) (?:[^\\"']+|\\[\s\S]?|(?!(?P=long))["'])* (?P=long)?
    | (?P<short>["']) (?:[^\\"'\n]+|\\[\s\S]?|(?!(?P=short))["'])* (?P=short)?""",
    re.VERBOSE,
)
NEXT_STATEMENT = re.compile(r"\n[^\s)]")
RETURN = re.compile(r"\breturn\b")
NOT_IMPLEMENTED = re.compile(r"\braise[ \t]+NotImplementedError\s*(?:\([^()]*\)\s*)?\Z")
IMPORT = re.compile(
    r"(?:^|[;:])[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import\b[ \t]*(\([\w\s,]*|[\w., \t]*)",
    re.MULTILINE,
)


def defined(source: str, functions: Collection[str]) -> set[str]:
    return {name or alias for name, alias in DEFINITION.findall(source)}.intersection(functions)


def is_untouched(source: str, functions: Collection[str]) -> bool:
    """Whether each of `functions` that `source` defines is still a stub."""
    return all(stub for name, stub in definitions(source) if name in functions)


def written(sources: Iterable[str], functions: Collection[str]) -> set[str]:
    """Those of `functions` that are more than a stub."""
    found = {name for source in sources for name, stub in definitions(source) if not stub}
    return found.intersection(functions)


def unstarted(source: str, functions: Collection[str]) -> list[str]:
    last = dict(definitions(source))
    return [name for name in functions if last.get(name)]


def definitions(source: str) -> Iterator[tuple[str, bool]]:
    """Each top-level function, and whether it is a stub."""
    found = list(DEFINITION.finditer(source))
    ends = [match.start() for match in found[1:]]
    for match, end in zip(found, [*ends, len(source)], strict=False):
        code = PROSE.sub("", source[match.start() : end])
        body = NEXT_STATEMENT.split(code, maxsplit=1)[0]
        stub = bool(NOT_IMPLEMENTED.search(body)) and not RETURN.search(body)
        yield match[1] or match[2], stub


def imports(source: str, package: str = "") -> set[str]:
    """Every dotted name that may be a module that `source`, inside `package`, imports."""
    names = set()
    for origin, targets in set(IMPORT.findall(source.replace("\\\n", " "))):
        if origin.startswith("."):
            origin = f"{package}.{origin.lstrip('.')}".strip(".")
        words = (target.split() for target in targets.lstrip("(").split(","))
        for target in ["", *(word[0] for word in words if word)]:
            names.add(f"{origin[:100]}.{target[:100]}".strip("."))
    # Importing `lib.maths` imports `lib` first.
    parents = {name[:end] for name in names for end, sign in enumerate(name) if sign == "."}
    return (names | parents) - {""}


def gist(source: str) -> tuple[str, ...]:
    """Equal for copies that differ only in blank lines and comment lines."""
    lines = (line.rstrip() for line in source.split("\n"))
    return tuple(line for line in lines if line and not line.lstrip().startswith("#"))
