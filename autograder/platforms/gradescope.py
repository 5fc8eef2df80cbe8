"""`run_autograder`: grades the one submission in Gradescope's folders."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from autograder.errors import InputError
from autograder.files import write_atomically
from autograder.platforms.packaged import grade_packaged, read_settings
from autograder.report.pages import exercise_text
from autograder.report.student_view import failing_call
from autograder.results import ExerciseResult, Result, Status, Verdict
from autograder.text import printable

FAULT = "The grader failed. This is not your grade; please tell the staff."
# Gradescope's default renders HTML, and these texts quote the student.
AS_TEXT = {"output_format": "text", "test_output_format": "text", "test_name_format": "text"}


def report(result: Result, visibility: str) -> dict[str, Any]:
    if result.status is Status.FAULT:
        return {"output": FAULT}
    if result.score is None:
        return {"score": 0, "output": f"Nothing was graded. {result.message} Please upload again."}
    tests = [
        each
        for name in result.exercises
        for each in _tests(name, result.exercises[name], visibility)
    ]
    output = f"Graded {result.file}. The public checks below are not your grade."
    return {
        "score": result.score,
        "output": printable(" ".join([output, *result.notes])),
        "tests": tests,
    }


def _tests(name: str, exercise: ExerciseResult, visibility: str) -> Iterator[dict[str, Any]]:
    if visibility != "visible":
        # Only what the self-check tells too, so that resubmitting reveals nothing more.
        failed = [check for check in exercise.checks if check.public and check.passed is False]
        lines = []
        if failed and (evidence := failed[0].evidence):
            lines = [f"{failed[0].title}: {evidence.problem}"]
            lines += [f"{label}: {text}" for label, text in failing_call(evidence)]
            lines += [exercise.message] if exercise.mistake else []
        yield {
            "name": f"{name}: public checks",
            "status": "failed" if failed else "passed",
            "score": 0,
            "max_score": 0,
            "output": printable("\n".join(lines)),
            "visibility": "visible",
        }
    yield {
        "name": name,
        "score": exercise.score,
        "max_score": exercise.max_score,
        "status": "passed" if exercise.status is Verdict.PASSED else "failed",
        "output": exercise_text(name, exercise),
        "visibility": visibility,
    }


def main(root: Path) -> int:
    source = root / "source"
    try:
        result = grade_packaged(source, root / "submission")
        results = report(result, read_settings(source).visibility)
        problems = result.notes if result.status is Status.FAULT else []
    except InputError as error:
        results, problems = {"output": FAULT}, [str(error)]
    print(printable("\n".join(problems)))  # Gradescope shows this to staff alone
    write_atomically(root / "results" / "results.json", json.dumps(results | AS_TEXT).encode())
    return 0 if "score" in results else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
