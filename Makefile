PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
PIP := PUZZLETUI_SKIP_KERNELS=1 $(BIN)/pip install --quiet --disable-pip-version-check
KERNELS := $(wildcard engine/*.pxd $(foreach end,py pxd h,engine/*/kernels/*.$(end) engine/*/kernels/*/*.$(end)))

.PHONY: run test check format signatures pictures kernels clean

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

signatures: $(VENV)/installed kernels
	$(BIN)/python -m tests.strength.signatures

pictures: $(VENV)/installed kernels
	$(BIN)/python docs/pictures.py $(ARGS)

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
	@echo "Building the kernels. The first time takes about a minute; after that, only changes are built."
	@$(BIN)/python setup.py --quiet build_ext --inplace
	@mkdir -p build && touch $@

clean:
	rm -rf build dist *.egg-info
	find engine -name '*.so' -delete

# A copy of the project whose kernels are built with AddressSanitizer and UBSan. It needs GCC on Linux.
SANITIZED := build/sanitize
KERNEL_MODULES := $(filter-out %/__init__.py,$(filter %.py,$(KERNELS)))
.PHONY: sanitize sanitized-kernels fuzz

sanitize: $(VENV)/installed kernels
	$(MAKE) sanitized-kernels
	find $(SANITIZED) -type f ! -name '*.so' -delete
	tar -c --exclude='*.so' --exclude=__pycache__ $(filter-out build dist,$(wildcard *)) | tar -x -C $(SANITIZED)
	cd $(SANITIZED) && PYTHONPATH="$$PWD" PUZZLETUI_REFERENCE="$${PUZZLETUI_REFERENCE:-$(CURDIR)/../shared}" \
		LD_PRELOAD="$$(gcc -print-file-name=libasan.so)" ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 \
		UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1 "$(CURDIR)/$(BIN)/python" -m pytest -q --capture=sys $(ARGS)

sanitized-kernels: $(SANITIZED)/engine/_runtime.so $(KERNEL_MODULES:%.py=$(SANITIZED)/%.so)

$(SANITIZED)/%.so: build/cython/%.c
	@mkdir -p $(@D)
	gcc -shared -fPIC -O1 -g1 -w -fsanitize=address,undefined $< -o $@ \
		-I"$$($(BIN)/python -c 'import sysconfig; print(sysconfig.get_path("include"))')"

fuzz: kernels
	$(BIN)/pip install --quiet --disable-pip-version-check atheris
	for reader in $(or $(READERS),$$($(BIN)/python -m tests.fuzz.readers)); do \
		mkdir -p build/fuzz/$$reader && $(BIN)/python -m tests.fuzz.run $$reader build/fuzz/$$reader \
			-artifact_prefix=build/fuzz/ -max_total_time=25 -timeout=10 $(ARGS) || exit; \
	done
