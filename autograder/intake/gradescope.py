"""Gradescope's "Export submissions": numbered folders, and one YAML file that says whose."""

import base64
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import dateutil.parser
import yaml

from autograder.errors import InputError
from autograder.intake.entries import DAMAGE, Entry, Member
from autograder.intake.layouts import METADATA, Claims, Items

NEEDED = {"submitters", "created_at", "name", "sid", "email"}
LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def gradescope(items: Items) -> Claims:
    if METADATA not in items:
        return {}
    try:
        claims = _claims(items, _records(items[METADATA][0]))
    except (yaml.YAMLError, OSError, RecursionError, AttributeError, TypeError, *DAMAGE) as error:
        raise InputError(f"{METADATA} is not as Gradescope writes it: {error}") from error
    # Staff type the ids, so two people may share one; an email belongs to one account.
    emails = defaultdict(set)
    for entries in claims.values():
        for entry in entries:
            emails[entry.student].add(entry.aliases[-1])
    return {
        item: [_by_email(entry) if len(emails[entry.student]) > 1 else entry for entry in entries]
        for item, entries in claims.items()
    }


def _claims(items: Items, records: dict[str, Any]) -> Claims:
    claims: Claims = {}
    for key, record in records.items():
        item = key if key in items else f"{key}/"
        members = tuple(items.get(item, ()))
        stamp = record.get("created_at")
        time = dateutil.parser.parse(stamp) if stamp else None
        for person in record.get("submitters") or []:
            name, sid, email = (person.get(part, "").strip() for part in ("name", "sid", "email"))
            aliases = tuple(filter(None, (sid, email))) or (f"{key} {name}".strip(),)
            entry = Entry(aliases[0], name, aliases, time, members=members)
            claims.setdefault(item, []).append(entry)
    return claims


def _by_email(entry: Entry) -> Entry:
    note = f"The id {entry.student} is also another student's, so the email stands for it."
    return replace(entry, student=entry.aliases[-1], aliases=entry.aliases[-1:], notes=(note,))


def _records(member: Member) -> Any:
    """Only the needed keys, as text: ids keep their zeros, and every past result stays on disk."""
    anchors: dict[str, Any] = {}

    def children(events: Iterator[Any]) -> Iterator[Any]:
        while not isinstance(event := next(events), yaml.CollectionEndEvent):
            yield event

    def build(event: Any, events: Iterator[Any], every_key: bool = False) -> Any:
        value: Any
        if isinstance(event, yaml.AliasEvent):
            return anchors.get(event.anchor or "", "")
        if isinstance(event, yaml.SequenceStartEvent):
            value = [build(child, events) for child in children(events)]
        elif isinstance(event, yaml.MappingStartEvent):
            value = {}
            for child in children(events):
                key = str(build(child, events)).lstrip(":")
                content = build(next(events), events)
                if every_key or key in NEEDED:
                    value[key] = content
        elif (event.tag or "").endswith("binary"):
            value = base64.b64decode(event.value).decode("utf-8", "replace")
        else:
            value = "" if not event.style and event.value in ("~", "null") else event.value
        if event.anchor:
            anchors[event.anchor] = value
        return value

    with member.open() as stream:
        events = yaml.parse(stream, LOADER)
        root = next((event for event in events if isinstance(event, yaml.NodeEvent)), None)
        return build(root, events, every_key=True)
