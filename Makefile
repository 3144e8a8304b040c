PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

.PHONY: run test test-postgres faults accessibility engines bench lint requirements

# Options for the server go in ARGS: make run ARGS=--lan
run: .venv/run-installed
	$(BIN)/python manage.py serve $(ARGS)

test: .venv/dev-installed
	$(PYTEST) $(ARGS)

# These two start a PostgreSQL of their own, from the programs that are installed.
test-postgres: .venv/dev-installed
	$(BIN)/python -m tests.postgres $(PYTEST) $(ARGS)

faults: .venv/dev-installed
	$(PYTEST) --dist loadgroup tests/faults $(ARGS)

accessibility: .venv/dev-installed
	$(PYTEST) --dist load tests/accessibility $(ARGS)

# The main story in WebKit and Firefox. Needs webkit2gtk-driver, firefox-esr, xvfb and xauth.
engines: .venv/dev-installed
	xvfb-run --auto-servernum $(BIN)/pytest tests/engines $(ARGS)

# Needs wrk, and a machine that is doing nothing else.
bench: .venv/dev-installed
	$(BIN)/python -m tests.benchmarks.throughput $(ARGS)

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

# Named for pip, which a venv that failed half-way lacks.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "charforge needs Python 3.11 or newer, and '$(PYTHON)' is older or missing." >&2; \
		echo "Install one, and name it if need be: make $(MAKECMDGOALS) PYTHON=python3.12" >&2; \
		exit 1; }
	$(PYTHON) -m venv .venv

.venv/run-installed: requirements.txt | $(BIN)/pip
	$(INSTALL) -r requirements.txt
	touch $@

.venv/dev-installed: tests/requirements.txt .venv/run-installed
	$(INSTALL) -r tests/requirements.txt
	touch $@
