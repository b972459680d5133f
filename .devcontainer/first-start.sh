#!/bin/sh
# Runs once in a new container, as its user, in the project's folder.
set -eu

make lab
echo ". '$PWD/.venv/bin/activate'" >>~/.bashrc
