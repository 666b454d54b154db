PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c requirements.lock

.PHONY: site serve test test-slow lint bench docs lock clean

site: .venv/has-site
	@$(BIN)/puzzlesite build

serve: .venv/has-site
	@$(BIN)/puzzlesite serve

test: .venv/has-dev
	$(BIN)/pytest -n auto

test-slow: .venv/has-dev
	$(BIN)/pytest -n auto -m slow

lint: .venv/has-dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npx biome ci static/js
	npx tsc -p jsconfig.json

bench: .venv/has-dev .venv/pelican/bin/pelican .venv/puzzlekit/bin/python .venv/release/bin/puzzlesite
	$(BIN)/python -m benchmarks.commands
	$(BIN)/python -m benchmarks.odds
	$(BIN)/python -m benchmarks.grids
	$(BIN)/python -m benchmarks.pencil
	$(BIN)/python -m benchmarks.builds
	$(BIN)/python -m benchmarks.own_blog

docs: .venv/has-site
	{ sed '/^## /,$$d' docs/exhibits.md; $(BIN)/puzzlesite exhibits; } > docs/exhibits.tmp
	mv docs/exhibits.tmp docs/exhibits.md

lock:
	uv pip compile --quiet --universal --all-extras --python-version 3.11 --no-header \
		--no-annotate pyproject.toml -o requirements.lock

clean:
	rm -rf build .cache

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"puzzlesite needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/has-site: pyproject.toml requirements.lock | $(BIN)/python
	$(INSTALL) -e .
	@$(BIN)/python -m compileall -q generator
	@touch $@

.venv/has-dev: pyproject.toml requirements.lock | $(BIN)/python
	$(INSTALL) -e '.[dev]'
	@touch $@

# Pelican needs an older Pygments than ours, so it gets an environment of its own.
.venv/pelican/bin/pelican: | $(BIN)/python
	-$(PYTHON) -m venv .venv/pelican && .venv/pelican/bin/pip install --quiet 'pelican[markdown]'

# So does puzzlekit, since it brings OR-Tools, which nothing else needs.
.venv/puzzlekit/bin/python: | $(BIN)/python
	-$(PYTHON) -m venv .venv/puzzlekit && .venv/puzzlekit/bin/pip install --quiet puzzlekit==0.3.4 \
		|| rm -rf .venv/puzzlekit

# The release that benchmarks.own_blog compares with, installed as its own `make site` would.
.venv/release/bin/puzzlesite: | $(BIN)/python
	-$(PYTHON) -m venv .venv/release && mkdir -p .venv/release/source \
		&& git archive 6fe8ba8 | tar -x -C .venv/release/source && cd .venv/release/source \
		&& ../bin/pip install --quiet --disable-pip-version-check -c requirements.lock -e . \
		&& ../bin/python -m compileall -q generator

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
