"""The errors that a user is meant to read."""


class InputError(Exception):
    """Wrong usage or unreadable input. The command prints the message and exits with 2."""


class CourseError(InputError):
    """A fault in the course's own files, which an author has to fix."""


class SandboxUnavailable(InputError):
    """Student code cannot be confined on this machine."""
