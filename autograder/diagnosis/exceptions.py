"""Names the cause of an exception that a student's function raised on a public input."""

import re

from autograder.results import Finding
from autograder.running.wire import Cause, Failed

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
# Each mistake, and the exception as "Type: text".
PATTERNS = {
    "undefined-name": r"^NameError: name '(?P<name>\w+)'",
    "used-before-set": r"^UnboundLocalError: .*?'(?P<name>\w+)'",
    "endless-recursion": r"^RecursionError",
    "wrong-arguments": r"^TypeError: .*(positional argument|unexpected keyword)",
    "array-in-condition": r"truth value of an array",
    "array-as-number": r"only (length-1|size-1|0-dimensional) arrays can be converted",
    "caret-for-power": r"bitwise_xor|unsupported operand type\(s\) for \^",
    "integer-arrays": r"Cannot cast ufunc .* to dtype\('int",
    "shapes-clash": r"could not be broadcast|not aligned|mismatch in its core dimension"
    r"|non-broadcastable|could not broadcast",
    "uses-none": r"^TypeError: .*'NoneType'",
    "not-callable": r"^TypeError: '[\w.]+' object is not callable",
    "no-such-axis": r"^AxisError",
    "divides-by-zero": r"^ZeroDivisionError",
    "overflow": r"^OverflowError",
}


def explain(failure: Failed) -> Finding | None:
    """The mistake, if the exception settles the cause."""
    if failure.cause is not Cause.RAISED:
        return None
    removed = REMOVED.search(failure.text)
    if removed and (name := "".join(removed.groups(""))) in REMOVED_FROM_NUMPY:
        parameters = {"name": name, "instead": REMOVED_FROM_NUMPY[name]}
        return Finding("removed-from-numpy", parameters, "removed-from-numpy")
    for mistake, pattern in PATTERNS.items():
        if found := re.search(pattern, f"{failure.error}: {failure.text}"):
            return Finding(mistake, found.groupdict(), mistake)
    return None
