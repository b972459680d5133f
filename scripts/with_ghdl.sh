#!/bin/sh
# Runs a command with the GHDL of another Debian release first on the PATH:
#   sh scripts/with_ghdl.sh trixie .venv/bin/pytest -k vhd
# bullseye has GHDL 1.0, bookworm 2.0, trixie 5.0 and forky 6.0. It comes from this machine's own
# Debian mirror, and is unpacked with its libraries under build/ghdl/. It needs no root.
set -eu

suite=${1:?name a Debian release, and then a command}
shift
prefix=$(cd "$(dirname "$0")/.." && pwd -P)/build/ghdl/$suite

not_here() {
  echo "Not run with Debian $suite's GHDL, because $1. To try another GHDL, put it first on the PATH and run: $command" >&2
  exit 0
}

# Apt with sources, lists and a list of installed packages that are ours alone.
our_apt() {
  apt-get -qq -o Dir::Etc::SourceList="$new/apt/sources.list" -o Dir::Etc::SourceParts=- \
    -o Dir::State="$new/apt" -o Dir::State::Status="$new/apt/status" -o Dir::Cache="$new/apt" \
    -o APT::Sandbox::User="$(id -un)" "$@"
}

fetch() {
  command -v apt-get >/dev/null || not_here "this machine has no apt"
  [ "$(dpkg --print-architecture)" = amd64 ] || not_here "its self-contained build is only for x86-64"
  grep -qx ID=debian /etc/os-release || not_here "this machine's mirror is not Debian's"
  # shellcheck disable=SC2016 # apt fills these in
  mirror=$(apt-get indextargets --no-release-info --format '$(RELEASE) $(REPO_URI)' |
    awk -v ours="$(. /etc/os-release && echo "${VERSION_CODENAME:-}")" \
      '$1 == ours || $1 ~ /^(oldstable|stable|testing|unstable|sid)$/ { print $2; exit }')
  [ -n "$mirror" ] || not_here "apt's sources name no Debian mirror"

  echo "Fetching Debian $suite's GHDL into $prefix" >&2
  new=$prefix.new
  rm -rf "$new"
  mkdir -p "$new/apt/lists/partial" "$new/apt/archives/partial" "$new/bin"
  : >"$new/apt/status"
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" >"$new/apt/sources.list"
  our_apt update --error-on=any
  our_apt install --download-only --no-install-recommends ghdl-mcode
  for package in "$new"/apt/archives/*.deb; do
    dpkg-deb --extract "$package" "$new"
  done
  rm -r "$new/apt"

  # It needs that release's C library, and so that release's loader.
  loader=$(cd "$new" && find . -path '*/x86_64-linux-gnu/ld-linux-x86-64.so.2')
  cat >"$new/bin/ghdl" <<END
#!/bin/sh
root=\${0%/bin/ghdl}
GHDL_PREFIX=\$root/usr/lib/ghdl/mcode/vhdl exec "\$root/$loader" \\
  --library-path "\$root/usr/lib/x86_64-linux-gnu:\$root/lib/x86_64-linux-gnu" "\$root/usr/bin/ghdl-mcode" "\$@"
END
  chmod +x "$new/bin/ghdl"
  mv "$new" "$prefix"
}

command=$*
if [ "$(. /etc/os-release 2>/dev/null && echo "${VERSION_CODENAME:-}")" = "$suite" ]; then
  not_here "that is this machine's own, which the other tests use"
fi
[ -d "$prefix" ] || fetch
PATH=$prefix/bin:$PATH
ghdl --version | head -n 1 >&2
exec "$@"
