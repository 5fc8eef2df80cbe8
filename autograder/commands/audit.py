import argparse
from collections import Counter

from rich.progress import track
from rich.table import Table

from autograder.authoring.audit import (
    EQUIVALENTS_FILE,
    Findings,
    audit_answers,
    audit_files,
    audit_mutants,
)
from autograder.course import find_course
from autograder.errors import InputError
from autograder.grading.pool import process_pool
from autograder.report.terminal import console


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("assignments", nargs="*", metavar="ASSIGNMENT", help="default: all")
    parser.add_argument("--seeds", type=int, default=2, metavar="N", help="default: 2")
    parser.add_argument("--no-mutants", action="store_true", help="skip the automatic mutants")
    parser.add_argument(
        "--strict", action="store_true", help="fail on notes and unexplained survivors too"
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.seeds < 1:
        raise InputError("--seeds must be 1 or more.")
    assignments = find_course(arguments.course).for_staff().select(arguments.assignments)
    found = {each.name: Findings() for each in assignments}
    errors = console(stderr=True)
    with process_pool(None) as pool:
        tasks = [(each, pool.submit(audit_files, each)) for each in assignments]
        for each in assignments:
            if not arguments.no_mutants:
                tasks.append((each, pool.submit(audit_mutants, each)))
            for seed in range(1, arguments.seeds + 1):
                tasks.append((each, pool.submit(audit_answers, each, seed, seed == 1)))
        try:
            for each, task in track(
                tasks, "Auditing", console=errors, transient=True, disable=not errors.is_terminal
            ):
                found[each.name].absorb(task.result())
        finally:
            pool.shutdown(cancel_futures=True)
    _show(found, arguments.seeds)
    loose_ends = any(each.notes or None in each.survivors.values() for each in found.values())
    return int(any(each.problems for each in found.values()) or (arguments.strict and loose_ends))


def _show(found: dict[str, Findings], seeds: int) -> None:
    screen = console()
    for name, findings in found.items():
        lines = [
            f"to fix: {problem}" + (f" ({times} times)" if times > 1 else "")
            for problem, times in Counter(findings.problems).items()
        ]
        lines += [f"note: {note}" for note in findings.notes]
        lines += [
            f"equivalent: {label} ({reason})" if reason else f"survivor: {label}"
            for label, reason in findings.survivors.items()
        ]
        for line in lines:
            screen.print(
                f"{name}: {line}", style="dim" if line.startswith("equiv") else "", soft_wrap=True
            )
    if any(None in findings.survivors.values() for findings in found.values()):
        screen.print(
            f"For each survivor, add a check, or say in {EQUIVALENTS_FILE} why it is right."
        )
    table = Table("assignment", box=None, title=f"Over {seeds} seeds", title_justify="left")
    for heading in ("false accepts", "false rejects", "named", "mutants killed"):
        table.add_column(heading, justify="right")
    for name, findings in found.items():
        counts = findings.counts
        table.add_row(
            name,
            _rate(counts["false accepts"], counts["mistaken"]),
            _rate(counts["false rejects"], counts["right"]),
            _rate(counts["named"], counts["mistaken"]),
            _rate(counts["mutants"] - len(findings.survivors), counts["mutants"]),
        )
    screen.print()
    screen.print(table)


def _rate(part: int, whole: int) -> str:
    return f"{part}/{whole} {part / whole:.0%}" if whole else "-"
