# Every target first makes .venv and installs the pinned versions into it.
PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --disable-pip-version-check --constraint constraints.txt

# Which build of torch: cpu, or cuda (several gigabytes). The choice is remembered: make demo TORCH=cuda
TORCH ?= $(or $(patsubst $(VENV)/installed-%,%,$(wildcard $(VENV)/installed-*)),cpu)
TORCH_VERSION := $(shell sed -n 's/^torch==//p' constraints.txt)
INSTALLED := $(VENV)/installed-$(TORCH)

.PHONY: demo install test lint lab benchmark pins

demo: $(INSTALLED)
	$(BIN)/geokit demo

install: $(INSTALLED)

test: lint
	OMP_NUM_THREADS=1 $(BIN)/pytest tests --nbval notebooks/[0-9]*.ipynb

lint: $(INSTALLED)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

lab: $(INSTALLED)
	$(BIN)/jupyter lab notebooks

# Needs Geometry3K: .venv/bin/geokit fetch
benchmark: $(INSTALLED)
	$(BIN)/python benchmarks/speed.py
	$(BIN)/python benchmarks/invariance.py
	$(BIN)/python benchmarks/proofs.py

# Record the versions that are in .venv as the tested ones.
pins:
	{ echo "# The tested versions. Written by: make pins"; $(BIN)/python -m pip freeze --exclude-editable \
		| grep -v -i -E '^(nvidia|cuda|triton)' | sed 's/+.*//'; } > constraints.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("geokit needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

# On Linux, PyPI's torch is the CUDA build. The CPU build comes from wherever pip already looks, or else from PyTorch.
# Elsewhere PyPI's torch has no CUDA.
$(INSTALLED): pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing into $(VENV). The first time takes a few minutes."
ifeq ($(TORCH)-$(shell uname -s),cpu-Linux)
	$(PIP) --quiet --no-deps torch==$(TORCH_VERSION)+cpu 2>/dev/null \
		|| $(PIP) --no-deps torch==$(TORCH_VERSION)+cpu --index-url https://download.pytorch.org/whl/cpu
else ifeq ($(TORCH),cuda)
	$(PIP) torch===$(TORCH_VERSION)
else ifneq ($(TORCH),cpu)
	$(error TORCH must be cpu or cuda, not $(TORCH))
endif
	$(PIP) --quiet --editable '.[dev]'
	rm -f $(VENV)/installed-*
	touch $@

.PHONY: notebooks assignments

# Store fresh outputs in the course's notebooks.
notebooks: $(INSTALLED)
	$(BIN)/python benchmarks/notebooks.py --store

# The students' versions, from the instructor's in teaching/source.
assignments: $(INSTALLED)
	cd teaching && ../$(BIN)/nbgrader generate_assignment '*' --no-db --force
	cp teaching/release/*/*.ipynb notebooks/assignments/
