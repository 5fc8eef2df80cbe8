"""An edit that is switched on means what its text means in Python."""

import numpy as np
import pytest

from autograder.locating.bench import Bench
from autograder.locating.candidates import Candidates
from autograder.locating.comparing import Comparison
from autograder.locating.known import Known
from autograder.locating.pieces import Piece
from autograder.locating.probes import Probe
from autograder.locating.watching import watch
from autograder.values.compare import Expected, alike
from autograder.values.shapes import split

SOURCES = [
    """def f(X, w):
    z = X @ w - 0.5
    return -np.mean(np.log(1 + np.exp(-z)) * (z > 0)) / len(X) ** 2
""",
    """def f(X, w):
    total = 0
    for i in range(1, len(X)):
        if X[i, 0] > w[0] or not i % 2:
            total += sum(x * v for x, v in zip(X[i], w)) - X[i][1]
    return total
""",
]


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.filterwarnings("ignore::SyntaxWarning")  # about the edits
@np.errstate(all="ignore")
def test_every_edit_gives_what_its_text_gives(source):
    rng = np.random.default_rng(0)
    probe = Probe([rng.normal(size=(4, 2)), rng.normal(size=2)], {}, Expected(7.0))
    namespace, pieces = {"np": np, "__name__": "work"}, [Piece(0, "", 1, source)]
    exec(source, namespace)
    bench = Bench(pieces, {"": namespace}, lambda: namespace["f"], "<work>")
    bench.install(pieces)
    sighting = watch(bench, probe)
    comparison = Comparison(bench, pieces, probe, sighting.run, Known([]))
    candidates = Candidates(bench, pieces, sighting, comparison)
    compared = 0
    for edit in [*candidates.likeliest(), *candidates.others()]:
        if isinstance(edit.new, list) or not bench.apply(edit):
            continue
        exec(edit.text, plain := {"np": np})
        try:
            wanted = split(plain["f"](*probe.new_inputs()[0]), probe.expected.shapes)
        except Exception:
            assert bench.run(probe).error, edit.text
        else:
            got = bench.run(probe).parts
            assert got and all(map(alike, got, wanted)), edit.text
            compared += 1
    assert compared > 150
