"""Where the trouble is. The child searches for it, and nothing that it says is trusted."""

import difflib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated

import msgspec
from msgspec.structs import replace

from autograder.checks.transcript import Case, Transcript
from autograder.locating.locate import TROUBLES, Lead, Spot
from autograder.locating.search import MOST_REPAIRS
from autograder.results import Location
from autograder.running import wire
from autograder.running.locating import KnownCall, SearchOrder
from autograder.running.runner import Session
from autograder.values.store import UNLIMITED
from autograder.values.tree import encode
from autograder.work import Work

MOST_PLACES = 3
MOST_CALLS = 40

read_leads = msgspec.json.Decoder(Annotated[list[Lead], msgspec.Meta(max_length=10)]).decode


@dataclass
class Located:
    places: list[Location] = field(default_factory=list)
    is_proven: bool = False  # a check quotes the place, or an edit there passes every formula check
    repair: str | None = None  # and every other check too


def known_calls(cases: Sequence[Case], right_values: Mapping[str, bytes]) -> list[KnownCall]:
    return [
        KnownCall(
            case.payload,
            encode(case.expected.value, UNLIMITED),
            case.expected.rule,
            case.check.kind == "robust",
            right_values.get(case.fingerprint, b""),
        )
        for case in cases[:MOST_CALLS]
    ]


def find_places(
    ask: Callable[[], Session],
    order: SearchOrder,
    work: Work,
    confirm: Callable[[Work], Transcript],
) -> Located:
    """`ask` gives a session that has had no scored input, turned to the exercise.

    `confirm` runs all the checks on another version of the work.
    """
    for rejected in range(MOST_REPAIRS + 1):
        request = wire.pack(replace(order, rejected=rejected))
        [outcome] = ask().call([request], wire.Options(is_search=True))
        try:
            leads = read_leads(outcome.value)
        except (msgspec.MsgspecError, TypeError):
            return Located()
        if not (leads and leads[0].rewrites):
            break
        repaired = _repaired(work, leads[0])
        transcript = confirm(repaired)
        if transcript.is_clean or not (
            order.is_fragile or transcript.is_wrong or transcript.is_over
        ):
            repair = _diff(work, repaired) if transcript.is_clean else None
            return Located(_locations(work, leads[0].spots), True, repair)
    spots = [spot for lead in leads if not lead.rewrites for spot in lead.spots]
    return Located(_locations(work, spots), is_proven=bool(order.quoted))


def whole_line(work: Work, line: int, trouble: str, module: str = "") -> list[Location]:
    lines = work.text_of(module).split("\n")
    text = lines[line - 1] if 0 < line <= len(lines) else ""
    spot = Spot(trouble, module, line, len(text) - len(text.lstrip()), line, len(text.rstrip()))
    return _locations(work, [spot])


def _locations(work: Work, spots: Sequence[Spot]) -> list[Location]:
    found: dict[tuple[str, int], Location] = {}
    for spot in spots:
        count = work.text_of(spot.module).count("\n") + 1
        if spot.trouble in TROUBLES and 0 < spot.line <= spot.end_line <= min(spot.line + 2, count):
            file, cell, line = work.as_in_the_editor(spot.module, spot.line)
            location = Location(
                file=file,
                cell=cell,
                line=line,
                end_line=line + spot.end_line - spot.line,
                column=spot.column,
                end_column=spot.end_column,
                module=spot.module,
                source_line=spot.line,
                trouble=spot.trouble,
            )
            found.setdefault((spot.module, spot.line), location)
    return list(found.values())[:MOST_PLACES]


def _repaired(work: Work, lead: Lead) -> Work:
    texts = {"": work.source, **work.siblings}
    for rewrite in sorted(lead.rewrites, key=lambda each: -each.line):
        if rewrite.module in texts:
            lines = texts[rewrite.module].split("\n")
            lines[rewrite.line - 1 : rewrite.line - 1 + rewrite.count] = rewrite.text.split("\n")[
                :-1
            ]
            texts[rewrite.module] = "\n".join(lines)
    return replace(work, source=texts.pop(""), siblings=texts)


def _diff(work: Work, repaired: Work) -> str:
    parts: list[str] = []
    for module in ("", *work.siblings):
        old, new = (_with_ends(each.text_of(module)) for each in (work, repaired))
        name = work.as_in_the_editor(module, 1)[0]
        parts += difflib.unified_diff(old, new, name, name)
    return "".join(
        part if part.endswith("\n") else f"{part}\n\\ No newline at end of file\n" for part in parts
    )


def _with_ends(text: str) -> list[str]:
    *lines, last = text.split("\n")
    return [f"{line}\n" for line in lines] + ([last] if last else [])
