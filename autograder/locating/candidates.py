"""The edits to try on some code, the likeliest first."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from operator import attrgetter
from types import FunctionType, ModuleType
from typing import Any

from autograder.locating.additions import additions
from autograder.locating.bench import Bench
from autograder.locating.comparing import Comparison, computes
from autograder.locating.edits import Edit, Wrap
from autograder.locating.expression_edits import replacements
from autograder.locating.naming_edits import for_a_missing_name, for_hidden_names
from autograder.locating.pieces import Piece, changed_by, is_value, names_in
from autograder.locating.probes import OutOfSteps
from autograder.locating.python_edits import for_a_training_run, for_the_whole, python_edits
from autograder.locating.scope import ARRAYS, Scope, sort_of
from autograder.locating.statement_edits import statement_edits
from autograder.locating.watching import Sighting, where_it_stopped

ADDITIONS_FROM = 1.9
# What the evidence adds to the cost of an edit.
IN_A_HELPER, WHERE_IT_RAISES, AT_THE_FIRST_DOUBT = -0.1, -0.4, -0.15
NOT_REACHED, NOT_RUN, NOT_SUSPECTED, INSIDE_A_RIGHT_VALUE = 0.3, 0.7, 0.4, 0.3
ON_A_COPY, ON_A_SECOND_NAME, IN_A_CONSTANT = 0.7, -0.2, 0.2
LONG_RUN = 1000  # steps
# Slips that are often made in the same way twice.
REPEATED = frozenset({"function", "global", "fixed", "axis", "range", "index"})
MOST_TWINS = 3


class Candidates:
    def __init__(
        self, bench: Bench, pieces: Sequence[Piece], sighting: Sighting, comparison: Comparison
    ) -> None:
        self._comparison = comparison
        self._states_its_result = not pieces[0].parameters
        error = sighting.run.error
        stop = where_it_stopped(error, bench.files, pieces) if error else None
        starts = {
            name: piece
            for piece in pieces
            if isinstance(piece.root, ast.Assign)
            for name in changed_by(piece.root)
        }
        self._places: list[tuple[Scope, ast.stmt, float]] = []
        self._waiting: list[Edit] = []
        self._in_right_values: set[ast.AST] = set()
        # An edit inside a statement that the failing call never reaches cannot repair that call.
        self._unreached: set[ast.stmt] = set()
        for piece in pieces:
            scope = _scope(
                piece, bench.namespaces[piece.module], sighting, starts, comparison.sorts
            )
            self._waiting += for_hidden_names(piece)
            self._waiting += for_the_whole(scope, pieces) if piece is pieces[0] else ()
            if self._states_its_result and sighting.run.steps > LONG_RUN:
                self._waiting += for_a_training_run(scope)
            if isinstance(error, NameError) and stop and stop[0] is piece:
                self._waiting += for_a_missing_name(scope, stop[1])
            for statement in piece.statements:
                start, end = piece.heading(statement)
                lines = range(statement.lineno, piece.text.count("\n", 0, end) + 2)
                extra = (IN_A_HELPER if piece.is_definition else IN_A_CONSTANT) * bool(piece.number)
                if stop and stop[0] is piece and start <= stop[1][0] < end:
                    extra += WHERE_IT_RAISES
                elif piece.is_definition and not any(
                    sighting.lines[piece.number, n] for n in lines
                ):
                    extra += NOT_REACHED if error else NOT_RUN
                    self._unreached |= set() if sighting.run.passed else {statement}
                self._places.append((scope, statement, extra))
        if isinstance(error, OutOfSteps):
            self._places = [place for place in self._places if _may_end_a_loop(*place[:2])]
        self._left_out: list[tuple[Scope, ast.expr, float]] = []
        self._waiting += self._replacements()

    def likeliest(self) -> Iterator[Edit]:
        """If it is called again, it goes on with the rest, by what is then known."""
        doubts = self._doubts()
        self._waiting.sort(key=lambda e: e.cost + doubts.get(e.node, 0), reverse=True)
        while self._waiting:
            edit = self._waiting[-1]
            if (cost := edit.cost + doubts.get(edit.node, 0)) >= ADDITIONS_FROM:
                return
            yield self._waiting.pop()._replace(cost=cost)

    def others(self) -> list[Edit]:
        """With a decisive site, only the statements that feed it get additions."""
        doubts, is_narrow = self._doubts(), self._comparison.decisive is not None
        edits = [e._replace(cost=e.cost + doubts.get(e.node, 0)) for e in self._waiting[::-1]]
        last_right = {site.node for site in self._comparison.last_right()}
        for scope, statement, extra in self._places:
            extra += ON_A_COPY * _only_copies(statement)
            if isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Name):
                extra += ON_A_SECOND_NAME
            for node in () if statement in self._unreached else scope.piece.expressions[statement]:
                doubt = 0 if node in last_right else doubts[node]
                cost = extra + doubt + max(doubt, 0)
                is_cleared = node in self._in_right_values and node not in last_right
                if (doubt < NOT_SUSPECTED and not is_cleared) or not is_narrow:
                    edits += additions(scope, node, cost)
                else:
                    self._left_out.append((scope, node, cost))
        return sorted(edits, key=attrgetter("cost"))

    def left_out(self) -> list[Edit]:
        edits = (edit for place in self._left_out for edit in additions(*place))
        return sorted(edits, key=attrgetter("cost"))

    def across_a_call(self, edit: Edit) -> Iterator[Edit]:
        """A helper and its caller may each be edited to fit the other. So may stated numbers."""
        own, name = edit.piece.statement_of(edit.node), getattr(edit.piece.root, "name", "")
        called = names_in(own) if not hasattr(own, "body") else set()
        for other in sorted(self._waiting, key=attrgetter("cost")):
            if self._states_its_result and other.piece.statement_of(other.node) is not own:
                yield from [other] * (other.trouble == edit.trouble == "constant")
            elif other.cost < ADDITIONS_FROM and other.piece is not edit.piece:
                is_callee = getattr(other.piece.root, "name", "") in called
                if is_callee or name in names_in(other.piece.statement_of(other.node)):
                    yield other

    def like(self, edit: Edit) -> Iterator[Edit]:
        """The same addition to the values of the other statements."""
        own = edit.piece.statement_of(edit.node)
        places = self._places if isinstance(edit.new, Wrap) else []
        for scope, statement, _ in sorted(places, key=lambda p: not isinstance(p[1], ast.Return)):
            for node in scope.piece.expressions[statement] if statement is not own else ():
                is_whole = getattr(statement, "value", None) is node
                if is_value(node) and (is_whole or isinstance(node, ast.Name) and scope.sort(node)):
                    yield edit._replace(piece=scope.piece, node=node)

    def _replacements(self) -> Iterator[Edit]:
        alike: dict[tuple[object, str], list[list[Edit]]] = {}
        for scope, statement, extra in reversed(self._places):
            for node in reversed(scope.piece.expressions[statement]):
                edits = replacements(scope, node, extra)
                yield from () if statement in self._unreached else reversed(edits)
                text = scope.piece.of(node)
                if repeated := [edit for edit in edits if edit.trouble in REPEATED]:
                    alike.setdefault((scope.piece, text), []).insert(0, repeated)
                elif isinstance(node, ast.Name) and (within := _twins_within(scope, node)):
                    names = [edit for edit in edits if edit.cost - extra < ADDITIONS_FROM]
                    alike.setdefault((within, text), []).insert(0, names)
            yield from reversed(list(statement_edits(scope, statement, extra)))
            yield from python_edits(scope, statement, extra)
        for twins in alike.values():
            if 1 < len(twins) <= MOST_TWINS:
                same = (each for each in zip(*twins, strict=False) if _agree(each))
                yield from map(_together, same)

    def _doubts(self) -> dict[ast.AST, float]:
        """For each expression, what the values that were seen add to the cost of editing it."""
        comparison, found = self._comparison, dict[ast.AST, float]()
        suspects = {site.statement for site in comparison.suspects}
        first = [site.statement for site in comparison.culprits()[:1] if comparison.right]
        for scope, statement, _ in self._places:
            piece, base = scope.piece, AT_THE_FIRST_DOUBT * (statement in first)
            if suspects and statement not in suspects and not hasattr(statement, "body"):
                base = NOT_SUSPECTED * piece.is_definition
            for node in piece.expressions[statement]:
                parent = piece.parents[node]
                parent = piece.parents[parent] if isinstance(parent, ast.keyword) else parent
                if parent in self._in_right_values or parent in comparison.right:
                    self._in_right_values.add(node)
                found[node] = base + INSIDE_A_RIGHT_VALUE * (node in self._in_right_values)
        return found


def _twins_within(scope: Scope, node: ast.Name) -> object:
    """Where the same wrong name may stand again."""
    piece = scope.piece
    loops = (each for each in piece.statements if isinstance(each, ast.For))
    if node.id not in scope.counters(node) and any(node.id in names_in(e.target) for e in loops):
        return piece.root  # a loop's variable, after its loop
    return scope.sort(node) in (*ARRAYS, "float") and piece.statement_of(node)


def _may_end_a_loop(scope: Scope, statement: ast.stmt) -> bool:
    """Each try on an endless loop is slow, so only these statements are edited."""
    loops = [each for each in scope.piece.statements if isinstance(each, ast.While)]
    tested = {name for loop in loops for name in names_in(loop.test)}
    return (
        not loops
        or hasattr(statement, "test")
        or not tested.isdisjoint(changed_by(statement))
        or isinstance(statement, ast.Continue | ast.Expr)
    )


def _only_copies(statement: ast.stmt) -> bool:
    value = getattr(statement, "value", None) if isinstance(statement, ast.Assign) else None
    is_named = isinstance(value, ast.Call) and not any(isinstance(e, ast.List) for e in value.args)
    return isinstance(statement, ast.For) or (
        is_named and value is not None and not computes(value)
    )


def _agree(edits: Sequence[Edit]) -> bool:
    return len({each.new for each in edits if isinstance(each.new, str)}) < 2


def _together(edits: Sequence[Edit]) -> Edit:
    return edits[0]._replace(cost=max(each.cost for each in edits) + 0.4, twins=tuple(edits[1:]))


def _scope(
    piece: Piece,
    namespace: Mapping[str, Any],
    sighting: Sighting,
    starts: Mapping[str, Piece],
    seen: Mapping[object, str],
) -> Scope:
    own = getattr(piece.root, "name", "")
    functions, methods, numpy = {}, list[str](), ""
    for name, each in namespace.items():
        function = vars(each).get("__init__") if isinstance(each, type) else each
        if isinstance(function, FunctionType) and function.__globals__ is namespace and name != own:
            functions[name] = function.__code__.co_varnames[: function.__code__.co_argcount]
        if isinstance(each, type) and each.__module__ == namespace["__name__"]:
            methods += [method for method in vars(each) if not method.startswith("__")]
        elif isinstance(each, ModuleType) and each.__name__ == "numpy":
            numpy = numpy or name
    constants = {name: sort_of(namespace[name]) for name in starts if name in namespace}
    return Scope(
        piece, sighting.sorts[piece.number], functions, methods, constants, starts, numpy, seen
    )
