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
    timeout-minutes: 30
    # Debian 12, for the Icarus and GHDL that the project is tested with. `make test` installs them.
    container:
      image: python:3.11-bookworm
      options: --init # reaps the programs that tests kill
    steps:
      - uses: actions/checkout@v5
      - run: make test
      - run: make test-long
