"""`knn grade` and `knn export` for a small synthetic class in Blackboard and one in Brightspace."""

import json
import shutil
import zipfile

import pytest

import lms_makers as make
from knn_helpers.errors import UserError
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.submissions import collecting
from lms_makers import BLACKBOARD_COLUMN, BRIGHTSPACE_COLUMN, MASTER, knn_here, read_csv
from support import copy_course

QUESTIONS = [task for task in MASTER.code_tasks if task.name.startswith("q_")]
BLACKBOARD = {
    "a_lee": ("Lee", "Ann", "Needs Grading"),
    "lee": ("=Lée", "Bo/b", "Needs Grading(5.00)"),
    "cy": ("Ek", "Cy", "Exempt"),
    "di": ("Ng", "Di", "3.00"),
}
# The numbers on the sheet, 31 and up, are other students' numbers in the download.
BRIGHTSPACE = {
    "di": ("Ng", "Di", "3"),
    "zoe": ("O'Müller", "Zoë", "5"),
    "alee": ("Lee", "Ann", ""),
    "alee2": ("Lee", "Ann", ""),
    "cy7": ("Ek", "Cy", "Exempt"),
    "rob": ("Fox", "Robert", ""),
}
NAMES = {31: "OMuller, Zoe", 32: "Ann Lee", 33: "Ann Lee", 34: "cy7 Cy Ek", 35: "Bob Fox"}


def worth(questions):
    return make.notebook({t.name: MASTER.solved_cells()[t.name] for t in QUESTIONS[:questions]})


def of_50(questions):
    return f"{round(50 * sum(t.points for t in QUESTIONS[:questions]) / MASTER.points, 2):g}"


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    course = copy_course(tmp_path_factory.mktemp("graded"), "02", "03")
    blackboard = make.blackboard_files("a_lee", worth(1), "Ann Lee")
    blackboard |= make.blackboard_files("lee", worth(2), "Bob Lée")
    blackboard |= make.blackboard_files("cy", worth(1))
    brightspace = {make.brightspace_name(n, name): worth(n % 4 + 1) for n, name in NAMES.items()}
    brightspace[make.brightspace_name(31, NAMES[31], time="Oct 2, 2026 905 AM")] = worth(1)
    # Both classes in one run, since starting the grader is what takes time.
    collecting.collect(course, MASTER, make.write_zip(course.root / "bb.zip", blackboard))
    knn_here(
        "grade", "03", make.write_zip(course.root / "d2l.zip", brightspace), "--course", course.root
    )
    return course


def only(students, graded, tmp_path):
    others = set(graded.students()) - set(map(str, students))
    ignore = shutil.ignore_patterns(*others)
    return Course(shutil.copytree(graded.root, tmp_path / "course", ignore=ignore))


@pytest.fixture
def blackboard(graded, tmp_path):
    return only(BLACKBOARD, graded, tmp_path)


@pytest.fixture
def brightspace(graded, tmp_path):
    return only(NAMES, graded, tmp_path)


def export(course, sheet, *options, name="sheet.csv"):
    (path := course.root / name).write_bytes(
        sheet if type(sheet) is bytes else make.csv_bytes(sheet)
    )
    return knn_here("export", "03", "--sheet", path, *options, "--course", course.root)


def upload(course):
    return read_csv(course.grades(MASTER.id) / "upload.csv")


def grades(course):
    return {row[-3]: row[-2] for row in upload(course)[1:]}


