"""The messages between judge and child, and how they are framed."""

import struct
import sys
from enum import IntEnum, StrEnum
from typing import IO, Annotated, Any

import msgspec
from msgspec import Meta, Struct

from autograder.values.tree import MAX_DEPTH, MAX_ITEMS, Plain, decode
from autograder.work import Target, Work

BYTES_PER_ITEM = 10.49  # makes a reply 1 MB under the usual limit on a result's length
MAX_TEXT = 400
MAX_LISTED = 10  # warnings of one call, and skipped statements of one exercise
HEADER = struct.Struct("<I")

Text = Annotated[str, Meta(max_length=MAX_TEXT)]
Texts = Annotated[list[Text], Meta(max_length=MAX_LISTED)]
Line = Annotated[int, Meta(ge=0, le=10**7)]


class Cause(StrEnum):
    """Why a call gave no value. Each is also the id of a finding."""

    RAISED = "raised"
    NOT_STARTED = "not-started"
    MISSING = "missing"
    INDENTED = "indented"  # its `def` stands inside another block
    SYNTAX = "syntax-error"
    REFUSED_IMPORT = "refused-import"
    REFUSED_ACTION = "refused-action"  # a file, a thread or the like
    TOO_LARGE = "too-large"
    MEMORY = "out-of-memory"
    COMPUTED = "computed-too-long"
    COMPUTED_IN_ALL = "computed-too-long/in-all"
    SLEPT = "slept-too-long"
    SLEPT_IN_ALL = "slept-too-long/in-all"
    OUT_OF_TIME = "out-of-time"  # the submission as a whole
    EXITED = "exited"
    CRASHED = "crashed"
    BROKE_CHANNEL = "broke-channel"


ABSENT = frozenset({Cause.MISSING, Cause.INDENTED})
REFUSALS = frozenset({Cause.REFUSED_IMPORT, Cause.REFUSED_ACTION})
TIMEOUTS = frozenset(
    {Cause.COMPUTED, Cause.COMPUTED_IN_ALL, Cause.SLEPT, Cause.SLEPT_IN_ALL, Cause.OUT_OF_TIME}
)
DEATHS = frozenset({Cause.EXITED, Cause.CRASHED, Cause.BROKE_CHANNEL})
FATAL = TIMEOUTS | DEATHS | {Cause.MEMORY}  # the child is gone


class Haste(IntEnum):
    """How much of a file is left out, as its time for loading runs out."""

    NONE = 0
    SKIP_UNRELATED = 1  # statements that may be long, and share no value with an exercise
    SKIP_LONG = 2
    DEFINITIONS_ONLY = 3


class Failed(Struct, array_like=True, frozen=True):
    cause: Cause
    error: Text = ""  # the exception's type
    text: Text = ""
    line: Line | None = None  # in the work itself
    function: Text = ""  # the student's function that was running
    bases: Texts = []  # the exception's classes, such as "builtins.ValueError"


class Skipped(Struct, array_like=True, frozen=True):
    """A top-level statement that did not run to its end."""

    module: Text
    line: Line
    names: Texts  # which it should have set
    failure: Failed | None  # None: left out, to save time


class Call(Struct, array_like=True):
    arguments: list[Plain]
    keywords: dict[str, Plain] = {}


class View(Struct, array_like=True):
    """A result that is one of the arguments, or shares its memory."""

    position: int
    offset: int | None = None  # None: the argument itself
    strides: Annotated[tuple[int, ...], Meta(max_length=MAX_DEPTH)] = ()


class Effects(Struct, array_like=True):
    """What a call did besides returning."""

    edited: dict[int, Plain] = {}  # position of an argument -> its new value, if that was asked for
    printed: str = ""
    printed_errors: str = ""
    was_cut: bool = False
    warnings: Annotated[list[Failed], Meta(max_length=MAX_LISTED)] = []
    view: View | None = None


class Options(Struct, array_like=True, frozen=True):
    room: int = 0  # for printed characters
    in_full: bool = False  # report all effects, as a direct call from a check needs
    float_errors: dict[str, str] | None = None  # the check's `np.errstate`
    is_search: bool = False  # the case is no call, but an order to look for the faulty line


class Message(Struct, tag=True, array_like=True):
    pass


class Load(Message):
    work: Work
    names: list[str]  # the exercises
    carried: list[str]  # exercises of earlier assignments
    imports: list[str] | None  # None: no rules, so that the probe meets the real walls
    most_items: int = MAX_ITEMS
    target: Target | None = None
    too_new: dict[str, dict[int, str]] = {}  # module -> line -> why the grader cannot parse it


class Begin(Message):
    """The calls that follow go to `name`, in a module that no other exercise has changed."""

    name: str
    helpers: list[str]  # to be answered by the judge
    abandoned: dict[int, Failed] = {}  # by the statement's number
    haste: Haste = Haste.NONE


class Calls(Message):
    cases: list[bytes]  # each an encoded `Call`
    options: Options
    begin: Begin | None = None


class Sketch(Struct, array_like=True):
    line: int | None  # of its definition
    uses: list[str]  # the other exercises, and carried ones, that it may reach
    spans: list[tuple[int, int]]  # first and last lines of the statements that it may reach


class Outline(Message):
    """Sent before any of the student's code has run."""

    sketches: dict[str, Sketch] = {}
    syntax_errors: list[Skipped] = []
    likeness: str = ""

    def uses(self, name: str) -> list[str]:
        return self.sketches[name].uses if name in self.sketches else []


class Running(Message):
    """A top-level statement starts."""

    number: int


class Loaded(Message):
    """Follows `Running`, or tells of skipped statements that bear on the exercise."""

    skipped: Annotated[list[Skipped], Meta(max_length=MAX_LISTED)]


class Reply(Message):
    value: Plain = None
    failure: Failed | None = None
    effects: Effects | None = None


class Ask(Message):
    """A call to a helper that the judge answers."""

    name: Text
    call: bytes


FromJudge = Load | Calls | Reply
FromChild = Outline | Running | Loaded | Reply | Ask

pack = msgspec.msgpack.Encoder().encode
unpack_request = msgspec.msgpack.Decoder(FromJudge).decode
unpack_reply = msgspec.msgpack.Decoder(FromChild).decode
unpack_call = msgspec.msgpack.Decoder(Call).decode


def most_bytes(most_items: int) -> int:
    return int(most_items * BYTES_PER_ITEM)


def send(stream: IO[bytes], message: Message) -> None:
    send_frame(stream, pack(message))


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


def read_reply(stream: IO[bytes], most_items: int = MAX_ITEMS) -> FromChild:
    """The next message from a child. Raises only EOFError, OSError or ValueError."""
    return as_reply(read_frame(stream, most_bytes(most_items)))


def as_reply(frame: bytes) -> FromChild:
    try:
        return unpack_reply(frame)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise ValueError(str(error)) from error


def values_of(payload: bytes) -> tuple[list[Any], dict[str, Any]]:
    """The arguments and the keyword arguments of an encoded call."""
    call = unpack_call(payload)
    keywords = {name: decode(each, sys.maxsize) for name, each in call.keywords.items()}
    return [decode(each, sys.maxsize) for each in call.arguments], keywords


def arguments_of(payload: bytes) -> tuple[Any, ...]:
    return tuple(values_of(payload)[0])
