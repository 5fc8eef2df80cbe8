"""Entry points of the fresh interpreters from which children come.

Neither ever holds a solution, a grader, the seed or a submission before it is confined.
"""

import ctypes
import gc
import importlib
import io
import os
import signal
import site
import socket
import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
from msgspec import json

from autograder.running import confine, rules, wire
from autograder.running.child import Child
from autograder.running.confine import COPY, FORK, NUMBER, Confinement, Plan

HUGE_PAGE, MADV_COLLAPSE = 2 << 20, 25
WARM_UP = """
import numpy as np
def f(x, b=0.5):
    "Uses what most answers use."
    z = np.where(np.abs(x) > 1, np.clip(x, -9, 9), x) @ np.zeros(x.shape[1]) + b
    return 1 / (1 + np.exp(-np.asarray(z, dtype=float)))
def g(x, b):
    return x.T @ f(x, b) / len(x), float(np.mean(np.log(f(x, b))) + np.sum(x, axis=0).max()), ["a"]
"""


def main() -> None:
    plan = json.decode(sys.argv[1], type=Plan)
    warnings.simplefilter("ignore")
    site.setquit()
    gc.set_threshold(1_000_000)  # what the imports make stays, so collecting would only cost time
    if plan.forks or plan.confinement is not Confinement.NONE:
        rules.preload(plan.imports)
        importlib.import_module("autograder.running.locating")
        np.ones((300, 300)) @ np.ones((300, 300))  # BLAS maps its buffers on first use
    gc.set_threshold(20_000)  # most children end before they would need a collection
    gc.freeze()
    raise_walls = _walls(plan)
    incoming, outgoing = os.dup(0), os.dup(1)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):
        os.dup2(nowhere, standard)
    if plan.forks:
        _serve_forks(socket.socket(fileno=incoming), raise_walls)
    else:
        _become_child(incoming, outgoing, plan.parent, raise_walls)


def _walls(plan: Plan) -> Callable[[], None]:
    try:
        restrict = confine.prepare(plan.confinement)
    except OSError as error:
        sys.exit(str(error))
    size = confine.address_space(plan.memory_mb)

    def raise_walls() -> None:
        confine.set_limits(size)
        restrict()

    return raise_walls


def _serve_forks(control: socket.socket, raise_walls: Callable[[], None]) -> None:
    if sys.platform == "win32":
        return
    _warm_up()
    gc.freeze()  # or each child's collector would touch, and so copy, every page
    _use_huge_pages()
    # This process has one thread, so the hooks that `os.fork` runs would only dirty pages.
    fork = ctypes.PyDLL(None).fork
    server = os.getpid()
    control.send(NUMBER.pack(server))
    while True:
        request, pipes, _, _ = socket.recv_fds(control, NUMBER.size, 2)
        if not request:
            os._exit(0)
        (pid,) = NUMBER.unpack(request)
        if pid == COPY:
            if fork() == 0:
                confine.die_with_parent(server)
                control.close()
                control, server = socket.socket(fileno=pipes.pop()), os.getpid()
                _use_huge_pages()
                control.send(NUMBER.pack(server))
            for pipe in pipes:
                os.close(pipe)
            continue
        if pid != FORK:
            os.kill(pid, signal.SIGKILL)
            control.send(NUMBER.pack(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])))
            continue
        pid = fork()
        if pid < 0:
            os._exit(1)  # the judge starts a new server
        if pid == 0:
            low, high = sorted(pipes)
            for first, end in ((3, low), (low + 1, high), (high + 1, 1024)):
                os.closerange(first, end)
            _become_child(pipes[0], pipes[1], server, raise_walls)
        for pipe in pipes:
            os.close(pipe)
        control.send(NUMBER.pack(pid))


def _use_huge_pages() -> None:
    """To start and end a child costs time for each page. Where the kernel refuses, it stays so."""
    madvise = ctypes.CDLL(None).madvise
    for line in Path("/proc/self/maps").read_text().splitlines():
        span, mode, _, _, inode, *name = line.split()
        start, end = (int(each, 16) for each in span.split("-"))
        if mode == "rw-p" and inode == "0" and name in ([], ["[heap]"]):
            for at in range(-(-start // HUGE_PAGE) * HUGE_PAGE, end - HUGE_PAGE + 1, HUGE_PAGE):
                madvise(ctypes.c_void_p(at), ctypes.c_size_t(HUGE_PAGE), MADV_COLLAPSE)


def _warm_up() -> None:
    """Run the child's own code once, so that every child inherits it specialised and cached."""
    from autograder.running.locating import KnownCall, SearchOrder
    from autograder.running.runner import pack_call
    from autograder.values.tree import encode
    from autograder.work import Work

    requests, names = io.BytesIO(), ["f", "g"]
    cases = [pack_call([np.eye(2), 0.5]), pack_call([np.ones((3, 2), int), 1], {})] * 4
    for _ in range(8):
        wire.send(requests, wire.Load(Work("", WARM_UP), names, [], None))
        for name in names * 2:
            wire.send(requests, wire.Calls(cases, wire.Options(100), wire.Begin(name, [])))
            wire.send(requests, wire.Calls(cases[:1], wire.Options(100, in_full=True)))
    arguments = [np.array([[0.3, -2.0], [1.5, 0.2], [3.0, 1.0]]), 0.5]
    exec(WARM_UP.replace("/ len(x)", "/ 2 / len(x)"), right := dict[str, Any]())
    known = KnownCall(pack_call(arguments), encode(right["g"](*arguments)), (None, 1, 1e-4), False)
    order = wire.pack(SearchOrder([known], [], False, False, ""))
    wire.send(requests, wire.Calls([order], wire.Options(is_search=True), wire.Begin("g", [])))
    requests.seek(0)
    try:
        Child(requests, io.BytesIO()).serve()
    except EOFError:
        return


def _become_child(
    incoming: int, outgoing: int, parent: int, raise_walls: Callable[[], None]
) -> NoReturn:
    try:
        requests, replies = os.fdopen(incoming, "rb"), os.fdopen(outgoing, "wb")
        confine.die_with_parent(parent)
        try:
            raise_walls()
        except Exception as error:
            os.write(outgoing, f"{type(error).__name__}: {error}\n".encode())
        else:
            os.write(outgoing, b"%d\n" % os.getpid())
            Child(requests, replies).serve()
    finally:
        os._exit(1)
