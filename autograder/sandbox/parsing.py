"""Compiles a file one top-level statement at a time, so that a bad one spoils nothing else."""

import __future__

import ast
import contextlib
import copy
import re
import tokenize
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from types import CodeType
from typing import NamedTuple

# Annotations are never evaluated: they may name a library that is not allowed.
FLAGS = __future__.annotations.compiler_flag
STARTS_A_STATEMENT = re.compile(r"(?!(?:else|elif|except|finally|return)\b)[^\s#)\]}]")
STILL_OPEN = re.compile("never closed|unterminated triple|unexpected EOF")
NEVER_IN_BRACKETS = {"def", "class", "import", "return", "while", "with", "try"}
NOTEBOOK_LINE = re.compile(r"(\s*)(?:%time\s+(.+)|[!%].*)")
DEFINED = re.compile(r"^(?:(?:def|class)\s*(\w+)|(\w+)\(.*\):\s*$)", re.MULTILINE)
ASSIGNED = re.compile(r"^(\w+)\s*=", re.MULTILINE)
UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError)


class Compiled(NamedTuple):
    node: ast.stmt
    code: CodeType


class Broken(NamedTuple):
    line: int
    defines: set[str]  # functions that it was meant to define, or to define anew
    assigns: set[str]
    error: SyntaxError


def parse(source: str, filename: str) -> list[Compiled | Broken]:
    try:
        return list(_compile(source, filename))
    except UNPARSABLE:
        return list(_salvage(source.split("\n"), filename))


def _compile(source: str, filename: str, offset: int = 0) -> list[Compiled]:
    tree = ast.parse(source, filename)
    if offset:
        ast.increment_lineno(tree, offset)
    return [
        Compiled(node, compile(ast.Module([node], []), filename, "exec", FLAGS, dont_inherit=True))
        for node in _separate(tree.body)
    ]


def _separate(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    for node in body:
        match node:
            case ast.Import() | ast.ImportFrom():
                for alias in node.names:
                    single = copy.copy(node)
                    single.names = [alias]
                    yield single
            case ast.If(test=ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant()])):
                yield from _separate(node.orelse)
            case ast.Expr(ast.Constant()):
                pass
            case ast.FunctionDef(body=[ast.Expr(ast.Constant(str())), _, *_]):
                del node.body[0]  # so that a docstring makes no difference to `likeness`
                yield node
            case _:
                yield node


def _salvage(lines: list[str], filename: str) -> Iterator[Compiled | Broken]:
    """Cut the text where a statement begins in column 0, and compile the pieces."""
    starts = [
        number
        for number, line in enumerate(lines)
        if number == 0 or (STARTS_A_STATEMENT.match(line) and not lines[number - 1].startswith("@"))
    ]
    starts.append(len(lines))
    first = 0
    while first < len(lines):
        end = own_end = starts[bisect_right(starts, first)]
        outcome = _attempt(lines[first:end], first, filename)
        # A string or bracket may hold lines that only look like the start of a statement.
        while _is_open(outcome) and (closed := _closing_line(lines, first, end)) > end:
            end = starts[bisect_left(starts, closed)]
            outcome = _attempt(lines[first:end], first, filename)
        if isinstance(outcome, list):
            yield from outcome
        else:
            end = own_end
            yield _broken(lines, first, end, filename)
        first = end


def _is_open(outcome: list[Compiled] | SyntaxError) -> bool:
    return isinstance(outcome, SyntaxError) and bool(STILL_OPEN.search(outcome.msg))


def _closing_line(lines: list[str], first: int, end: int) -> int:
    """The line that closes what is still open at line `end`, or 0 if none does."""
    rest = (f"{lines[index]}\n" for index in range(first, len(lines)))
    with contextlib.suppress(tokenize.TokenError, *UNPARSABLE):
        for token in tokenize.generate_tokens(rest.__next__):
            line = first + token.start[0]
            if line > end and token.type == tokenize.NEWLINE:
                return min(line, len(lines))
            if line > end and token.string in NEVER_IN_BRACKETS:
                break
    return 0


def _broken(lines: list[str], first: int, end: int, filename: str) -> Broken:
    # Padded, so that the line numbers inside Python's own message are right too.
    error = _attempt([""] * first + lines[first:end], 0, filename)
    if not isinstance(error, SyntaxError):
        error = SyntaxError("invalid syntax", (filename, first + 1, 1, ""))
    text = "\n".join(lines[first:end])
    defines = {"".join(names) for names in DEFINED.findall(text)}
    return Broken(first + 1, defines, set(ASSIGNED.findall(text)), error)


def _attempt(piece: list[str], offset: int, filename: str) -> list[Compiled] | SyntaxError:
    while True:
        try:
            return _compile("\n".join(piece), filename, offset)
        except SyntaxError as error:
            # Only a line that Python rejects is notebook syntax: `% 2` in brackets is not.
            index = min(error.lineno or 1, len(piece)) - 1
            magic = NOTEBOOK_LINE.fullmatch(piece[index])
            if not magic:
                return error.with_traceback(None)
            piece[index] = magic[1] + (magic[2] or "pass")
        except UNPARSABLE:
            return SyntaxError("too deeply nested or too large", (filename, len(piece), 1, ""))
