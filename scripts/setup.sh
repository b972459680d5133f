#!/bin/sh
# Makes .venv and installs the project into it, with one extra if it is named: setup.sh [dev]
# Set PYTHON to choose the interpreter.
set -eu

stop() {
  echo "$1" >&2
  exit 1
}

new_enough() {
  "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

choose_python() {
  for python in ${PYTHON:-python3 python3.13 python3.12 python3.11 python}; do
    new_enough "$python" && return
  done
  stop "Python 3.11 or later is needed; install it, or name it: make PYTHON=/path/to/python3.11"
}

# An environment belongs to the folder it was made in. A copied one would run the old source.
if [ "$(cat .venv/home 2>/dev/null)" != "$(pwd -P)" ] || ! new_enough .venv/bin/python; then
  choose_python
  echo "Making .venv with $("$python" --version)" >&2
  "$python" -m venv --clear .venv >/dev/null 2>&1 ||
    stop "$python can't make a virtual environment; on Debian or Ubuntu run: sudo apt-get install python3-venv"
  pwd -P >.venv/home
fi

extra=${1:-}
stamp=.venv/installed-${extra:-base}
wanted=$(cat pyproject.toml constraints.txt | cksum)
if [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ]; then
  echo "Installing Python packages into .venv" >&2
  .venv/bin/python -m pip install --quiet --no-compile --disable-pip-version-check \
    --constraint constraints.txt --editable ".${extra:+[$extra]}" >&2
  # pip would use one core, and leave out an editable package.
  .venv/bin/python -m compileall -qq -j0 -x /tests/ .venv/lib py_models hdl tb lab || true
  echo "$wanted" >"$stamp"
  echo "$wanted" >.venv/installed-base
fi
