"""Lists the packages of the environment that runs it, or exits with 1 if one of them is broken."""

import csv
import sys
import sysconfig
from pathlib import Path

SITE = Path(sysconfig.get_path("purelib"))


def is_whole(package: Path) -> bool:
    """Looking for every file would be slow, so this looks for its commands and top folders."""
    if not ((package / "INSTALLER").exists() and (package / "RECORD").exists()):
        return False  # pip writes these last
    with (package / "RECORD").open(encoding="utf-8", newline="") as record:
        files = [row[0] for row in csv.reader(record) if row and "__pycache__" not in row[0]]
    wanted = {file if file.startswith("../") else file.partition("/")[0] for file in files}
    return all((SITE / name).exists() for name in wanted)


def main() -> int:
    packages = sorted(SITE.glob("*.dist-info"))
    names = [package.name.partition("-")[0] for package in packages]
    print(*names, sep="\n")
    # After an upgrade of Python, SITE is a folder that doesn't exist.
    return 0 if "pip" in names and all(map(is_whole, packages)) else 1


if __name__ == "__main__":
    sys.exit(main())
