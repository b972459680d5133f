name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    # Debian 12, for the Icarus and GHDL that the project is tested with. `make test` installs them.
    container:
      image: python:3.11-bookworm
      options: --init # reaps the programs that tests kill
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2 # `make test-long` gets Verilator with it
        with:
          init-shell: none
          generate-run-shell: false
      - run: make test
      - run: make test-long

  # What a student does. The whole suite isn't run here, because it tests Linux's confinement.
  macos:
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: ghdl/setup-ghdl@v1
        with:
          version: 6.0.0
          backend: llvm
          install-directory: ${{ runner.temp }}/ghdl
      - run: make sim BENCH=banker
      - run: make sim BENCH=banker SIM=verilator
      - run: make lab
      - run: sh scripts/try_the_lab.sh

  dev-container:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: devcontainers/ci@v0.3
        with:
          push: never
          runCmd: make sim BENCH=banker SIM=verilator && sh scripts/try_the_lab.sh
