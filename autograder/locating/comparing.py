"""Compares the values that the student's statements make with those of right answers."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from autograder.locating.bench import Bench, Probe, Run
from autograder.locating.pieces import Edit, Piece, names_in
from autograder.values.shapes import as_part

HOOK = "__value__"
MOST_NUMBERS = 2000  # that one statement may make in one call
MOST_TRIES = 150
MOST_SUSPECTS = 3
CLOSE = 1e-6


class Site(NamedTuple):
    """An expression whose value a statement stores or returns."""

    piece: Piece
    statement: ast.stmt
    node: ast.expr
    targets: set[str]

    @property
    def computes(self) -> bool:
        return isinstance(self.statement, ast.AugAssign) or _computes(self.node)


def as_numbers(value: object) -> np.ndarray | None:
    if isinstance(value, np.ndarray | np.generic | int | float | list):
        part = as_part(value)
        return part.copy() if isinstance(part, np.ndarray) else None
    return None


class Comparison:
    """A value is right if a right answer makes the same numbers on the same input.

    A site is decisive if the result is right once a right answer's value takes its place. The
    trouble is then at that site or feeds into it.
    """

    def __init__(
        self,
        bench: Bench,
        pieces: Sequence[Piece],
        failing: Sequence[tuple[Probe, Run]],
        right_values: Mapping[Probe, Sequence[np.ndarray]],
    ) -> None:
        self._bench, self._pieces = bench, pieces
        self._sites = [site for piece in pieces for site in _sites(piece)]
        self._made: dict[int, list[np.ndarray]] = defaultdict(list)  # in the order of first use
        self._right: set[int] = set()
        self._decisive: list[int] = []
        self._stand_in: tuple[int, Iterator[Any]] | None = None
        self._is_noting = False
        if found := next((pair for pair in failing if pair[0] in right_values), None):
            self._compare(*found, right_values[found[0]])
        self._suspects = self._feeding(self._decisive[0]) if self._decisive else []

    def _compare(self, probe: Probe, run: Run, values: Sequence[np.ndarray]) -> None:
        bench = self._bench
        bench.share(HOOK, self._hook)
        if all(bench.install(piece.number, self._with_hooks(piece)) for piece in self._pieces):
            self._is_noting = True
            bench.first_failure([probe])
            self._is_noting = False
            self._right = {at for at, made in self._made.items() if _is_among(_flat(made), values)}
            self._find_decisive(probe, run, values)
        for piece in self._pieces:
            bench.install(piece.number, piece.text)

    def _with_hooks(self, piece: Piece) -> str:
        changes = []
        for at, site in enumerate(self._sites):
            if site.piece is piece:
                start, end = piece.span(site.node)
                changes += [(start, start, f"{HOOK}({at}, ("), (end, end, "))")]
        return Edit(0, "", piece, piece.root, sorted(changes)).text

    def _hook(self, at: int, value: Any) -> Any:
        if self._stand_in and self._stand_in[0] == at:
            return next(self._stand_in[1])
        numbers = as_numbers(value) if self._is_noting else None
        if numbers is not None and len(self._made[at]) * numbers.size < MOST_NUMBERS:
            self._made[at].append(numbers)
        return value

    def _find_decisive(self, probe: Probe, run: Run, values: Sequence[np.ndarray]) -> None:
        # Whole numbers, such as labels, come out right by chance.
        parts = [part for part in probe.expected.parts if isinstance(part, np.ndarray)]
        if not any((part % 1).any() for part in parts):
            return
        before, tries = probe.expected.right_members(run.parts), 0
        for at, made in self._made.items():
            own = _flat(made)
            for value in values if self._sites[at].computes else ():
                if value.size != own.size or (abs(value - own) <= CLOSE * abs(own)).all():
                    continue
                if (tries := tries + 1) > MOST_TRIES:
                    return
                self._stand_in = at, _cut_like(value, made)
                self._bench.reset()
                after = probe.expected.right_members(self._bench.run(probe).parts)
                self._stand_in = None
                if sum(after) > sum(before):
                    self._decisive.append(at)
                    return

    def _feeding(self, decisive: int) -> list[int]:
        """The site, and those that it depends on whose values are not known to be right."""
        found, order = [decisive], list(self._made)
        for at in found:
            site = self._sites[at]
            reads = names_in(site.node) | (
                site.targets if type(site.statement) is ast.AugAssign else set()
            )
            for other in order:
                source = self._sites[other]
                # Right terms do not show that their sum is right.
                is_right = other in self._right and type(source.statement) is not ast.AugAssign
                if other in found or is_right:
                    continue
                if source.piece is site.piece:
                    feeds = bool(source.targets & reads) and order.index(other) < order.index(at)
                else:
                    is_called = getattr(source.piece.root, "name", "") in reads
                    calls_it = getattr(site.piece.root, "name", "") in names_in(source.node)
                    feeds = (is_called and isinstance(source.statement, ast.Return)) or (
                        calls_it and not reads.isdisjoint(site.piece.parameters)
                    )
                if feeds:
                    found.append(other)
        return sorted(found, key=order.index)

    def suspicion(self, statement: ast.stmt) -> float:
        """What to add to the cost of an edit to the statement's expressions."""
        own = {at for at in self._made if self._sites[at].statement is statement}
        if own.intersection(self._suspects):
            return -0.2
        if own and self._decisive:
            return 0.4 if own <= self._right else 0.5
        return 0.3 if own and own <= self._right else 0.0

    def suspects(self) -> list[Site]:
        """The statements between the last right values and the decisive one, if they are few."""
        sites = (self._sites[at] for at in self._suspects)
        computing = list({site.statement: site for site in sites if site.computes}.values())
        return computing if len(computing) <= MOST_SUSPECTS else []


