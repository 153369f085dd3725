BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --only-binary :all: -c constraints.txt -e
# A virtual environment does not survive a move, so this stamp is named after the folder.
VENV := .venv/.made-$(firstword $(shell pwd | cksum))

C_SOURCES := $(wildcard src/upcard/kernels/*.[ch])
# A change to any of these installs again, which builds the kernels again.
SET_UP := $(VENV) pyproject.toml constraints.txt hatch_build.py $(C_SOURCES)
PLATFORMS := linux-x86_64 linux-arm64 darwin-x86_64 darwin-arm64 win32-x86_64

.PHONY: play web install site try-site test test-all sanitize lint bench wheels

play: .venv/.game
	@$(BIN)/upcard

web: .venv/.game
	@$(BIN)/upcard web

install: .venv/.game

site: .venv/.site
	@$(BIN)/python scripts/site/build.py

try-site: site
	@echo "Open http://localhost:8022/ (Ctrl-C stops it)"
	@$(BIN)/python -m http.server --bind 127.0.0.1 --directory build/site 8022 >/dev/null 2>&1

test: .venv/.test
	$(BIN)/pytest -n 2 --dist loadfile -m "not slow"

test-all: test site
	$(BIN)/pytest -n 2 --dist loadfile -m slow

sanitize: .venv/.test
	sh scripts/sanitize $(BIN)/python

lint: .venv/.lint node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/clang-format --dry-run --Werror $(C_SOURCES)
	npm run --silent lint

bench: .venv/.game
	@$(INSTALL) ".[gym,test]"
	for name in startup solver simulator plans trips table environment web static_site party; do \
	  $(BIN)/python benchmarks/$$name.py || exit; done

wheels: .venv/.test
	rm -f dist/*.whl
	for name in $(PLATFORMS); do UPCARD_PLATFORM=$$name $(BIN)/python -m hatchling build -t wheel || exit; done

$(BIN)/python: ;

$(VENV): $(BIN)/python
	@PYTHON="$(PYTHON)" sh scripts/make-venv
	@touch $@

.venv/.game: $(SET_UP)
	@echo "Setting Upcard up in .venv; this happens once."
	@sh scripts/install
	@touch $@

.venv/.test: $(SET_UP)
	$(INSTALL) ".[test]"
	@$(BIN)/python -m compileall -q src
	@touch $@ .venv/.game

.venv/.site: $(VENV) constraints.txt
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt hatchling ziglang
	@touch $@

.venv/.lint: .venv/.test
	$(INSTALL) ".[lint]"
	@touch $@

node_modules/.installed: package.json
	@command -v npm >/dev/null || { echo "Checking the JavaScript needs Node.js 20 or later, with npm." >&2; exit 2; }
	npm install --no-audit --no-fund --no-package-lock
	@touch $@
