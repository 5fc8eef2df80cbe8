"""Compiles a file one top-level statement at a time, so that a bad one spoils nothing else."""

import __future__

import ast
import contextlib
import copy
import re
import tokenize
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from types import CodeType
from typing import NamedTuple

# Annotations are never evaluated: they may name a library that is not allowed.
FLAGS = __future__.annotations.compiler_flag
STARTS_A_STATEMENT = re.compile(r"(?!(?:else|elif|except|finally|return)\b)[^\s#)\]}]")
TAKES_A_DECORATOR = re.compile(r"@|(?:def|class|async)\b")
STILL_OPEN = re.compile("never closed|unterminated triple|unexpected EOF")
NEVER_IN_BRACKETS = {"def", "class", "import", "return", "while", "with", "try"}
NOTEBOOK_LINE = re.compile(r"(\s*)(?:%time\s+(.+)|(?:\w+\s*=\s*)?[!%].*|\?+[\w.]+|[\w.]+\?+\s*)")
TRIPLE_QUOTES = re.compile("\"{3}|'{3}")
DEFINED = re.compile(r"^([ \t]*)(?:(?:def|class)[ \t]*(\w+)|(\w+)\(.*\):[ \t]*$)", re.MULTILINE)
BOUND = re.compile(r"^[ \t]*(?:.*\bimport\b(.*)|([\w, ]+)(?::[^=\n]*)?[-+*/]?=(?!=))", re.MULTILINE)
RETURNS = re.compile(r"^[ \t]*return\b", re.MULTILINE)
UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError)


class Compiled(NamedTuple):
    node: ast.stmt
    code: CodeType
    docstring: str | None = None  # compiled without it, copies that differ there look alike


class Broken(NamedTuple):
    defines: set[str]  # functions that it was meant to define, or to define anew
    assigns: set[str]
    error: SyntaxError


def parse(source: str, filename: str, too_new: Mapping[int, str]) -> list[Compiled | Broken]:
    """Lines in `too_new` are syntax errors for the grader's Python, though not for this one."""
    try:
        pieces: list[Compiled | Broken] = list(_compile(source, filename))
    except UNPARSABLE:
        pieces = _salvage(source.split("\n"), filename)
    for line, problem in too_new.items():
        for index, piece in enumerate(pieces):
            if isinstance(piece, Compiled) and line in lines_of(piece.node):
                error = SyntaxError(problem, (filename, line, 1, ""))
                pieces[index] = _broken(ast.unparse(piece.node), error)
    return pieces


def lines_of(node: ast.stmt) -> range:
    """Its line numbers, decorators included."""
    first = min([node.lineno, *(each.lineno for each in getattr(node, "decorator_list", ()))])
    return range(first, (node.end_lineno or first) + 1)


def compile_statement(node: ast.stmt, filename: str) -> CodeType:
    return compile(ast.Module([node], []), filename, "exec", FLAGS, dont_inherit=True)


def single_imports(node: ast.Import | ast.ImportFrom) -> Iterator[ast.Import | ast.ImportFrom]:
    for alias in node.names:
        single = copy.copy(node)
        single.names = [alias]
        yield single


def _compile(source: str, filename: str, offset: int = 0) -> list[Compiled]:
    tree = ast.parse(source, filename)
    if offset:
        ast.increment_lineno(tree, offset)
    return list(_separate(tree.body, filename))


def _separate(body: list[ast.stmt], filename: str) -> Iterator[Compiled]:
    for node in body:
        match node:
            case ast.Import() | ast.ImportFrom():
                for single in single_imports(node):
                    yield Compiled(single, compile_statement(single, filename))
            case ast.If(
                test=ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")])
            ):
                compile_statement(node, filename)  # it never runs, but its errors are reported
                yield from _separate(node.orelse, filename)
            case ast.Expr(ast.Constant()) | ast.Pass():
                pass
            case ast.FunctionDef(
                body=[ast.Expr(ast.Constant(str(docstring))), _, *_], decorator_list=[]
            ):
                del node.body[0]
                yield Compiled(node, compile_statement(node, filename), docstring)
            case _:
                yield Compiled(node, compile_statement(node, filename))


