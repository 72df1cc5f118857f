#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail
umask 022
source="$(cd "$(dirname "$0")" && pwd)"
grader="$(dirname "$source")/grader"
export PATH="$PATH:$grader/tools/bin"

if ! command -v uv >/dev/null; then
    if ! python3 -m pip --version >/dev/null 2>&1; then
        apt-get update
        DEBIAN_FRONTEND=noninteractive apt-get install -y python3-pip
    fi
    python3 -m pip install --target "$grader/tools" uv
fi

# Students' code runs as a user of no standing, who must be able to read Python and the package.
export UV_PYTHON_INSTALL_DIR="$grader/python"
uv venv --no-project --python "$(cat "$source/python-version")" "$grader/venv"
uv pip install --python "$grader/venv" --compile-bytecode --no-cache -r "$source/requirements.txt"
mkdir -p "$grader/package"
cp -R "$source/knn_helpers" "$grader/package/"
"$grader/venv/bin/python" -m compileall -q "$grader/package"
chmod -R go+rX,go-w "$grader"

PYTHONPATH="$grader/package" "$grader/venv/bin/python" -P \
    -m knn_helpers.instructor.lms.gradescope.run prepare "$(dirname "$source")"
