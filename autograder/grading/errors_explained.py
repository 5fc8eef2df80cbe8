"""Names the cause of an exception that a student's function raised on a public input."""

import re

from autograder.sandbox.wire import Cause, Failed

REMOVED_FROM_NUMPY = {
    **{name: name for name in ("float", "int", "object", "str", "complex")},
    **dict.fromkeys(("Inf", "Infinity", "infty", "PINF"), "np.inf"),
    **dict.fromkeys(("mat", "asfarray"), "np.asarray"),
    "NaN": "np.nan",
    "NINF": "-np.inf",
    "float_": "np.float64",
    "product": "np.prod",
    "round_": "np.round",
    "math": "math",
    "in1d": "np.isin",
    "row_stack": "np.vstack",
    "alltrue": "np.all",
}
REMOVED = re.compile(
    r"module 'numpy' has no attribute '(\w+)'|`np\.(\w+)` was removed"
    r"|cannot import name '(\w+)' from 'numpy'|name '(mat)' is not defined"
)
ONE_AT_A_TIME = "Functions from `math`, `float()` and `int()` take one number at a time"

# The exception as "Type: text", an id, and advice in which {0} is the pattern's first group.
PATTERNS = [
    (
        r"^NameError: name '(\w+)'",
        "undefined-name",
        "`{0}` is not defined where the function uses it. Check its spelling and your imports. "
        "If it was a variable of your experiments, use the function's own arguments instead.",
    ),
    (
        r"^UnboundLocalError: .*?'(\w+)'",
        "used-before-set",
        "`{0}` is read before the function has given it a value.",
    ),
    (
        r"^RecursionError",
        "endless-recursion",
        "The function keeps calling itself, directly or through another, and never stops.",
    ),
    (
        r"^TypeError: .*(positional argument|unexpected keyword)",
        "wrong-arguments",
        "A function is called with other arguments than it takes. Keep each stub's signature, "
        "and compare your own calls with it.",
    ),
    (
        r"truth value of an array",
        "array-in-condition",
        "An `if`, `and`, `or`, `max` or `min` is given a whole array, but needs one yes or no. "
        "NumPy has functions that decide entry by entry.",
    ),
    (
        r"only (length-1|size-1|0-dimensional) arrays can be converted",
        "array-as-number",
        f"A whole array is used where one number is needed. {ONE_AT_A_TIME}.",
    ),
    (
        r"bitwise_xor|unsupported operand type\(s\) for \^",
        "caret-for-power",
        "In Python `^` is not a power. Write `**`.",
    ),
    (
        r"Cannot cast ufunc .* to dtype\('int",
        "integer-arrays",
        "Fractions are written into an array of integers, by an operator such as `-=` or `/=`. "
        "Make a new array of floats instead.",
    ),
    (
        r"could not be broadcast|not aligned|mismatch in its core dimension|non-broadcastable"
        r"|could not broadcast",
        "shapes-clash",
        "Two arrays whose shapes do not fit are combined on the marked line. Write down the shape "
        "of each, for an input whose sizes all differ.",
    ),
    (
        r"^TypeError: .*'NoneType'",
        "uses-none",
        "A value on the marked line is None. Does it come from a function with no `return`, or "
        "from a method that works in place?",
    ),
    (
        r"^TypeError: '([\w.]+)' object is not callable",
        "not-callable",
        "Round brackets follow something that is not a function. Look for a missing `*`, an index "
        "that needs square brackets, or a variable that hides a function's name.",
    ),
    (
        r"^AxisError",
        "no-such-axis",
        "An axis is named that this input does not have. Which shapes does the docstring allow?",
    ),
    (
        r"^ZeroDivisionError",
        "divides-by-zero",
        "The marked line divides by 0, or takes a remainder by it, on this input.",
    ),
    (
        r"^OverflowError",
        "overflow",
        "A number grew too large for a float. How large does the exponential get on this input?",
    ),
]


def explain(failure: Failed) -> tuple[str, str] | None:
    """A mistake's id and advice, if the exception settles the cause."""
    if failure.cause is not Cause.RAISED:
        return None
    if found := REMOVED.search(failure.text):
        name = "".join(found.groups(""))
        if name in REMOVED_FROM_NUMPY:
            instead = REMOVED_FROM_NUMPY[name]
            return "removed-from-numpy", f"NumPy removed `np.{name}`. Write `{instead}` instead."
    for pattern, name, advice in PATTERNS:
        if found := re.search(pattern, f"{failure.error}: {failure.text}"):
            return name, advice.format(*found.groups())
    return None
