# Every target sets up what it needs. `make run FILE=reviews.csv` opens your own documents.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
FLOW := tutorials/01-documents-to-a-map.ows
LOCALE := orangecontrib/zhtext/locale

ifeq ($(shell uname),Linux)
SCREEN := $(DISPLAY)$(WAYLAND_DISPLAY)
else
SCREEN := yes
endif

.PHONY: run test lint catalogue wheels setup system

run: setup
ifneq ($(SCREEN),)
	$(BIN)/zhtext $(if $(FILE),"$(FILE)")
else
	@echo "There is no display, so the flow runs without one and writes its results to out/."
	$(BIN)/zhtext run $(FLOW) --out out $(if $(FILE),--data "$(FILE)")
endif

test: setup
	$(BIN)/python -m pytest

lint: $(VENV)/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

# Adds the source's new texts to the Chinese catalogue and drops those that are gone.
catalogue: $(VENV)/installed
	$(BIN)/pybabel -q extract --no-location --project Orange3-ZhText -o $(VENV)/texts.pot orangecontrib
	$(BIN)/pybabel -q update --no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date \
		--no-wrap -l zh_CN -i $(VENV)/texts.pot -o $(LOCALE)/zh_CN.po

# One folder from which a computer like this one installs with no network.
wheels: $(VENV)/installed
	$(BIN)/python -m pip wheel --prefer-binary --wheel-dir wheels ".[qt]"

setup: $(VENV)/installed system

system: $(VENV)/installed
	@sh .ci/system-packages $(BIN)/python

$(VENV)/installed: pyproject.toml setup.py
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Python 3.11 or newer is needed. Name one: make PYTHON=python3.12"; exit 1; }
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --prefer-binary --editable ".[qt,dev]"
	touch $@
