# Every target first makes .venv and installs the pinned versions into it.
PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --disable-pip-version-check

# PINNED=no is for a machine that the pinned versions have no wheels for.
PINNED ?= yes
ifeq ($(PINNED),yes)
PIP += --constraint constraints.txt
else
PIP += --prefer-binary
endif

# An environment is kept until it is deleted, so one that another Python made must not pass for the one asked for.
ifneq ($(origin PYTHON),file)
ifneq ($(wildcard $(BIN)/pip),)
MISMATCH := $(shell $(PYTHON) scripts/preflight.py same $(VENV) 2>&1)
$(if $(MISMATCH),$(error $(MISMATCH)))
endif
endif

# Which build of torch: cpu, or cuda (several gigabytes). The choice is remembered: make demo TORCH=cuda
TORCH ?= $(or $(patsubst $(VENV)/installed-%,%,$(wildcard $(VENV)/installed-*)),cpu)
TORCH_VERSION := $(shell sed -n 's/^torch==//p' constraints.txt)
INSTALLED := $(VENV)/installed-$(TORCH)

.PHONY: demo install test lint lab benchmark pins

demo: $(INSTALLED)
	$(BIN)/geokit demo

install: $(INSTALLED)

test: lint
	OMP_NUM_THREADS=1 $(BIN)/pytest -n auto --maxprocesses 4 --dist loadscope tests --nbval notebooks/[0-9]*.ipynb

lint: $(INSTALLED)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

lab: $(INSTALLED)
	OMP_NUM_THREADS=$${OMP_NUM_THREADS:-1} $(BIN)/jupyter lab notebooks

# Needs Geometry3K: .venv/bin/geokit fetch
benchmark: $(INSTALLED)
	$(BIN)/python benchmarks/speed.py
	$(BIN)/python benchmarks/invariance.py
	$(BIN)/python benchmarks/proofs.py

# Record the versions that are in .venv as the tested ones.
pins:
	{ echo "# The tested versions. Written by: make pins"; $(BIN)/python -m pip freeze --exclude-editable \
		| grep -v -i -E '^(nvidia|cuda|triton)' | sed 's/+.*//'; } > constraints.txt

# Pip comes last, so a folder that a failure left half made is made again.
$(BIN)/pip:
ifeq ($(PINNED),yes)
	@$(PYTHON) scripts/preflight.py pins
endif
	$(PYTHON) -m venv $(VENV)

# On Linux, PyPI's torch is the CUDA build. The CPU build comes from wherever pip already looks, or else from PyTorch.
# Elsewhere PyPI's torch has no CUDA.
$(INSTALLED): pyproject.toml constraints.txt | $(BIN)/pip
ifeq ($(PINNED),yes)
	@$(BIN)/python scripts/preflight.py pins
endif
	@echo "Installing into $(VENV). The first time takes a few minutes."
ifeq ($(TORCH)-$(shell uname -s),cpu-Linux)
	$(PIP) --quiet --no-deps torch==$(TORCH_VERSION)+cpu 2>/dev/null \
		|| $(PIP) --no-deps torch --index-url https://download.pytorch.org/whl/cpu \
		|| { echo "No CPU build of torch could be fetched. Add TORCH=cuda for PyPI's, which needs no GPU." >&2; exit 1; }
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
	cd teaching && PATH="$(abspath $(BIN)):$$PATH" nbgrader generate_assignment '*' --no-db --force
	cp teaching/release/*/*.ipynb notebooks/assignments/

.PHONY: models models-dqn

# Retrain what ships in models/. Needs .venv/bin/geokit fetch --symbols, and geokit fetch formalgeo
models: models-dqn

# A run's folder goes once it is finished, so that only a stopped run is resumed.
train-dqn = OMP_NUM_THREADS=1 $(BIN)/geokit train dqn $(2) --out runs/$(1) --save models/$(1) && rm -r runs/$(1)

models-dqn: $(INSTALLED)
	$(call train-dqn,dqn,--preset deep)
	$(call train-dqn,dqn-seed1,--preset deep --seed 1)
	$(call train-dqn,dqn-seed2,--preset deep --seed 2)
	OMP_NUM_THREADS=1 $(BIN)/python benchmarks/ablations.py --jobs $(JOBS) && rm -r runs/ablations

# Both papers' tables on Geometry3K's test split: writes results/, docs/results.md and the executed notebook in runs/.
JOBS ?= 1
RETRAIN ?= False
IMAGES ?= False
.PHONY: reproduce models-gan
reproduce: $(INSTALLED)
	mkdir -p runs
	PATH="$(abspath $(BIN)):$$PATH" OMP_NUM_THREADS=1 papermill --log-output --no-progress-bar \
		notebooks/08_reproducing_the_papers.ipynb runs/reproduction.ipynb -p data test -p jobs $(JOBS) -r cluster '$(CLUSTER)' \
		-p retrain $(RETRAIN) -p images $(IMAGES) -r out results -r page docs/results.md -r models runs/retrained

models: models-gan
models-gan: $(INSTALLED)
	for model in gan gan-printed predictor; do \
		OMP_NUM_THREADS=1 $(BIN)/geokit train gan --preset $$model --jobs $(JOBS) --save models/$$model \
			--problems train+formalgeo:train+chains:1500+textbook:600 || exit 1; \
	done

.PHONY: models-diagram
models: models-diagram
models-diagram: $(INSTALLED)
	OMP_NUM_THREADS=1 $(BIN)/geokit train diagram --out runs/diagram && cp runs/diagram/*.safetensors models/

.PHONY: models-points
models: models-points
models-points: $(INSTALLED)
	OMP_NUM_THREADS=1 $(BIN)/geokit train points --jobs $(JOBS) --out runs/points --save models/points && rm -r runs/points
