"""Values in JSON files: the same tree that crosses the wire, with its bytes in base64."""

from typing import Any

import msgspec

from autograder.values.tree import Plain, decode, encode

UNLIMITED = 1 << 40  # what is stored comes from the course's own code


def to_json(value: Any) -> Any:
    return msgspec.to_builtins(encode(value, UNLIMITED))


def from_json(document: Any) -> Any:
    return decode(msgspec.convert(document, Plain), UNLIMITED)
