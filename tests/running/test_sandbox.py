"""The walls themselves. Each attempt aims only at a file or a listener that the test has made."""

import contextlib
import os
import shutil
import socket
import subprocess
import sys

import pytest
from harness import MIRRORED, grade, losses, save, solution

from autograder.course import Exercise, Settings
from autograder.errors import SandboxUnavailable
from autograder.running import probe
from autograder.running.children import ChildRunner
from autograder.running.confine import Confinement
from autograder.running.launch import start_launcher
from autograder.running.runner import pack_call
from autograder.running.wire import Options
from autograder.work import Work

SETTINGS = Settings("", {"f": Exercise(1)})


def runner_for(confinement, many=False):
    launcher = start_launcher(SETTINGS, confinement, many=many)
    return contextlib.closing(ChildRunner(launcher, SETTINGS))


@pytest.fixture(scope="module", params=[True, False], ids=["forked", "spawned"])
def confined(request):
    with runner_for(Confinement.SECCOMP, many=request.param) as runner:
        yield runner


def attempt(runner, expression):
    """The outcome, or its failure, with no rule of ours in the way."""
    source = f"import ctypes, os, socket, resource, threading\ndef f():\n    return {expression}"
    with runner.load(Work("", source), ["f"], with_rules=False) as session:
        session.begin("f")
        (outcome,) = session.call([pack_call([])], Options())
    return outcome.failure or outcome


def test_the_probe_accepts_real_walls(confined):
    assert probe.prove(confined) is None


def test_files_can_be_neither_read_nor_written(confined, tmp_path):
    secret = save(tmp_path, {"secret": "x"}) / "secret"
    assert attempt(confined, f"open({str(secret)!r}).read()").error == "PermissionError"
    assert attempt(confined, f"os.remove({str(secret)!r})").error == "PermissionError"
    assert (
        attempt(confined, f"ctypes.CDLL(None).creat({bytes(tmp_path / 'new')}, 0o600)").value == -1
    )
    assert list(tmp_path.iterdir()) == [secret]


def test_a_listener_cannot_be_reached(confined):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        assert (
            attempt(confined, f"socket.socket().connect({listener.getsockname()})").error
            == "PermissionError"
        )
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_nothing_can_be_started_or_signalled_and_no_limit_lifted(confined):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as ours:
        assert attempt(confined, f"os.kill({ours.pid}, 9)").error == "PermissionError"
        ours.communicate(b"\n")
    assert ours.returncode == 0
    assert attempt(confined, "os.fork()").error == "PermissionError"
    assert attempt(confined, "threading.Thread().start()").error == "RuntimeError"
    assert (
        attempt(confined, "resource.setrlimit(resource.RLIMIT_AS, (-1, -1))").error == "ValueError"
    )


def test_the_environment_is_scrubbed(monkeypatch):
    monkeypatch.setenv("LMS_TOKEN", "made-up")
    with runner_for(Confinement.NONE) as sandbox:
        assert "LMS_TOKEN" not in attempt(sandbox, "list(os.environ)").value


def refusal(confinement):
    with (
        runner_for(confinement) as sandbox,
        pytest.raises(SandboxUnavailable, match="WSL.*--no-sandbox") as caught,
    ):
        probe.prove(sandbox)
    return str(caught.value)


def test_the_probe_refuses_a_child_without_walls():
    problem = refusal(Confinement.NONE)
    assert all(word in problem for word in ("files", "sockets", "processes", "signals"))


def test_seatbelt_is_refused_where_there_is_none():
    assert "sandbox_init" in refusal(Confinement.SEATBELT)


@pytest.mark.skipif(not shutil.which("cc"), reason="the stand-in for Seatbelt needs a C compiler")
@pytest.mark.parametrize("status, problem", [(0, "files can be read"), (-1, "(deny default)")])
def test_seatbelt_is_refused_if_it_fails_or_does_nothing(tmp_path, monkeypatch, status, problem):
    code = f"int sandbox_init(char *p, long f, char **error) {{ *error = p; return {status}; }}"
    library = tmp_path / "seatbelt.so"
    subprocess.run(
        ["cc", "-shared", "-fPIC", "-xc", "-", "-o", library], input=code.encode(), check=True
    )
    monkeypatch.setenv("LD_PRELOAD", str(library))
    assert problem in refusal(Confinement.SEATBELT)


def test_grade_stops_when_the_sandbox_cannot_be_proved(tmp_path):
    save(tmp_path, {"broken/pyseccomp.py": "raise RuntimeError('Unable to find libseccomp')"})
    options = {"env": os.environ | {"PYTHONPATH": str(tmp_path / "broken")}}
    assert grade(tmp_path, "logistic", {"a.py": solution()}, status=2, **options) == {}
    assert grade(tmp_path, "logistic", {}, "--no-sandbox", **options)["a"]["score"] == 100


ASKS_FOR_MORE = """
def gradient(X, y, w, b):
    import gc, inspect, sys
    sigmoid(0.0)
    cells = [cell.cell_contents for cell in sigmoid.__closure__ or ()]
    # Under follow-through, this is the line to the reference.
    ask = next((each._stand_in_for for each in cells if hasattr(each, "_ask")), None)
    functions = [each for each in gc.get_objects() if inspect.isfunction(each)]
    print(sorted({f.__name__ for f in functions if "small" in f.__code__.co_varnames}))
    return ask("gradient", None)(X, y, w, b) if ask else None
"""
MISUSES_A_HELPER = """
def predict_proba(X, w, b):
    try:
        sigmoid("text")
    except Exception as error:
        print(repr(error), error.__traceback__.tb_next and "local frames only")
"""


def test_follow_through_gives_no_way_to_the_reference(tmp_path):
    stub = "import numpy as np\n" + MIRRORED
    files = {
        "asks.py": solution("logistic", MIRRORED, ASKS_FOR_MORE),
        "looks.py": stub
        + ASKS_FOR_MORE.replace('ask("gradient", None)(X, y, w, b) if ask else', ""),
        "misuses.py": stub + MISUSES_A_HELPER,
        "calls_itself.py": stub
        + "\ndef predict_proba(X, w, b):\n    sigmoid(0)\n    return predict(X, w, b)",
    }
    results = grade(tmp_path, "logistic", files)
    asks, looks = (results[name]["exercises"]["gradient"] for name in ("asks", "looks"))
    assert asks["follow_through"] == looks["follow_through"] == ["sigmoid"]
    assert (asks["status"], asks["score"]) == ("crashed", 0)
    assert losses(results["asks"]).keys() == {"sigmoid", "gradient"}
    assert set(looks["output"].splitlines()) == {"[]"}  # the reference's sigmoid has a `small`
    printed = results["misuses"]["exercises"]["predict_proba"]["output"]
    assert "ufunc 'exp'" in printed and "absolute" not in printed  # their own sigmoid's error
    assert results["calls_itself"]["exercises"]["predict_proba"]["score"] == 0
