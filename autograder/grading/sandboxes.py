"""Opens the sandbox that an assignment's settings ask for."""

from autograder.course import Assignment
from autograder.sandbox.confine import Confinement
from autograder.sandbox.sandbox import Sandbox


def open_sandbox(
    assignment: Assignment, confinement: Confinement = Confinement.NONE, *, many: bool
) -> Sandbox:
    """`many`: for more than a few children, which makes a fork server worth starting."""
    settings = assignment.settings
    own = {name: each.cpu_seconds for name, each in settings.exercises.items() if each.cpu_seconds}
    return Sandbox(confinement, settings.imports, settings.limits, many=many, cpu_seconds=own)
