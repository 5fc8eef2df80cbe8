"""Grading inside other systems: Gradescope, and `otter run`."""
