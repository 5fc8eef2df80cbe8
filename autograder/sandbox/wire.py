"""The messages between judge and child, and how they are framed."""

import struct
from enum import StrEnum
from typing import IO, Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from autograder.work import Work

MAX_REPLY_BYTES = 1 << 20
MAX_TEXT = 400
MAX_DEPTH = 8
HEADER = struct.Struct("<I")

# The fork server is sent one number: FORK, or else a child to reap.
NUMBER = struct.Struct("<q")
FORK = 0

Text = Annotated[str, Meta(max_length=MAX_TEXT)]


class Array(Struct, tag=0, array_like=True):
    kind: Literal["f", "i", "b"]
    shape: Annotated[tuple[int, ...], Meta(max_length=MAX_DEPTH)]
    data: bytes


class Items(Struct, tag=1, array_like=True):
    is_tuple: bool
    items: list["Plain"]


class Opaque(Struct, tag=2, array_like=True, frozen=True):
    """Stands for any other object, by the name of its type."""

    name: Annotated[str, Meta(max_length=80)]

    def __repr__(self) -> str:
        return f"<{self.name}>"


Plain = None | bool | int | float | str | Array | Items | Opaque


class Cause(StrEnum):
    """Why a call gave no value."""

    RAISED = "raised"
    NOT_STARTED = "not started"
    MISSING = "missing"
    SYNTAX = "syntax"
    REFUSED = "refused"  # an import, a file, a thread or the like
    TOO_LARGE = "too large"
    MEMORY = "memory"
    TIMEOUT = "timeout"
    DIED = "died"


SUMMARIES = {
    Cause.RAISED: "It raised {error}: {text}",
    Cause.NOT_STARTED: "It still raises NotImplementedError.",
    Cause.MISSING: "The file has no function of this name.",
    Cause.SYNTAX: "Python cannot read the code: {text}",
    Cause.REFUSED: "{text}",
    Cause.TOO_LARGE: "It returned far too much: {text}.",
    Cause.MEMORY: "It ran out of memory.",
    Cause.TIMEOUT: "{text}, so it was stopped.",
    Cause.DIED: "{text}",
}
FATAL = frozenset({Cause.MEMORY, Cause.TIMEOUT, Cause.DIED})


class Message(Struct, tag=True, array_like=True):
    pass


class Load(Message):
    work: Work
    names: list[str]
    imports: list[str] | None  # None: no polite refusals, so that the probe meets the real walls


class Calls(Message):
    name: str
    cases: list[bytes]  # each an encoded list of arguments
    helpers: list[str]  # to be answered by the judge
    output_characters: int


class Ready(Message):
    pid: int
    problem: str = ""  # why the child could not be confined


class Outline(Struct, array_like=True):
    line: int | None
    reaches: list[str]  # the other exercises that it mentions, directly or not


class Loaded(Message):
    """Sent before any of the student's code has run."""

    outlines: dict[str, Outline]
    likeness: str


class Returned(Message):
    value: Plain
    edited: list[int] = []  # positions of the arguments that the call changed


class Failed(Message):
    cause: Cause
    error: Text = ""  # the exception's type
    text: Text = ""
    line: int | None = None

    def summary(self) -> str:
        return SUMMARIES[self.cause].format(error=self.error, text=self.text).removesuffix(": ")


class Printed(Message):
    text: str
    was_cut: bool


class Ask(Message):
    """A call to a helper that the reference answers."""

    name: Text
    arguments: list[Plain]
    keywords: dict[str, Plain]


class Relayed(Message):
    ask: Ask


Request = Load | Calls | Relayed | Returned | Failed
Reply = Ready | Loaded | Returned | Failed | Printed | Ask

encode = msgspec.msgpack.Encoder().encode
decode_request = msgspec.msgpack.Decoder(Request).decode
decode_reply = msgspec.msgpack.Decoder(Reply).decode
decode_arguments = msgspec.msgpack.Decoder(list[Plain]).decode


def send(stream: IO[bytes], message: Message) -> None:
    send_frame(stream, encode(message))


def send_frame(stream: IO[bytes], body: bytes) -> None:
    stream.write(HEADER.pack(len(body)) + body)
    stream.flush()


def read_frame(stream: IO[bytes], limit: int = 1 << 32) -> bytes:
    header = stream.read(HEADER.size)
    if len(header) < HEADER.size:
        raise EOFError
    (size,) = HEADER.unpack(header)
    if size > limit:
        raise ValueError(f"a frame of {size} bytes")
    body = stream.read(size)
    if len(body) < size:
        raise EOFError
    return body


def read_reply(stream: IO[bytes]) -> Reply:
    """The next message from a child. Raises only EOFError, OSError or ValueError."""
    try:
        return decode_reply(read_frame(stream, MAX_REPLY_BYTES))
    except (msgspec.MsgspecError, RecursionError) as error:
        raise ValueError(str(error)) from error
