PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
KERNELS := $(wildcard engine/*.pxd engine/*/kernels/*.py engine/*/kernels/*.pxd)

.PHONY: run test check format kernels clean

run: kernels
	@$(BIN)/puzzletui $(ARGS)

test: kernels
	$(BIN)/pytest -q -n auto $(ARGS)

check: kernels
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(VENV)/installed
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

kernels: build/kernels-built

$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --disable-pip-version-check "setuptools>=77" "Cython>=3.1,<4"
	$(BIN)/pip install --quiet --disable-pip-version-check --no-build-isolation --editable ".[dev]"
	@touch $@

# An old compiled module would hide its edited source.
build/kernels-built: $(VENV)/installed setup.py $(KERNELS)
	$(BIN)/python setup.py --quiet build_ext --inplace
	@mkdir -p build && touch $@

clean:
	rm -rf build dist *.egg-info
	find engine -name '*.so' -delete
