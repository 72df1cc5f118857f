"""A course to collect into, for the tests of collecting."""

import itertools
import re

from knn_helpers.instructor.course import Course
from knn_helpers.instructor.submissions import collecting
from knn_helpers.instructor.submissions.class_list import class_list
from lms_makers import MASTER, write_folder, write_zip


class Desk:
    def __init__(self, path):
        self.path, self.course, self._count = path, Course(path / "course"), itertools.count()
        write_folder(self.course.root, {f"source/{MASTER.id}/{MASTER.id}.ipynb": b""})

    def collect(self, path, master=MASTER, student=None):
        return "\n".join(collecting.collect(self.course, master, path, student))

    def zip(self, files, master=MASTER):
        return self.collect(write_zip(self.path / f"{next(self._count)}.zip", files), master)

    def folder(self, files):
        return self.collect(write_folder(self.path / f"folder{next(self._count)}", files))

    def file(self, name, data, student=None):
        path = write_folder(self.path / "loose", {name: data}) / name
        return self.collect(path, student=student)

    def by_hand(self, student, files):
        return write_folder(self.course.submitted(student, MASTER.id), files)

    def submissions(self, master=MASTER):
        """As `knn grade` finds them."""
        collecting.collect_in_place(self.course, master)
        return {s.student: s for s in class_list(self.course, master)}

    def chosen(self):
        """The bytes that count for each student; None where the instructor is needed."""
        found = self.submissions().items()
        return {student: s.read() if s.digest else None for student, s in found}

    def options(self, student):
        """The files that the message tells the instructor to choose from."""
        paths = re.findall(r'`knn grade \S+ "(.*?)"`', self.submissions()[student].way_on)
        return {(self.course.root / path).read_bytes(): self.course.root / path for path in paths}

    def state(self):
        files = (path for path in self.course.root.glob("submitted/**/*") if path.is_file())
        return {path.relative_to(self.course.root): path.read_bytes() for path in files}
