"""Findings as words. Every sentence of the graders' feedback is in `english.toml`."""

import functools
import string
import tomllib
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from autograder.results import CheckResult, Evidence, ExerciseResult, Finding, Result
from autograder.text import listed


@functools.cache
def catalogue() -> dict[str, str]:
    sections = tomllib.loads(Path(__file__).with_name("english.toml").read_text(encoding="utf-8"))
    return {key: text for section in sections.values() for key, text in section.items()}


def words(finding: Finding) -> str:
    sentence = _fill(finding)
    # "the result" may also stand inside a sentence.
    starts_with_subject = catalogue()[finding.id].startswith("{parts")
    return sentence[:1].upper() + sentence[1:] if starts_with_subject else sentence


def in_words(result: Result) -> Result:
    """The result with its texts filled in. Those of a result without findings stay as they are."""
    return replace(
        result,
        message=words(result.reason) if result.reason else result.message,
        exercises={name: _exercise(each) for name, each in result.exercises.items()},
    )


def _exercise(exercise: ExerciseResult) -> ExerciseResult:
    return replace(
        exercise,
        message=" ".join(map(words, exercise.findings)) or exercise.message,
        next_step="\n".join(map(words, exercise.steps)) or exercise.next_step,
        why=words(exercise.credit) if exercise.credit else "",
        evidence=evidence_in_words(exercise.evidence),
        places=[replace(p, message=catalogue()[f"trouble/{p.trouble}"]) for p in exercise.places],
        checks=[_check(each) for each in exercise.checks],
        unaided=[_check(each) for each in exercise.unaided],
    )


def _check(check: CheckResult) -> CheckResult:
    if check.title and not check.evidence:
        return check
    title = check.title or catalogue()["title/unchanged"]
    return replace(check, title=title, evidence=evidence_in_words(check.evidence))


def evidence_in_words(evidence: Evidence | None) -> Evidence | None:
    if evidence is None or evidence.finding is None:
        return evidence
    return replace(evidence, problem=words(evidence.finding))


def _fill(finding: Finding) -> str:
    values = dict(finding.parameters)
    if finding.detail:
        values |= {"detail": words(finding.detail), "clause": _fill(finding.detail)}
    if finding.places:
        values["places"] = finding.places
    return _Formatter().vformat(catalogue()[finding.id], (), values)


def _phrase(key: str, **values: Any) -> str:
    return catalogue()[f"phrase/{key}"].format(**values)


def _part(name: str) -> str:
    if not name:
        return _phrase("result")
    return _phrase("numbered-result", number=name) if name.isdecimal() else f"`{name}`"


def _shape(shape: Any) -> str:
    if shape in ("text", "texts", "<NoneType>", "<list>"):
        return _phrase(shape.strip("<>"))
    if isinstance(shape, str):
        return _phrase("object", type=shape[1:-1])
    if list(shape) in ([], [0]):
        return _phrase("empty" if shape else "number")
    return _phrase("array", sizes=", ".join(map(str, shape)) + ("," if len(shape) == 1 else ""))


def _place(place: Any) -> str:
    return _phrase("line-of" if place.module else "line", line=place.line, module=place.module)


class _Formatter(string.Formatter):
    """The formats that `english.toml` describes at its top."""

    def format_field(self, value: Any, format_spec: str) -> str:
        match format_spec:
            case "subject" if len(value) > 1:
                return _phrase("each-of", parts=listed(map(_part, value)))
            case "subject" | "parts":
                return listed(map(_part, value))
            case "code":
                return listed(f"`{each}`" for each in value)
            case "listed":
                return listed(value)
            case "commas":
                return ", ".join(value)
            case "shape":
                return _shape(value)
            case "size":
                return _phrase(f"size/{value[0]}", name=value[1])
            case "percent":
                return f"{round(100 * value, 1):g}%"
            case "places":
                return listed(map(_place, value))
        return format(value, format_spec)
