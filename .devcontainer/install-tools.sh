#!/bin/sh
# Turns a bare Debian 13 that has micromamba into the dev container. The Dockerfile runs it as root.
set -eu
export DEBIAN_FRONTEND=noninteractive

apt-get update
# cocotb has no wheel for Arm Linux, so pip compiles it there with g++ and Python's headers.
apt-get install -y --no-install-recommends \
  ca-certificates git less make openssh-client procps sudo \
  python3 python3-dev python3-venv g++ clang \
  iverilog ghdl gtkwave openfpgaloader z3
rm -rf /var/lib/apt/lists/*

# Debian 13's Verilator is too old for the benches.
export MAMBA_ROOT_PREFIX=/tmp/micromamba
micromamba create -y -q -p /opt/verilator --override-channels -c conda-forge 'verilator>=5.042'
rm -rf "$MAMBA_ROOT_PREFIX"
ln -s /opt/verilator/bin/verilator /usr/local/bin/

useradd --create-home --shell /bin/bash --uid 1000 --groups dialout student
echo 'student ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/student
chmod 440 /etc/sudoers.d/student
