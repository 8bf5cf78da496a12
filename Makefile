PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

# With it, each command that a test starts would compile every edited file again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-quick test-install lint bench quality

demo: $(READY)
	$(BIN)/shopcrawl demo

test: $(READY)
	$(BIN)/pytest -n auto --dist worksteal

test-quick: $(READY)
	$(BIN)/pytest -n auto --dist worksteal -m 'not slow'

# Apart, because it needs the package index.
test-install: $(READY)
	$(BIN)/pytest tests/installation

bench: $(READY)
	$(BIN)/python -m tests.benchmarks.crawl

# CORPUS is the folder of corpora; see docs/quality.md.
quality: $(READY)
	$(BIN)/python -m scripts.quality "$(CORPUS)"

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	$(BIN)/python -m compileall -q shopcrawl
	touch $@
