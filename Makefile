PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

.PHONY: run test lint check install schemas constraints

run: .venv/.installed  ## the main job, on the embedded model; pass options as ARGS="..."
	$(BIN)/cancelbench run $(ARGS)

test: .venv/.installed-dev  ## the tests, and the proof of every scenario
	$(BIN)/pytest --quiet --numprocesses 2 --dist worksteal
	$(BIN)/cancelbench check

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

check: lint test

install: .venv/.installed

schemas: .venv/.installed
	for kind in scenario wording study; do $(BIN)/cancelbench schema $$kind > schemas/$$kind.json; done

constraints:  ## needs uv
	uv pip compile --quiet --universal --python-version 3.11 --extra dev --no-header --no-annotate \
		pyproject.toml --output-file constraints.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "cancelbench needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing cancelbench into .venv. This takes a minute or two, once."
	$(INSTALL) .
	@touch $@

.venv/.installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[dev]'
	@touch $@ .venv/.installed
