"""Files composed of many kinds of top-level statement mean what they mean in plain Python."""

import json
import random
import re
import sys

import pytest
from harness import Desk, judges, run, save, verdicts

START = """import contextlib, dataclasses, decimal, functools, math, random, sys
import numpy as np
import store
from store import shelf
random.seed(0)
np.random.seed(0)
n, items, table, grid = 1, [1, 2, 3], {"a": 1}, np.zeros((2, 2))
stream, generator = iter(range(99)), np.random.default_rng(1)
class Box:
    size = 1
box = Box()
def helper(k=1): return k
"""
STORE = "shelf = [0]\ncount = 0\ndef add(k):\n    global count\n    count += k\n"
# K is a number that differs from one use to the next.
STATEMENTS = [
    "n = n * 2 + K",
    "n += K",
    "n: int = n + K",
    "n, other = K, n",
    "first, *items = [n, *items, K]",
    "(n := n + K)",
    "del n\nn = K",
    "items.append(K)",
    "items.append(K); unused = items.pop(0)",
    "alias = items\nalias += [K]",
    "[items.append(i) for i in range(K)]",
    "list(map(items.append, [K, n]))",
    "push = items.append\npush(K)",
    "nest = {'inner': items}\nnest['inner'][0] = K",
    "items.sort(reverse=True)",
    "random.shuffle(items)",
    "table['kK'] = n",
    "table.setdefault('b', K)",
    "table |= {'c': K}",
    "np.fill_diagonal(grid, K)",
    "np.add(grid, K, out=grid)",
    "row = grid[0]\nrow += K",
    "grid.T[1] = K",
    "for row in grid:\n    row[1] -= K",
    "for n in range(K):\n    pass\nelse:\n    items.append(n)",
    "while n < 5 * K:\n    n += 3",
    "if n % 2:\n    def helper(k=K): return k\nelse:\n    helper = lambda: -K",
    "try:\n    import no_such_library\nexcept ImportError:\n    n += K",
    "try:\n    1 / 0\nexcept ArithmeticError:\n    items.append(K)\nfinally:\n    n += 1",
    "with contextlib.suppress(KeyError):\n    n += K\n    table['absent']\n    n = 0",
    "match items:\n    case [n, *_]:\n        table['m'] = K",
    "def bump():\n    global n\n    n += K\nbump()",
    "def grow(xs):\n    xs.append(K)\n    return len(xs)\nprint(grow(items))",
    "def noted(f):\n    table[f.__name__] = K\n    return f\n@noted\ndef marked(): pass",
    "def never_called(k=items.append(K)): pass",
    "class Side:\n    items.append(K)",
    "class Base:\n    def __init_subclass__(cls): items.append(K)\nclass Child(Base): pass",
    "box.size += K",
    "setattr(Box, 'size', K)",
    "Box.__len__ = lambda self: K\nn = len(box)",
    "@dataclasses.dataclass\nclass Box:\n    size: int = K\nbox = Box()",
    "helper = functools.partial(lambda f: f() + K, helper)",
    "def helper(k=n): return k + K",
    "@functools.cache\ndef helper(): return n\nhelper()",
    "def helper(k=1): return k\nhelper.__defaults__ = (K,)",
    "globals()['n'] = K",
    "exec('n += K')",
    "sys.modules[__name__].n = K",
    "from math import factorial as f\nn = f(K)",
    "next(stream)",
    "assert next(stream) >= 0",
    "np.random.seed(K)",
    "np.random.rand(K)",
    "random.seed(K)",
    "noise = generator.normal(size=K)",
    "np.set_printoptions(precision=K)",
    "decimal.getcontext().prec = K",
    "store.add(K)",
    "shelf.append(K)",
    "import store as same\nsame.count = K",
    "if __name__ == '__main__':\n    n = -K",
    "'A note.'",
    "print(n, items)",
]
READINGS = [
    *("n", "items", "table", "grid.tolist()", "box.size", "helper()", "next(stream)", "shelf"),
    *("np.random.rand()", "random.random()", "generator.random()", "store.count"),
    *("str(np.array([math.pi]))", "str(decimal.Decimal(1) / 7)", "globals()['n']"),
]
IMPORT_EACH = """
import json, os, sys
import numpy.random
for name in sys.argv[1:]:
    if not os.fork():
        sys.stdout = open(os.devnull, "w")
        with open(name + ".json", "w") as file:
            json.dump(__import__(name).SEEN(), file)
        os._exit(0)
    assert os.wait()[1] == 0, name
"""
ANSWER = """
def half(x): return x / 2
def double(x): return 2 * x if SEEN() == {!r} else 0
"""


def with_number(statement, number):
    return re.sub(r"K\b", str(number), statement)


def program(statements, readings):
    # The first call reads the state, so that a generator gives the same to every case.
    reader = f"@functools.cache\ndef SEEN(): return repr([{', '.join(readings)}])"
    return "\n".join([START, *statements, reader])


def in_plain_python(folder, sources):
    names = [f"m{number}" for number in range(len(sources))]
    save(folder, {"store.py": STORE} | {f"{n}.py": s for n, s in zip(names, sources, strict=True)})
    run(sys.executable, "-c", IMPORT_EACH, *names, cwd=folder)
    return [json.loads((folder / f"{name}.json").read_bytes()) for name in names]


@pytest.fixture(scope="module")
def judge(tmp_path_factory):
    with judges("warmup", root=Desk(tmp_path_factory.mktemp("course")).root) as both:
        yield both


def assert_same(judge, folder, sources):
    for source, seen in zip(sources, in_plain_python(folder, sources), strict=True):
        assert verdicts(judge.grade(source + ANSWER.format(seen), store=STORE)) == {}, source


def test_each_kind_of_statement_alone(judge, tmp_path):
    assert_same(judge, tmp_path, [program([with_number(s, 7)], READINGS) for s in STATEMENTS])


@pytest.mark.parametrize("seed", range(3))
def test_composed_files(judge, tmp_path, seed):
    rng = random.Random(seed)

    def composed():
        chosen = rng.choices(STATEMENTS, k=rng.choice([2, 5, 12, 25]))
        statements = [with_number(each, rng.randint(2, 7)) for each in chosen]
        return program(statements, rng.sample(READINGS, rng.randint(1, 3)))

    assert_same(judge, tmp_path, [composed() for _ in range(60)])


def test_another_state_would_be_noticed(judge):
    source = program(["n += 1"], ["n"]) + ANSWER.format("[1]")
    assert verdicts(judge.grade(source, store=STORE)) == {"double": "wrong"}
