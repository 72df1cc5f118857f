"""Whose file is which, in each kind of download."""

import glob
import zipfile
from dataclasses import replace
from datetime import datetime

import pytest

from collecting_desk import Desk
from knn_helpers.errors import UserError
from knn_helpers.instructor.submissions import originals, unpacking
from lms_makers import MASTER, moodle_name, notebook, work, write_folder, zipped

A, B, C, BLANK = work("a"), work("b"), work("c"), notebook({})
RECEIPT = b"Name: Ann Lee (a_lee)\r\nAssignment: HW_3\r\n"
LAYOUTS = {
    "Canvas": (
        {"leeann_11_501_hw.ipynb": A, "李明_LATE_12_502_my_2_3_hw (1).ipynb": B},
        {"11": A, "12": B},
    ),
    "Canvas, anonymous": (
        {"anon_aB3xZ_501_hw.ipynb": A, "LATE_anon_77777_502_hw.ipynb": B},
        {"anon_aB3xZ": A, "anon_77777": B},
    ),
    "Canvas, text entry": (
        {"lee_11_text.html": b"<p>", "bo_12_5_x.ipynb": B},
        {"11": None, "12": B},
    ),
    "Moodle, namesakes": (
        {moodle_name("Ann Lee", 7): A, "Ann Lee_8_assignsubmission_file_/sub/hw.ipynb": B},
        {"7": A, "8": B},
    ),
    "Moodle, flat": (
        {
            "Zoë Ü_7_assignsubmission_file_hw_1_2_x.ipynb": A,
            "Zoë Ü_7_assignsubmission_onlinetext_onlinetext.html": b"<p>Thanks",
        },
        {"7": A},
    ),
    "Blackboard": (
        {
            "HW_3_a_lee_attempt_2026-10-02-09-00-00_hw.ipynb": A,
            "HW_3_a_lee_attempt_2026-10-02-09-00-00.txt": RECEIPT,
            "HW_3_a_lee_attempt_2026-09-30-23-00-00_z.ipynb": C,
            "HW_3_b_lee_attempt_2026-10-01-10-00-00_hw.ipynb": B,
        },
        {"a_lee": A, "b_lee": B},
    ),
    "Brightspace": (
        {
            "31-900 - Ann Lee-Bo - Sep 20, 2026 1035 PM/hw.ipynb": A,
            "31-900 - Ann Lee-Bo - Sep 20, 2026 905 PM/hw.ipynb": C,
            "31-900 - Ann Lee-Bo - Sep 20, 2026 1205 AM/hw.ipynb": C,
            "32-900 - bo7 Bo Ek - Oct 1, 2026 105 AM - hw.ipynb": B,
            "index.html": b"<html>",
        },
        {"31": A, "32": B},
    ),
    "notebooks": (
        {"ann.ipynb": A, "Bo Ek.IPYNB": B, "cy.ipynb.txt": C, "di.pdf": b"%PDF", "numpy.py": b"1"},
        {"ann": A, "Bo Ek": B, "cy": C, "di": None},
    ),
    "folders": (
        {
            "ann/hw.ipynb": A,
            "bo/x/y/hw.json": B,
            "cy.zip": zipped({"hw.ipynb": C}),
            "data/a.csv": b"",
        },
        {"ann": A, "bo": B, "cy": C},
    ),
    "one folder": ({f"ann/{MASTER.id}.ipynb": A}, {"ann": A}),
    "names that resemble Canvas's": (
        {"ann_2026_3_knn.ipynb": A, "bo_2026_3_knn.ipynb": B},
        {"ann_2026_3_knn": A, "bo_2026_3_knn": B},
    ),
    "files that resemble Canvas's": (
        {"ann/hw_3_1_final.ipynb": A, "bo/hw_3_1_final.ipynb": B},
        {"ann": A, "bo": B},
    ),
}


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)


