"""Who handed in each top-level item of a download, going by each system's naming."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from datetime import datetime
from os.path import commonprefix

from autograder.intake.entries import Entry, Member
from autograder.intake.limits import MB, Refusal
from autograder.intake.names import RESUBMITTED, is_paperwork, without_extension

# A top-level file's name, or a folder's with a "/" -> its files, with paths from inside it.
Items = dict[str, list[Member]]
# An item's name -> its students, each with the files of that item. Other items are left out.
Claims = dict[str, list[Entry]]
Layout = Callable[[Items], Claims]

METADATA = "submission_metadata.yml"  # of Gradescope's export
ID = "[0-9]{1,20}"
PAGE = r"(?P<page>(?:text|link)\.html)"
# The first ids in a name count, as the rest of it is the student's to choose.
CANVAS_IDS = rf"(?P<late>_LATE|_late)?_(?P<id>{ID})_(?:(?P<serial>{ID})_(?P<file>[^/]+)|{PAGE})"
CANVAS_UPLOAD = re.compile(rf"(?P<name>.*?){CANVAS_IDS}")
# Canvas takes a number out of the middle of a name, but not from its end, as in "team_1".
CANVAS_NUMBERED_GROUP = re.compile(rf"(?P<name>(?:(?!_{ID}_).)*_[0-9]{{1,2}}){CANVAS_IDS}")
CANVAS_ANONYMOUS = re.compile(
    rf"(?P<late>LATE_)?anon_(?P<id>[^\W_]+)_(?P<serial>{ID})_(?P<file>[^/]+)"
)
CANVAS_QUIZ = re.compile(
    rf"(?P<name>(?:(?!_[0-9]).)*?)(?P<id>{ID})_question_{ID}_(?P<serial>{ID})_(?P<file>[^/]+)"
)
# The date in `ann_2031_11_04.py`, or in the name of Otter's export, looks like Canvas's ids.
DATE = re.compile(r"20[0-9]{2}_[01]?[0-9]_|[0-3]?[0-9]_[0-3]?[0-9]_(?:20)?[0-9]{2}(?![0-9])")

MOODLE = re.compile(
    rf"(?P<name>.*?)(?:_(?P<id>{ID}))?_assignsubmission_[a-z0-9]+(?:_?/|_(?P<file>[^/]+))"
)
BLACKBOARD = re.compile(
    r"(?P<owner>.+?)_[^\W\d_]{1,20}_(?P<time>[0-9]{4}(?:-[0-9]{2}){5})(?:\.txt|_(?P<file>.+))"
)
RECEIPT_NAME = re.compile(r"[^:\n]*: *(.*) \(([^()\n]+)\)\s*")
BRIGHTSPACE = re.compile(
    rf"(?P<id>{ID})-(?P<folder>{ID}) - (?:(?P<login>\S*[0-9]\S*) - )?(?P<name>.+?)"
    r" ?- (?P<date>(?:(?! - ).){0,20}20[0-9]{2}(?:(?! - ).){0,12}?)"
    r" (?P<hour>[0-9]{1,2})[:_h.]?(?P<minute>[0-9]{2})(?P<half> ?[AaPp]\.?[Mm]\.?)?"
    r"(?:/| - (?P<file>.+))"
)
CLONES = re.compile(r"(.+?)[-_]submissions(?:_.*)?")


def canvas(items: Items, known: Mapping[str, str]) -> Claims:
    """`known` has the name for each id in the gradebook."""
    claims = {}
    for item, members in items.items():
        match = CANVAS_ANONYMOUS.fullmatch(item) or CANVAS_QUIZ.fullmatch(item)
        match = match or _canvas_upload(item, known)
        if match and not DATE.match(item, match.start("id")):
            parts = match.groupdict("")
            file = parts["file"] or parts["page"]
            files = tuple(member.at(file, RESUBMITTED.sub("", file)) for member in members)
            entry = Entry(
                parts["id"],
                parts.get("name", ""),
                late=bool(parts.get("late")),
                members=files,
                serial=int(parts["serial"]) if parts["serial"] else None,
            )
            claims[item] = [entry]
    return claims


def _canvas_upload(item: str, known: Mapping[str, str]) -> re.Match[str] | None:
    """A name that can be read in two ways is read as Canvas does, unless the gradebook objects."""
    first, group = CANVAS_UPLOAD.fullmatch(item), CANVAS_NUMBERED_GROUP.fullmatch(item)
    if not (first and group and group["id"] in known):
        return first
    is_their_name = re.sub(r"\W", "", known.get(first["id"], "").lower()) == first["name"]
    return first if is_their_name else group


def moodle(items: Items) -> Claims:
    return {
        item: [Entry(match["id"] or match["name"], match["name"], members=_files(match, members))]
        for item, members in items.items()
        if (match := MOODLE.fullmatch(item))
    }


def blackboard(items: Items) -> Claims:
    matches = {
        item: match
        for item in items
        if "-" in item and (match := BLACKBOARD.fullmatch(item)) and not item.endswith("/")
    }
    receipts = {m["owner"]: items[item][0] for item, m in matches.items() if not m["file"]}
    people = {owner: _person(owner, receipt) for owner, receipt in receipts.items()}
    # The title and the username may both hold "_", so only a receipt tells them apart for sure.
    titles = [owner.removesuffix(user) for owner, (user, _) in people.items() if user]
    title = titles[0] if titles else _shared_prefix({m["owner"] for m in matches.values()}, "_")
    claims = {}
    for item, match in matches.items():
        user, name = people.get(match["owner"], ("", ""))
        note = "No receipt names this student, so the username was cut from the file's name."
        entry = Entry(
            user or match["owner"].removeprefix(title),
            name,
            submitted_at=_time(match["time"], "%Y-%m-%d-%H-%M-%S"),
            members=_files(match, items[item]) if match["file"] else (),
            notes=() if user or titles else (note,),
        )
        claims[item] = [entry]
    return claims


def _person(owner: str, receipt: Member) -> tuple[str, str]:
    """Username and name. Only the first line is the LMS's own: the student's comments follow."""
    try:
        line = receipt.read(MB)[:300].decode("utf-8-sig", "replace").partition("\n")[0]
    except Refusal:
        return "", ""
    match = RECEIPT_NAME.fullmatch(line)
    return (match[2], match[1]) if match and owner.endswith(f"_{match[2]}") else ("", "")


def brightspace(items: Items) -> Claims:
    claims = {}
    for item, members in items.items():
        if match := BRIGHTSPACE.fullmatch(item):
            half = (match["half"] or "").replace(".", "").strip()
            text = f"{match['date'].replace(',', '')} {match['hour']}:{match['minute']}{half}"
            clock = "%I:%M%p" if half else "%H:%M"
            dates = ("%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y", "%Y-%m-%d")
            time = _time(text, *(f"{date} {clock}" for date in dates))
            entry = Entry(
                match["id"],
                match["name"],
                aliases=tuple(filter(None, [f"{match['id']}-{match['folder']}", match["login"]])),
                submitted_at=time,
                members=_files(match, members),
                notes=() if time else (f"The time of submission, {text}, was not understood.",),
            )
            claims[item] = [entry]
    return claims


def plain(items: Items) -> Claims:
    return {
        item: [Entry(student, members=tuple(members))]
        for item, members in items.items()
        if not is_paperwork(item)
        and (student := item[:-1] if item.endswith("/") else without_extension(item))
        not in ("", ".", "..")
    }


def repositories(items: Items, folder: str, assignment: str) -> Claims:
    """Clones named `<assignment>-<user>`, where both parts may hold hyphens."""
    claims = plain(items)
    names = {entry.student for (entry,) in claims.values()}
    [(first, _)] = Counter(name.partition("-")[0] for name in names).most_common(1)
    family = {name for name in names if name.startswith(f"{first}-")}
    slug = CLONES.fullmatch(folder)
    prefixes = [
        f"{slug[1]}-" if slug else "",
        _shared_prefix(family, "-") if len(family) > max(1, len(names) / 2) else "",
        f"{assignment}-",
    ]
    for prefix in filter(None, prefixes):
        users = {
            name: name[len(prefix) :] or name
            for name in names
            if name.lower().startswith(prefix.lower())
        }
        if users and len({users.get(name, name) for name in names}) == len(names):
            return {
                item: [replace(e, student=users.get(e.student, e.student), aliases=(e.student,))]
                for item, (e,) in claims.items()
            }
    return claims


def _files(match: re.Match[str], members: Iterable[Member]) -> tuple[Member, ...]:
    return tuple(member.at(match["file"]) if match["file"] else member for member in members)


def _shared_prefix(names: set[str], separator: str) -> str:
    return "".join(commonprefix(list(names)).rpartition(separator)[:2])


def _time(text: str, *formats: str) -> datetime | None:
    for form in formats:
        try:
            return datetime.strptime(text, form)
        except ValueError:
            continue
    return None
