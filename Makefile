PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
export PATH := $(BIN):$(PATH)

.PHONY: install programs lint kernels programs-and-lint test test-windows quick pins

install: .venv/installed

.venv/installed: pyproject.toml requirements-dev.txt
	test -x $(BIN)/uv || { $(PYTHON) -m venv .venv && $(BIN)/pip install --quiet --disable-pip-version-check -c requirements-dev.txt uv; }
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python -r requirements-dev.txt -e .
	$(BIN)/python -m compileall -q solvitaire workers tools
	touch $@

lint: install lint-page
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32 --follow-imports silent solvitaire/capture/desktop

programs:
	tests/install-programs

kernels: install
	$(BIN)/solvitaire-worker --compile

programs-and-lint: programs
	$(MAKE) lint

test: install
	$(MAKE) --jobs 2 kernels programs-and-lint
	$(BIN)/pytest --numprocesses 3 --dist worksteal --ignore tests/windows
	$(MAKE) --jobs 2 --output-sync test-windows regress

# In one process, so that Wine is set up once. It often waits, so `regress` runs beside it.
test-windows: install programs
	$(BIN)/pytest tests/windows

OTHER_GAMES := klondike or spider or freecell or pyramid
quick: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/pytest --quiet --numprocesses 2 tests/rules tests/formats tests/store/test_stores.py
	$(BIN)/pytest --quiet tests/engine/games/test_games.py -k "not ($(OTHER_GAMES))"

pins:
	uv pip compile --quiet --universal --python-version 3.11 --all-extras --group dev --no-header --no-annotate pyproject.toml -o requirements-dev.txt

.PHONY: demo fuzz
demo: install
	$(BIN)/solvitaire deal freecell 1 | $(BIN)/solvitaire solve - --force --broker "" --out build/demo
	@echo
	@for game in klondike1 klondike3 spider1 spider2 spider4 freecell pyramid tripeaks; do \
		$(BIN)/solvitaire deal $$game 1-2; echo ---; done > build/demo.cards
	$(BIN)/solvitaire solve build/demo.cards --force --broker "" --out build/demo

fuzz: install
	$(BIN)/python -m tests.formats.fuzz 600

.PHONY: cluster
WORKERS ?= 2
cluster: install
	@exec $(BIN)/python -m tools.cluster.start --workers $(WORKERS)

# The page is checked against types made from the server's own description of its routes.
TABLE := solvitaire/ui/web
.PHONY: lint-page
lint-page: install $(TABLE)/node_modules/.package-lock.json
	$(BIN)/python -m solvitaire.ui.web.app > $(TABLE)/node_modules/api.json
	npm --prefix $(TABLE) run --silent lint

$(TABLE)/node_modules/.package-lock.json: $(TABLE)/package-lock.json
	npm --prefix $(TABLE) ci --silent --ignore-scripts

.PHONY: million measure-cluster
DEALS ?= 1000000
FIRST ?= 1
FOLDER ?= build/million
million: install
	@exec $(BIN)/python -m tools.cluster.million --deals $(DEALS) --first $(FIRST) --folder $(FOLDER)

measure-cluster: install
	$(BIN)/python -m tools.cluster.measure

.PHONY: capture-trials
capture-trials: install programs
	$(BIN)/python -m tests.capture.trials $(TRIALS)

.PHONY: measure-reader
SPLIT ?= test
BOARDS ?= 1000
measure-reader: install
	$(BIN)/uv pip install --quiet --python $(BIN)/python --group decks
	$(BIN)/python -m tests.capture.vision.unseen_decks --split $(SPLIT) --boards $(BOARDS) $(if $(REARRANGED),--rearranged)

.PHONY: regress baselines
regress: install
	$(BIN)/solvitaire regress corpora --broker "" --junit build/regress.xml

baselines: install
	$(BIN)/solvitaire regress corpora --broker "" --update

.PHONY: bench published
bench: install
	$(BIN)/python -m tools.bench

published: install
	$(BIN)/python -m tools.bench freecell no_cells klondike

.PHONY: measure-explorer
measure-explorer: install
	$(BIN)/python -m tools.bench.explorer