def _salvage(lines: list[str], filename: str) -> list[Compiled | Broken]:
    """Cut the text where a statement begins in column 0, and compile the pieces."""
    starts, pieces = [*_starts(lines), len(lines)], list[Compiled | Broken]()
    unfinished: str | None = None  # the last function, if its body may have lost its end
    first = 0
    while first < len(lines):
        end = own_end = starts[bisect_right(starts, first)]
        outcome = _attempt(lines[first:end], first, filename)
        # A string or bracket may hold lines that only look like the start of a statement.
        while _is_open(outcome) and (closed := _closing_line(lines, first, end)) > end:
            end = starts[bisect_left(starts, closed)]
            outcome = _attempt(lines[first:end], first, filename)
            if _is_text_cell(lines[first], lines[closed - 1]):
                own_end = end
        if isinstance(outcome, list):
            pieces += outcome
            for each in outcome:
                if isinstance(node := each.node, ast.FunctionDef):
                    is_whole = isinstance(node.body[-1], ast.Return | ast.Raise)
                    unfinished = None if is_whole else node.name
        else:
            end = own_end
            head, broken = _damaged(lines, first, end, filename)
            if broken.defines:
                unfinished = None
            elif unfinished and RETURNS.search("\n".join(lines[first:end])):
                broken.defines.add(unfinished)
            pieces += [*head, broken]
        first = end
    return pieces


def _starts(lines: list[str]) -> Iterator[int]:
    is_decorated = False
    for number, line in enumerate(lines):
        if number == 0 or STARTS_A_STATEMENT.match(line):
            if not (is_decorated and TAKES_A_DECORATOR.match(line)):
                yield number
            is_decorated = line.startswith("@")


def _is_open(outcome: list[Compiled] | SyntaxError) -> bool:
    return isinstance(outcome, SyntaxError) and bool(STILL_OPEN.search(outcome.msg))


def _is_text_cell(first: str, last: str) -> bool:
    """Whether these lines open and close one string. What is wrong in it must stay in it."""
    quotes = TRIPLE_QUOTES.match(first)
    if not quotes or last.count(quotes[0]) != 1:
        return False
    return last.rstrip().endswith(quotes[0]) and last.strip() != quotes[0] or last == quotes[0]


def _closing_line(lines: list[str], first: int, end: int) -> int:
    """The line that closes what is still open at line `end`, or 0 if none does."""
    if quotes := TRIPLE_QUOTES.match(lines[first]):
        later = (number + 1 for number in range(end, len(lines)) if quotes[0] in lines[number])
        return next(later, 0)
    rest = (f"{lines[index]}\n" for index in range(first, len(lines)))
    with contextlib.suppress(tokenize.TokenError, *UNPARSABLE):
        for token in tokenize.generate_tokens(rest.__next__):
            line = first + token.start[0]
            if line > end and token.type == tokenize.NEWLINE:
                return min(line, len(lines))
            if line > end and token.string in NEVER_IN_BRACKETS:
                break
    return 0


def _damaged(
    lines: list[str], first: int, end: int, filename: str
) -> tuple[list[Compiled], Broken]:
    """The error in a piece, and the simple statement before it, if only an indent joins them."""
    # Padded, so that the line numbers inside Python's own message are right too.
    error = _attempt([""] * first + lines[first:end], 0, filename)
    if not isinstance(error, SyntaxError):
        error = SyntaxError("invalid syntax", (filename, first + 1, 1, ""))
    if error.msg == "unexpected indent" and error.lineno:
        head = _attempt(lines[first : error.lineno - 1], first, filename)
        if isinstance(head, list) and not any(hasattr(each.node, "body") for each in head):
            return head, _broken("\n".join(lines[error.lineno - 1 : end]), error)
    is_text = TRIPLE_QUOTES.match(lines[first]) and "def " not in "".join(lines[first:end])
    return [], _broken("" if is_text else "\n".join(lines[first:end]), error)


def _broken(text: str, error: SyntaxError) -> Broken:
    found = DEFINED.findall(text)
    outermost = min((len(indent) for indent, _, _ in found), default=0)
    defines = {
        name or bare
        for indent, name, bare in found
        if len(indent) == outermost and (name or not indent)
    }
    if defines and not outermost:
        return Broken(defines, set(), error)
    names = " ".join(imported or assigned for imported, assigned in BOUND.findall(text))
    return Broken(defines, set(re.findall(r"\w+", names)) - {"as"}, error)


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
