"""Compiles a file one top-level statement at a time, so that a bad one spoils nothing else."""

import __future__

import ast
import copy
import re
from collections.abc import Iterator
from types import CodeType
from typing import NamedTuple

# Annotations are never evaluated: they may name a library that is not allowed.
FLAGS = __future__.annotations.compiler_flag
STARTS_A_STATEMENT = re.compile(r"(?!(?:else|elif|except|finally|return)\b)[^\s#)\]}]")
STILL_OPEN = re.compile("never closed|unterminated triple|unexpected EOF")
NOTEBOOK_LINE = re.compile(r"(\s*)(?:%time\s+(.+)|[!%].*)")
BINDING = re.compile(r"^(?:(?:def|class)\s*(\w+)|(\w+)\s*[=(].*:\s*$|(\w+)\s*=)", re.MULTILINE)
UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError)


class Compiled(NamedTuple):
    node: ast.stmt
    code: CodeType


class Broken(NamedTuple):
    line: int
    names: set[str]  # what it was meant to define
    error: SyntaxError


def parse(source: str, filename: str) -> list[Compiled | Broken]:
    try:
        return list(_compile(source, filename))
    except UNPARSABLE:
        return list(_salvage(source.split("\n"), filename))


def _compile(source: str, filename: str) -> list[Compiled]:
    return [
        Compiled(node, compile(ast.Module([node], []), filename, "exec", FLAGS, dont_inherit=True))
        for node in _separate(ast.parse(source, filename).body)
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
    piece = 0
    while piece < len(starts) - 1:
        first = starts[piece]
        alone = outcome = _attempt(lines, first, starts[piece + 1], filename)
        end = piece + 1
        # A string or bracket may hold lines that only look like the start of a statement.
        while _is_open(outcome) and end + 1 < len(starts):
            end += 1
            outcome = _attempt(lines, first, starts[end], filename)
        if isinstance(outcome, list):
            yield from outcome
            piece = end
        elif isinstance(alone, SyntaxError):
            text = "\n".join(lines[first : starts[piece + 1]])
            yield Broken(first + 1, {"".join(names) for names in BINDING.findall(text)}, alone)
            piece += 1


def _is_open(outcome: list[Compiled] | SyntaxError) -> bool:
    return isinstance(outcome, SyntaxError) and bool(STILL_OPEN.search(outcome.msg))


def _attempt(lines: list[str], first: int, end: int, filename: str) -> list[Compiled] | SyntaxError:
    padded = [""] * first + lines[first:end]
    while True:
        try:
            return _compile("\n".join(padded), filename)
        except SyntaxError as error:
            # Only a line that Python rejects is notebook syntax: `% 2` in brackets is not.
            index = min(error.lineno or 1, len(padded)) - 1
            magic = NOTEBOOK_LINE.fullmatch(padded[index])
            if not magic:
                return error
            padded[index] = magic[1] + (magic[2] or "pass")
        except UNPARSABLE:
            return SyntaxError("too deeply nested or too large", (filename, first + 1, 1, ""))
