PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
PIP := PUZZLETUI_SKIP_KERNELS=1 $(BIN)/pip install --quiet --disable-pip-version-check
KERNELS := $(wildcard engine/*.pxd engine/*/kernels/*.py engine/*/kernels/*.pxd)

.PHONY: run test check format kernels clean

run: kernels
	@$(BIN)/puzzletui $(ARGS)

test: $(VENV)/installed kernels
	$(BIN)/pytest -q -n auto $(ARGS)

check: $(VENV)/installed kernels
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(VENV)/installed
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

kernels: build/kernels-built

# What the app needs.
$(VENV)/runnable: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "puzzletui needs Python 3.11 or later. Name one: make PYTHON=python3.13"; exit 1; }
	@echo "Installing the Python packages into $(VENV)"
	@$(PYTHON) -m venv $(VENV)
	@$(PIP) "setuptools>=77.0.1" "Cython>=3.3.2,<4"
	@$(PIP) --no-build-isolation --editable .
	@touch $@

# That, and the tools for tests and checks.
$(VENV)/installed: $(VENV)/runnable
	@echo "Installing the development tools into $(VENV)"
	@$(PIP) --no-build-isolation --editable ".[dev]"
	@touch $@

# An old compiled module would hide its edited source.
build/kernels-built: $(VENV)/runnable setup.py $(KERNELS)
	@echo "Building the kernels. The first time takes a few minutes; after that, only changes are built."
	@$(BIN)/python setup.py --quiet build_ext --inplace
	@mkdir -p build && touch $@

clean:
	rm -rf build dist *.egg-info
	find engine -name '*.so' -delete
