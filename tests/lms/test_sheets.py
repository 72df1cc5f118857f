"""Reading grade sheets, also those that went through a spreadsheet."""

import csv
import io
import zipfile
from datetime import date, datetime, timedelta

import openpyxl
import pytest

from knn_helpers.errors import UserError
from knn_helpers.instructor.lms.recognising import read_sheet
from knn_helpers.instructor.lms.times import read_time
from lms_makers import (
    BLACKBOARD_COLUMN,
    BRIGHTSPACE_COLUMN,
    CANVAS_COLUMN,
    MASTER,
    MOODLE_HEADER,
    blackboard_rows,
    brightspace_rows,
    canvas_rows,
    csv_bytes,
    moodle_rows,
)

TIME = datetime(2026, 3, 3, 22, 35)
CANVAS = canvas_rows({1234: "Müller, Zoë", 56: ('Lee "Al", Ann', "EX")}, "20.50")
MOODLE = moodle_rows(
    {1234: ("Müller, Zoë", "z@x.org", TIME), 56: ("Ann", "a@x.org", None)}, "20.50"
)
GERMAN = [
    "ID;Vollständiger Name;ID-Nummer;E-Mail-Adresse;Status;Bewertung;Bestwertung;Bewertung kann "
    "geändert werden;Zuletzt geändert (Abgabe);Zuletzt geändert (Bewertung);Feedback als Kommentar",
    "Teilnehmer/in1234;Zoë Müller;9;z@x.org;Zur Bewertung abgegeben - Verlängerung bis: Freitag, "
    "6. März 2026, 12:00;;20,50;Ja;Dienstag, 3. März 2026, 22:35;-;",
    "Teilnehmer/in56;Ann Lee;9;a@x.org;Keine Abgabe;7,25;20,50;Ja;-;-;- gut",
]
IN_A_WEEK = f"{date.today() + timedelta(days=7)} 23:59"


def workbook(rows):
    """As Excel stores a CSV file that it has opened: numbers become numbers."""
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append([int(c) if c.isdigit() and c[0] != "0" else c or None for c in row])
    book.save(content)
    return content.getvalue()


SAVED_AS = {
    "Excel's plain CSV": lambda rows: csv_bytes(rows).decode().encode("cp1252"),
    "Unicode text": lambda rows: csv_bytes(rows, "\t").decode().encode("utf-16"),
    "workbook": workbook,
    "as downloaded": csv_bytes,
    "semicolons": lambda rows: csv_bytes(rows, ";"),
    "tabs": lambda rows: csv_bytes(rows, "\t"),
    "byte-order mark": lambda rows: b"\xef\xbb\xbf" + csv_bytes(rows),
    "sep line": lambda rows: b"sep=;\r\n" + csv_bytes(rows, ";"),
    "old Mac lines": lambda rows: csv_bytes(rows).replace(b"\r\n", b"\r"),
    "title rows": lambda rows: csv_bytes([["Grades, week 3"], [], ["By", "me"], *rows, ["End"]]),
    "empty rows": lambda rows: csv_bytes([x for row in rows for x in (row, [], [""] * 9)]),
    "empty columns": lambda rows: csv_bytes([["", *row, "", ""] for row in rows]),
    "short rows": lambda rows: csv_bytes(rows).replace(b",\r\n", b"\r\n"),
    "ids as decimals": lambda rows: csv_bytes(rows).replace(b",1234,", b",1234.0,"),
    "ids in thousands": lambda rows: csv_bytes(rows).replace(b",1234,", b',"1,234",'),
}


@pytest.fixture
def read(tmp_path):
    def read(data, column=None):
        (tmp_path / "sheet.csv").write_bytes(data)
        return read_sheet(tmp_path / "sheet.csv", MASTER, column)

    return read


def rows_of(sheet, grades):
    text = sheet.filled(grades).removeprefix("\ufeff")
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=sheet.separator))


@pytest.mark.parametrize("form", SAVED_AS)
@pytest.mark.parametrize("rows", [CANVAS, MOODLE], ids=["Canvas", "Moodle"])
def test_a_sheet_gives_the_same_upload_however_it_was_saved(read, rows, form):
    sheet = read(SAVED_AS[form](rows))
    line, zoe = next(iter(sheet.students.items()))
    assert (zoe.key, zoe.name, sheet.maximum) == ("1234", "Müller, Zoë", 20.5)
    canvas = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", CANVAS_COLUMN],
        ["    Points Possible", "", "", "", "", "20.50"],
        ["Müller, Zoë", "1234", "001234", "s1234", "A", "9.5"],
    ]
    moodle = [row[:-1] for row in MOODLE]
    moodle[1][4], moodle[1][9] = "9.5", IN_A_WEEK
    assert rows_of(sheet, {line: "9.5"}) == (canvas if rows is CANVAS else moodle)
    assert sheet.separator == "," or rows is CANVAS


