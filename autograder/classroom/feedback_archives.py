"""The zips of feedback that Canvas and Moodle take back."""

import io
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable
from copy import copy
from itertools import pairwise
from typing import NamedTuple

from autograder.classroom.outcomes import Outcome
from autograder.classroom.outputs import Outputs
from autograder.files import fingerprint, zip_member
from autograder.lms import archives
from autograder.results import Status


class Member(NamedTuple):
    name: str
    inputs: str  # a fingerprint of what its student's page is drawn from
    outcome: Outcome


def queue_archives(
    outputs: Outputs,
    pages: Iterable[tuple[Outcome, str]],
    content: Callable[[str, Outcome], bytes],
) -> list[str]:
    """`pages` has each outcome with the inputs of its page. Returns the archives' names."""
    members = defaultdict(list)
    for outcome, inputs in pages:
        student = outcome.student
        # A member who has left a group has no folder of their own in the LMS.
        if student.handin.lms in archives.TAKE_FEEDBACK and student.counted and not student.group:
            name = archives.member_name(student.handin, outcome.file)
            if name and outcome.summary.status is not Status.FAULT:
                members[f"feedback-{student.handin.lms}.zip"].append(Member(name, inputs, outcome))
    for name, listed in members.items():
        inputs = fingerprint(repr([member[:2] for member in listed]).encode())
        if not outputs.is_current(name, inputs):
            earlier = (outputs.root / name).read_bytes() if outputs.is_untouched(name) else b""
            outputs.queue(name, _archive(listed, earlier, content), inputs)
    return list(members)


def _archive(
    members: list[Member], earlier: bytes, content: Callable[[str, Outcome], bytes]
) -> bytes:
    """Unchanged members are copied as they are, which is far quicker than packing them again."""
    packed = _packed_members(earlier) if earlier else {}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, inputs, outcome in members:
            if known := packed.get((name, inputs.encode())):
                info = copy(known[0])
                info.header_offset = buffer.tell()
                buffer.write(known[1])
                archive.filelist.append(info)
                archive.start_dir = buffer.tell()
            else:
                zip_member(archive, name, content(name, outcome)).comment = inputs.encode()
    return buffer.getvalue()


def _packed_members(content: bytes) -> dict[tuple[str, bytes], tuple[zipfile.ZipInfo, memoryview]]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        infos, view = archive.infolist(), memoryview(content)
        spans = pairwise([*(info.header_offset for info in infos), archive.start_dir])
        return {
            (info.filename, info.comment): (info, view[start:end])
            for info, (start, end) in zip(infos, spans, strict=True)
        }
