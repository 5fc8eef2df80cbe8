"""The self-check's screen: progress by exercise, then the one thing to fix first."""

from collections.abc import Iterator, Mapping

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from autograder.messages import words
from autograder.report.excerpts import excerpts
from autograder.report.student_view import printed_text
from autograder.results import Evidence, ExerciseResult, Result, Verdict
from autograder.text import counted, listed, printable

STYLES = {
    Verdict.PASSED: "green",
    Verdict.FRAGILE: "yellow",
    Verdict.NOT_STARTED: "dim",
    Verdict.WAITING: "cyan",
}
NOT_MARKED = "answered, not marked"
BAR_WIDTH = 20
OUTPUT_LINES = 8


def evidence_lines(evidence: Evidence) -> Iterator[tuple[str, str]]:
    parts = {"call": evidence.call, "got": evidence.got, "expected": evidence.expected}
    return ((label, text) for label, text in parts.items() if text)


def first_to_fix(result: Result) -> str | None:
    """What is begun, or holds others up, comes before what is not yet started."""
    awaited = {name for each in result.exercises.values() for name in each.waiting_on}
    failing = {
        name: each.status is Verdict.NOT_STARTED and name not in awaited
        for name, each in result.exercises.items()
        if each.status not in (Verdict.PASSED, Verdict.WAITING)
    }
    waiting = (name for name, each in result.exercises.items() if each.waiting_on)
    return min(failing, key=failing.__getitem__) if failing else next(waiting, None)


def show_progress(console: Console, result: Result) -> None:
    done = [each for each in result.exercises.values() if each.status is Verdict.PASSED]
    filled = BAR_WIDTH * len(done) // len(result.exercises)
    marked = sum(each.is_marked for each in result.exercises.values())
    passed = sum(each.is_marked for each in done)
    tally = [f"{passed} of {marked} pass"] if marked else []
    if questions := len(result.exercises) - marked:
        tally.append(f"{len(done) - passed} of {questions} answered")
    console.print(
        Text.assemble(
            (result.assignment, "bold"),
            "  [",
            ("#" * filled, "green"),
            ("." * (BAR_WIDTH - filled), "dim"),
            f"]  {', '.join(tally)}  ",
            (printable(result.file), "dim"),
        )
    )


def show_check(console: Console, result: Result, hidden: Mapping[str, int]) -> None:
    show_progress(console, result)
    width = max(map(len, result.exercises))
    table = Text("\n")
    for name, each in result.exercises.items():
        status = f"waiting on {listed(each.waiting_on)}" if each.waiting_on else each.status.value
        style = STYLES.get(each.status, "red")
        if each.status is Verdict.PASSED and not each.is_marked:
            status, style = NOT_MARKED, "cyan"
        table.append(f"  {name:<{width}}  ").append(f"{status}\n", style)
    console.print(table)
    for error in result.syntax_errors:
        console.print(printable(words(error)), style="yellow")
    if result.syntax_errors:
        console.print()
    if result.siblings:
        files = printable(listed(f"{name}.py" for name in result.siblings))
        console.print(_prose(f"It imports {files}: hand that in too. `logitlab submit` does.\n"))
    if first := first_to_fix(result):
        is_new = result.exercises[first].status is Verdict.NOT_STARTED
        console.print(f"{'Start with' if is_new else 'Fix first:'} {first}", style="bold")
        show_details(console, result.exercises[first], result)
    else:
        console.print("Every public check passes.", style="bold green")
        console.print(not_the_grade(hidden))
        console.print(_prose(f"Next: `logitlab submit {result.assignment}`"))


def not_the_grade(hidden: Mapping[str, int]) -> str:
    kinds = {
        "formula": "of the answers themselves, on inputs and properties that you have not seen",
        "robust": "of the docstrings' Robust requirements",
    }
    remaining = [f"{counted(n, 'hidden check')} {kinds[kind]}" for kind, n in hidden.items() if n]
    return f"This is not your grade. Grading adds {', and '.join(remaining)}."


def show_details(
    console: Console, exercise: ExerciseResult, result: Result, *, is_history: bool = False
) -> None:
    def indented(text: Text) -> None:
        console.print(Padding(text, (0, 0, 0, 2), expand=False))

    is_new = exercise.status is Verdict.NOT_STARTED
    evidence = None if is_new else exercise.evidence
    if not is_new:
        indented(_prose(exercise.message))
    for excerpt in excerpts(exercise, result, is_history=is_history):
        console.print(Text(f"\n  {excerpt.where}", "dim"), soft_wrap=True)
        for code, carets in excerpt.code:  # never wrapped by us, or the carets would slip
            console.print(Text.assemble(f"  {code}\n", (f"  {carets}", "bold red")), soft_wrap=True)
        if excerpt.message:
            indented(_prose(excerpt.message))
    if evidence:
        console.print()
        failed = next((check.title for check in exercise.checks if check.passed is False), "")
        shown = "" if evidence.problem in exercise.message else evidence.problem
        for label, text in [("check", failed), *evidence_lines(evidence), ("", shown)]:
            if text:  # left to the terminal to wrap, so that a call can be copied whole
                line = Text.assemble((f"  {label:<9}", "dim"), printable(text))
                console.print(line, soft_wrap=True)
    label, text = printed_text(exercise)
    if printed := text.splitlines():
        console.print(f"\n  {label}:", style="dim")
        more = ["..."] if len(printed) > OUTPUT_LINES else []
        indented(Text(printable("\n".join(printed[:OUTPUT_LINES] + more))))
    console.print()
    console.print(_prose(f"Next: {exercise.next_step}"))


def _prose(sentences: str) -> Text:
    text = Text(printable(sentences))
    text.highlight_regex(r"`[^`]+`", "cyan")
    return text
