PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint traces bench

demo: .venv/installed
	@$(BIN)/tornei demo

test: .venv/installed-for-tests
	$(BIN)/pytest -q -n auto

lint: .venv/installed-for-tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy src
	$(BIN)/lint-imports

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-for-tests: .venv/installed
	$(BIN)/pip install --quiet --editable '.[test]'
	touch $@
