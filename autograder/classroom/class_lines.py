"""The class as the report and the terminal show it."""

from collections.abc import Callable, Iterator, Mapping

from autograder.classroom.outcomes import Outcome
from autograder.classroom.state import FolderState
from autograder.classroom.uploads import Upload
from autograder.report.class_view import (
    AppliedDecision,
    ClassView,
    GradebookLine,
    Move,
    Question,
    StudentLine,
)


def class_view(
    state: FolderState,
    outcomes: Mapping[str, Outcome],
    upload: Upload,
    questions: list[Question],
    moved: list[Move],
    page_name: Callable[[str], str],
) -> ClassView:
    only_rows = None if upload.only_rows is None else set(upload.only_rows)

    def gradebook_lines(outcome: Outcome) -> Iterator[GradebookLine]:
        for row in outcome.student.enrollments:
            cell = upload.cells[row.ids[0]]
            is_in_file = bool(cell.upload) and (only_rows is None or row.ids[0] in only_rows)
            ids = [*row.ids, *row.caseless_ids]
            yield GradebookLine(row.name, ids, row.section, cell.upload, is_in_file)

    students = {
        student: StudentLine(
            student,
            outcome.student.name,
            page_name(student),
            outcome.summary,
            outcome.standing,
            outcome.student.ids[1:],
            list(gradebook_lines(outcome)),
        )
        for student, outcome in outcomes.items()
    }
    decisions = [
        AppliedDecision(student, decision.in_words(state.points), decision.origin)
        for student, outcome in outcomes.items()
        for decision in outcome.student.decisions
    ]
    return ClassView(
        state.title, state.points, students, questions, moved, decisions, upload.description
    )
