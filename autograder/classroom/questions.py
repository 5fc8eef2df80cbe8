"""What a person has to decide. The terminal and the report show this one list."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from autograder.classroom.attempts import Attempt
from autograder.classroom.options import file_fingerprint
from autograder.classroom.outcomes import Outcome
from autograder.classroom.records import Records
from autograder.classroom.students import Roll, Student
from autograder.classroom.uploads import Upload
from autograder.lms.gradebook import Enrollment
from autograder.lms.moodle import read_time
from autograder.lms.roster import likely_matches
from autograder.lms.upload import EXCUSED, Cell, Obstacle
from autograder.report.class_view import Question
from autograder.results import Status
from autograder.text import counted, format_number, listed

SET_OR_EXCUSE = "Set `score` or `excused`."
OR_SET = "or set `score` or `excused`."
NOTHING = "Nothing is uploaded."

Doubt = tuple[str, str, str]  # its topic, the problem, and how to settle it


def open_questions(
    records: Records, roll: Roll, outcomes: Mapping[str, Outcome], upload: Upload, kept: list[str]
) -> list[Question]:
    """Those about a student come first."""
    likely = _likely_rows(roll) if records.state.gradebook else {}
    questions = []
    for outcome in outcomes.values():
        student = outcome.student
        doubts = [
            *_about_the_score(outcome),
            *_about_the_attempts(outcome, records),
            *_about_the_time(outcome, records),
            *_about_the_person(student, records, likely.get(student.id, []), len(outcomes)),
            *(
                doubt
                for row in student.enrollments
                for doubt in _about_the_cell(row, student, upload)
            ),
        ]
        questions += [
            Question(
                topic,
                problem,
                _if_nobody_acts(outcome, upload),
                remedy if topic == "fault" else f"{remedy} {_to_accept(student, topic)}".strip(),
                student.id,
            )
            for topic, problem, remedy in doubts
            if topic == "fault" or not student.is_decided(topic)
        ]
    return [*questions, *_about_the_class(records, roll, upload, kept)]


def _if_nobody_acts(outcome: Outcome, upload: Upload) -> str:
    if upload.gradebook is None:
        final = format_number(outcome.standing.final)
        return f"The final score is {final}." if final else "There is no score to upload."
    rows = outcome.student.rows
    values = list(dict.fromkeys(filter(None, (upload.cells[row].upload for row in rows))))
    if not values:
        return NOTHING
    maximum = upload.gradebook.maximum
    scale = f" of {format_number(maximum)}" if maximum and values != [EXCUSED] else ""
    is_for_some = not all(upload.cells[row].upload for row in rows)
    return f"{listed(values)}{scale} is uploaded{' for the other members' * is_for_some}."


def _to_accept(student: Student, topic: str) -> str:
    # A word that was accepted before the latest attempt came would change nothing.
    is_used = f"accept {topic}" in student.adjustment.given_after
    word = f"{topic}-{student.last_attempt}" if is_used else topic
    return f"To leave it as it is, write `{word}` under `accept`."


def _about_the_score(outcome: Outcome) -> Iterator[Doubt]:
    student, summary, standing = outcome.student, outcome.summary, outcome.standing
    found, adjustment = student.counted, student.adjustment
    if summary.status is Status.FAULT:
        problem = " ".join(["The grader failed on this work.", *summary.notes])
        yield "fault", problem, "Fix the grader, if it is the cause, and run the command again."
    elif standing.final is None and not standing.excused:
        yield _no_score(student, summary.status, summary.message)
    elif standing.final == 0 and not adjustment.settles_the_score:
        if summary.status is Status.NOT_ATTEMPTED and not standing.total:
            yield "zero", "No exercise was attempted in the file.", SET_OR_EXCUSE
        elif standing.total and standing.days_late and not adjustment.bonus:
            late, total = counted(standing.days_late, "day"), format_number(standing.total)
            problem = f"The work was {late} late, and the penalty took {total} to 0."
            yield "zero", problem, "Give an `extension`, or set `score`."
        elif not (standing.total or standing.exercises):
            yield "zero", "The work earned no points.", "Read its page, and set `score` if need be."
    decided = adjustment.given_after.get("score")
    if found and decided is not None and found.attempt.number > decided:
        problem = "Staff set a score before this attempt arrived, and it still applies."
        yield "override", problem, "Change or remove that score."


def _no_score(student: Student, status: Status, message: str) -> Doubt:
    found = student.counted
    if found and found.rivals:
        options = listed(f"{each.number} is {each.summary}" for each in found.rivals)
        return "review", message, f"Write the attempt to leave out under `ignore`: {options}."
    if status is Status.NOT_SUBMITTED:
        return "missing", message or "No work was handed in.", f"Grade a late file, {OR_SET}"
    if status is Status.NEEDS_REVIEW and found and not found.candidate:
        return "review", message, f"Name the file to grade under `file`, {OR_SET}"
    if status is Status.NEEDS_REVIEW:
        return "review", message, SET_OR_EXCUSE
    return "unreadable", message, f"Ask for the file again and grade it, {OR_SET}"


def _about_the_attempts(outcome: Outcome, records: Records) -> Iterator[Doubt]:
    student = outcome.student
    if not (found := student.counted):
        return
    attempt, attempts = found.attempt, student.live_attempts
    leave_out = f"To leave this attempt out, write {attempt.number} under `ignore`."
    if attempt.renamed_to:
        problem = f"This work is gone from its place, and the same came as {attempt.renamed_to}."
        yield "renamed", problem, f"If it was misnamed, write {attempt.number} under `ignore`."
    if attempt.handin.notes:
        yield "doubt", " ".join(attempt.handin.notes), "Check the download."
    if student.adjustment.settles_the_score or not found.candidate or found.is_chosen:
        return
    if attempt.reading.notes:
        yield "files", " ".join(attempt.reading.notes), "Name the file to grade under `file`."
    at = attempts.index(attempt)
    if unread := [each for each in attempts[at + 1 :] if each.reading.has_unread_code]:
        reading = unread[-1].reading
        problem = " ".join(["A later attempt could not be read.", reading.message, *reading.notes])
        yield "later", problem.strip(), "Ask for the file again, and grade it."
    for earlier in reversed(attempts[:at]):
        if problem := _why_it_may_count(earlier, attempt, outcome, records):
            yield "earlier", f"An earlier attempt ({earlier.summary}) {problem}.", leave_out
            break


def _why_it_may_count(
    earlier: Attempt, attempt: Attempt, outcome: Outcome, records: Records
) -> str:
    reading = earlier.reading
    if earlier.came_back and reading.holds_work:
        return "is in the download again, in place of the one that counts"
    if reading.written > attempt.reading.written:
        return f"answers {reading.written} exercises, and this one {attempt.reading.written}"
    if reading.candidates and not earlier.handin.is_known_to_precede(attempt.handin):
        grade = records.grades.get(reading.candidates[0].key)
        if grade and grade.summary.share > outcome.summary.share:
            score = (
                f"{format_number(grade.summary.score)} of {format_number(grade.summary.maximum)}"
            )
            return f"scored more ({score}), and no LMS says which was handed in later"
    return ""


def _about_the_time(outcome: Outcome, records: Records) -> Iterator[Doubt]:
    student, lateness = outcome.student, outcome.student.lateness
    if not outcome.standing.total or student.adjustment.settles_the_score:
        return
    if any(row.draft for row in student.enrollments):
        yield "draft", "Moodle lists this submission as a draft.", SET_OR_EXCUSE
    if not (records.state.policy.late_penalty and student.counted):
        return
    if lateness.late and not lateness.days:
        problem = "The LMS marks this work as late but gives no time, so nothing is deducted."
        yield "late", problem, "Give `--late-mark-days` or `--late-penalty 0`, or an `extension`."
    elif lateness.due and not lateness.submitted_at and student.handin.lms != "canvas":
        problem = "There is no readable time of submission, so no late penalty applies."
        yield "time", problem, "Give `--due none`, or take points away under `bonus`."
    elif lateness.late and not student.adjustment.extends:
        dates = (text for row in student.enrollments for text in row.due)
        if unread := next((text for text in dates if not read_time(text)), None):
            problem = f"Moodle gives this student the date {unread!r}, which cannot be read."
            yield "extension", problem, "Write that date under `due`."


def _likely_rows(roll: Roll) -> dict[str, list[Enrollment]]:
    students = roll.students.values()
    unmatched = [each for each in students if each.attempts and not each.enrollments]
    free = [row for each in students if not each.attempts for row in each.enrollments]
    found = likely_matches([each.handin for each in unmatched], free) if unmatched else []
    return {each.id: rows for each, rows in zip(unmatched, found, strict=True)}


def _about_the_person(
    student: Student, records: Records, likely: list[Enrollment], class_size: int
) -> Iterator[Doubt]:
    if not student.counted or student.enrollments or student.is_a_group:
        return
    if records.state.gradebook:
        problem = f"This work matches no single row of the gradebook{student.doubt and ': '}"
        remedy = "Write the gradebook's id under `match`, or a group's ids joined by `;`."
        if likely:
            ids = ";".join(row.ids[0] for row in likely)
            remedy = f"The likely match is {listed(row.label for row in likely)}. "
            remedy += f"To confirm that, write `{ids}` under `match`."
        if len(likely) > 1 and student.handin.lms != "moodle":
            remedy = f"It may be {' or '.join(row.label for row in likely)}. "
            remedy += "Write the right id under `match`."
        yield "unmatched", f"{problem}{student.doubt}.", remedy
    elif student.doubt:
        yield "unmatched", f"This work has no sure owner: {student.doubt}.", "Give `--gradebook`."
    elif student.id == records.state.assignment and class_size > 1:
        problem = "This file is named after the assignment, and not after a student."
        number = student.counted.attempt.number
        remedy = f"Grade it again under its owner's id, and write {number} under `ignore`."
        yield "unmatched", problem, remedy


def _about_the_cell(row: Enrollment, student: Student, upload: Upload) -> Iterator[Doubt]:
    cell: Cell = upload.cells[row.ids[0]]
    whose = f" for {row.label}" if len(student.enrollments) > 1 else ""
    match cell.obstacle:
        case Obstacle.CONFLICT:
            problem = (
                f"There is a conflict{whose}: the gradebook holds {cell.held}, which logitlab "
                f"did not write, and our grade is {cell.earned}."
            )
            yield "conflict", problem, f"To upload ours, write `{cell.held}` under `replace`."
        case Obstacle.LOCKED:
            problem = f"The grade{whose} is locked in the LMS, and ours is {cell.earned}."
            yield "locked", problem, "Unlock it, and give a new export."
        case Obstacle.EXCUSAL:
            problem = f"This LMS cannot import that a student is excused{whose}."
            yield "excusal", problem, "Mark it in the LMS by hand."
        case Obstacle.CAPPED:
            problem = f"A bonus makes the grade{whose} {cell.earned}, more than Moodle imports."
            yield "capped", problem, "Add the rest in Moodle by hand."
        case Obstacle.WITHDRAWN:
            problem = f"There is no grade{whose} now, but an earlier upload gave {cell.held}."
            yield "withdrawn", problem, "Clear it in the LMS and give a new export, or set `score`."


def _about_the_class(
    records: Records, roll: Roll, upload: Upload, kept: list[str]
) -> Iterator[Question]:
    unchanged, owner = "It has no effect on the upload.", "Nothing is uploaded for it."
    for stray in roll.open_strays:
        remedy = (
            "If it is someone's work, grade it under their id. "
            "Then remove it from the download, or write its name under `student` "
            "and `stray` under `accept`."
        )
        yield Question("stray", f"{stray.name} {stray.reason}.", owner, remedy)
    for decision, why in roll.misfits:
        problem = f"{decision.where} is not applied: {why}"
        yield Question("misfit", problem, unchanged, "Fix that row, and give the sheets again.")
    for sheet in records.state.sheets:
        name = Path(sheet.path).name
        if file_fingerprint(Path(sheet.path)) not in ("", sheet.fingerprint):
            remedy = f"Give {sheet.option} again to use the new version."
            yield Question("sheet", f"{sheet.path} has changed.", "The old one is used.", remedy)
        for heading in sheet.ignored_columns:
            problem = f"{name}: the column {heading!r} is not an adjustment, so it was ignored."
            remedy = "Rename or remove the column, and give the sheets again."
            yield Question("column", problem, unchanged, remedy)
    for name in kept:
        problem = f"A file was not as logitlab left it, so it was moved to {name}."
        remedy = "Put any changed grades into an adjustments sheet, and delete that file."
        yield Question("kept", problem, unchanged, remedy)
