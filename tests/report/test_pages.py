"""The student's feedback and the class report, as text and in a real browser."""

import re
import subprocess
import sys
from datetime import UTC, datetime

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from autograder.report.class_view import ClassView, GradebookLine, Move, Question, StudentLine
from autograder.report.grade_summary import summarise
from autograder.report.pages import class_report, exercise_text, feedback_page, feedback_text
from autograder.results import (
    CheckResult,
    Evidence,
    ExerciseResult,
    Location,
    Result,
    Standing,
    Status,
    Verdict,
)

POINTS = {"sigmoid": 4.0, "gradient": 6.0}
# The form feed ends a line for `str.splitlines`, but not for Python.
SOURCE = "import numpy as np\r\n\f\r\ndef gradient(X, r):\r\n    return X.T @ r\r\n\r\n# end\r\n"
MARKUP = "</script></pre></title>\"'><img src=x onerror=alert(1)>&amp;{{ 7*7 }}"


def right(points):
    checks = [CheckResult("Matches the formula", "formula", public=True, passed=True)]
    return ExerciseResult(score=points, max_score=points, status=Verdict.PASSED, checks=checks)


def place(line):
    span = {"line": line, "end_line": line, "source_line": line, "column": 11, "end_column": 18}
    return Location(file="logistic.py", trouble="missing", message="Something is missing.", **span)


def wrong(**changes):
    exercise = ExerciseResult(
        score=1.5,
        max_score=6,
        status=Verdict.WRONG,
        mistake="sum-not-mean",
        message="Your result is `n` times too large.",
        evidence=Evidence("`dw` is wrong.", "gradient([[1], [2]], [1, 1])", "[3.0]", "[1.5]"),
        next_step="Which average does the loss take?",
        places=[place(4)],
        output="debugging\n",
        checks=[
            CheckResult("Has the right shape", "formula", public=True, passed=True),
            CheckResult("Agrees with SymPy", "formula", public=False, passed=False),
            CheckResult("Survives huge logits", "robust", public=False, passed=None),
        ],
    )
    return msgspec.structs.replace(exercise, **changes)


def graded(student="ada", gradient=None, **changes):
    exercises = {"sigmoid": right(4), "gradient": gradient or wrong()}
    result = Result(
        student=student,
        score=sum(exercise.score for exercise in exercises.values()),
        max_score=10,
        status=Status.GRADED,
        exercises=exercises,
        file="logistic.py",
        source=SOURCE,
    )
    return msgspec.structs.replace(result, **changes)


def ungraded(student, status, message="Nothing could be graded."):
    return Result(student=student, score=None, max_score=10, status=status, message=message)


def filled_with(text):
    """A result with `text` wherever a student or a spreadsheet could put it."""
    gradient = wrong(
        message=f"Raised `{text}`",
        evidence=Evidence(f"It said {text}!", text, text, text),
        next_step=text,
        output=text,
        places=[msgspec.structs.replace(place(1), file=text, message=text)],
    )
    standing = Standing(final=1, reasons=[text], comment=text)
    texts = dict.fromkeys(["name", "file", "source", "message"], text)
    return graded(text, gradient, standing=standing, notes=[text], siblings={text: text}, **texts)


def report_of(results, text=None):
    """With `text`, it also stands in a question, a move and a row of the gradebook."""
    view = ClassView("Logistic regression", POINTS, {})
    for result in results:
        who = result.student
        standing = result.standing or Standing(final=result.score)
        standing.total = result.score
        rows = [GradebookLine(text, [text], text, "1", True)] if text else []
        page = f"feedback/{who}.html"
        view.students[who] = StudentLine(
            who, result.name, page, summarise(result), standing, [], rows
        )
    if text:
        view.questions = [Question("zero", text, text, text, who) for who in view.students]
        view.moved, view.upload = [Move(who, "4", "5", text)], [text]
    return class_report(view)


def small_class():
    unnamed = wrong(mistake=None, signature="abc", score=0)
    yield from (graded(f"s{index}", likeness=f"own{index}") for index in range(6))
    yield graded("007", right(6), name="Zoë Émile", standing=Standing(final=8, late=True))
    yield graded("twin-a", unnamed, likeness="same")
    yield graded("twin-b", unnamed, likeness="same", notes=["Two attempts were found."])
    yield graded("lone", wrong(mistake=None, signature="xyz", score=0))
    yield graded("rare", wrong(mistake="sign", message="The sign is flipped."))
    for student in ("idle-a", "idle-b"):
        yield graded(student, status=Status.NOT_ATTEMPTED, score=0, exercises={}, likeness="stub")
    yield ungraded("pdf", Status.UNREADABLE, "The file is a PDF.")
    yield ungraded("absent", Status.NOT_SUBMITTED)


def column(page, position):
    return page.locator(f"#table tbody tr > :nth-child({position})").all_inner_texts()


