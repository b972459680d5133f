#!/bin/sh
# After `make lab`: writes a player in each language, checks it, and holds a small tournament.
set -eu

PATH="$PWD/.venv/bin:$PATH"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

for language in verilog vhdl amaranth; do
  blackjack new-player "in_$language" --lang "$language"
done
for player in in_*; do
  blackjack check "$player"
done
blackjack tournament in_* basic --games 1000
