PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test lint docs

demo: $(VENV)/installed
	$(BIN)/sphinx-build -W -n -q example_project/docs example_project/docs/_build/html
	@echo "Open $(CURDIR)/example_project/docs/_build/html/index.html"

test: $(VENV)/installed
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
