"""`knn archive` puts a term away whole."""

import itertools
import shutil
import sqlite3
import tarfile
from contextlib import closing
from pathlib import Path

import pytest
from nbgrader.api import Gradebook

from knn_helpers.errors import UserError
from knn_helpers.instructor.archive import archive_term
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.grades.publishing import publish
from knn_helpers.instructor.sandbox.confinement import confinement_problem
from knn_helpers.instructor.submissions import collecting
from lms_makers import MASTER, knn_here, read_csv, work, write_folder
from support import ROOT, copy_course

TERM = ["submitted/a/x", "autograded/a/x", "feedback/a/x", "grades/x", "backups/x", "late.toml"]
STAYS = ["source/x/x.ipynb", "notebooks/x.ipynb", "source/x/handed_out/1", "nbgrader_config.py"]


def small_course(path):
    write_folder(path, {name: name.encode() for name in TERM + STAYS})
    with closing(sqlite3.connect(path / "gradebook.db")) as book, book:
        book.execute("CREATE TABLE marks AS SELECT 3 AS points")
    return Course.open(path)


def files(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != ".knn-lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def archived(before):
    return {name: before[name] for name in STAYS} | {
        f"archive/fall/{name}": data for name, data in before.items()
    }


def test_a_kill_at_any_move_stops_grading_until_a_rerun_finishes(tmp_path, monkeypatch):
    rename = Path.rename
    for fatal in itertools.count():
        course, moves = small_course(tmp_path / str(fatal)), itertools.count()
        before = files(course.root)

        def dying(path, target, moves=moves, fatal=fatal):
            if next(moves) == fatal:
                raise KeyboardInterrupt
            return rename(path, target)

        with monkeypatch.context() as patch:
            patch.setattr(Path, "rename", dying)
            try:
                archive_term(course, "fall")
                break
            except KeyboardInterrupt:
                pass
        with pytest.raises(UserError, match="interrupted"):
            publish(course, MASTER)
        with pytest.raises(UserError, match="interrupted"):
            collecting.collect(course, MASTER, tmp_path)
        archive_term(course, "fall")
        assert files(course.root) == archived(before)
    assert fatal == len(TERM) + 2 and files(course.root) == archived(before)


@pytest.mark.parametrize("name", ["", ".", "..", "../x", "a/b", "a\\b", "/x", "x.", "a?b", "FALL"])
def test_a_name_that_is_not_plain_or_is_taken_changes_nothing(tmp_path, name):
    course = small_course(tmp_path / "course")
    write_folder(course.root, {"archive/fall/gradebook.db": b"last year"})
    before = files(tmp_path)
    with pytest.raises(UserError, match="cannot name|exists already"):
        archive_term(course, name)
    assert files(tmp_path) == before


def test_an_open_gradebook_and_an_empty_class_are_refused(tmp_path):
    course = small_course(tmp_path)
    with Gradebook(f"sqlite:///{course.gradebook}") as book:  # as the formgrader holds it
        assert book.students == []
        with pytest.raises(UserError, match="Shut down the formgrader"):
            archive_term(course, "fall")
    assert not (tmp_path / "archive").exists()
    archive_term(course, "fall")
    with pytest.raises(UserError, match="nothing to archive"):
        archive_term(course, "spring")


def test_a_write_that_was_killed_is_undone_in_the_archive(tmp_path):
    live = small_course(tmp_path / "live")
    with closing(sqlite3.connect(live.root / "gradebook.db")) as book:
        book.execute("PRAGMA cache_size = 1")
        book.execute("UPDATE marks SET points = zeroblob(1000000)")
        course = Course(shutil.copytree(live.root, tmp_path / "killed"))
    assert (course.root / "gradebook.db-journal").exists()
    target = archive_term(course, "fall")
    assert not list(tmp_path.glob("killed/**/*-journal"))
    with closing(sqlite3.connect(target / "gradebook.db")) as book:
        assert book.execute("SELECT points FROM marks").fetchall() == [(3,)]


def test_the_old_term_exports_as_before_and_the_new_one_starts_empty(tmp_path, monkeypatch):
    course = copy_course(tmp_path / "course", "03", "06")
    with tarfile.open(ROOT / "tests/released/class.tar.xz") as stored:
        stored.extractall(course.root)
    monkeypatch.chdir(course.root)
    options = ["--unconfined"] * bool(confinement_problem())
    knn_here("grade", "03", *options)
    export = ["export", "03", "--sheet", "sheets/03.csv", "--out"]
    knn_here(*export, "before.csv")
    assert "archive/2026-fall" in knn_here("archive", "2026-fall")

    write_folder(tmp_path, {"ann.ipynb": work("a")})
    knn_here("grade", "03", tmp_path / "ann.ipynb", *options)
    assert [row[0] for row in read_csv(course.grades(MASTER.id) / "scores.csv")[1:]] == ["ann"]
    shutil.rmtree(course.root / "source")
    knn_here(*export, "after.csv", "--course", "archive/2026-fall")
    assert read_csv("after.csv") == read_csv("before.csv") != read_csv("sheets/03.csv")
