"""Lateness, penalties and the adjustments sheet."""

from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.classroom.adjustments import clash, read_adjustments
from autograder.classroom.decisions import Adjustment, adjustment_of
from autograder.classroom.policy import Policy
from autograder.errors import InputError
from autograder.lms.values import parse_number, parse_time
from autograder.text import format_number

DUE = parse_time("2031-03-04 23:59", deadline=True)
NONE = Adjustment()
POINTS = {"double": 60, "half": 40}

seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)
scores = st.integers(0, 10_000).map(lambda cents: cents / 100)
times = st.datetimes(datetime(2031, 3, 1), datetime(2031, 4, 5))  # across two changes of clock
zones = st.sampled_from(["Europe/Berlin", "America/New_York", "Asia/Kolkata"])
policies = st.builds(
    Policy,
    due=times,
    timezone=st.none() | zones,
    late_penalty=st.integers(0, 100),
    grace=st.integers(0, 3000),
    late_mark_days=st.integers(0, 3),
)


def standing(policy, submitted, score=80.0, adjustment=NONE, marked=False):
    marks = {} if score is None else {"double": 0.6 * score, "half": 0.4 * score}
    lateness = policy.lateness(submitted, marked, adjustment)
    return policy.standing(score, marks, POINTS, lateness, adjustment)


@seeded
@given(policies, st.none() | times, scores, st.booleans())
def test_a_penalty_stays_within_the_score_and_is_explained(policy, submitted, score, marked):
    found = standing(policy, submitted, score, marked=marked)
    assert 0 <= found.final <= score
    assert bool(found.reasons) == (found.final != score)
    assert found.late or found.final == score


@seeded
@given(policies, times, times, scores)
def test_handing_in_earlier_never_costs_points(policy, one, other, score):
    early, late = (time.replace(tzinfo=policy.timezone and UTC) for time in sorted([one, other]))
    assert standing(policy, early, score).final >= standing(policy, late, score).final


@seeded
@given(policies, st.none() | times, scores, st.integers(0, 40))
def test_an_extension_never_costs_points(policy, submitted, score, days):
    extended = standing(policy, submitted, score, Adjustment(extra_days=days), marked=True)
    assert extended.final >= standing(policy, submitted, score, marked=True).final


@seeded
@given(policies, times, st.none() | scores, scores)
def test_staff_have_the_last_word_and_no_score_stays_none(policy, submitted, score, override):
    assert standing(policy, submitted, score, Adjustment(score=override)).final == override
    assert standing(policy, submitted, score, Adjustment(excused=True)).final is None
    assert standing(policy, submitted, None).final is None


@seeded
@given(scores)
def test_a_written_score_reads_back_with_either_decimal_mark(score):
    text = format_number(score)
    assert parse_number(text) == parse_number(text.replace(".", ",")) == score


@pytest.mark.parametrize(
    ("submitted", "final"),
    [
        ("2031-03-04 23:59:40", 80),
        ("2031-03-05 00:14:59.9", 80),
        ("2031-03-05 00:15:00", 70),
        ("2031-03-05 23:59:59", 70),
        ("2031-03-06 00:00:00", 60),
        ("2031-03-05 05:10:00Z", 80),
        ("2031-03-05 05:20:00Z", 70),
        ("2031-04-01 00:00:00", 0),
    ],
)
def test_each_day_begun_after_the_grace_costs_its_share(submitted, final):
    policy = Policy(due=DUE, timezone="America/New_York", late_penalty=10, grace=15)
    assert standing(policy, datetime.fromisoformat(submitted)).final == final


def test_an_extension_keeps_the_hour_across_a_change_of_clock():
    policy, week = Policy(due=DUE, timezone="America/New_York"), Adjustment(extra_days=7)
    midnight = datetime(2031, 3, 12, 4, tzinfo=UTC)  # summer time by then
    assert not standing(policy, midnight - timedelta(seconds=1), adjustment=week).late
    assert standing(policy, midnight, adjustment=week).late


@pytest.mark.parametrize(
    ("due", "submitted", "days"),
    [
        ("2032-10-30 18:00", "2032-10-31 17:45", 1),  # a day of 25 hours
        ("2032-10-30 18:00", "2032-10-31 18:01", 2),
        ("2032-03-27 18:00", "2032-03-28 18:30", 2),  # and one of 23
        ("2032-10-30 18:00 +02:00", "2032-10-31 16:45Z", 1),
        ("2032-10-31 02:30", "2032-10-31 01:15Z", 0),  # that hour comes twice
        ("2032-05-01 12:00", "2032-05-01 10:00:59.999Z", 0),
    ],
)
def test_days_follow_the_wall_clock(due, submitted, days):
    policy = Policy(due=parse_time(due, deadline=True), timezone="Europe/Berlin")
    assert standing(policy, datetime.fromisoformat(submitted)).days_late == days


