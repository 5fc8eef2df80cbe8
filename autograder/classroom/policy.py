"""From a raw score to a final one: lateness, and the staff's adjustments."""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from msgspec import Struct

from autograder.classroom.decisions import Adjustment
from autograder.errors import InputError
from autograder.results import Standing
from autograder.text import counted, format_number

DAY = timedelta(days=1)


class Lateness(Struct, frozen=True):
    submitted_at: datetime | None = None
    due: datetime | None = None
    late: bool = False
    days: int | None = None  # that are charged for; None: not known


class Policy(Struct, frozen=True, kw_only=True):
    due: datetime | None = None
    timezone: str | None = None  # of every time that does not name its own
    late_penalty: float = 0.0  # per cent of the maximum, for each day begun
    grace: float = 0.0  # minutes
    late_mark_days: int = 0  # what an LMS's late mark counts as, when it comes with no time

    def lateness(
        self,
        submitted: datetime | None,
        marked: bool,
        adjustment: Adjustment,
        granted: Iterable[datetime] = (),
    ) -> Lateness:
        """`granted` holds the student's own due dates in the LMS. They can only extend."""
        due = adjustment.due or (self.due and self._local(self.due) + adjustment.extra_days * DAY)
        for other in granted if due else ():
            due = other if due and self._beyond(due, other) > timedelta() else due
        due, submitted = due and self._local(due), submitted and self._local(submitted)
        if submitted is None or due is None:
            late = marked and not adjustment.extends
            return Lateness(submitted, due, late, (self.late_mark_days or None) if late else None)
        submitted = submitted.replace(microsecond=0)  # a deadline's last second is on time
        if (overdue := self._beyond(due, submitted)) <= timedelta(minutes=self.grace):
            return Lateness(submitted, due, days=0)
        days = max(1, overdue // DAY)
        while self._beyond(due + days * DAY, submitted) > timedelta():
            days += 1
        return Lateness(submitted, due, True, days)

    def standing(
        self,
        score: float | None,
        marks: Mapping[str, float],
        points: Mapping[str, float],
        lateness: Lateness,
        adjustment: Adjustment,
    ) -> Standing:
        """`marks` are the graders' scores for the exercises, which are worth `points`."""
        usual = self.due and self._local(self.due)
        own = lateness.due
        is_extended = usual and own and own.replace(tzinfo=None) > usual.replace(tzinfo=None)
        standing = Standing(
            total=score,
            late=lateness.late,
            days_late=lateness.days,
            submitted_at=lateness.submitted_at,
            due=lateness.due,
            extended_from=usual if is_extended else None,
            comment=adjustment.comment,
        )
        if adjustment.exercises and (score is not None or len(adjustment.exercises) == len(points)):
            standing.exercises = adjustment.exercises
            standing.total = round(sum({**marks, **adjustment.exercises}.values()), 2)
            standing.reasons = [
                f"Staff set the score for {name} to {format_number(value)} "
                f"of {format_number(points[name])}."
                for name, value in adjustment.exercises.items()
            ]
        standing.final = standing.total
        if adjustment.excused:
            standing.final, standing.excused = None, True
            standing.reasons = ["Excused by staff."]
        elif adjustment.score is not None:
            standing.final = adjustment.score
            standing.reasons.append(f"Staff set the score to {format_number(adjustment.score)}.")
        elif standing.total and lateness.days and self.late_penalty:
            _deduct(standing, standing.total, sum(points.values()), self.late_penalty)
        if adjustment.bonus and standing.final is not None:
            _add(standing, standing.final, adjustment.bonus)
        return standing

    def _local(self, time: datetime) -> datetime:
        """In the class's zone. Days are then added on the wall clock, also across summer time."""
        if not self.timezone:
            return time
        zone = ZoneInfo(self.timezone)
        return time.astimezone(zone) if time.tzinfo else time.replace(tzinfo=zone)

    def _beyond(self, due: datetime, time: datetime) -> timedelta:
        """How long after `due` that time is."""
        if not self.timezone and (time.tzinfo is None) != (due.tzinfo is None):
            raise InputError(
                f"The due date {due:%Y-%m-%d %H:%M%z} and the LMS's time "
                f"{time:%Y-%m-%d %H:%M%z} cannot be compared, as only one has a time zone. "
                "Give --timezone, such as --timezone Europe/Berlin."
            )
        if not self.timezone:
            return time - due
        # When clocks go back, an hour happens twice. The student gets the kinder reading.
        due, time = self._local(due), self._local(time)
        latest = max(due.replace(fold=fold).astimezone(UTC) for fold in (0, 1))
        return time.astimezone(UTC) - latest


def _deduct(standing: Standing, total: float, maximum: float, per_day: float) -> None:
    days = standing.days_late or 0
    penalty = round(maximum * per_day / 100 * days, 2)
    lost = min(total, penalty)
    standing.final = round(total - lost, 2)
    outcome = f"{format_number(lost)} deducted"
    if lost < penalty:
        outcome = f"that is {format_number(penalty)}, but a score stops at 0, so {outcome}"
    standing.reasons.append(f"{counted(days, 'day')} late at {per_day:g}% a day: {outcome}.")


def _add(standing: Standing, before: float, bonus: float) -> None:
    standing.final = round(max(0.0, before + bonus), 2)
    amount = counted(abs(bonus), "point")
    reason = f"Staff added a bonus of {amount}." if bonus > 0 else f"Staff took away {amount}."
    standing.reasons.append(reason + (" A score stops at 0." if before + bonus < 0 else ""))
