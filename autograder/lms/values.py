"""Numbers and times as people write them. Whatever can be read in two ways is a ValueError."""

import re
import unicodedata
from datetime import datetime, time

NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,2})?", re.IGNORECASE)
THOUSANDS_OR_DECIMAL = re.compile(r"[1-9]\d{0,2},\d{3}")
YEARS = range(1970, 3000)
EXAMPLE_TIME = "2031-03-04 23:59"


def parse_number(cell: str) -> float:
    text = unicodedata.normalize("NFKC", cell).replace(" ", "")
    if THOUSANDS_OR_DECIMAL.fullmatch(text):
        raise ValueError(f"the comma in {cell!r} may mark thousands or decimals; use a point.")
    if "," in text and "." in text:  # the first of the two groups the thousands
        text = text.replace(min(",.", key=text.index), "")
    text = text.replace(",", ".")
    if not NUMBER.fullmatch(text):
        raise ValueError(f"{cell!r} is not a number.")
    return float(text)


def parse_time(text: str, *, deadline: bool = False) -> datetime:
    """A deadline lasts to the end of the day, or of the minute, that it names."""
    advice = f"Write it like {EXAMPLE_TIME}, or {EXAMPLE_TIME} +01:00."
    try:
        early, late = (_read_time(text, fill) for fill in _FILLERS)
        swapped = early if re.match(r"\d{4}", text) else _read_time(text, _FILLERS[0], True)
        early.utcoffset()  # raises for an offset of a day or more
    except (ValueError, OverflowError) as error:
        raise ValueError(f"{text!r} cannot be read as a date and time. {advice}") from error
    if early.date() != late.date() or str(early.year) not in text:
        raise ValueError(f"{text!r} needs a day, a month and a year of four digits. {advice}")
    if early.year not in YEARS:
        raise ValueError(f"{text!r} is outside the years {YEARS[0]} to {YEARS[-1]}. {advice}")
    if early != swapped:
        raise ValueError(f"{text!r} may be {early:%d %B} or {swapped:%d %B}. {advice}")
    if not deadline:
        return early
    if early.hour != late.hour:
        return datetime.combine(early, time(23, 59, 59), early.tzinfo)
    return late


# A part that the text leaves out differs between the two readings.
_FILLERS = (datetime(2000, 1, 1), datetime(2004, 3, 2, 1, 0, 59))


def _read_time(text: str, filler: datetime, day_first: bool = False) -> datetime:
    from dateutil.parser import parse

    # dateutil reads UTC+2 with POSIX's sign, as two hours behind.
    text = re.sub(r"(UTC|GMT) ?(?=[-+]\d)", "", text)
    return parse(text, default=filler, dayfirst=day_first, tzinfos=_offset)


def _offset(name: str | None, seconds: int | None) -> int | None:
    if name and seconds is None:
        raise ValueError(f"{name} names more than one time zone")
    return seconds
