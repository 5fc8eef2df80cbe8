"""`python -m benchmarks.refactory data.zip`: how many real students' functions get a repair.

The data is from Refactory (Hu, Ahmed, Mechtaev, Leong and Roychoudhury, ASE 2019), in the public
repository githubhuyang/refactory. Each question is set as an assignment with no listed mistakes.
"""

import argparse
import ast
import itertools
import random
import tempfile
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from autograder.course import Assignment, Course
from autograder.grading.judges import staff_judge
from autograder.results import UNWRITTEN, ExerciseResult, Verdict
from autograder.work import Work
from benchmarks.timing import LOGITLAB, measure

MOST_LINES = 3
CHECK = """
@pytest.mark.formula({name!r})
def test_{name}(student):
    student.{name}.matches({cases!r})
"""


def shared_code(question: Path) -> str:
    """What the data set puts before each program."""
    return "".join(f"{path.read_text()}\n" for path in question.glob("code/global.py"))


def set_question(question: Path, root: Path) -> Assignment:
    name, shared = question.name, shared_code(question)
    exec(shared, values := dict[str, object]())
    cases = defaultdict(list)
    for path in sorted(question.glob("ans/input_*")):
        call = ast.parse(path.read_text().strip(), mode="eval").body
        assert isinstance(call, ast.Call)
        cases[ast.unparse(call.func)].append(tuple(eval(ast.unparse(a), values) for a in call.args))
    solution = shared
    for node in ast.parse(next(question.glob("code/reference/*")).read_text()).body:
        head, _, body = ast.unparse(node).partition("\n")
        marked = f"    # BEGIN SOLUTION\n{body}\n    # END SOLUTION"
        solution += f"{head}\n{marked if getattr(node, 'name', '') in cases else body}\n\n\n"
    checks = "import pytest\n" + "".join(CHECK.format(name=n, cases=c) for n, c in cases.items())
    exercises = "".join(f"{each} = {{points = 10, edits_arguments = true}}\n" for each in cases)
    files = {
        "assignments/course.toml": 'title = "Refactory"\n',
        f"assignments/{name}/assignment.toml": f'title = "{name}"\n[exercises]\n{exercises}',
        f"assignments/{name}/test_public.py": checks,
        f"solutions/{name}/test_hidden.py": checks,
        f"solutions/{name}/solution.py": solution,
    }
    for file, text in files.items():
        (root / file).parent.mkdir(parents=True, exist_ok=True)
        (root / file).write_text(text, encoding="utf-8")
    measure([*LOGITLAB, "build", name, "--course", str(root)])
    return Course(root).assignment(name)


def graded(question: Path, programs: list[Path]) -> Iterator[tuple[Path, str, ExerciseResult]]:
    with tempfile.TemporaryDirectory() as folder:
        assignment = set_question(question, Path(folder).resolve())
        with staff_judge(assignment, 0, confined=True) as judge:
            for path in programs:
                work = Work(assignment.stub.name, shared_code(question) + path.read_text())
                yield from ((path, *each) for each in judge.grade("", work).exercises.items())


def lines_changed(repair: str) -> int:
    """A line that takes another's place counts once."""
    signs = [line[:1] for line in repair.split("\n")[2:] if not line.startswith("\\")]
    runs = (Counter(run) for is_kept, run in itertools.groupby(signs, " ".__eq__) if not is_kept)
    return sum(max(run["+"], run["-"]) for run in runs)


def is_repaired(result: ExerciseResult) -> bool:
    return bool(result.repair) and lines_changed(result.repair or "") <= MOST_LINES


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="Refactory's data.zip")
    parser.add_argument("--questions", nargs="*", default=list("12345"))
    parser.add_argument("--sample", type=int, help="programs of each kind; by default all")
    options = parser.parse_args()
    print("| Question | Wrong functions | Repaired | Not written | Right programs | Scored full |")
    print("|---" * 6 + "|")
    with tempfile.TemporaryDirectory() as folder:
        zipfile.ZipFile(options.data).extractall(folder)
        for number in options.questions:
            question = Path(folder, "data", f"question_{number}")
            wrong, right = (sorted(question.glob(f"code/{k}/*.py")) for k in ("wrong", "correct"))
            for each in (wrong, right):
                random.Random(0).shuffle(each)
            wrong, right = wrong[: options.sample], right[: options.sample]
            results = graded(question, wrong + right)
            failed = [(path, each) for path, _, each in results if each.status != Verdict.PASSED]
            functions = [each for path, each in failed if path in wrong]
            row = [
                number,
                len(functions),
                sum(map(is_repaired, functions)),
                sum(each.status in UNWRITTEN for each in functions),
                len(right),
                len({*right} - {path for path, _ in failed}),
            ]
            print(f"| {' | '.join(map(str, row))} |", flush=True)


if __name__ == "__main__":
    main()
