PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

# Tests start hundreds of processes, and each would compile the whole server again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-slow lint format generate pictures bench soak

run: $(VENV)/.runtime
	@exec $(BIN)/minearena serve

test: $(VENV)/.dev
	$(BIN)/pytest -n auto --dist worksteal -m "not slow" $(ARGS)

# The accessibility tests take axe-core from node_modules.
test-slow: $(VENV)/.dev node_modules/.installed
	$(BIN)/pytest -n auto --dist worksteal -m slow $(ARGS)

lint: $(VENV)/.dev node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx --no-install biome ci --error-on-warnings .
	$(BIN)/python -m tools.client_types --check
	npx --no-install tsc

format: $(VENV)/.dev node_modules/.installed
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	npx --no-install biome check --write .

# Rewrites the files that are made from others. A test or `make lint` fails when one of them is stale.
generate: $(VENV)/.dev node_modules/.installed
	$(BIN)/python -m tools.client_text
	$(BIN)/python -m tools.server_text
	$(BIN)/python -m tools.client_types

pictures: $(VENV)/.dev
	MINEARENA_TEST_SCREENSHOTS=docs/images $(BIN)/pytest tests/browser/pictures

bench: $(VENV)/.dev
	$(BIN)/python -m bench.racers $(ARGS)

soak: $(VENV)/.dev
	$(BIN)/python -m tests.faults.soak $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Minearena needs Python 3.11 or newer: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.runtime: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@touch $@ $(VENV)/.runtime

node_modules/.installed: package.json
	npm install --no-audit --no-fund
	@touch $@
