"""What Otter imports first. It is installed as `otter/logitlab_entry.py`.

Otter imports a plugin by name from inside the submission's folder. Under `python -c` or in a
notebook, that folder comes first on `sys.path`, so a student could supply any top-level name,
`autograder` too. Only a name inside Otter's own package, which is imported by then, is safe.
"""

import sys
from pathlib import Path

_paths = sys.path[:]
sys.path[:] = [path for path in _paths if Path(path).is_absolute()]
try:
    from autograder.platforms.otter_plugin import SandboxedGrading
finally:
    sys.path[:] = _paths

__all__ = ["SandboxedGrading"]