def test_the_text_says_what_went_wrong_and_where():
    text = feedback_text(graded(), "Logistic regression")
    assert exercise_text("gradient", graded()) in text
    assert text.splitlines() == [
        "Logistic regression: feedback for ada",
        "Score: 5.5 / 10",
        "Graded file: logistic.py",
        "Start with: gradient",
        "",
        "sigmoid: passed, 4 / 4",
        "  Formula checks: 1 of 1 passed",
        "",
        "gradient: wrong, 1.5 / 6",
        "  Your result is `n` times too large.",
        "  `dw` is wrong.",
        "    Call:      gradient([[1], [2]], [1, 1])",
        "    Returned:  [3.0]",
        "    Expected:  [1.5]",
        "  All public calls printed:",
        "    debugging",
        "  logistic.py, line 4:",
        "    4 |     return X.T @ r",
        "      |            ^^^^^^^",
        "  Something is missing.",
        "  Next step: Which average does the loss take?",
        "  Formula checks: 1 of 2 passed",
        "    passed   Has the right shape",
        "    failed   Agrees with SymPy (hidden)",
        "  Robustness checks: 0 of 1 passed, 1 not run",
        "    not run  Survives huge logits (hidden)",
    ]


@pytest.mark.parametrize("verdict", Verdict)
def test_nothing_meant_for_staff_reaches_a_student(verdict):
    secret = Evidence("SECRET", "SECRET", "SECRET", "SECRET", line=987)
    hidden = [CheckResult("A hidden check", "formula", public=False, passed=False, evidence=secret)]
    exercise = wrong(
        status=verdict,
        evidence=None,
        repair="SECRET",
        checks=hidden,
        unaided=hidden,
        signature="SECRET",
    )
    result = graded(
        gradient=exercise, notes=["SECRET"], fingerprints={"seed": "SECRET"}, likeness="SECRET"
    )
    received = [feedback_page(result, "T"), feedback_text(result, "T")]
    for text in [*received, exercise_text("gradient", result)]:
        assert "times too large" in text
        assert not re.search("SECRET|ine.987", text)


@pytest.mark.parametrize(
    "status", [Status.NOT_SUBMITTED, Status.UNREADABLE, Status.NEEDS_REVIEW, Status.FAULT]
)
def test_no_score_is_not_a_zero(status):
    result = ungraded("ada", status)
    result.exercises = {"gradient": wrong(score=0)}
    page_text = re.sub("<.*?>", "", feedback_page(result, "T").partition("<main>")[2])
    for text in (page_text, feedback_text(result, "T")):
        assert status.capitalize() in text
        assert result.message in text
        assert "0" not in text


def test_an_excused_student_sees_no_final_score():
    text = feedback_text(graded(standing=Standing(excused=True)), "T")
    assert text.splitlines()[1:3] == ["Excused", "Raw score: 5.5 / 10"]


def test_follow_through_credit_is_explained_and_marks_no_line():
    credited = right(6)
    credited.message = "Graded with a correct `sigmoid`."
    page = feedback_page(graded(gradient=credited), "T")
    assert "Graded with a correct <code>sigmoid</code>." in page
    assert "<mark" not in page


def test_an_unwritten_exercise_gets_a_next_step_and_no_list_of_failures():
    stub = wrong(status=Verdict.NOT_STARTED, next_step="Write it.\nStuck? Take a hint.")
    text = exercise_text("gradient", graded(gradient=stub))
    assert "Call" not in text
    assert text.endswith("  Next step: Write it.\n             Stuck? Take a hint.")


@pytest.mark.parametrize("line", [-1, 0, 99])
def test_a_line_outside_the_file_is_not_linked(line):
    assert "#line-" not in feedback_page(graded(gradient=wrong(places=[place(line)])), "T")


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.text("<>&\"'`/a \n\r\x00\x1b\u202e\udc80é", max_size=12))
def test_any_text_adds_no_element_and_no_control_character(text):
    result = filled_with(f"<x{text}")
    pages = [feedback_page(result, text), report_of([result], f"<x{text}")]
    assert not any("<x" in page for page in pages)
    for output in [*pages, feedback_text(result, text)]:
        assert not re.search("[\r\x00\x1b\u202e\udc80]", output)


def test_importing_the_pages_does_not_load_jinja():
    code = "import sys, autograder.report.pages; sys.exit('jinja2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_report_does_not_depend_on_the_order_of_grading():
    results = list(small_class())
    assert report_of(results) == report_of(reversed(results))


