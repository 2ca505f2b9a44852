PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
CXX_SOURCES = $(shell find codegen tests -name '*.cpp' -o -name '*.h')

.PHONY: run test sweep lint format generate speed gather gpu-check sweep-runtimes setup

run: setup  ## Generate, build and run every op's test
	$(BIN)/srgen generate --strict
	@rm -f build/results.json
	$(BIN)/srgen test --json build/results.json; status=$$?; [ $$status -le 1 ] && \
	  $(BIN)/srgen report build/results.json --html build/report.html && exit $$status

test: lint  ## The project's own checks
	$(BIN)/srgen generate --strict --check
	@sh scripts/system-packages.sh browser
	@sh scripts/system-packages.sh debuggers
	$(BIN)/pytest --numprocesses 2 --dist loadfile -m 'not sweep'

sweep: setup  ## The checks that take too long for every change
	@sh scripts/system-packages.sh browser
	@sh scripts/system-packages.sh debuggers
	$(BIN)/pytest --numprocesses 2 --dist loadfile -m sweep

sweep-runtimes: setup  ## Core ATen on each runtime of exported programs, which takes about three hours
	status=0; for runtime in decomposed pte xnnpack aoti; do \
	  $(BIN)/srgen test --runtime $$runtime --json build/$$runtime.json || status=1; \
	done; exit $$status

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	@$(BIN)/clang-format --dry-run --Werror $(CXX_SOURCES)

format: setup
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .
	@$(BIN)/clang-format -i $(CXX_SOURCES)

generate: setup  ## Bring generated/ and the pages of findings up to date
	$(BIN)/srgen generate --strict
	$(BIN)/python scripts/findings/render.py

speed: setup  ## srgen beside torchgen's generator
	$(BIN)/python benchmarks/speed.py

CARRIED ?= build/carried
gather:  ## What gpu-check needs beside torch, for a machine with no network
	PYTHON="$(PYTHON)" sh scripts/gather-for-gpu-check.sh "$(CARRIED)"

# Installs nothing: PYTHON has torch, and PREFIX has the C++ libraries.
PREFIX ?= $(CARRIED)/usr
DEVICE ?= cuda
RESULTS ?= build/gpu-check
TIME ?= 420
AOTI_TIME ?= 150
AOTI_OPS ?= sin.default,mm.default,sum.dim_IntList,_softmax.default
OFFLINE_SRGEN = PYTHONPATH="$(abspath codegen):$(abspath $(CARRIED))/python" \
  CMAKE_PREFIX_PATH="$(abspath $(PREFIX))" $(PYTHON) -m srgen
gpu-check:
	$(OFFLINE_SRGEN) device-check --device $(DEVICE) --results "$(RESULTS)" --time $(TIME) \
	  --timeout 60 $(TEST_FLAGS); status=$$?; \
	[ $$status -gt 1 ] || [ $(DEVICE) = meta ] || [ $(AOTI_TIME) = 0 ] || \
	  timeout --signal INT $(AOTI_TIME) env $(OFFLINE_SRGEN) test --runtime aoti --device $(DEVICE) \
	    --ops $(AOTI_OPS) --json "$(RESULTS)/aoti.json" || status=1; exit $$status

setup: $(VENV)/installed
	@sh scripts/system-packages.sh libraries
	@$(BIN)/python -m compileall -q codegen  # as pip does for any other install

$(VENV)/installed: pyproject.toml
	@PYTHON="$(PYTHON)" sh scripts/system-packages.sh venv
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@
