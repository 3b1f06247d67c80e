# Each target makes the environment in .venv when it needs it. It takes Python 3.11 or newer.
PYTHON = python3
BIN = .venv/bin
IN_VENV = PATH="$$PWD/$(BIN):$$PWD/.tools/bin:$$PATH"
SAMPLES = output-samples/users-api -o output-samples/verifiers

.PHONY: demo test quick lint shellcheck bench generated fresh

demo: .venv/installed
	$(BIN)/verifygen export output-samples/users-api -o build/demo
	$(IN_VENV) build/demo/verify.sh output-samples/project --junit build/demo/junit.xml

test: .venv/installed
	$(IN_VENV) pytest -q -n auto $(TESTS)

# About a minute: the compiler's own tests, and the behaviour cases on one shell.
quick: .venv/installed
	$(IN_VENV) pytest -q -n auto tests/command_lines tests/spec tests/behaviour -k 'not test_case or dash-mawk'

lint: shellcheck
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy --strict

shellcheck: .venv/installed
	$(BIN)/shellcheck -s sh .ci/* action/*.sh templates/verifygen_templates/*/*.sh templates/verifygen_templates/sh/*/*.sh
	$(BIN)/shellcheck -S warning generator/verifygen/gate/copy/hooks/uv benchmarks/*.sh benchmarks/shortcuts/*.sh
	$(BIN)/shellcheck verify.sh .verify/runtime.sh output-samples/verifiers/generic/verify.sh

bench: .venv/installed
	$(IN_VENV) python -m benchmarks $(BENCH)

# Writes the verifiers that are committed here.
generated: .venv/installed
	$(BIN)/verifygen export . -f github --thin $(CHECK)
	$(BIN)/verifygen export $(SAMPLES) -f sh -f python -f make -f github -f gitlab --thin $(CHECK)
	$(BIN)/verifygen export $(SAMPLES)/generic -f generic $(CHECK)

fresh:
	$(MAKE) generated CHECK=--check

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
