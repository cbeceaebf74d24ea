# Every target sets up what it needs. `make run FILE=reviews.csv` opens your own documents.
PYTHON ?= $(shell for python in python3 python3.12 python3.13 python3.11; do \
	$$python .ci/check_python.py 2>/dev/null && echo $$python && break; done)
VENV ?= .venv
# Where test-installer and test-wine keep their Oranges. ARGS goes to pytest.
ENVS ?= .envs
BIN := $(VENV)/bin
FLOW := tutorials/01-documents-to-a-map.ows
LOCALE := orangecontrib/zhtext/locale

ifeq ($(shell uname),Linux)
SCREEN := $(DISPLAY)$(WAYLAND_DISPLAY)
else
SCREEN := yes
endif

.PHONY: run test test-embed test-installer test-wine lint catalogue wheels setup system

run: setup
ifneq ($(SCREEN),)
	$(BIN)/zhtext $(if $(FILE),"$(FILE)")
else
	@echo "There is no display, so the flow runs without one and writes its results to out/."
	$(BIN)/zhtext run $(FLOW) --out out $(if $(FILE),--data "$(FILE)")
endif

test: setup
	@sh .ci/system-packages $(BIN)/python chromium
	$(BIN)/python -m pytest $(ARGS)

# With the real language model, which is downloaded once (480 MB) into Hugging Face's cache.
test-embed: setup $(VENV)/embed-installed
	$(BIN)/python -m pytest -m real_model $(ARGS)

# In an Orange with its installers' versions, after installing as the add-on dialog does.
test-installer: setup
	UV=$(abspath $(BIN))/uv sh .ci/test-installer $(ENVS)/installer $(ARGS)

# In the Windows build of that Orange, under Wine, as on a lab computer in China.
test-wine: $(VENV)/installed
	UV=$(abspath $(BIN))/uv sh .ci/test-wine $(ENVS)/wine $(ARGS)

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

$(VENV)/embed-installed: $(VENV)/installed
	$(BIN)/python -m pip install --prefer-binary --editable ".[embed]"
	touch $@

setup: $(VENV)/installed system

system: $(VENV)/installed
	@sh .ci/system-packages $(BIN)/python

$(VENV)/installed: pyproject.toml setup.py
	@$(or $(PYTHON),false) .ci/check_python.py || { echo "Orange needs Python 3.11, 3.12 or 3.13." \
		"Install one; if it is not found, name it: make PYTHON=/path/to/python3.12"; exit 1; }
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --prefer-binary --editable ".[qt,dev]"
	touch $@
