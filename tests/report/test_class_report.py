"""The report of a class with late work, extensions, overrides and conflicts, in a real browser."""

import csv
import io
import re
import shutil

import pytest
from harness import PARTLY, RIGHT, Desk
from playwright.sync_api import expect

SIZE = 60
NAMES = {1: "Łukasz Wójcik", 2: "Åsa O’Berg", 3: "Søren Weiß"}
NO_IMPORT = (
    "def double(x):\n    return math.prod([2, x])\n\n\ndef half(x):\n    return math.sin(x)\n"
)
HANGS = RIGHT.replace("return x / 2", "while True:\n        pass")
SOURCES = {4: NO_IMPORT, 5: NO_IMPORT, 6: NO_IMPORT, 7: HANGS, 8: HANGS, 9: "def half(x): ..."}
ADJUSTMENTS = (
    "student,extension,score,half,bonus,excused\nu10,3\nu11,,55\nu12,,,10\nu13,,,,5\nu14,,,,,yes"
)


def name_of(n):
    return NAMES.get(n, f"Student {n}")


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    desk = Desk(tmp_path_factory.mktemp("class"))
    settings = "assignments/warmup/assignment.toml"
    desk.write({settings: desk.read(settings) + "[limits]\ncpu_seconds = 0.3\n"})
    files, export = {}, io.StringIO()
    sheet = csv.writer(export)
    sheet.writerow(
        ["Name", "Username", "Student ID", "Section", "Warm-up [Total Pts: 20 Score] |7"]
    )
    for n in range(1, SIZE + 1):
        prefix = f"Lab_u{n}_attempt_2032-05-{3 if n % 5 == 0 else 1:02}-10-00-00"
        if n != SIZE:
            files[f"{prefix}.txt"] = f"Name: {name_of(n)} (u{n})\n"
            files[f"{prefix}_warmup.py"] = SOURCES.get(n, RIGHT if n % 3 else PARTLY)
        sheet.writerow([name_of(n), f"u{n}", f"SIS{n:03}", "AB"[n % 2], "17" if n == 16 else ""])
    desk.zip("d.zip", files)
    desk.write({"export.csv": export.getvalue(), "adjust.csv": ADJUSTMENTS})
    words = ("--gradebook", "export.csv", "--due", "2032-05-01", "--late-penalty", "10")
    desk.shown = desk.grade("d.zip", *words, "--adjustments", "adjust.csv")
    return desk


@pytest.fixture
def page(desk, visit):
    return visit(desk.root / "out/report.html")


def table(page):
    rows = page.locator("#table tbody tr")
    return rows.evaluate_all(
        "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
    )


def uploads_shown(page):
    rows = table(page)
    page.get_by_role("button", name="Next").click()
    return {row[0]: row[6] for row in rows + table(page)}


def test_the_table_agrees_with_the_upload_row_by_row(desk, page):
    uploaded = {row[0]: row[-1] for row in desk.table("out/upload.csv")[1:]}
    left_out = dict.fromkeys(["u14", "u16", "u60"], "not uploaded")
    assert uploads_shown(page) == uploaded | left_out
    assert [uploaded[f"u{n}"] for n in (10, 11, 12, 13, 20)] == ["20", "11", "14", "21", "16"]
    expect(page.locator("#upload")).to_contain_text("57 grades for the column 'Warm-up', out of 20")
    assert len(page.locator("#decisions li").all()) == 5


def test_rows_of_an_earlier_upload_are_marked(desk, visit, tmp_path):
    shutil.copytree(desk.root, tmp_path, dirs_exist_ok=True)
    later = Desk(tmp_path)
    later.write({"u3.py": RIGHT})
    later.grade("u3.py")
    page = visit(tmp_path / "out/report.html")
    shown = uploads_shown(page)
    assert shown["u1"] == "20 (earlier)"
    in_file = [[who, value] for who, value in shown.items() if re.fullmatch(r"[\d.]+", value)]
    assert in_file == [[row[0], row[-1]] for row in later.table("out/upload.csv")[1:]]
    expect(page.locator("#moved")).to_contain_text("Søren Weiß (u3): from 12 to 20, as the submis")


def test_the_terminal_and_the_report_ask_the_same(desk, page):
    asked = [
        (item.locator(".who a").all_inner_texts(), *item.locator("dd").all_inner_texts())
        for item in page.locator("#questions li").all()
    ]
    found = re.findall(r"  (.*)\n +If nobody acts: (.*)\n +To settle it: (.*)", desk.shown)
    assert len(found) == len(asked) == 4
    for (line, default, remedy), (names, *shown) in zip(found, asked, strict=True):
        assert re.findall(r"\(u\d+\)", line) == re.findall(r"\(u\d+\)", " ".join(names))
        assert [default, remedy.replace("`", "")] == shown


def test_a_shared_crash_is_one_thing_to_reteach_and_so_is_a_time_out(page):
    headings = page.locator("#reteach h3").all_inner_texts()
    assert headings[:2] == ["2 exercises undefined-name", "half timed out"]


@pytest.mark.parametrize(
    ("typed", "found"),
    [("lukasz", "u1"), ("o'berg", "u2"), ("soren weiss", "u3"), ("sis042", "u42"), ("U59", "u59")],
)
def test_search_finds_what_people_type(page, typed, found):
    page.get_by_label("Search").fill(typed)
    assert [row[0] for row in table(page)] == [found]


def test_back_returns_to_the_same_place(page):
    page.get_by_role("link", name="Students", exact=True).click()
    page.get_by_label("Section").select_option("B")
    page.get_by_label("Search").fill("student")
    page.get_by_role("button", name="Final").dblclick()
    last = page.locator("#table a").last
    last.scroll_into_view_if_needed()
    expect(page.get_by_role("button", name="Final")).to_be_in_viewport()
    before, place = table(page), last.bounding_box()
    assert ({row[2] for row in before}, before[0][0]) == ({"B"}, "u13")
    last.click()
    expect(page).to_have_title(re.compile("Feedback"))
    page.go_back()
    expect(page.get_by_label("Search")).to_have_value("student")
    expect(last).to_be_in_viewport()
    assert (table(page), last.bounding_box()) == (before, place)


def test_a_printout_is_whole(page):
    page.set_viewport_size({"width": 700, "height": 900})
    page.emulate_media(media="print")
    expect(page.locator("#table tbody tr")).to_have_count(SIZE)
    assert page.locator("details:not([open])").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 700
    expect(page.locator("#alike")).to_contain_text("Student 59 (u59)")
    page.emulate_media(media="screen")
    expect(page.locator("#table tbody tr")).to_have_count(50)
