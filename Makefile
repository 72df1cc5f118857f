# Each target sets up what it needs in .venv. PYTHON chooses the interpreter (3.11 to 3.15).
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

# A .venv is made again if its Python is unusable, or if PYTHON is given and names another.
IDENTIFY := -c 'import os, sys; assert sys.version_info >= (3, 11); print(os.path.realpath(sys.base_prefix), sys.version)'
HAS := $(shell $(BIN)/python $(IDENTIFY) 2>/dev/null)
WANTS := $(if $(and $(HAS),$(filter file,$(origin PYTHON))),$(HAS),$(shell $(PYTHON) $(IDENTIFY) 2>/dev/null))
ifeq ($(WANTS),)
$(error $(PYTHON) is not Python 3.11 or later. Name one, as in `make PYTHON=python3.13`)
endif
ifneq ($(HAS),$(WANTS))
.PHONY: $(VENV)/pyvenv.cfg
endif

OUTER_PATH := $(PATH)
export PATH := $(abspath $(BIN)):$(PATH)

.PHONY: install start demo test test-student lint site

install: $(VENV)/.course

start: $(VENV)/.course
	$(BIN)/knn start $(ARGS)

demo: $(VENV)/.course
	$(BIN)/knn demo $(ARGS)

test: $(VENV)/.test
	$(BIN)/pytest --numprocesses auto --dist loadfile -rs $(ARGS)

# What a student's computer runs: make test-student PYTHON=python3.15 VENV=.venv-3.15
test-student: $(VENV)/.test
	$(BIN)/pytest -rs tests/student tests/checking tests/notebook tests/scoring/test_hints.py \
		"tests/lessons/test_notebooks.py::test_it_runs_cleanly_at_every_end_of_every_control[notebooks/03_knn_from_scratch.ipynb]" $(ARGS)

lint: $(VENV)/.test
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

site: $(VENV)/.site
	$(BIN)/sphinx-build --quiet --fail-on-warning --conf-dir docs --doctree-dir $(VENV)/doctrees . site
	@echo "Open site/index.html"

$(VENV)/pyvenv.cfg:
	PATH="$(OUTER_PATH)" $(PYTHON) -m venv $(if $(wildcard $@),--clear) $(VENV)

$(VENV)/.course: pyproject.toml $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

$(VENV)/.test $(VENV)/.site: $(VENV)/.%: pyproject.toml $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	@touch $@ $(VENV)/.course
