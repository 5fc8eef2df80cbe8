"""Values and calls as a student would type them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

LONGEST_SHOWN = 60


def show(value: Any) -> str:
    """A long value is described instead."""
    if isinstance(value, np.ndarray) and value.ndim:
        if not 0 < value.size <= LONGEST_SHOWN:
            return f"<array of shape {value.shape}>"
        return f"np.array({show(value.tolist())})"
    if isinstance(value, np.ndarray | np.generic):
        return show(value.item())
    if isinstance(value, float):
        return repr(float(f"{value:.6g}") + 0)  # adding 0 turns -0.0 into 0.0
    if isinstance(value, Iterator):
        return "<iterator>"
    if not isinstance(value, list | tuple | dict | set | frozenset) or not value:
        return repr(value[:300] if isinstance(value, str) else value)[:2000]
    if len(value) > LONGEST_SHOWN:
        return f"<{type(value).__name__} of {len(value)} items>"
    if isinstance(value, dict):
        items, brackets = [f"{show(key)}: {show(value[key])}" for key in value], "{}"
    elif isinstance(value, list | tuple):
        items, brackets = list(map(show, value)), "[]" if isinstance(value, list) else "()"
    else:
        items, brackets = sorted(map(show, value)), "{}"
    return brackets[0] + ", ".join(items)[:2000] + brackets[1]


def show_call(
    name: str, parameters: Sequence[str], arguments: Sequence[Any], keywords: Mapping[str, Any]
) -> str:
    shown = [show(each) for each in arguments]
    if 1 < len(shown) <= len(parameters):
        shown = [f"{label}={text}" for label, text in zip(parameters, shown, strict=False)]
    shown += [f"{label}={show(value)}" for label, value in keywords.items()]
    return f"{name}({', '.join(shown)})"
