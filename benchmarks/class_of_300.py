"""Take a synthetic class from a Canvas zip, and from a Moodle zip, to upload-ready files.

Run `python benchmarks/class_of_300.py [--size N] [--keep DIR]`. The class has broken, late,
repeated and missing submissions, over two downloads. Every cell of the filled sheet, every status
and every feedback page is checked against what was planted. The exit status is 1 on any fault.
"""

import argparse
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent / "tests"


def knn(*args: object) -> str:
    command = [sys.executable, "-P", "-m", "knn_helpers", *map(str, args)]
    return subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def main() -> int:
    sys.path[:0] = [str(TESTS), str(TESTS / "helpers")]
    from planted_class import week

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=300)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="a new folder to work in")
    options = parser.parse_args()
    failed = False
    with tempfile.TemporaryDirectory() as scratch:
        for lms in ("Canvas", "Moodle"):
            folder = (options.keep or Path(scratch)).resolve() / lms
            students, faults, seconds = week(lms, options.size, folder, knn)
            kinds = Counter(student.kind for student in students).most_common()
            print(f"{lms}: {', '.join(f'{count} {kind}' for kind, count in kinds)}")
            print(f"  {', '.join(f'{label} {value:.1f} s' for label, value in seconds.items())}")
            print(f"  {len(faults)} faults among {len(students)} students", *faults, sep="\n  ")
            failed |= bool(faults)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
