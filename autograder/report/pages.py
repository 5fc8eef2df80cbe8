"""What the rest of the kit calls to get a student's feedback or the class report."""

from autograder.report.class_report import class_report
from autograder.report.feedback import exercise_text, feedback_page, feedback_text

__all__ = ["class_report", "exercise_text", "feedback_page", "feedback_text"]