def test_a_workbooks_own_times_and_numbers_are_read(read):
    book = openpyxl.load_workbook(io.BytesIO(workbook(MOODLE)))
    book.active["H2"], book.active["F2"], book.active["F3"] = TIME, 20.5, 20.5
    book.save(content := io.BytesIO())
    sheet = read(content.getvalue())
    assert (sheet.maximum, read_time(sheet.students[2].modified)) == (20.5, TIME)


UNTIL = "Extension granted until: Monday, 26 October 2026, 5:00 PM"


@pytest.mark.parametrize(
    "status, is_extended, is_draft",
    [
        (f"Submitted for grading - {UNTIL}", True, False),
        (f"Submitted for grading - {UNTIL} -  - ", True, False),
        (f"Submitted for grading – {UNTIL} –  – ", True, False),
        (f"Submitted for grading - 2 hours 5 mins late - Graded - {UNTIL} -  -", True, False),
        (f"Draft (not submitted) - {UNTIL} -  - ", True, True),
        ("Draft (not submitted)", False, True),
        ("Brouillon (non remis) -  - ", False, True),
        ("草稿（尚未繳交） -  - ", False, True),
        ("Submitted for grading - Graded - follow-up submission received -  - ", False, False),
    ],
)
@pytest.mark.parametrize("header", [MOODLE_HEADER, list("abcdefghijk")], ids=["English", "other"])
def test_extensions_and_drafts_in_moodles_status(read, header, status, is_extended, is_draft):
    sheet = read(csv_bytes([header, [*MOODLE[1][:3], status, *MOODLE[1][4:]], MOODLE[2]]))
    assert sheet.students[2].extended_to == (UNTIL if is_extended else "")
    assert (bool(sheet.remark(2)), sheet.remark(3)) == (is_draft, "")


@pytest.mark.parametrize("is_english", [True, False])
def test_each_row_has_its_own_due_date_however_many_share_it(read, is_english):
    header, *rows = moodle_rows({id: ("Ann Lee", f"{id}@x.org", TIME) for id in range(1, 5)})
    header[4:4] = ["Allow submissions from", "Due date", "Cut-off date"]
    for row, day in zip(rows, (26, 26, 26, 23), strict=True):
        row[4:4] = ["1 October 2026, 9:00 AM", f"{day} October 2026, 5:00 PM", ""]
    sheet = read(csv_bytes([header if is_english else list("abcdefghijklmn"), *rows]))
    assert [read_time(s.extended_to).day for s in sheet.students.values()] == [26, 26, 26, 23]


def test_moodle_in_another_language_is_read_by_the_order_of_its_columns(read):
    sheet = read("\n".join(GERMAN).encode())
    zoe, ann = sheet.students.values()
    assert (sheet.grid.header[sheet.column], sheet.maximum) == ("Bewertung", 20.5)
    assert (zoe.key, zoe.name, zoe.logins) == ("1234", "Zoë Müller", ("z@x.org",))
    assert read_time(zoe.modified) == TIME and not ann.modified
    assert read_time(zoe.extended_to) == datetime(2026, 3, 6, 12) and not ann.extended_to
    assert rows_of(sheet, {}) == [line.split(";") for line in GERMAN]


def test_columns_that_were_moved_are_found_and_canvas_gets_its_order_back(read):
    zoe = next(iter(read(csv_bytes(row[::-1] for row in MOODLE)).students.values()))
    assert (zoe.key, zoe.logins, read_time(zoe.modified)) == ("1234", ("z@x.org",), TIME)
    moved = read(csv_bytes(row[4::-1] + row[5:] for row in CANVAS))
    assert rows_of(moved, {4: "1"}) == rows_of(read(csv_bytes(CANVAS)), {4: "1"})


def test_moodle_in_english_gets_decimal_points_back(read):
    rows = [list(row) for row in MOODLE]
    rows[1][4], rows[1][5], rows[2][5] = "7,25", "20,5", "20,5"
    sheet = read(csv_bytes(rows, ";"))
    assert sheet.maximum == 20.5 and rows_of(sheet, {})[1][4] == "7.25"


def test_no_text_of_a_student_becomes_a_formula(read):
    rows = [list(row) for row in MOODLE]
    rows[1][1], rows[1][8], rows[1][10] = "=1+1", "@SUM(A1)\rx", "- the instructor's list"
    filled = rows_of(read(csv_bytes(rows)), {})[1]
    assert [filled[1], *filled[8:]] == ["'=1+1", "'@SUM(A1)\rx", "-", "- the instructor's list"]
    sheet = read(csv_bytes(canvas_rows({1: "+1", 2: '="=1+1"', 3: '="a"&B1&"b"'})))
    canvas = rows_of(sheet, dict.fromkeys(sheet.students, "1"))
    assert [row[0] for row in canvas[2:]] == ["'+1", '="=1+1"', '\'="a"&B1&"b"']


