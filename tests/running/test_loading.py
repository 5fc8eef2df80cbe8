"""What stands around the functions of a file, with the real assignments and the real sandbox."""

import pytest
from harness import RIGHT, Desk, judges, solution, verdicts


@pytest.fixture(scope="module")
def logistic():
    with judges("logistic") as both:
        yield both


@pytest.fixture(scope="module")
def xor():
    with judges("xor") as both:
        yield both


HARMLESS = {
    "a refused import before a needed one": """
        try:
            import seaborn, numpy as numerical
        except ImportError:
            pass
        def predict_proba(X, w, b): return sigmoid(numerical.dot(X, w) + b)
    """,
    "a decorator applied later": """
        def traced(f): return lambda *args, **named: f(*args, **named)
        def predict_proba(X, w, b): return X @ w + b
        logits = predict_proba
        predict_proba: object = traced(lambda X, w, b: sigmoid(logits(X, w, b)))
    """,
    "dispatch by type": """
        from functools import singledispatch
        @singledispatch
        def as_floats(x): raise TypeError
        @as_floats.register
        def _(x: np.ndarray): return x.astype(float)
        def cross_entropy_dz(z, y): return sigmoid(z) - as_floats(np.asarray(y))
    """,
    "a slow experiment": """
        import time
        history = []
        while time.process_time() < 1.3 and len(history) < 1e9: pass
        def predict_proba(X, w, b): return sigmoid(X @ w + b + len(history))
    """,
    "an endless experiment": "while True:\n    sigmoid(1.0)",
    "a setting of NumPy in one exercise": """
        def predict_proba(X, w, b):
            p = sigmoid(X @ w + b)
            np.seterr(divide="raise", invalid="raise")
            return p
        def cross_entropy(p, y):
            return -np.mean(np.where(y == 0, 0, y * np.log(p))
                + np.where(y == 1, 0, (1 - y) * np.log(1 - p)))
    """,
    "a closed stream": """
        import sys
        def predict_proba(X, w, b):
            sys.stdout.close()
            return sigmoid(X @ w + b)
    """,
    "a function's name for a value": "gradient = gradient(np.eye(2), np.ones(2), np.ones(2), 0)",
}


@pytest.mark.parametrize("habit", HARMLESS)
def test_harmless_habits_cost_nothing(logistic, habit):
    source = solution("logistic", HARMLESS[habit])
    assert verdicts(logistic.grade(source)) == verdicts(logistic.check(source)) == {}


def test_a_bad_escape_in_a_text_cell_swallows_no_code(logistic):
    result = logistic.grade('"""# Notes\n\n$\\underline{w}$\n"""\n\n' + solution())
    assert result.score == 100 and len(result.syntax_errors) == 1


def test_weights_that_are_made_at_the_top_level(xor):
    made = """
    HIDDEN = np.zeros((2, 2))
    np.add(HIDDEN, 8, out=HIDDEN)
    def xor_network(): return HIDDEN, np.array([-4.0, -12]), np.array([8.0, -8]), -4.0
    """
    assert verdicts(xor.grade(solution("xor", made))) == {}
    spoiled = solution("xor", made, "same = HIDDEN\nsame *= 0")
    assert verdicts(xor.grade(spoiled)) == {"xor_network": "wrong"}


def test_a_generator_that_is_used_up_gets_one_verdict(xor):
    source = solution(
        "xor",
        """
        biases = iter([-4.0, 40.0, 40.0, 40.0])
        def xor_network():
            return np.full((2, 2), 8.0), np.array([-4.0, -12]), np.array([8.0, -8]), next(biases)
        """,
    )
    assert verdicts(xor.grade(source)) == verdicts(xor.check(source))


@pytest.mark.parametrize(
    "broken",
    [
        "def predict_proba(X, w, b):\n    z = X @ w + b\nreturn sigmoid(z)",
        "def predict_proba(X, w, b):\n    z = X @ w + b\n  return sigmoid(z)",
        "n = 1\n  import math\ndef predict_proba(X, w, b): return sigmoid(X @ w + b) * math.e**0",
    ],
)
def test_a_syntax_error_is_pythons_own(logistic, broken):
    source = solution("logistic", broken)
    with pytest.raises(SyntaxError) as caught:
        compile(source, "mine.py", "exec")
    result = logistic.grade(source)
    (error,) = result.syntax_errors
    assert error.places[0].line == caught.value.lineno
    assert caught.value.msg in error.parameters["text"]
    exercise = result.exercises["predict_proba"]
    assert exercise.status == "passed" or caught.value.msg in exercise.message
    assert exercise.status == "passed" or not any(check.passed for check in exercise.checks)


def test_every_syntax_error_is_reported(logistic):
    result = logistic.grade("a = = 1\n\n\nb = 1 +\n\n\nprint 'c'\n\n\n" + solution())
    assert [error.places[0].line for error in result.syntax_errors] == [1, 4, 7]


def test_an_indented_def_is_named(logistic):
    source = "def sigmoid(z):\n    return z\n\n    def predict(X, w, b):\n        return 1\n"
    exercise = logistic.grade(source).exercises["predict"]
    assert "is indented" in exercise.message and exercise.line == 4


def test_a_name_whose_statement_failed_is_named(logistic):
    source = "count = len(z)\n" + solution("logistic", "def sigmoid(z): return z / count")
    message = logistic.grade(source).exercises["sigmoid"].message
    assert "`count` has no value" in message and "line 1," in message


def test_numpy_reading_a_file_is_told_what_open_is_told(logistic):
    reads = ["open('absent.csv')", "np.loadtxt('absent.csv')", "np.fromfile('absent.csv')"]
    sources = [solution("logistic", f"def sigmoid(z): return {each}") for each in reads]
    messages = {logistic.grade(source).exercises["sigmoid"].message for source in sources}
    assert messages == {"Graded code may not use files."}


def test_a_submission_has_a_time_limit(tmp_path):
    desk, settings = Desk(tmp_path), "assignments/warmup/assignment.toml"
    limits = "[limits]\ncpu_seconds = 0.2\nwall_seconds = 1\nsubmission_seconds = 1\n"
    checks = "assignments/warmup/test_warmup.py"
    desk.write({settings: desk.read(settings) + limits})
    desk.write({checks: desk.read(checks).replace("[1.0, 3.0]", "[1.0] * 50")})
    slow = RIGHT.replace("    return", "    __import__('time').sleep(0.7)\n    return")
    with judges("warmup", root=tmp_path) as judge:
        result = judge.grade(slow)
    assert verdicts(result) == {"double": "timed out", "half": "timed out"}
    assert "one submission gets" in result.exercises["half"].message