@pytest.mark.parametrize("form", ["zip", "folder", "zipped again"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_is_recognised_in_each_form(desk, layout, form):
    files, expected = LAYOUTS[layout]
    if form == "zipped again":
        files = {f"week 3/work/{name}": data for name, data in files.items()}
        files |= {f"__MACOSX/{name}": b"\0" for name in files} | {"week 3/.DS_Store": b""}
    (desk.folder if form == "folder" else desk.zip)(files)
    assert desk.chosen() == expected


def test_the_lms_gives_names_times_and_lateness(desk):
    for layout in ("Canvas", "Blackboard", "Brightspace"):
        desk.zip(LAYOUTS[layout][0])
    found = desk.submissions()
    assert (found["a_lee"].name, found["31"].name) == ("Ann Lee", "Ann Lee-Bo")
    assert found["a_lee"].submitted_at == datetime(2026, 10, 2, 9)
    assert found["31"].submitted_at == datetime(2026, 9, 20, 22, 35)
    assert (found["12"].flagged_late, found["12"].submitted_at) == (True, None)
    assert not found["11"].flagged_late


@pytest.mark.parametrize(
    "earlier, later",
    [
        ("sept. 30 2026 09 h 05", "oct. 2 2026 22 h 35"),
        ("2 oct. 2026 09 h 05", "2 oct. 2026 22\xa0h\xa035"),
        ("2 de octubre de 2026 1135 a. m.", "2 de octubre de 2026 1035 p. m."),
        ("30 de septiembre de 2026 2305", "2 de octubre de 2026 22_35"),
        ("2026年9月30日 905", "2026年10月2日 2235"),
        ("2026年10月2日 上午 1135", "2026年10月2日 下午 1035"),
        ("2026년 10월 2일 오전 1135", "2026년 10월 2일 오후 1035"),
        ("02 أكتوبر, 2026 1135 ص", "02 أكتوبر, 2026 1035 م"),
        ("31. August 2026 0905", "2. Oktober 2026 2235"),
        ("30 Eylül 2026 0905", "02 Ekim 2026 2235"),
        ("2026-02-10 0905", "2026-10-02 2235"),
    ],
)
@pytest.mark.parametrize("joint", ["/", " - "])
def test_brightspaces_times_in_any_language(desk, earlier, later, joint):
    files = {later: A, earlier: B}
    desk.zip({f"501-77 - Ann Roy - {t}{joint}hw - 2026 10.ipynb": x for t, x in files.items()})
    assert desk.chosen() == {"501": A}
    assert desk.submissions()["501"].submitted_at == datetime(2026, 10, 2, 22, 35)


def test_brightspaces_attempts_are_not_ordered_by_a_guess(desk):
    files = {"01.02.2026 0905": A, "02.01.2026 0905": B}
    desk.zip({f"501-77 - Ann Roy - {time}/hw.ipynb": data for time, data in files.items()})
    assert desk.chosen() == {"501": None} and set(desk.options("501")) == {A, B}


def test_a_students_own_zip_and_a_download_in_a_folder(desk):
    desk.file("ann.zip", zipped({f"{MASTER.id}.ipynb": BLANK, f"{MASTER.id} (1).ipynb": A}))
    printed = desk.folder({"bo.ipynb": B, "all.zip": zipped(LAYOUTS["Canvas"][0])})
    assert "all.zip is a whole download" in printed
    assert desk.chosen() == {"ann": A, "bo": B}


def test_ids_are_safe_and_distinct_students_stay_apart(desk):
    stems = ["ann", "Ann", "a*", "a?", "a[b]", "CON", "=1+1", "x.", ".x", "a\x1b", "é" * 120, "<b>"]
    desk.zip({f"{stem}.ipynb": work(stem) for stem in stems})
    chosen = desk.chosen()
    assert set(chosen.values()) == set(map(work, stems))
    assert len({student.casefold() for student in chosen}) == len(stems)
    for student in chosen:
        assert glob.escape(student) == student == student.strip(". ") and student != "CON"
        assert student.isprintable() and set(student).isdisjoint('<>:"|+=')
        desk.file(f"{student}.ipynb", work(f"mended {student}"))
    assert desk.chosen() == {student: work(f"mended {student}") for student in chosen}
    assert "=1+1" in {submission.name for submission in desk.submissions().values()}


def test_one_number_from_two_places_is_two_students(desk):
    other = replace(MASTER, id="04_other")
    desk.zip({moodle_name("Ann Lee", 7): A})
    desk.zip({moodle_name("Bo Ek", 7): B}, other)
    desk.zip({moodle_name("Bo Ek", 7): C}, other)
    (bo,) = desk.submissions(other).values()
    assert bo.student != "7" and bo.read() == C
    desk.zip({"cy_7_1_hw.ipynb": C})
    assert sorted(desk.chosen().values()) == [A, C]


def test_blackboard_without_receipts_keeps_students_apart_over_several_zips(desk):
    ann, bo = (f"HW_3_{x}_lee_attempt_2026-10-0{{}}-09-00-00_hw.ipynb" for x in "ab")
    desk.zip({ann.format(1): A})
    desk.zip({bo.format(1): B})
    assert sorted(desk.chosen().values()) == [A, B]
    desk.zip({ann.format(2): C, bo.format(1): B})
    assert sorted(desk.chosen().values()) == [B, C]


def test_names_are_read_from_a_zip_that_does_not_state_its_encoding(desk):
    for number, name in enumerate(["Zoë".encode(), "Renée".encode("cp437")]):
        stand_in = b"#" * len(name)
        data = zipped({moodle_name(stand_in.decode(), number): A})
        desk.file("old.zip", data.replace(stand_in + b"_", name + b"_"))
    assert [submission.name for submission in desk.submissions().values()] == ["Zoë", "Renée"]


def test_lone_files_that_resemble_canvas_do_not_replace_one_another(desk):
    desk.file("ann_2026_3_knn.ipynb", A)
    assert "not collected" in desk.file("bo_2026_3_knn.ipynb", B)
    assert list(desk.chosen().values()) == [A]


@pytest.mark.parametrize("name", ["../x.ipynb", "/x.ipynb", "a/../../x", "..\\x", "C:\\x.ipynb"])
def test_an_entry_that_points_outside_is_refused(desk, name):
    with pytest.raises(UserError, match="points outside"):
        desk.zip({"ann.ipynb": A, name: B})
    assert desk.state() == {}


def test_a_download_that_is_too_big_damaged_or_wrong_is_refused(desk, monkeypatch):
    with pytest.raises(UserError, match="damaged or incomplete"):
        desk.file("cut.zip", zipped({"ann.ipynb": A})[:-30])
    with pytest.raises(UserError, match="No student's work"):
        desk.zip({"readme.txt": b""})
    with pytest.raises(UserError, match="holds feedback"):
        desk.zip({"lee_11_5_feedback.html": b"<p>"})
    with pytest.raises(UserError, match="holds the course itself"):
        desk.collect(desk.path)
    other = b'{"cells": [{"cell_type": "code", "source": "x = 1", "metadata": {"grade_id": "x"}}]}'
    with pytest.raises(UserError, match="another assignment"):
        desk.zip({f"s_{n}_{n}_hw.ipynb": other for n in range(1, 5)})
    monkeypatch.setattr(unpacking, "DOWNLOAD", unpacking.Allowance(files=2, size=10**6))
    with pytest.raises(UserError, match="limit of 2 files"):
        desk.zip({"a.ipynb": A, "b.ipynb": B, "c.ipynb": C})
    with pytest.raises(UserError, match="limit of 1 MB"):
        desk.zip({"a.ipynb": b" " * (10**6 + 1)})
    assert desk.state() == {}


def nested(depth):
    return zipped({"hw.ipynb": A} if depth == 1 else {"inner.zip": nested(depth - 1)})


def test_one_students_bad_zip_does_not_stop_the_class(desk, monkeypatch):
    monkeypatch.setattr(originals, "STUDENT_ZIPS", unpacking.Allowance(files=5, size=10**6))
    with zipfile.ZipFile(desk.path / "bzip.zip", "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("hw.ipynb", A)
    flipped = bytearray(zipped({"hw.ipynb": A}))
    flipped[200] ^= 0xFF
    bad = {
        "damaged or incomplete": nested(1)[:-30],
        "damaged inside": bytes(flipped),
        "points outside": zipped({"../hw.ipynb": A}),
        "limit of 3 zips": nested(4),
        "limit of 5 files": zipped({f"{n}.txt": b"" for n in range(6)}),
        "limit of 1 MB": zipped({"hw.ipynb": b" " * (10**6 + 1)}),
        "past the limit": zipped({f"{n}.zip": zipped({"x": b" " * 600_000}) for n in range(2)}),
        "another method": (desk.path / "bzip.zip").read_bytes(),
        "holds no notebook": zipped({"a.txt": b""}),
    }
    files = {f"s_{n}_{n}_hw.zip": data for n, data in enumerate(bad.values(), 1)}
    desk.zip(files | {"s_99_99_hw.zip": nested(3)})
    found = desk.submissions()
    assert found["99"].read() == A
    for n, cause in enumerate(bad, 1):
        assert cause in found[str(n)].problem and not found[str(n)].digest
    assert set(bad.values()) <= set(desk.state().values())


def test_a_file_past_the_limit_and_a_link_are_not_read(desk, monkeypatch):
    monkeypatch.setattr(unpacking, "MAX_FILE_BYTES", 10**6)
    folder = write_folder(desk.path / "class", {"ann.ipynb": A, "bo.ipynb": B + b" " * 10**6})
    (folder / "cy.ipynb").symlink_to(folder / "ann.ipynb")
    desk.collect(folder)
    assert desk.chosen() == {"ann": A, "bo": None, "cy": None}
    assert "limit" in desk.submissions()["bo"].problem