def test_a_student_is_led_from_the_score_to_the_line(visit):
    standing = Standing(
        final=4.95,
        late=True,
        submitted_at=datetime(2026, 3, 2, 9, 30, tzinfo=UTC),
        reasons=["One day late: 10% off."],
        comment="Come to office hours.",
    )
    page = visit(feedback_page(graded(standing=standing), "Logistic regression"))
    summary = page.get_by_role("region", name="Score").inner_text()
    for fact in ("4.95 / 10", "5.5 / 10", "09:30 UTC, late", "10% off", "office hours", ".py"):
        assert fact in summary

    page.locator("#first a").click()
    exercise = page.locator(":target")
    assert exercise.locator("p code").all_inner_texts() == ["n", "dw"]
    assert exercise.locator("dd").all_inner_texts()[1:] == ["[3.0]", "[1.5]"]
    exercise.get_by_text("formula 1 of 2").press("Enter")
    expect(exercise.get_by_role("listitem").nth(1)).to_contain_text("failed Agrees with SymPy")

    exercise.get_by_role("link", name="line 4").click()
    assert page.locator("mark:target span").text_content() == "    return X.T @ r\n"
    assert page.locator(".listing span").count() == 6


def test_the_report_sums_up_the_class(visit):
    page = visit(report_of(small_class()))
    assert page.locator(".figures dd").all_inner_texts() == [
        "11 of 15",
        "5.5 / 10",
        "5.5 / 10",
        "0",
    ]
    for band in ("4 to under 5: 3 students", "5 to under 6: 7 students", "full marks: 1 student"):
        expect(page.get_by_role("img", name=band)).to_be_visible()
    assert page.locator("#rates tbody td").all_inner_texts()[3:] == ["9%", "0%", "1.5 / 6"]
    assert page.locator("#reteach h3").all_inner_texts() == [
        "gradient sum-not-mean",
        "gradient sign",
    ]
    expect(page.locator("#reteach li").first).to_contain_text("n times too large")
    assert page.locator("#unnamed a").all_inner_texts() == ["twin-a", "twin-b"]
    assert page.locator("#alike a").all_inner_texts() == ["twin-a", "twin-b"]


def test_the_table_sorts_searches_and_lists_a_group(visit):
    page = visit(report_of(small_class()))
    raw = page.get_by_role("button", name="Total")
    raw.press("Enter")
    assert column(page, 5) == ["0"] * 2 + ["4"] * 3 + ["5.5"] * 7 + ["10", "–", "–"]
    raw.press("Enter")
    assert column(page, 5) == ["10"] + ["5.5"] * 7 + ["4"] * 3 + ["0", "0", "–", "–"]

    page.get_by_label("Search").fill("emile ZOE")
    cells = page.locator("#table tbody tr > :visible").all_inner_texts()
    assert cells == ["007", "Zoë Émile", "graded, late", "10", "8", "4", "6"]

    page.get_by_role("button", name="List all 6").click()
    assert column(page, 1) == [f"s{index}" for index in range(6)]
    page.get_by_role("button", name="Show everyone").click()
    assert len(column(page, 1)) == 15


def test_a_large_class_is_drawn_a_page_at_a_time(visit):
    page = visit(report_of(graded(f"s{index}") for index in range(5000)))
    assert page.locator("*").count() < 1000
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_role("status")).to_have_text("51–100 of 5000")
    page.get_by_label("Search").fill("s4999")
    assert column(page, 1) == ["s4999"]


@pytest.mark.parametrize("results", [[], [ungraded("ada", Status.NOT_SUBMITTED)]])
def test_a_class_with_no_scores_has_a_report(visit, results):
    page = visit(report_of(results))
    assert page.locator(".figures dt").all_inner_texts() == ["Graded", "Open questions"]
    assert len(column(page, 1)) == len(results)


def test_the_report_links_to_feedback_whatever_its_name(visit, tmp_path):
    result = graded("é #1 100%")
    (tmp_path / "feedback").mkdir()
    path = tmp_path / "feedback" / f"{result.student}.html"
    path.write_text(feedback_page(result, "T"), encoding="utf-8")
    page = visit(report_of([result]))
    page.locator("#table a").click()
    expect(page).to_have_title("T: Feedback for é #1 100%")


def test_markup_shows_as_text(visit):
    result = filled_with(MARKUP)
    page = visit(feedback_page(result, MARKUP))
    assert page.locator("img, script").count() == 0
    for place in ("h1", "article p code", ".failure pre", ".printed", ".listing span"):
        assert page.locator(place).first.text_content().strip() == MARKUP

    names = [f"{MARKUP}{n}" for n in range(5)]
    page = visit(report_of([msgspec.structs.replace(result, student=n) for n in names], MARKUP))
    assert page.locator("img").count() == 0
    page.get_by_role("button", name="List all 5").first.click()
    assert column(page, 1) == names
    assert column(page, 2) == column(page, 3) == [MARKUP] * 5
    assert page.locator("#moved li").inner_text().endswith(f"as {MARKUP}.")


def test_both_pages_fit_a_phone_in_light_and_dark(visit):
    result = filled_with("unbroken" * 40)
    for html in (feedback_page(result, "T"), report_of([result, *small_class()], "unbroken" * 40)):
        page = visit(html)
        page.set_viewport_size({"width": 320, "height": 640})
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        policy = page.locator("[http-equiv=Content-Security-Policy]").get_attribute("content")
        assert policy.startswith("default-src 'none'")
        backgrounds = set()
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
        assert len(backgrounds) == 2