def pages(course):
    with zipfile.ZipFile(course.grades(MASTER.id) / "upload-feedback.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_blackboards_xls_gives_a_quoted_csv_with_only_the_grades_to_set(blackboard):
    lines = ("\t".join(f'"{c}"' for c in row) for row in make.blackboard_rows(BLACKBOARD))
    printed = export(blackboard, "\n".join(lines).encode("utf-16"), name="gc.xls")
    assert (blackboard.grades(MASTER.id) / "upload.csv").read_text("utf-8").splitlines() == [
        f'"Last Name","First Name","Username","{BLACKBOARD_COLUMN}"',
        f'"Lee","Ann","a_lee","{of_50(1)}"',
        f'"\'=Lée","Bo/b","lee","{of_50(2)}"',
    ]
    assert f"change (1):\n  lee (=Lée, Bo/b): 5.00 becomes {of_50(2)}" in printed
    assert "cy (Ek, Cy): the sheet says 'Exempt'" in printed and "di (Ng, Di): missing" in printed
    found = pages(blackboard)
    assert list(found) == ["Lee Ann (a_lee).html", "Lée Bo b (lee).html"]
    assert f"is {of_50(2)} of 50" in found["Lée Bo b (lee).html"]


def test_a_username_that_no_receipt_confirms_is_asked_for(graded, tmp_path):
    course = only(["cy"], graded, tmp_path)
    sheet = make.blackboard_rows({"cy": ("Ek", "Cy", ""), "3_cy": ("Oz", "Cy", "")})
    assert "--match cy=3_cy or --match cy=cy" in export(course, sheet)
    assert upload(course)[1:] == []
    export(course, sheet, "--match", "cy=3_cy")
    assert upload(course)[1:] == [["Oz", "Cy", "3_cy", of_50(1)]]


def test_brightspace_fills_in_unique_names_and_asks_for_the_others(brightspace):
    sheet = make.brightspace_rows(BRIGHTSPACE)
    printed = export(brightspace, sheet)
    assert upload(brightspace) == [
        ["OrgDefinedId", "Username", BRIGHTSPACE_COLUMN, "End-of-Line Indicator"],
        ["#32", "#zoe", of_50(4), "#"],
    ]
    ((name, page),) = pages(brightspace).items()
    assert name == make.brightspace_name(31, NAMES[31], "feedback.html")
    assert f"is {of_50(4)} of 50" in page
    assert (
        "32 (Ann Lee), handed in 2026-10-20 22:35: --match 32=alee or --match 32=alee2" in printed
    )
    assert "Not on the sheet (1):\n  35 (Bob Fox)" in printed and "'Exempt'" in printed
    assert "di (Di Ng): missing" in printed and "(Ann Lee): missing" not in printed

    printed = export(brightspace, sheet, "--match", "32=alee", "--match", "35=#ROB")
    assert "22:35: --match 33=alee2\n" in printed
    assert grades(brightspace) == {"#zoe": of_50(4), "#alee": of_50(1), "#rob": of_50(4)}
    export(brightspace, sheet, "--match", "32=alee2", "--match", "33=alee")
    right = {"#zoe": of_50(4), "#alee": of_50(2), "#alee2": of_50(1), "#rob": of_50(4)}
    assert grades(brightspace) == right

    assert "--match" not in export(brightspace, sheet) and grades(brightspace) == right
    export(
        brightspace,
        make.brightspace_rows(BRIGHTSPACE, without=["Username", "Last Name", "First Name"]),
    )
    assert grades(brightspace) == dict(
        zip(["#32", "#33", "#34", "#36"], right.values(), strict=True)
    )
    knn_here("export", "--course", brightspace.root)
    table = read_csv(brightspace.root / "grades" / "all.csv")[1:]
    assert sorted(row[1] for row in table) == sorted(f"{b} {a}" for a, b, _ in BRIGHTSPACE.values())


@pytest.mark.parametrize(
    "handed_in, enrolled", [([32], ["alee", "alee2"]), ([32, 33], ["alee"])], ids=["sheet", "work"]
)
def test_a_name_that_repeats_on_either_side_is_not_matched(graded, tmp_path, handed_in, enrolled):
    course = only(handed_in, graded, tmp_path)
    printed = export(course, make.brightspace_rows({key: BRIGHTSPACE[key] for key in enrolled}))
    assert "--match 32=alee" in printed and grades(course) == {} and pages(course) == {}


def test_a_namesake_on_another_sections_sheet_is_asked_for(graded, tmp_path):
    course = only([31, 32], graded, tmp_path)
    export(course, make.brightspace_rows({"alee": BRIGHTSPACE["alee"]}, without=["OrgDefinedId"]))
    second = {key: BRIGHTSPACE[key] for key in ("zoe", "alee2")}
    assert "--match 32=alee2" in export(course, make.brightspace_rows(second))
    assert list(grades(course)) == ["#zoe"]


def test_an_answer_holds_for_the_next_assignment(brightspace):
    sheet = make.brightspace_rows(BRIGHTSPACE)
    export(brightspace, sheet, "--match", "32=alee2")
    brightspace.grades(MASTER.id).rename(brightspace.grades(brightspace.resolve("02")))
    export(brightspace, sheet)
    assert grades(brightspace) == {"#zoe": of_50(4), "#alee2": of_50(1)}


@pytest.mark.parametrize(
    "matches, message",
    [
        (["99=alee"], "nobody with the id '99'"),
        (["32=nobody"], "no row of the sheet"),
        (["32"], "STUDENT=USERNAME"),
        (["32=alee", "33=alee"], "same student or row"),
        (["32=alee", "32=alee2"], "same student or row"),
    ],
)
def test_a_wrong_answer_is_refused(brightspace, matches, message):
    with pytest.raises(UserError, match=message):
        export(brightspace, make.brightspace_rows(BRIGHTSPACE), *(f"--match={m}" for m in matches))
    assert not (brightspace.grades(MASTER.id) / "roster.json").exists()


@pytest.mark.parametrize(
    "rows, message",
    [
        (make.brightspace_rows(BRIGHTSPACE, without=["Last Name", "First Name"]), "has no names"),
        (make.brightspace_rows({"x": ("Other", "Person", "")}), "does not list the students"),
        (make.blackboard_rows({"31": ("O'Müller", "Zoë", "")}), "does not list the students"),
    ],
)
def test_a_sheet_that_names_nobody_is_refused(brightspace, rows, message):
    with pytest.raises(UserError, match=message):
        export(brightspace, rows)


def test_a_roster_from_before_matches_opens(blackboard):
    row = {"lms": "Blackboard", "key": "ed", "name": "Oz, Ed", "logins": []}
    roster = json.dumps({"format": 1, "rows": [row | {"modified": "", "extended_to": ""}]})
    (blackboard.grades(MASTER.id) / "roster.json").write_text(roster)
    export(blackboard, make.blackboard_rows(BLACKBOARD), "--column", "Quiz 3")
    assert upload(blackboard)[0][3] == "Quiz 3 [Total Pts: 10] |902"
    assert ["ed", "Oz, Ed", "missing"] in [
        row[:3] for row in read_csv(blackboard.grades(MASTER.id) / "scores.csv")
    ]
