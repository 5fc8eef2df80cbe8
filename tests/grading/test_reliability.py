"""Whatever happens to the machine, the scores are those of one clean serial run."""

import contextlib
import os
import random
import signal
import subprocess
import sys
import time
import uuid

import psutil
import pytest
from harness import ENDLESS, LOGITLAB, ROOT, logitlab, results_in, save, solution

from autograder.authoring.samples import Composer
from autograder.course import Course

SIZE = 90


@pytest.fixture(scope="module")
def submissions(tmp_path_factory):
    sources = Composer(Course(ROOT).assignment("logistic")).mixed_class(SIZE - 1, seed=5)
    files = {f"s{number:02}.py": source for number, source in enumerate(sources)}
    return save(
        tmp_path_factory.mktemp("class"), {**files, "s40x.py": solution("logistic", ENDLESS)}
    )


def grades(out):
    return {name: (each["score"], each["exercises"]) for name, each in results_in(out).items()}


@pytest.fixture(scope="module")
def clean(submissions, tmp_path_factory):
    out = tmp_path_factory.mktemp("clean")
    logitlab("grade", "logistic", submissions, "--out", out, "--jobs", "1")
    assert len(grades(out)) == SIZE
    return grades(out)


class Run:
    """`grade` in the background. Its processes are told from all others by a mark."""

    def __init__(self, submissions, out, *words):
        self.out, self.mark = out, uuid.uuid4().hex
        command = [*LOGITLAB, "grade", "logistic", submissions, "--out", out, "--jobs=2", *words]
        # This variable survives the scrubbing of the sandbox's environment.
        variables = os.environ | {"OPENBLAS_TEST_MARK": self.mark}
        self.process = subprocess.Popen(command, env=variables, start_new_session=True)

    def processes(self):
        found = psutil.process_iter(["environ", "cmdline", "ppid"])
        return [
            p for p in found if (p.info["environ"] or {}).get("OPENBLAS_TEST_MARK") == self.mark
        ]

    def wait_for(self, count):
        while len(list(self.out.glob("results/*.json"))) < count and self.process.poll() is None:
            time.sleep(0.01)

    def wait_until_gone(self):
        status = self.process.wait(120)
        for _ in range(300):
            if not self.processes():
                return status
            time.sleep(0.05)
        raise AssertionError(f"left running: {self.processes()}")


def test_kills_at_random_moments_lose_nothing(submissions, clean, tmp_path):
    rng, out = random.Random(1), tmp_path / "out"
    for count, how in [
        (0, signal.SIGKILL),
        (10, signal.SIGKILL),
        (30, signal.SIGINT),
        (45, signal.SIGKILL),
    ]:
        run = Run(submissions, out)
        run.wait_for(count)
        time.sleep(rng.uniform(0, 0.2 if count else 1))
        run.process.send_signal(how)
        run.wait_until_gone()
        assert len(grades(out)) >= count
    left = SIZE - len(grades(out))
    assert f"graders on {left} sub" in logitlab("grade", "logistic", submissions, "--out", out)
    assert grades(out) == clean
    assert len(list(out.glob("feedback/*.html"))) == SIZE and not list(out.rglob("*.partial"))


def generation(run, depth, command):
    """1: workers and the first fork server. 2: each worker's copy of it. 3: children."""
    ours = run.processes()
    pids = {run.process.pid}
    for _ in range(depth):
        found = [p for p in ours if p.info["ppid"] in pids and command in str(p.info["cmdline"])]
        pids = {p.pid for p in found}
    return found


@pytest.mark.parametrize(
    ("depth", "command"),
    [(1, "spawn_main"), (1, "running.server"), (2, "running.server"), (3, "running.server")],
    ids=["worker", "first fork server", "a worker's fork server", "child"],
)
def test_a_process_dying_changes_no_score(submissions, clean, tmp_path, depth, command):
    run, killed = Run(submissions, tmp_path / "out"), False
    run.wait_for(10)
    while not killed and run.process.poll() is None:
        with contextlib.suppress(psutil.NoSuchProcess, IndexError):
            generation(run, depth, command)[0].kill()
            killed = True
    assert killed and run.wait_until_gone() == 0
    assert grades(run.out) == clean


def test_scores_are_the_same_with_many_jobs_on_a_busy_machine(submissions, clean, tmp_path):
    burners = [
        subprocess.Popen([sys.executable, "-c", "for _ in range(10**10): pass"]) for _ in range(3)
    ]
    try:
        logitlab("grade", "logistic", submissions, "--out", tmp_path / "out", "--jobs", "4")
    finally:
        for burner in burners:
            burner.kill()
            burner.wait()
    assert grades(tmp_path / "out") == clean


def test_ctrl_c_ends_a_run_that_waits_for_a_sleeper(tmp_path):
    sleeper = solution("logistic", "import time\nfor _ in range(99): time.sleep(99)\nnp.e = 1")
    sleeper += "".join(f"def {name}(*_): time.sleep(99)\n" for name in ("sigmoid", "fit"))
    files = {"a.py": solution()} | {f"s{n}.py": f"{sleeper}# {n}" for n in range(40)}
    run = Run(save(tmp_path / "class", files), tmp_path / "out")
    run.wait_for(1)
    os.killpg(run.process.pid, signal.SIGINT)
    assert run.wait_until_gone() == 130
    assert set(results_in(run.out)) == {"a"}


def test_a_full_disk_loses_nothing(submissions, clean, tmp_path):
    mount = ["mount", "-t", "tmpfs", "-o", "size=1m", "tmpfs", tmp_path]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("mounting a small disk needs root; test_regrade.py tries a file-size limit")
    try:
        words = ["grade", "logistic", submissions, "--out", tmp_path / "out"]
        assert "space" in logitlab(*words, status=2)
        kept = grades(tmp_path / "out")
        assert kept and all(clean[k] == v for k, v in kept.items())
        subprocess.run(["mount", "-o", "remount,size=64m", tmp_path], check=True)
        logitlab(*words)
        assert grades(tmp_path / "out") == clean
    finally:
        subprocess.run(["umount", tmp_path], check=True)


def test_a_cluster_gives_the_same_scores_though_a_worker_is_killed(submissions, clean, tmp_path):
    from distributed import Client, LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": tmp_path}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        Client(cluster) as client,
    ):
        workers = list(client.run(os.getpid).values())
        run = Run(submissions, tmp_path / "out", "--scheduler", cluster.scheduler_address)
        run.wait_for(1)
        assert run.process.poll() is None
        os.kill(workers[0], signal.SIGKILL)
        assert run.wait_until_gone() == 0
    assert grades(run.out) == clean
