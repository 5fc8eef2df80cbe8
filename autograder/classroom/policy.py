"""From a raw score to a final one: lateness, and the staff's adjustments."""

import math
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from msgspec import Struct

from autograder.classroom.adjustments import Adjustment
from autograder.errors import InputError
from autograder.results import Standing
from autograder.text import counted, format_number

DAY = timedelta(days=1)


class Lateness(Struct, frozen=True):
    submitted_at: datetime | None = None
    late: bool = False
    days: int = 0  # that are charged for


class Policy(Struct, frozen=True, kw_only=True):
    due: datetime | None = None
    timezone: str | None = None  # of every time that does not name its own
    late_penalty: float = 0.0  # per cent of the maximum, for each day begun
    grace: float = 0.0  # minutes
    late_mark_days: int = 0  # what an LMS's late mark counts as, when it comes with no time

    def due_for(self, adjustment: Adjustment) -> datetime | None:
        # Days are added on the wall clock, so a change to summer time does not move the hour.
        return adjustment.due or (self.due and self.due + adjustment.extra_days * DAY)

    def lateness(
        self, submitted: datetime | None, marked: bool, adjustment: Adjustment
    ) -> Lateness:
        due = self.due_for(adjustment)
        shown = submitted
        if submitted and submitted.tzinfo and self.timezone:
            shown = submitted.astimezone(ZoneInfo(self.timezone))
        if submitted is None or due is None:
            late = marked and not adjustment.extends
            return Lateness(shown, late, self.late_mark_days if late else 0)
        if not self.timezone and (submitted.tzinfo is None) != (due.tzinfo is None):
            raise InputError(
                f"The due date {due:%Y-%m-%d %H:%M%z} and the submission time "
                f"{submitted:%Y-%m-%d %H:%M%z} cannot be compared, as only one has a time zone. "
                "Give --timezone, such as --timezone Europe/Berlin."
            )
        # When clocks go back, an hour happens twice. The student gets the kinder reading.
        overdue = min(self._instants(submitted)) - max(self._instants(due))
        if overdue <= timedelta(minutes=self.grace):
            return Lateness(shown)
        return Lateness(shown, True, math.ceil(overdue / DAY))

    def standing(
        self, score: float | None, max_score: float, lateness: Lateness, adjustment: Adjustment
    ) -> Standing:
        standing = Standing(
            final=score,
            late=lateness.late,
            submitted_at=lateness.submitted_at,
            comment=adjustment.comment,
        )
        if adjustment.excused:
            standing.final, standing.excused = None, True
            standing.reasons = ["Excused by staff."]
        elif adjustment.score is not None:
            standing.final = round(adjustment.score, 2)
            standing.reasons = [f"Staff set the score to {format_number(adjustment.score)}."]
        elif score and lateness.days and self.late_penalty:
            lost = min(score, round(max_score * self.late_penalty / 100 * lateness.days, 2))
            standing.final = round(score - lost, 2)
            standing.reasons = [
                f"{counted(lateness.days, 'day')} late at {self.late_penalty:g}% a day: "
                f"{format_number(lost)} deducted."
            ]
        return standing

    def _instants(self, time: datetime) -> list[datetime]:
        if time.tzinfo or not self.timezone:
            return [time]
        zone = ZoneInfo(self.timezone)
        return [time.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1)]
