"""Runs a command for stopwatch.py: meter.py INPUT OUTPUT COMMAND...

A child's peak memory starts from its parent's, so the parent must be as small as this.
"""

import resource
import subprocess
import sys
import time
from pathlib import Path

if __name__ == "__main__":
    typed, said, *command = sys.argv[1:]
    with Path(typed).open("rb") as stdin, Path(said).open("wb") as stdout:
        start = time.perf_counter()
        status = subprocess.call(command, stdin=stdin, stdout=stdout)
        seconds = time.perf_counter() - start
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    print(f"\n{status} {seconds} {peak if sys.platform == 'darwin' else peak * 1024}")
