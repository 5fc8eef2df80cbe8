"""A submission's code files, each read once, and the modules that they import."""

import sys
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from autograder.intake import scan
from autograder.intake.entries import Member
from autograder.intake.limits import MAX_FILE_BYTES, Budget, OverLimit, Refusal, check_code_size
from autograder.intake.listing import list_folder
from autograder.intake.names import CODE, plain_stem, without_extension
from autograder.intake.sources import read_source
from autograder.text import listed
from autograder.work import Work

# A stray `random (1).py` in some other folder is not what `import random` means.
INSTALLED = sys.stdlib_module_names | {"numpy"}
ENGINE = "autograder"  # this package, which the handout carries
MAX_PACKAGE_DEPTH = 5


@dataclass(eq=False)
class Code:
    member: Member
    source: str
    written: dict[str, str] = field(default_factory=dict)  # by `%%writefile` cells
    cells: list[tuple[int, int, int]] = field(default_factory=list)
    in_text_cells: dict[str, int] = field(default_factory=dict)

    @cached_property
    def is_stub(self) -> bool:
        stubs = [stub for _, stub in scan.definitions(self.source)]
        return bool(stubs) and all(stubs)


class Library:
    def __init__(self, budget: Budget, problems: list[str]) -> None:
        self.budget = budget
        self.problems = problems  # why a file could not be read
        self._read: dict[int, Code | None] = {}
        self._modules: dict[str, list[Member]] = defaultdict(list)

    def add(self, members: Iterable[Member]) -> None:
        """Offer `src/lib/maths (1).py` as `maths`, `lib.maths` and `src.lib.maths`."""
        for member in members:
            if CODE.search(member.name):
                *folders, stem = _module_path(member).lower().split("/")[-MAX_PACKAGE_DEPTH:]
                for start in range(len(folders) + 1):
                    self._modules[".".join([*folders[start:], plain_stem(stem)])].append(member)

    def read(self, member: Member) -> Code | None:
        if id(member) not in self._read:
            self._read[id(member)] = None
            self.budget.opened.spend(1)
            try:
                self._read[id(member)] = self._load(member)
            except OverLimit:
                raise
            except Refusal as refusal:
                self.problems.append(str(refusal))
        return self._read[id(member)]

    def _load(self, member: Member) -> Code:
        if member.size <= MAX_FILE_BYTES:  # a larger file is refused unread
            self.budget.unpacked.spend(member.size)
        content = member.read(MAX_FILE_BYTES)
        if member.name == "__init__.py" and not content.strip():
            return Code(member, "")
        found = read_source(content, member.path)
        self.budget.searched.spend(len(found.code) + sum(map(len, found.written.values())))
        return Code(member, *found)

    def work(self, code: Code) -> Work:
        siblings = {name: sibling.source for name, sibling in self.siblings(code).items()}
        name = code.member.path + (", with the modules that it imports," if siblings else "")
        check_code_size(name, [code.source, *siblings.values()])
        return Work(code.member.path, code.source, siblings, code.cells, code.in_text_cells)

    def siblings(self, work: Code) -> dict[str, Code]:
        """The modules handed in that `work` imports, directly or through each other."""
        found: dict[str, Code] = {}
        tried: set[str] = set()
        pending = [(work, "")] if work.written or self._offers_modules() else []
        while pending:
            code, package = pending.pop()
            self.budget.searched.spend(len(code.source))
            for name in sorted(scan.imports(code.source, package) - tried):
                tried.add(name)
                if sibling := self._module(name, work):
                    found[name] = sibling
                    is_package = sibling.member.name == "__init__.py"
                    pending.append((sibling, name if is_package else name.rpartition(".")[0]))
        return found

    def _module(self, name: str, work: Code) -> Code | None:
        if name in work.written:
            return Code(work.member, work.written[name])
        top = name.partition(".")[0]
        members = [member for member in self._named(name) if member is not work.member]
        if top == ENGINE or not members:
            return None
        beside = f"{work.member.folder}/{name.replace('.', '/')}".lstrip("/")
        if top in INSTALLED:
            members = [member for member in members if member.path == f"{beside}.py"]

        def rank(code: Code) -> tuple[bool, ...]:
            path = _module_path(code.member)
            elsewhere = path.rpartition("/")[0] != beside.rpartition("/")[0]
            return code.is_stub, elsewhere, path != beside, ".ipynb" in code.member.name.lower()

        options = sorted(filter(None, map(self.read, members)), key=rank)
        best = [code for code in options if rank(code) == rank(options[0])]
        if len({code.source for code in best}) > 1:
            paths = listed(code.member.path for code in best)
            self.problems.append(f"{paths} could each be the module {name}; the first was used.")
        return best[0] if best else None

    def _offers_modules(self) -> bool:
        return bool(self._modules)

    def _named(self, name: str) -> list[Member]:
        return self._modules.get(name.lower(), [])


class FolderLibrary(Library):
    """Lists only the folders that an import names: the work may lie in a crowded home folder."""

    def __init__(self, root: Path, work: Member) -> None:
        super().__init__(Budget(), [])
        self._root = root
        self._work = work
        self._unlisted: set[str] = set()
        self._list("")

    def _list(self, folder: str) -> None:
        files = list_folder(self._root / folder, recursive=False)
        members = [file.at(folder + file.path) for file in files]
        self._unlisted.update(member.path for member in members if member.path.endswith("/"))
        self.add(member for member in members if member.path != self._work.path)

    def _offers_modules(self) -> bool:
        return bool(self._modules or self._unlisted)

    def _named(self, name: str) -> list[Member]:
        folder = f"{name.replace('.', '/')}/"
        if folder in self._unlisted:
            self._unlisted.remove(folder)
            self._list(folder)
        return super()._named(name)


def _module_path(member: Member) -> str:
    return without_extension(member.path).removesuffix("/__init__")
