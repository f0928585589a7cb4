PYTHON ?= $(firstword $(foreach name,python3 python3.14 python3.13 python3.12 python3.11,$(shell \
	$(name) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $(name))))
BIN := .venv/bin
BUILT_FROM := setup.cfg setup.py $(wildcard marias/bots/solver/c/*)

.PHONY: play serve test test-browser lint lint-page translations man pictures clean

play: .venv/installed
	@$(BIN)/marias play $(ARGS)

serve: .venv/installed
	$(BIN)/twistd --nodaemon --pidfile= marias $(ARGS)

test: .venv/installed-test
	$(BIN)/pytest --numprocesses=auto --dist=loadgroup $(ARGS)

test-browser: .venv/installed-test .venv/installed-browser node_modules
	MARIAS_SKIP_NOTHING=1 $(BIN)/pytest tests/frontends/browser $(ARGS)

lint: .venv/installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-page: node_modules
	npm run --silent lint

translations: .venv/installed-test
	@$(BIN)/python -m tools.translations

man: .venv/installed-test
	$(BIN)/python -m tools.man

pictures: .venv/installed-test .venv/installed-browser
	$(BIN)/python -m tools.pictures

clean:
	rm -rf .venv node_modules build dist *.egg-info

node_modules: package-lock.json
	npm ci --no-audit --no-fund
	@touch $@

$(BIN)/pip:
	@$(or $(PYTHON),false) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || \
		{ echo "marias needs Python 3.11 or later. Install it, or name it: make PYTHON=/path/to/python"; exit 1; }
	@$(PYTHON) -m venv .venv || \
		{ rm -rf .venv; echo "Python cannot make a virtual environment. On Debian or Ubuntu, install python3-venv."; exit 1; }

.venv/installed: $(BUILT_FROM) | $(BIN)/pip
	@echo "Installing marias into .venv ..."
	@$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@$(BIN)/python -m compileall -q marias twisted
	@touch $@

.venv/installed-%: $(BUILT_FROM) | $(BIN)/pip
	@echo "Installing marias and its $* tools into .venv ..."
	@$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@$(BIN)/python -m compileall -q marias twisted
	@touch $@ .venv/installed
