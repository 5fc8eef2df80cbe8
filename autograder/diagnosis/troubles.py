"""Joins what the search has shown with what the outputs suggested."""

from msgspec.structs import replace

from autograder.checks.transcript import Transcript
from autograder.diagnosis.places import Located
from autograder.locating.known import listed
from autograder.results import ExerciseResult, Finding

# Slips in how the code runs. The outputs do not show these, and may suggest something else.
IN_THE_FLOW = frozenset(
    {
        *("early-return", "after-loop", "before-loop", "in-loop", "not-reset", "reset"),
        *("overwrites", "compares", "discarded", "shared", "joined"),
    }
)
# A size that tells the passing cases from the failing ones may be chance, unless a repair agrees.
BY_SIZE = ("fixed-size", "size-one", "square-only", "not-when-square")
OF_SIZES = {"size", "fixed", "axis", "index", "range", "constant", "extra", "name", "or-here"}
REMARKS = ("part-is-right", "parts-are-right", "fails-hidden", "fresh-call", "follow-through")


def with_places(result: ExerciseResult, located: Located, transcript: Transcript) -> ExerciseResult:
    troubles = [place.trouble for place in located.places] if located.is_proven else []
    findings = result.findings
    if not (troubles and OF_SIZES.issuperset(troubles)):
        findings = [each for each in findings if each.id not in BY_SIZE]
    # Many different slips give one number everywhere, so a listed mistake that does is no match.
    is_matched = _is_listed(findings) and not _is_one_number(transcript)
    if troubles and IN_THE_FLOW.issuperset(troubles) and not is_matched:
        kept = [each for each in findings if each.id.startswith((*REMARKS, "skipped/"))]
        findings = [
            *(Finding(f"trouble/{each}", {}, each) for each in dict.fromkeys(troubles)),
            *kept,
        ]
    observed = result.evidence and result.evidence.finding
    if observed and findings != result.findings and all(f.id.startswith(REMARKS) for f in findings):
        findings = [observed, *findings]
    mistake = "+".join(dict.fromkeys(each.mistake for each in findings if each.mistake)) or None
    return replace(
        result,
        findings=findings,
        mistake=mistake,
        signature=None if mistake else result.signature,
        places=located.places or result.places,
        repair=located.repair,
    )


def _is_listed(findings: list[Finding]) -> bool:
    """Whether the author's own mistake gives these very outputs."""
    return any(each.id == "text" or (each.detail and each.detail.id == "text") for each in findings)


def _is_one_number(transcript: Transcript) -> bool:
    return len({number for each in transcript.observations for number in listed(each.output)}) == 1
