PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint requirements

# Options for the server go in ARGS: make run ARGS=--lan
run: .venv/run-installed
	$(BIN)/python manage.py serve $(ARGS)

test: .venv/dev-installed
	$(BIN)/pytest $(ARGS)

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

# Pins what pyproject.toml lists, for every platform. Needs uv.
PIN := uv pip compile --quiet --universal --python-version 3.11 --no-annotate \
	--custom-compile-command "make requirements" pyproject.toml
requirements:
	$(PIN) -o requirements.txt
	$(PIN) --extra dev -c requirements.txt -o tests/requirements.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/run-installed: requirements.txt | $(BIN)/python
	$(BIN)/pip install --quiet -r requirements.txt
	touch $@

.venv/dev-installed: tests/requirements.txt .venv/run-installed
	$(BIN)/pip install --quiet -r tests/requirements.txt
	touch $@
