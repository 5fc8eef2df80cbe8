"""Makes `otter run` grade through our sandbox. Otter's own kernel only replays the results."""

import html
import json
import shutil
from pathlib import Path
from typing import Any

from otter.plugins import AbstractOtterPlugin

BLANK_NOTEBOOK = {"cells": [], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}


class SandboxedGrading(AbstractOtterPlugin):  # type: ignore[misc]
    def before_grading(self, config: Any) -> None:
        entry = Path(self.submission_path)
        folder = entry.parent
        source, handed_in = folder.with_name("source"), folder.with_name("handed-in")
        # Everything must leave: beside the notebook, a file could be imported by the kernel,
        # and `.OTTER_LOG` would be unpickled. Our own imports wait until that is done.
        handed_in.mkdir()
        for path in list(folder.iterdir()):
            path.rename(handed_in / path.name)
        shutil.rmtree(handed_in / "tests")
        shutil.copytree(source / "tests", folder / "tests")
        entry.write_text(json.dumps(BLANK_NOTEBOOK) if entry.suffix == ".ipynb" else "", "utf-8")

        from autograder.platforms.packaged import REPLAY_FILE, grade_packaged
        from autograder.report.pages import exercise_text
        from autograder.results import Verdict

        self._result = result = grade_packaged(source, handed_in)[0]
        if result.score is None and result.reason:  # no results are better than a false score
            raise RuntimeError(" ".join([result.message, *result.notes]))
        replay = {path.stem: [False, result.message] for path in (source / "tests").glob("*.py")}
        for name, exercise in result.exercises.items():
            replay[name] = [exercise.status is Verdict.PASSED, exercise_text(name, result)]
        (folder / REPLAY_FILE).write_text(json.dumps(replay), encoding="utf-8")

    def after_grading(self, results: Any) -> None:
        if not results.results:
            raise RuntimeError("Otter's kernel gave no results. Is ipykernel installed?")
        for name, exercise in self._result.exercises.items():
            results.update_score(name, exercise.score)  # a test alone cannot give partial credit
        results.set_output(html.escape(self._result.message or f"Graded {self._result.file}."))
