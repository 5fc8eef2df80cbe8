"""An answer near the tolerance gets one verdict, on every seed and in the self-check."""

import contextlib
import random

import pytest
from families import ANSWERS, FAMILIES, answer, derivations
from harness import ROOT, judges, solution

from autograder.course import Course
from autograder.grading.judge import Judge
from autograder.grading.judges import public_judge
from autograder.grading.reference_key import ReferenceKey
from autograder.running.in_process import InProcessRunner
from autograder.work import Work

SEEDS = range(30)
SIZES = (1e-6, 3e-6, 1e-5, 3e-5, 1e-4)


def outcome(judge, source, names=None):
    exercises = judge.grade("", Work("", source), names).exercises
    return {name: (each.status.value, each.score) for name, each in exercises.items()}


def differences(name, sources, names=None):
    """The verdicts that were seen, and each place where a seed or the self-check disagrees."""
    assignment, runner = Course(ROOT).assignment(name), InProcessRunner()
    first, found = {}, []
    for seed in SEEDS:
        key = ReferenceKey(assignment, seed, runner)
        judge = Judge(key, runner, has_reference=True)
        with contextlib.closing(key.suite), contextlib.closing(judge):
            for label, source in sources.items():
                got = outcome(judge, source, names)
                usual = first.setdefault(label, got)
                found += [(label, seed, n, got[n], usual[n]) for n in got if got[n] != usual[n]]
    self_check = public_judge(assignment, runner)
    for label, source in sources.items():
        for exercise, (verdict, _) in outcome(self_check, source, names).items():
            if verdict not in ("waiting", first[label][exercise][0]):
                found.append((label, "self-check", exercise, verdict, first[label][exercise]))
    return {verdict for each in first.values() for verdict, _ in each.values()}, found


@pytest.mark.parametrize("name", ANSWERS)
def test_guards_and_rounded_constants(name):
    rng = random.Random(name)
    labels = [(family, rng.choice(SIZES), rng.random() < 0.5) for family in FAMILIES]
    seen, found = differences(name, {label: answer(name, *label) for label in labels})
    assert {"passed", "wrong"} <= seen and found == []


def test_guards_and_rounded_constants_in_derivations():
    sources = {size: derivations(size) for size in (1e-10, 3e-9, 1e-8, 3e-8, 1e-7, 3e-7, 1e-5)}
    names = [name for name in Course(ROOT).assignment("theory").exercises if name in sources[1e-5]]
    seen, found = differences("theory", sources, names)
    assert seen == {"passed", "wrong"} and found == []


def test_a_guard_that_is_too_large_is_named():
    loss = """
    def l2_loss(X, y, w, b, lam):
        p = 1 / (1 + np.exp(-(X @ w + b)))
        terms = y * np.log(p + 2e-5) + (1 - y) * np.log(1 - p + 2e-5)
        return lam / 2 * w @ w - terms.mean()
    """
    with judges("practice") as judge:
        for run in (judge.grade, judge.check):
            result = run(solution("practice", loss)).exercises["l2_loss"]
            assert result.mistake == "guard-too-large" and "2e-5" in result.message
