"""Runs a command for stopwatch.py: meter.py INPUT OUTPUT COMMAND...

A child's peak memory starts from its parent's, so the parent must be as small as this.
"""

import resource
import subprocess
import sys
import time
from pathlib import Path


def peak_megabytes(who: int) -> float:
    return resource.getrusage(who).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


if __name__ == "__main__":
    typed, said, *command = sys.argv[1:]
    with Path(typed).open("rb") as stdin, Path(said).open("wb") as stdout:
        start = time.perf_counter()
        status = subprocess.call(command, stdin=stdin, stdout=stdout)
        seconds = time.perf_counter() - start
    print(f"\n{status} {seconds} {peak_megabytes(resource.RUSAGE_CHILDREN)}")
