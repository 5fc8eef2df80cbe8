"""Compares the values that the student's statements make with those of right answers."""

import ast
import itertools
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from autograder.locating.bench import Bench
from autograder.locating.edits import Edit
from autograder.locating.known import CLOSE, Known, as_numbers, listed
from autograder.locating.pieces import Piece, changed_by, is_print, is_value, names_in
from autograder.locating.probes import Probe, Run
from autograder.locating.scope import sort_of

HOOK = "_value_"
MOST_NUMBERS = 600  # that are noted for one expression
MOST_TRIES, MOST_SOURCES = 120, 3
LONGEST_NOTED = 20_000  # steps of a call
CONVERTERS = frozenset({"float", "int", "list", "zip", "array", "asarray", "atleast_1d"})
COPYING_METHODS = frozenset({"astype", "copy", "flatten", "ravel", "reshape"})
NOTED = (ast.Name, ast.Subscript, ast.Call, ast.BinOp, ast.UnaryOp)


class Site(NamedTuple):
    """An expression whose value a statement stores or returns."""

    piece: Piece
    statement: ast.stmt
    node: ast.expr
    targets: frozenset[str]

    @property
    def computes(self) -> bool:
        is_simple = not hasattr(self.statement, "body")
        return is_simple and (isinstance(self.statement, ast.AugAssign) or computes(self.node))


class Comparison:
    """A value is right if right answers make the same numbers on the same input.

    The suspects are the sites through which a wrong result is made, back to the last right values.
    A site is decisive if more of the result is right once a right answer's value takes its place.
    The trouble is then at that site or feeds into it.
    """

    def __init__(
        self, bench: Bench, pieces: Sequence[Piece], probe: Probe, run: Run, known: Known
    ) -> None:
        self._bench, self._pieces, self._probe, self._known = bench, pieces, probe, known
        self._members = probe.expected.right_members(run.parts)
        self._sites = [site for piece in pieces for site in _sites(piece)]
        self.numbers: dict[ast.expr, list[float]] = defaultdict(list)
        self._made: dict[ast.expr, list[np.ndarray | None]] = {s.node: [] for s in self._sites}
        self.sorts: dict[object, str] = {}
        self._first: dict[ast.expr, int] = {}  # when each ran
        self._last: dict[ast.expr, int] = {}
        if run.steps < LONGEST_NOTED:
            self._note()
        self.has_values = bool(known and self.numbers)
        self.right = {node for node, own in self.numbers.items() if known.confirms(own)}
        self.decisive: Site | None = None
        self.suspects = [] if run.error else self._feeding(self._wrong_results())

    def _note(self) -> None:
        nodes: list[ast.expr] = []
        clock = itertools.count()

        def hook(at: int, value: Any) -> Any:
            node = nodes[at]
            self._last[node] = now = next(clock)
            if node not in self._first:
                self._first[node], self.sorts[node] = now, sort_of(value)
            if len(own := self.numbers[node]) < MOST_NUMBERS:
                own += listed(value)
                if node in self._made:
                    self._made[node].append(as_numbers(value))
            return value

        texts = []
        for piece in self._pieces:
            variables, openings = {*piece.parameters, *piece.assigned}, {}
            for own in piece.expressions.values() if piece.is_definition else ():
                for node in own:
                    is_noted = isinstance(node, NOTED) and getattr(node, "id", None) in (
                        *variables,
                        None,
                    )
                    if (is_noted or node in self._made) and is_value(node):
                        openings[node] = f"{HOOK}({len(nodes)},("
                        nodes.append(node)
            texts.append(piece.wrapped(openings))
        self._bench.share(HOOK, hook)
        if self._bench.install(self._pieces, texts):
            self._bench.first_failure([self._probe])
            self._bench.spent += 4 * next(clock)
        self._bench.install(self._pieces)

    def _wrong_results(self) -> list[Site]:
        found = []
        for site in self._sites:
            if site.piece.number == 0 and isinstance(site.statement, ast.Return):
                members = getattr(site.statement.value, "elts", ())
                is_member = len(members) == len(self._members) and site.node in members
                is_right = is_member and self._members[members.index(site.node)]
                found += [site] if self._has_run(site) and not is_right else []
        return found

    def _has_run(self, site: Site) -> bool:
        return site.node in self._first or not self._first

    def _feeding(self, sites: list[Site]) -> list[Site]:
        """These, and those that they depend on through values that are not known to be right."""
        found = list(sites)
        for site in found:
            reads = set(self._doubtful_names(site.node)) if self._reads_a_doubt(site) else set()
            if isinstance(site.statement, ast.AugAssign | ast.Expr):
                reads |= site.targets
            found += [
                other
                for other in self._sites
                if other not in found and self._has_run(other) and self._feeds(other, site, reads)
            ]
        return sorted(found, key=lambda site: self._first.get(site.node, 0))

    def _reads_a_doubt(self, site: Site) -> bool:
        return site.node not in self.right or isinstance(site.statement, ast.Return)

    def _doubtful_names(self, node: ast.AST) -> Iterator[str]:
        if isinstance(node, ast.Name):
            yield node.id
        for child in ast.iter_child_nodes(node):
            if child not in self.right:
                yield from self._doubtful_names(child)

    def _feeds(self, source: Site, site: Site, reads: set[str]) -> bool:
        own = {*site.piece.parameters, *site.piece.assigned}
        if source.piece is site.piece:
            is_earlier = self._first.get(source.node, 0) <= self._last.get(site.node, 0)
            return is_earlier and not source.targets.isdisjoint(reads)
        if getattr(source.piece.root, "name", "") in reads:
            # A helper whose result is not kept works by changing its arguments.
            return isinstance(source.statement, ast.Return) or isinstance(site.statement, ast.Expr)
        if getattr(site.piece.root, "name", "") in names_in(source.node):
            return not reads.isdisjoint(site.piece.parameters)
        return not source.targets.isdisjoint(reads - own)

    def narrow(self) -> None:
        """Look for the first decisive site."""
        # Whole numbers, such as labels, come out right by chance.
        if not any(number % 1 for number in listed(self._probe.expected.parts)):
            return
        bench, before = self._bench, sum(self._members)
        for site, value in itertools.islice(self._stand_ins(), MOST_TRIES):
            bench.share(HOOK, _cut_like(value, self._made[site.node]).__next__)
            if bench.apply(Edit(0, "", site.piece, site.node, f"{HOOK}()")):
                bench.reset()
                if sum(self._probe.expected.right_members(bench.run(self._probe).parts)) > before:
                    self.decisive, self.suspects = site, self._feeding([site])
                    return

    def _stand_ins(self) -> Iterator[tuple[Site, np.ndarray]]:
        # A value that right answers compute may still be the wrong one to go on with.
        sources = [s for s in self.last_right() if not isinstance(s.statement, ast.For)]
        sources.sort(key=lambda site: -self._last.get(site.node, 0))
        for site in [*sources[:MOST_SOURCES], *(each for each in self.suspects if each.computes)]:
            own = np.array(self.numbers.get(site.node, ()))
            if own.size and all(e is not None for e in self._made[site.node]):
                # An inner loop may make the same few numbers again and again.
                distinct = {number: at for at, number in enumerate(dict.fromkeys(own.tolist()))}
                for value in self._known.values:
                    if value.size == len(distinct) < own.size:
                        value = value[[distinct.get(number, 0) for number in own.tolist()]]
                    if value.size == own.size and (abs(value - own) > CLOSE * abs(own)).any():
                        yield site, value

    def culprits(self) -> list[Site]:
        """The suspects that compute a value which no right answer has, one for each statement."""
        sites = [s for s in self.suspects if s == self.decisive or self._is_strange(s)]
        return list(
            {
                site.statement: site for site in sites if site.computes or site == self.decisive
            }.values()
        )

    def conditions(self) -> list[Site]:
        """Those that choose between suspects which compute nothing themselves."""
        chosen = (site for site in self.suspects if not site.computes)
        return [
            Site(site.piece, parent, parent.test, frozenset())
            for site in chosen
            if isinstance(parent := site.piece.parents[site.statement], ast.If)
            and site.targets.isdisjoint(names_in(parent.test))
        ]

    def _is_strange(self, site: Site) -> bool:
        if self.sorts.get(site.node) == "int":
            return False
        # Right terms do not show that their sum is right.
        is_a_sum = isinstance(site.statement, ast.AugAssign)
        return is_a_sum or not all(map(self._known.has, self.numbers.get(site.node) or [math.nan]))

    def last_right(self) -> list[Site]:
        """Where the right values come from that the suspects start with. A step may be missing."""
        found = list(self.suspects)
        for site in found:
            if site in self.suspects or not site.computes or self._only_calls(site):
                reads = names_in(site.node)
                found += [s for s in self._sites if s not in found and self._feeds(s, site, reads)]
        return found[len(self.suspects) :]

    def _only_calls(self, site: Site) -> bool:
        name = getattr(getattr(site.node, "func", None), "id", None)
        return any(getattr(piece.root, "name", "") == name for piece in self._pieces)


