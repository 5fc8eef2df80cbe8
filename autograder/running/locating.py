"""The child's side of a search for the faulty line."""

import ast
from collections.abc import Collection, Iterator

import msgspec
from msgspec import Struct

from autograder.locating.bench import Probe
from autograder.locating.locate import LeadFinder
from autograder.locating.pieces import Piece
from autograder.running.loader import Modules
from autograder.running.program import Program, Statement
from autograder.running.rules import STUDENT_FILE
from autograder.running.wire import unpack_call
from autograder.values.compare import Expected
from autograder.values.store import UNLIMITED
from autograder.values.tree import Plain, decode

LONGEST_PIECE = 200  # lines
MOST_PIECES = 12


class KnownCall(Struct, array_like=True):
    """An unscored input with its right result."""

    payload: bytes
    expected: Plain
    rule: tuple[float | None, float, float]  # the other arguments of `Expected`
    is_extreme: bool
    right_values: list[Plain] = []  # what right answers compute on the way


class SearchOrder(Struct, array_like=True):
    calls: list[KnownCall]
    innocent: list[str]  # functions that are judged by themselves, and must not be edited
    is_fragile: bool
    rejected: int  # how many repairs to pass over


def answer(order: bytes, name: str, program: Program, modules: Modules) -> str:
    """The leads as JSON. The modules are not to be used again."""
    given = msgspec.msgpack.decode(order, type=SearchOrder)
    probes, right_values = [], {}
    for known in given.calls:
        call = unpack_call(known.payload)
        expected = Expected(decode(known.expected, UNLIMITED), *known.rule)
        probes.append(probe := Probe(call.arguments, call.keywords, expected, known.is_extreme))
        if known.right_values:
            right_values[probe] = [decode(each, UNLIMITED) for each in known.right_values]
    statements = list(_editable(program, name, given.innocent))[:MOST_PIECES]
    pieces = [_piece(number, each, program) for number, each in enumerate(statements)]
    finder = LeadFinder(pieces, modules.namespaces, lambda: modules.function(name), STUDENT_FILE)
    leads = finder.leads(probes, right_values, is_fragile=given.is_fragile, rejected=given.rejected)
    return msgspec.json.encode(leads).decode()


def _editable(program: Program, name: str, innocent: Collection[str]) -> Iterator[Statement]:
    """The function's last definition, and those of the helpers and values that it reaches."""
    names = [name]
    for each in names:
        binders = [statement for statement in program.binders(each) if not statement.is_import]
        if not binders or not (node := (last := binders[-1]).node):
            continue
        is_simple = (
            isinstance(node, ast.Assign) and len(binders) == 1 and not program.may_be_long(last)
        )
        is_short = (node.end_lineno or 0) - node.lineno < LONGEST_PIECE
        if (
            (isinstance(node, ast.FunctionDef | ast.ClassDef) or is_simple)
            and is_short
            and not node.col_offset
        ):
            yield last
        local = set(last.globals[0]) if len(program.sources) == 1 else last.words
        names += sorted(local - {*names, *innocent})


def _piece(number: int, statement: Statement, program: Program) -> Piece:
    assert (node := statement.node)
    lines = program.sources[statement.module].split("\n")[node.lineno - 1 : node.end_lineno]
    return Piece(number, statement.module, node.lineno, "\n".join(lines) + "\n")
