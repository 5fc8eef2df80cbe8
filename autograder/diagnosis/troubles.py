"""Joins what the search has shown with what the outputs suggested."""

from msgspec.structs import replace

from autograder.diagnosis.places import Located
from autograder.results import ExerciseResult, Finding

# Slips in how the code runs. The outputs do not show these, and may suggest something else.
IN_THE_FLOW = frozenset(
    {
        *("early-return", "after-loop", "before-loop", "in-loop", "not-reset", "reset"),
        *("overwrites", "compares", "discarded", "shared"),
    }
)
# A size that tells the passing cases from the failing ones may be chance, unless a repair agrees.
BY_SIZE = ("fixed-size", "size-one", "square-only", "not-when-square")
OF_SIZES = ("size", "fixed", "axis", "index", "range", "constant", "extra", "name")
REMARKS = ("part-is-right", "parts-are-right", "fails-hidden", "fresh-call", "follow-through")


def with_places(result: ExerciseResult, located: Located) -> ExerciseResult:
    troubles = [place.trouble for place in located.places] if located.is_proven else []
    findings = result.findings
    if not set(troubles).intersection(OF_SIZES):
        findings = [each for each in findings if each.id not in BY_SIZE]
    if troubles and IN_THE_FLOW.issuperset(troubles) and not _is_listed(findings):
        kept = [each for each in findings if each.id.startswith((*REMARKS, "skipped/"))]
        findings = [
            *(Finding(f"trouble/{each}", {}, each) for each in dict.fromkeys(troubles)),
            *kept,
        ]
    if (
        result.evidence
        and result.evidence.finding
        and not any(not each.id.startswith(REMARKS) for each in findings)
    ):
        findings = [result.evidence.finding, *findings]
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
