"""The child's side of a search for the faulty line."""

import ast
from collections.abc import Callable, Collection, Iterator
from functools import cache

import msgspec
import numpy as np
from msgspec import Struct

from autograder.locating.locate import LeadFinder
from autograder.locating.pieces import Piece
from autograder.locating.probes import Probe
from autograder.running.loader import Modules
from autograder.running.program import Program, Statement
from autograder.running.rules import STUDENT_FILE
from autograder.running.runner import pack_call
from autograder.running.wire import Ask, Reply, values_of
from autograder.values.compare import Expected
from autograder.values.store import UNLIMITED
from autograder.values.tree import Plain, decode

LONGEST_PIECE = 200  # lines
MOST_PIECES = 12
TRAINING_STEPS = 150_000  # a function without arguments may train a model to get its result
VERDICT = "<verdict>"  # as a helper: whether a result passes the public checks


class KnownCall(Struct, array_like=True):
    """An unscored input with its right result."""

    payload: bytes
    expected: Plain
    rule: tuple[float | None, float, float]  # the other arguments of `Expected`
    is_extreme: bool
    right_values: bytes = b""  # what right answers compute on the way, as packed lists


class SearchOrder(Struct, array_like=True):
    calls: list[KnownCall]
    innocent: list[str]  # functions that are judged by themselves, and must not be edited
    is_fragile: bool
    hangs: bool
    quoted: str  # the start of a string in the code that a check has objected to
    rejected: int = 0  # how many repairs to pass over


def answer(
    order: bytes, name: str, program: Program, modules: Modules, ask: Callable[[Ask], Reply]
) -> str:
    """The leads as JSON. The modules are not to be used again."""
    given = msgspec.msgpack.decode(order, type=SearchOrder)
    probes = list(map(_probe, given.calls)) or [_asking(ask)]
    statements = list(_editable(program, name, given.innocent))[:MOST_PIECES]
    pieces = [_piece(number, each, program) for number, each in enumerate(statements)]
    finder = LeadFinder(pieces, modules.namespaces, lambda: modules.function(name), STUDENT_FILE)
    if given.quoted:
        return msgspec.json.encode(finder.literal(given.quoted.removesuffix("..."))).decode()
    leads = finder.leads(
        probes, is_fragile=given.is_fragile, hangs=given.hangs, rejected=given.rejected
    )
    return msgspec.json.encode(leads).decode()


def _probe(known: KnownCall) -> Probe:
    def right_values() -> list[np.ndarray]:
        return list(map(np.array, msgspec.msgpack.decode(known.right_values)))

    return Probe(
        *values_of(known.payload),
        Expected(decode(known.expected, UNLIMITED), *known.rule),
        known.is_extreme,
        right_values if known.right_values else None,
    )


def _asking(ask: Callable[[Ask], Reply]) -> Probe:
    """A function without arguments may have many right results, so the judge is asked."""
    is_right = cache(lambda call: ask(Ask(VERDICT, call)).value is True)

    def judge(result: object) -> bool:
        return is_right(pack_call([result]))

    return Probe([], {}, Expected(None), judge=judge, steps=TRAINING_STEPS)


def _editable(program: Program, name: str, innocent: Collection[str]) -> Iterator[Statement]:
    """The function's last definition, and those of the helpers and values that it reaches."""
    names = [name]
    for each in names:
        # A function that sets a global is not that global's definition.
        binders = [
            statement
            for statement in program.binders(each)
            if not statement.is_import and getattr(statement.node, "name", each) == each
        ]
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