def _sites(piece: Piece) -> Iterator[Site]:
    for statement in piece.statements if piece.is_definition else ():
        match statement:
            case ast.Assign(targets=[target], value=value) | ast.AugAssign(target, _, value):
                pairs = [(target, value)]
                if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
                    pairs = list(zip(target.elts, value.elts, strict=False))
                for each, node in pairs:
                    yield Site(piece, statement, node, names_in(getattr(each, "value", each)))
            case ast.Return(value=ast.expr() as value):
                nodes = value.elts if isinstance(value, ast.Tuple) else [value]
                yield from (Site(piece, statement, node, set()) for node in nodes)
            case ast.Expr(ast.Call(ast.Attribute(owner, "append"), [value])):
                yield Site(piece, statement, value, names_in(owner))


def _computes(node: ast.expr) -> bool:
    """False for what only names, copies or starts a value."""
    match node:
        case ast.Call(ast.Name("float" | "int") | ast.Attribute(attr="array" | "asarray"), [inner]):
            return _computes(inner)
        case ast.Call(ast.Attribute(attr="zeros" | "zeros_like" | "empty")):
            return False
    return not isinstance(node, ast.Name | ast.Constant | ast.List)


def _flat(arrays: list[np.ndarray]) -> np.ndarray:
    return np.concatenate([[], *map(np.ravel, arrays)])


def _is_among(numbers: np.ndarray, values: Sequence[np.ndarray]) -> bool:
    """In any order, as a loop may go through a matrix either way."""
    own = np.sort(numbers)
    alike = (np.sort(value) for value in values if value.size == own.size)
    return any((abs(each - own) <= CLOSE * abs(own)).all() for each in alike)


def _cut_like(value: np.ndarray, made: list[np.ndarray]) -> Iterator[Any]:
    """`value`, in as many parts as a statement in a loop made."""
    start, numbers = 0, value.ravel()
    for each in made:
        yield numbers[start : start + each.size].reshape(each.shape).copy()[()]
        start += each.size
