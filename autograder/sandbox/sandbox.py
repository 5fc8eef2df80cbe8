"""A source of children. Importing it is cheap, so that the first can start early."""

import os
import sys
from collections.abc import Mapping, Sequence

from autograder.course import Limits
from autograder.sandbox.confine import Confinement, Plan
from autograder.sandbox.launch import ForkLauncher, Launcher
from autograder.sandbox.watchdog import Watchdog


class Sandbox:
    """Hands out children that share one confinement and one set of limits."""

    def __init__(
        self,
        confinement: Confinement,
        imports: Sequence[str],
        limits: Limits,
        *,
        many: bool,
        cpu_seconds: Mapping[str, float] | None = None,
    ) -> None:
        forks = many and sys.platform == "linux" and confinement is not Confinement.SEATBELT
        plan = Plan(confinement, tuple(imports), limits.memory_mb, os.getpid(), forks)
        self.confinement, self.imports, self.limits = confinement, list(imports), limits
        self.cpu_seconds = cpu_seconds or {}  # for functions with a limit of their own
        self.launcher = ForkLauncher(plan) if forks else Launcher(plan)
        self.watchdog = Watchdog(limits)

    def close(self) -> None:
        self.watchdog.close()
        self.launcher.close()
