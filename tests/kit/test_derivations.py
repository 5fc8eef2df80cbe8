"""The slips that are made in writing down a derivation or a choice."""

import pytest
from harness import judges, solution

from autograder.report.pages import feedback_text


@pytest.fixture(scope="module")
def theory():
    with judges("theory") as both:
        yield both


def answer(name, body):
    return solution("theory", f"def {name}():\n    return {body}")


@pytest.mark.parametrize("body", ['"f * (1 - f)"', '["f * (1 - f)"]'])
def test_one_line_needs_no_list(theory, body):
    source = answer("sigmoid_derivative", body)
    assert theory.grade(source).score == 100
    assert theory.check(source).exercises["sigmoid_derivative"].status == "passed"


@pytest.mark.parametrize(
    "body, finding",
    [
        ("[f * (1 - f)]", "no-quotes"),
        ("[]", "no-lines"),
        ('["df = f * (1 - f)"]', "line/equals-sign"),
        ('["np.exp(-z) * f**2"]', "line/library"),
    ],
)
def test_a_slip_in_the_form_is_named(theory, body, finding):
    exercise = theory.grade(answer("sigmoid_derivative", body)).exercises["sigmoid_derivative"]
    assert [each.id for each in exercise.findings][:1] == [finding]


def test_a_missing_comma_is_marked(theory):
    source = answer("sigmoid_derivative", '[\n        "exp(-z) * f**2"\n        "f - f**2",\n    ]')
    [place] = theory.check(source).exercises["sigmoid_derivative"].places
    assert place.trouble == "joined" and "exp(-z)" in source.split("\n")[place.line - 1]


def test_the_self_check_does_not_say_that_a_choice_is_right(theory):
    sources = [answer("question_task", repr(letter)) for letter in "ABCD"]
    checked = [theory.check(each).exercises["question_task"] for each in sources]
    assert not any(each.is_marked for each in checked)
    wrong = [result for result in map(theory.grade, sources) if result.score < 100]
    assert len(wrong) == 3
    for result in wrong:
        question = result.exercises["question_task"].question
        assert question and "Your answer" in (text := feedback_text(result, "T"))
        assert question.split("\n")[0] in text
