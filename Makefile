PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-slow lint traces bench

demo: .venv/installed
	@$(BIN)/tornei demo

test: .venv/installed-for-tests
	$(BIN)/pytest -q -n auto --dist worksteal -m "not slow"

test-slow: .venv/installed-for-tests
	$(BIN)/pytest -q -n auto --dist worksteal -m slow

lint: .venv/installed-for-tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy src
	$(BIN)/lint-imports

traces: .venv/installed
	$(BIN)/python tools/make_traces.py

# A peer that cannot be installed is named in the table, and the rest is still measured.
bench: .venv/installed
	-$(BIN)/pip install --quiet crosshair-tool
	-command -v fpc >/dev/null && command -v bgolly >/dev/null || \
		{ apt-get update -qq && apt-get install -y -qq fp-compiler golly; }
	$(BIN)/python -m compileall -q src
	PYTHONPATH=tests $(BIN)/python -m benchmarks $(TOPICS)

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	$(BIN)/python -m compileall -q src
	touch $@

.venv/installed-for-tests: .venv/installed
	$(BIN)/pip install --quiet --editable '.[test]'
	touch $@
