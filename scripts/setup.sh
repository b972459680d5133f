#!/bin/sh
# Makes .venv and installs the project into it, with one extra if it is named: setup.sh [dev]
# Set PYTHON to choose the interpreter. A .venv that doesn't work is made again.
set -eu

extra=${1:-}
SECOND_BEST=3 # as in check_python.py
# An environment belongs to one folder and one kind of machine. A copy would run the old source.
home="$(pwd -P) on $(uname -sm)"

stop() {
  echo "$1" >&2
  exit 1
}

# Sets `status`, and `answer` to the interpreter's real path or to what is wrong with it.
check_python() {
  status=0
  answer=$("$1" -I scripts/check_python.py "$extra" 2>/dev/null) || status=$?
}

# Sets `python` to the first of these that suits, or else to the first that will do.
choose_python() {
  python='' faults=''
  for candidate in "$@"; do
    check_python "$candidate"
    case $status in
      0) python=$answer && return ;;
      "$SECOND_BEST") python=${python:-$answer} ;;
      *) faults="$faults${answer:+; $candidate $answer}" ;;
    esac
  done
  [ -n "$python" ] || stop "Python 3.11 to 3.14 is needed${faults:-; $1 is missing or too old}. \
Install one, or name it: make PYTHON=/path/to/python3"
}

venv_works() {
  [ "$(cat .venv/home 2>/dev/null)" = "$home" ] &&
    packages=$(.venv/bin/python -I scripts/check_venv.py 2>/dev/null)
}

make_venv() {
  if [ -L .venv ]; then
    stop ".venv is a link, and must be made again; remove the link"
  elif [ -e .venv ] && [ ! -f .venv/pyvenv.cfg ] && [ -n "$(ls -A .venv)" ]; then
    stop ".venv is not a virtual environment, so it is left alone; move it out of the way"
  fi
  echo "Making .venv with $("$python" --version)" >&2
  # pyvenv.cfg is there throughout, so that a .venv left half made is still known for one.
  mkdir -p .venv
  touch .venv/pyvenv.cfg
  rm -f .venv/home
  find .venv -mindepth 1 -maxdepth 1 ! -name pyvenv.cfg -exec rm -rf {} +
  said=$("$python" -m venv .venv 2>&1) ||
    stop "$python can't make .venv: $(echo "$said" | tail -n 1)"
  echo "$home" >.venv/home
}

install_packages() {
  echo "Installing Python packages into .venv" >&2
  .venv/bin/python -m pip install --quiet --no-compile --disable-pip-version-check \
    --constraint constraints.txt --editable ".${extra:+[$extra]}" >&2
  # pip would use one core, and leave out an editable package.
  .venv/bin/python -m compileall -qq -j0 -x /tests/ .venv/lib py_models hdl tb lab || true
  .venv/bin/python -I scripts/check_venv.py >.venv/packages ||
    stop "pip left a package in .venv incomplete; run this again"
}

own=''
if venv_works; then
  own=.venv/bin/python
fi
if [ -n "${PYTHON:-}" ]; then
  choose_python "$PYTHON"
else
  choose_python $own python3 python3.14 python3.13 python3.12 python3.11 python
fi
# shellcheck disable=SC3013 # every sh has -ef
if ! [ "$python" -ef "$own" ]; then
  make_venv
elif [ -f .venv/packages ] && grep -qvxF -e "$packages" .venv/packages; then
  rm -f .venv/installed-* # something that we installed has been uninstalled
fi

stamp=.venv/installed-${extra:-base}
wanted=$(cat pyproject.toml constraints.txt | cksum)
if [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ]; then
  install_packages
  echo "$wanted" >"$stamp"
  echo "$wanted" >.venv/installed-base
fi
