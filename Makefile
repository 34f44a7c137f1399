PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test lint docs

demo: $(VENV)/installed
	cd example_project && "$(abspath $(BIN))/coverage" run -m pytest -q
	cd example_project && "$(abspath $(BIN))/coverage" xml -q
	$(BIN)/sphinx-build -W -n -q -D repodoc_coverage=docs/_build/coverage.xml \
		example_project/docs example_project/docs/_build/html
	@echo "Open $(CURDIR)/example_project/docs/_build/html/index.html"

# Thousands of builds import the package, and Python may be set not to keep its bytecode.
test: $(VENV)/installed
	$(BIN)/python -m compileall -q sphinx_repodoc
	$(BIN)/pytest -n auto $(TESTS)

lint: $(VENV)/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

docs: $(VENV)/installed
	$(BIN)/sphinx-build -W -n -q docs docs/_build/html
	@echo "Open $(CURDIR)/docs/_build/html/index.html"

$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable ".[test,lint]" $(PINS)
	touch $@
