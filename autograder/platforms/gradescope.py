"""`run_autograder`: grades the one submission in Gradescope's folders."""

import json
import sys
from pathlib import Path
from typing import Any

from autograder.errors import InputError
from autograder.files import write_atomically
from autograder.grading.judges import child_runner, public_judge
from autograder.messages import in_words, words
from autograder.platforms.packaged import grade_packaged, packaged_assignment, read_settings
from autograder.report.excerpts import excerpts
from autograder.report.pages import exercise_text
from autograder.report.student_view import failing_call
from autograder.results import Result, Status, Verdict
from autograder.running.launch import SandboxError
from autograder.text import printable
from autograder.work import Work

Results = dict[str, Any]

FAULT = "The grader failed. This is not your grade; please tell the staff."
# Gradescope's default renders HTML, and these texts quote the student.
AS_TEXT = {"output_format": "text", "test_output_format": "text", "test_name_format": "text"}


def report(result: Result, checked: Result | None, notes: list[str], visibility: str) -> Results:
    """`checked` is the self-check's result. Until scores are shown, students see only that."""
    if result.status is Status.FAULT:
        return unscored(FAULT)
    if not result.exercises:
        return {"score": 0, "output": f"Nothing was graded. {result.message} Please upload again."}
    tests = [_public(name, checked) for name in checked.exercises] if checked else []
    if result.status is Status.NEEDS_REVIEW:
        text = f"This score is not final. {result.message}"
        tests.append(_test("Needs review", "failed", text, visibility))
    for name, each in result.exercises.items():
        status = "passed" if each.status is Verdict.PASSED else "failed"
        scores = {"score": each.score, "max_score": each.max_score}
        tests.append(_test(name, status, exercise_text(name, result), visibility) | scores)
    output = [
        f"Graded {result.file}.",
        *(["The public checks below are not your grade."] if checked else []),
        *notes,
        *map(words, result.syntax_errors),
    ]
    score = round(sum(each.score for each in result.exercises.values()), 2)
    return {"score": score, "output": printable(" ".join(output)), "tests": tests}


def unscored(message: str) -> Results:
    """Gradescope requires a score or scored tests. This is no points out of none."""
    return {"output": message, "tests": [_test("Not graded", "failed", message, "visible")]}


def _public(name: str, checked: Result) -> Results:
    exercise = checked.exercises[name]
    lines = [exercise.message, *(each.text for each in excerpts(exercise, checked))]
    if evidence := exercise.evidence:
        lines += [] if evidence.problem in exercise.message else [evidence.problem]
        lines += [f"{label}: {text}" for label, text in failing_call(evidence)]
    status = "passed" if exercise.status is Verdict.PASSED else "failed"
    return _test(f"{name}: public checks", status, "\n".join(lines), "visible")


def _test(name: str, status: str, output: str, visibility: str) -> Results:
    shown = {"name": name, "status": status, "output": printable(output), "visibility": visibility}
    return shown | {"score": 0, "max_score": 0}


def _self_check(source: Path, result: Result) -> Result:
    """A run of its own, so that nothing in it can depend on a hidden check."""
    assignment = packaged_assignment(source)
    with child_runner(assignment, confined=True, many=True) as runner:
        work = Work(result.file, result.source, result.siblings, result.cells)
        return in_words(public_judge(assignment, runner).grade("", work))


def main(root: Path) -> int:
    source = root / "source"
    try:
        result, notes = grade_packaged(source, root / "submission")
        visibility = read_settings(source).visibility
        is_shown = (
            result.exercises and result.status is not Status.FAULT and visibility != "visible"
        )
        results = report(
            result, _self_check(source, result) if is_shown else None, notes, visibility
        )
        problems = [result.message, *result.notes]
    except (InputError, SandboxError) as error:
        results, problems = unscored(FAULT), [str(error)]
    print(printable("\n".join(problems)))  # Gradescope shows this to staff alone
    write_atomically(root / "results" / "results.json", json.dumps(results | AS_TEXT).encode())
    return 0 if "score" in results else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
