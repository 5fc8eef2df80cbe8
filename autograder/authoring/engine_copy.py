"""The engine's own files and requirements, for the handout and the package to carry."""

import importlib.metadata
import re
from collections.abc import Collection

from autograder.course.model import ENGINE


def engine_files(leave_out: Collection[str] = ()) -> dict[str, bytes]:
    """`leave_out` holds beginnings of paths inside the package. The course is always left out."""
    names = {path: path.relative_to(ENGINE).as_posix() for path in sorted(ENGINE.rglob("*"))}
    return {
        f"autograder/{name}": path.read_bytes()
        for path, name in names.items()
        if path.is_file() and "__pycache__" not in name
        if not name.startswith(("bundled/", *leave_out)) and not path.name.startswith(".")
    }


def requirements(*names: str) -> list[str]:
    """What the kit itself asks of these distributions."""
    declared = [
        re.sub(r"\s*;\s*extra ==.*", "", line)
        for line in importlib.metadata.requires("logitlab") or []
    ]
    by_name = {re.split(r"[^\w-]", line)[0]: line for line in declared}
    return [by_name.get(name, name) for name in names]


def distributions(imports: Collection[str]) -> list[str]:
    """The names under which allowed imports other than NumPy are installed."""
    roots = sorted({name.partition(".")[0] for name in imports} - {"numpy"})
    installed = importlib.metadata.packages_distributions() if roots else {}
    return [installed[root][0] for root in roots if root in installed]