@pytest.mark.parametrize(
    "titles",
    [
        ("Homework 3: Linear regression (1)", "Homework 5: KNN from scratch (7)"),
        ("Assignment 3 (1)", "03_knn_from_scratch (7)"),
        ("Quiz: KNN from scratch (1)", "KNN From Scratch (7)"),
        ("Assignment 3 (1)", "Lab 3 - KNN from scratch (7)"),
    ],
)
def test_the_column_is_found_by_its_topic(read, titles):
    sheet = read(csv_bytes(canvas_rows({1: "Ann"}, columns=titles)))
    assert sheet.grid.header[sheet.column] == titles[-1]


@pytest.mark.parametrize(
    "titles",
    [
        ("Homework 3: Linear regression (7)",),
        ("HW2 (3)", "HW03 (7)"),
        ("Assignment 3 (7)",),
        ("03 (7)",),
        ("Quiz 3: KNN from scratch (7)",),
        ("KNN from scratch, peer review (7)",),
        ("KNN from scratch (1)", "Assignment 3: KNN from scratch (7)"),
    ],
)
def test_an_unclear_column_is_asked_for(read, titles):
    data = csv_bytes(canvas_rows({1: "Ann"}, columns=titles))
    with pytest.raises(UserError, match="--column"):
        read(data)
    for wanted in ("7", titles[-1], titles[-1].removesuffix(" (7)").lower()):
        sheet = read(data, wanted)
        assert sheet.grid.header[sheet.column] == titles[-1]


@pytest.mark.parametrize(
    "data, message",
    [
        (workbook(CANVAS)[:2000], "workbook"),
        (b"\xd0\xcf\x11\xe0", "CSV UTF-8"),
        (b"PK\x03\x04", "workbook"),
        (b"", "is empty"),
        (b"a,b\n1,2\n", "neither Canvas's"),
        (csv_bytes(CANVAS).replace(b",1234,", b",1.23E+11,"), "line 4: the ID '1.23E"),
        (csv_bytes(CANVAS).replace(b"20.50", b"0.00"), "line 3: '0.00'"),
        (csv_bytes(CANVAS).replace(b"20.50", b"1.000"), "line 3: '1.000'"),
        (csv_bytes(CANVAS[:2] + CANVAS[3:]), "no Points Possible"),
        (csv_bytes(CANVAS).replace('"Müller, Zoë"'.encode(), b"M, Z"), "line 4: a cell stands"),
        (csv_bytes(CANVAS) + b'"Cut, sh', "line 6: a quotation mark"),
        (csv_bytes(MOODLE).replace(b"Maximum Grade", b"Scale").replace(b"20.50", b"ok"), "Point"),
        (csv_bytes(MOODLE).replace(b"Participant 56", b"x"), "line 3: 'x'"),
    ],
    ids=range(13),
)
def test_a_sheet_that_cannot_be_trusted_is_refused_with_the_cause(read, data, message):
    with pytest.raises(UserError, match=message):
        read(data)


@pytest.mark.parametrize(
    "text",
    [
        "Tuesday, 3 March 2026, 10:35 PM",
        "Tuesday, March 3, 2026, 10:35\u202fpm",
        "mardi 3 mars 2026, 22:35",
        "martes, 3 de marzo de 2026, 22:35",
        "terça-feira, 3 mar. 2026, 22:35",
        "tiistai, 3. maaliskuuta 2026, 22.35",
        "вторник, 3 марта 2026, 22:35",
        "2026年 03月 3日(火曜日) 22:35",
        "2026년 3월 3일, 화요일, 오후 10:35",
        "Τρίτη, 3 Μαρτίου 2026, 10:35 μμ",
        "2026-03-03 22:35:00",
        "03.03.2026 22:35",
        "2026-03-03 10:35 PM",
        "Extension granted until: Tuesday, March 3, 2026, 10:35 PM",
        "Prolongation accordée jusqu'au mardi 3 mars 2026, 22:35",
        "2026年 03月 3日(火曜日) 22:35 まで延長が許可されました",
    ],
)
def test_times_are_read_in_the_instructors_language(text):
    assert read_time(text) == TIME


@pytest.mark.parametrize("text", ["01/02/2026 10:00", "3 March 2026", "46084.94", "3/3/26 10:00"])
def test_a_time_with_two_meanings_or_none_is_not_guessed(text):
    with pytest.raises(ValueError):
        read_time(text)


@pytest.mark.parametrize("text", ["25/10/2026 9:05", "10/25/2026 9:05 AM", "2026/10/25 09:05"])
def test_digits_that_can_mean_one_day_only_are_read(text):
    assert read_time(text) == datetime(2026, 10, 25, 9, 5)


