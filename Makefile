BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --only-binary :all: -c constraints.txt -e
# A virtual environment does not survive a move, so this stamp is named after the folder.
VENV := .venv/.made-$(firstword $(shell pwd | cksum))

.PHONY: play web install test lint bench

play: .venv/.warm
	@$(BIN)/upcard

web: .venv/.warm
	@$(BIN)/upcard web

install: .venv/.warm

test: .venv/.test
	$(BIN)/pytest -n 2 --dist loadfile

lint: .venv/.lint node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

bench: .venv/.game
	@$(INSTALL) ".[gym]"
	for name in startup solver simulator trips table environment web party; do \
	  $(BIN)/python benchmarks/$$name.py || exit; done

$(BIN)/python: ;

$(VENV): $(BIN)/python
	@PYTHON="$(PYTHON)" sh scripts/make-venv
	@touch $@

.venv/.game: $(VENV) pyproject.toml constraints.txt
	@echo "Setting Upcard up in .venv; this happens once."
	@$(INSTALL) .
	@$(BIN)/python -m compileall -q src
	@touch $@

# Compiles the solver and the simulator in the background, at the lowest priority.
.venv/.warm: .venv/.game $(wildcard src/upcard/solver/*.py src/upcard/sim/*.py)
	@nice -n 19 $(BIN)/python -m upcard.cli.warm </dev/null >/dev/null 2>&1 &
	@touch $@

.venv/.test: $(VENV) pyproject.toml constraints.txt
	$(INSTALL) ".[test]"
	@touch $@ .venv/.game

.venv/.lint: .venv/.test
	$(INSTALL) ".[lint]"
	@touch $@

node_modules/.installed: package.json
	@command -v npm >/dev/null || { echo "Checking the JavaScript needs Node.js 20 or later, with npm." >&2; exit 2; }
	npm install --no-audit --no-fund --no-package-lock
	@touch $@
