PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest -n 2 --dist worksteal

# Or each of the many processes that the tests start would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-quick test-integration test-slow lint same-weights bench docs site serve-site

.venv/base: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -e .
	touch $@

.venv/dev: .venv/base
	$(BIN)/python -m pip install --quiet -e ".[dev]"
	$(BIN)/python -m pip install --quiet --no-deps gymnax  # it pins an older Gymnasium than it needs
	touch $@

demo: .venv/base
	run=runs/demo-$$(date +%Y%m%d-%H%M%S) && \
	$(BIN)/rollcage train CartPole-v1 --steps 200000 --out $$run && $(BIN)/rollcage eval $$run

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --platform linux
	$(BIN)/mypy --platform darwin --cache-dir .mypy_cache/darwin
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/lint-imports

test: .venv/dev
	$(MAKE) --no-print-directory --jobs 2 lint test-quick

test-quick: .venv/dev
	$(PYTEST)

test-integration: .venv/dev
	$(PYTEST) -m 'integration and not slow'

test-slow: .venv/dev
	$(PYTEST) -m slow

same-weights: .venv/dev
	PYTHONPATH=tests $(BIN)/python -m formats.same_weights $(BASE)

.venv-uv/ready:
	$(PYTHON) -m venv .venv-uv
	.venv-uv/bin/python -m pip install --quiet uv
	touch $@

.venv-peers/ready: benchmarks/peers.txt
	$(PYTHON) -m venv .venv-peers
	.venv-peers/bin/python -m pip install --quiet -r benchmarks/peers.txt
	touch $@

bench: .venv/dev .venv-peers/ready
	$(BIN)/python benchmarks/run.py $(CASES)

docs: .venv/base
	$(BIN)/python -m rollcage.settings.reference > docs/settings.md

.venv-docs/ready: pyproject.toml
	$(PYTHON) -m venv .venv-docs
	.venv-docs/bin/python -c 'import tomllib; print(*tomllib.load(open("$<", "rb"))["project"]["optional-dependencies"]["docs"], sep="\n")' \
		> .venv-docs/requirements.txt  # the extra alone: the source is read, never imported
	.venv-docs/bin/python -m pip install --quiet -r .venv-docs/requirements.txt
	touch $@

site: .venv-docs/ready
	.venv-docs/bin/zensical build --clean --strict

serve-site: .venv-docs/ready
	.venv-docs/bin/zensical serve
