"""Reads one line of algebra as data. The text is never evaluated, by Python or by SymPy."""

import ast
import functools
import re
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from autograder.results import Finding

MAX_CHARACTERS = 400
MAX_DEPTH = 50

CONSTANTS = {"e": np.e, "pi": np.pi}
FUNCTIONS: dict[str, Callable[[Any], Any]] = {
    "exp": np.exp,
    "sqrt": np.sqrt,
    "log": np.log,
    "ln": np.log,
    "sigmoid": lambda z: 1 / (1 + np.exp(-z)),
}
OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Pow: np.power,
    ast.USub: np.negative,
    ast.UAdd: np.positive,
}
# What word processors and slides put in place of the plain signs.
SPELLINGS = str.maketrans(
    {"^": "**", "−": "-", "–": "-", "×": "*", "·": "*", "²": "**2", "σ": "sigmoid", "π": "pi"}
    | {"[": "(", "]": ")", **{chr(ord("₀") + digit): str(digit) for digit in range(10)}}
)
TOKEN = re.compile(r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|[A-Za-z_]\w*|\*\*|\S", re.ASCII)


class Unreadable(ValueError):
    """Its finding still lacks the line's `number` and text."""

    def __init__(self, kind: str, mistake: str = "unreadable-line", **parameters: Any) -> None:
        super().__init__(kind)
        self.finding = Finding(f"line/{kind}", parameters, mistake)


class Expression:
    def __init__(self, text: str, symbols: Mapping[str, Any]) -> None:
        """Raises Unreadable."""
        self._tree, self.symbols, self.operations = _read(text, tuple(symbols))
        with np.errstate(all="ignore"):
            self.values = _evaluate(self._tree, {**CONSTANTS, **symbols}, 0)

    @property
    def has_symbolic_exponent(self) -> bool:
        for node in ast.walk(self._tree):
            match node:
                case ast.BinOp(_, ast.Pow(), power) | ast.Call(ast.Name("exp"), [power]):
                    if _symbols(power):
                        return True
        return False


def _symbols(tree: ast.expr) -> set[str]:
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    return names - CONSTANTS.keys() - FUNCTIONS.keys()


@functools.lru_cache(maxsize=2000)  # many checks, and many students, have the same lines
def _read(text: str, symbols: tuple[str, ...]) -> tuple[ast.expr, set[str], int]:
    """The line's tree, its symbols and its number of operations."""
    if len(text) > MAX_CHARACTERS:
        raise Unreadable("too-long", most=MAX_CHARACTERS)
    tokens = TOKEN.findall(text.translate(SPELLINGS))
    _vet(tokens, symbols)
    try:
        tree = ast.parse(" ".join(tokens), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise Unreadable("no-expression") from error
    operations = sum(isinstance(node, (ast.BinOp, ast.Call, ast.USub)) for node in ast.walk(tree))
    return tree, set(tokens).intersection(symbols), operations


def _vet(tokens: list[str], symbols: tuple[str, ...]) -> None:
    known = {*symbols, *CONSTANTS}
    run_together = re.compile(f"(?:{'|'.join(known | FUNCTIONS.keys())}){{2,4}}")
    if "=" in tokens:
        raise Unreadable("equals-sign", "equals-sign")
    for token, following in zip(tokens, [*tokens[1:], ""], strict=False):
        is_number = token[0] in "0123456789" or (token[0] == "." and len(token) > 1)
        if token.isidentifier() and token not in known and following == ".":
            raise Unreadable("library", "unknown-symbol", token=token)
        if token in FUNCTIONS:
            if following != "(":
                raise Unreadable("no-brackets", token=token)
        elif is_number or token in known or token == ")":
            if following == "(" or following[:1].isalnum():
                raise Unreadable(
                    "no-times-between", "missing-times", token=token, following=following
                )
        elif run_together.fullmatch(token):
            raise Unreadable("no-times-inside", "missing-times", token=token)
        elif token.isidentifier():
            allowed = [*symbols, *CONSTANTS, *FUNCTIONS]
            raise Unreadable("unknown-symbol", "unknown-symbol", token=token, allowed=allowed)
        elif token not in ("+", "-", "*", "/", "**", "("):
            raise Unreadable("unknown-sign", token=token)


def _evaluate(node: ast.expr, values: Mapping[str, Any], depth: int) -> Any:
    """All in floats, so that no number can take long to compute."""
    if depth > MAX_DEPTH:
        raise Unreadable("too-deep")
    match node:
        case ast.BinOp() if type(node.op) in OPERATORS:
            function, operands = OPERATORS[type(node.op)], [node.left, node.right]
        case ast.Name() if node.id in values:
            return values[node.id]
        case ast.Constant(value=int() | float()):
            return np.float64(str(node.value))
        case ast.Call(func=ast.Name(id=name), args=[argument], keywords=[]) if name in FUNCTIONS:
            function, operands = FUNCTIONS[name], [argument]
        case ast.UnaryOp() if type(node.op) in OPERATORS:
            function, operands = OPERATORS[type(node.op)], [node.operand]
        case _:
            raise Unreadable("no-expression")
    result = function(*[_evaluate(each, values, depth + 1) for each in operands])
    if np.count_nonzero(np.isinf(result)) == result.size:
        raise Unreadable("too-large", "too-large")
    return result
