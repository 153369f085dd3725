PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e

.PHONY: play web install test lint bench

play: .venv/.game
	@$(BIN)/upcard

web: .venv/.game
	@$(BIN)/upcard web

install: .venv/.game

test: .venv/.test
	$(BIN)/pytest -n 2 --dist loadfile

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.game
	for name in startup solver simulator web; do $(BIN)/python benchmarks/$$name.py || exit; done

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.game: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Setting Upcard up in .venv; this happens once."
	@$(INSTALL) .
	@$(BIN)/python -m compileall -q src
	@touch $@

.venv/.test: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) ".[test]"
	@touch $@ .venv/.game

.venv/.lint: .venv/.test
	$(INSTALL) ".[lint]"
	@touch $@