def _sites(piece: Piece) -> Iterator[Site]:
    for statement in piece.statements if piece.is_definition else ():
        targets = frozenset(changed_by(statement))
        match statement:
            case ast.Assign([ast.Tuple(names)], ast.Tuple(values)):
                for name, node in zip(names, values, strict=False):
                    yield Site(piece, statement, node, targets & names_in(name))
            case ast.Assign(value=value) | ast.AugAssign(value=value):
                yield Site(piece, statement, value, targets)
            case ast.Return(value=ast.expr() as value):
                nodes = value.elts if isinstance(value, ast.Tuple) else [value]
                yield from (Site(piece, statement, node, targets) for node in nodes)
            case ast.Expr(ast.Call(ast.Attribute(attr="append"), [value])):
                yield Site(piece, statement, value, targets)
            case ast.Expr(ast.Call() as value) if not (is_print(statement) or _seeds(value)):
                yield Site(piece, statement, value, targets or frozenset(names_in(value)))
            case ast.For(target, value):
                yield Site(piece, statement, value, frozenset(names_in(target)))


def _seeds(call: ast.Call) -> bool:
    return getattr(call.func, "attr", "") == "seed"


def computes(node: ast.expr) -> bool:
    """False for what only names, copies or starts a value."""
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name), [inner, *_]) if name in CONVERTERS:
            return computes(inner)
        case ast.Call(ast.Attribute(inner, name)) if name in COPYING_METHODS:
            return computes(inner)
        case ast.Call(ast.Attribute(attr="zeros" | "zeros_like" | "empty")) | ast.Attribute():
            return False
    return not isinstance(node, ast.Name | ast.Constant | ast.List)


def _cut_like(value: np.ndarray, made: list[Any]) -> Iterator[Any]:
    """`value`, in as many parts as a statement in a loop made."""
    start, numbers = 0, value.ravel()
    for each in made:
        yield numbers[start : start + each.size].reshape(each.shape).copy()[()]
        start += each.size