def test_an_exercise_is_set_before_the_penalty_and_a_bonus_comes_last():
    policy, day_late = Policy(due=DUE, late_penalty=10), DUE + timedelta(hours=1)
    found = standing(policy, day_late, 50, Adjustment(exercises={"half": 40}, bonus=45))
    assert (found.total, found.final, len(found.reasons)) == (70, 105, 3)
    assert standing(policy, day_late, 50, Adjustment(score=20, bonus=-30)).final == 0
    assert standing(policy, None, None, Adjustment(exercises={"half": 1}, bonus=5)).final is None
    assert standing(policy, None, None, Adjustment(exercises=POINTS)).final == 100


def test_a_penalty_larger_than_the_score_says_so():
    [reason] = standing(Policy(due=DUE, late_penalty=40), DUE + timedelta(days=3)).reasons
    assert "that is 120, but a score stops at 0, so 80 deducted" in reason


def test_a_late_mark_is_shown_and_costs_nothing_unless_asked():
    shown = standing(Policy(due=DUE, late_penalty=10), None, marked=True)
    assert (shown.late, shown.final) == (True, 80)
    assert standing(Policy(late_penalty=10, late_mark_days=2), None, marked=True).final == 60


def test_times_with_and_without_a_zone_are_never_compared_by_guess():
    with pytest.raises(InputError, match="--timezone"):
        standing(Policy(due=DUE), datetime(2031, 3, 4, tzinfo=UTC))


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("2031-03-04", "2031-03-04 23:59:59"),
        ("2031/03/04 17:00", "2031-03-04 17:00:59"),
        ("2031-03-04T17:00:00Z", "2031-03-04 17:00:00+00:00"),
        ("4 March 2031 5pm UTC+2", "2031-03-04 17:00:59+02:00"),
        ("14.03.2031 12:00", "2031-03-14 12:00:59"),
        ("3/14/2031", "2031-03-14 23:59:59"),
    ],
)
def test_a_deadline_as_people_write_it(text, meaning):
    assert str(parse_time(text, deadline=True)) == meaning


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        path = tmp_path / "adjustments.csv"
        path.write_text(text, encoding=encoding)
        decisions, ignored = read_adjustments(path, POINTS)
        students = {d.student: [e for e in decisions if e.student == d.student] for d in decisions}
        if problem := "".join(map(clash, students.values())):
            raise InputError(problem)
        return {who: adjustment_of(own, POINTS) for who, own in students.items()}, ignored

    return read


def test_a_sheet_from_european_excel(read):
    rows, warnings = read(
        "Exceptions\n\nStudent ;Extension;Override;Excused;Comment;Excussed\n"
        "007;2 days;;;Zoë was ill;\nbob;2031-03-09;72,5;no;;\ncy;;;TRUE;;\ndi;;;;;yes\n;;;\n",
        encoding="cp1252",
    )
    assert [(who, r.extra_days, r.due, r.score, r.excused) for who, r in rows.items()] == [
        ("007", 2, None, None, False),
        ("bob", 0, datetime(2031, 3, 9, 23, 59, 59), 72.5, False),
        ("cy", 0, None, None, True),
    ]
    assert rows["007"].comment == "Zoë was ill"
    assert warnings == ["Excussed"]


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ("bob,04/03/2031,,,", "may be 03 April or 04 March"),
        ("bob,4 March,,,", "year of four digits"),
        ("bob,14/03/31,,,", "year of four digits"),
        ("bob,2031-03-04 17:00 CST,,,", "cannot be read as a date"),
        ("bob,,47911,,", "0 to 366 days"),
        ("bob,2031-03-04,2,,", "both due and extension"),
        ("bob,,,maybe,", "excused is 'maybe'"),
        ("bob,,,yes,50", "both excused and score"),
        ("bob,,,,+5", "use the bonus column"),
        ("bob,,,,−5", "use the bonus column"),
        ("bob,9999-12-31,,,", "outside the years"),
        ("bob,,0001-01-01,,", "year"),
        ("bob,2031-03-04 10:00 -47:00,,,", "cannot be read as a date"),
        ("bob,,,,NaN", "not a number"),
        (",,,,50", "names no student"),
    ],
)
def test_a_doubtful_row_is_an_error_that_names_it(read, cells, cause):
    with pytest.raises(InputError, match=f"row 3: .*{cause}"):
        read(f"student,due,extension,excused,score\nann,,1,,\n{cells}\n")