def test_a_workbook_that_unpacks_past_the_limit_is_refused(tmp_path):
    (path := tmp_path / "sheet.xlsx").write_bytes(workbook(CANVAS))
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as parts:
        parts.writestr("xl/padding.xml", b" " * 21_000_000)
    with pytest.raises(UserError, match="limit of 20 MB"):
        read_sheet(path, MASTER)


PEOPLE = {"1234": ("Müller", "Zoë", ""), "ann": ('Lee "Al"', "Ann", "Exempt")}


@pytest.mark.parametrize("form", SAVED_AS)
def test_blackboards_and_brightspaces_sheets_however_they_were_saved(read, form):
    blackboard = read(SAVED_AS[form](blackboard_rows(PEOPLE)))
    brightspace = read(SAVED_AS[form](brightspace_rows(PEOPLE)))
    for sheet in (blackboard, brightspace):
        assert [row.key for row in sheet.students.values()] == ["1234", "ann"]
        assert [bool(sheet.why_kept(line)) for line in sheet.students] == [False, True]
        assert (sheet.maximum, sheet.separator) == (50, ",")
    assert rows_of(blackboard, {min(blackboard.students): "9.5"}) == [
        ["Last Name", "First Name", "Username", BLACKBOARD_COLUMN],
        ["Müller", "Zoë", "1234", "9.5"],
    ]
    assert rows_of(brightspace, {min(brightspace.students): "9.5"}) == [
        ["OrgDefinedId", "Username", BRIGHTSPACE_COLUMN, "End-of-Line Indicator"],
        ["#31", "#1234", "9.5", "#"],
    ]


@pytest.mark.parametrize(
    "make, column, wanted, maximum",
    [
        (blackboard_rows, "Set #1 [EXTRA] [Total Pts: 12,5] |77", "77", 12.5),
        (blackboard_rows, "Quiz.3 [Total Pts: 100 Percentage] |77", "Quiz.3", 100),
        (brightspace_rows, "Lab Points Grade <Numeric MaxPoints:12.5 Category:A b>", "lab", 12.5),
    ],
)
def test_a_named_column_gives_its_own_maximum(read, make, column, wanted, maximum):
    sheet = read(csv_bytes(make(PEOPLE, column)), wanted)
    assert (sheet.grid.header[sheet.column], sheet.maximum) == (column, maximum)


@pytest.mark.parametrize(
    "make, column, message",
    [
        (blackboard_rows, "Homework 3 [Total Pts: 50 Score] |9", "--column"),
        (blackboard_rows, "KNN from scratch [Total Pts: up to 50 Score] |9", "--column"),
        (blackboard_rows, "KNN from scratch [Total Pts: 50 Score]", "would make a new column"),
        (blackboard_rows, "KNN from scratch [Total Pts: 50 Percentage] |9", "display to Score"),
        (blackboard_rows, "KNN from scratch [Total Pts: 100 Letter] |9", "display to Score"),
        (blackboard_rows, "KNN from scratch [Total Pts: 0 Text] |9", "maximum above 0"),
        (brightspace_rows, "Homework 3 Points Grade <Numeric MaxPoints:50>", "--column"),
        (brightspace_rows, "KNN from scratch Weighted Grade <Numeric MaxPoints:50>", "--column"),
        (brightspace_rows, "KNN from scratch Points Grade", "cannot be scaled"),
        (brightspace_rows, "KNN from scratch Points Grade <PassFail MaxPoints:5>", "numeric"),
        (brightspace_rows, "KNN from scratch Points Grade <Numeric MaxPoints:1.000>", "clear max"),
    ],
)
def test_a_column_that_may_take_a_wrong_grade_is_refused(read, make, column, message):
    with pytest.raises(UserError, match=message):
        read(csv_bytes(make(PEOPLE, column)))


def test_a_username_is_neither_a_formula_nor_rounded(read):
    people = {"=1+1": ("Ek", "Bo", "")}
    blackboard = read(csv_bytes(blackboard_rows(people)))
    assert rows_of(blackboard, {2: "1"})[1][2] == "'=1+1" and "by hand" in blackboard.remark(2)
    brightspace = read(csv_bytes(brightspace_rows(people)).replace(b"#=", b"="))
    assert rows_of(brightspace, {2: "1"})[1][1] == "#=1+1"
    with pytest.raises(UserError, match="line 2: a spreadsheet has rounded"):
        read(csv_bytes(blackboard_rows({"1.23E+11": ("Ek", "Bo", "")})))


@pytest.mark.parametrize("make", [blackboard_rows, brightspace_rows])
def test_a_row_of_totals_is_no_student(read, make):
    sheet = read(csv_bytes([*make(PEOPLE), ["Total", "", "", "", "15", "15"]]))
    assert list(sheet.students) == [2, 3] and "Line 4" in sheet.grid.notes[0]
