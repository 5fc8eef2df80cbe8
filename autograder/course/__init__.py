"""A course on disk: its assignments, settings and private files."""

from autograder.course.model import Assignment, Course, find_course
from autograder.course.settings import Exercise, Limits, Settings

__all__ = ["Assignment", "Course", "Exercise", "Limits", "Settings", "find_course"]
