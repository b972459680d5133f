import signal
import subprocess
import sys

import pytest

from blackjack_tb.toolchain.errors import ToolError
from blackjack_tb.toolchain.workers import worker_pool

PARENT = """
import time
from blackjack_tb.toolchain.workers import worker_pool
if __name__ == "__main__":
    with worker_pool(1) as pool:
        pool.submit(int).result()
        print("working", flush=True)
        pool.submit(time.sleep, 600).result()
"""


def test_workers_end_when_their_command_is_killed():
    with subprocess.Popen([sys.executable, "-c", PARENT], stdout=subprocess.PIPE) as parent:
        assert parent.stdout.readline() == b"working\n"
        parent.kill()
        # A worker holds the pipe open for as long as it lives.
        assert parent.communicate(timeout=60)[0] == b""


def test_a_worker_that_is_killed_stops_the_command_with_one_line():
    with pytest.raises(ToolError, match="was killed"), worker_pool(1) as pool:
        pool.submit(signal.raise_signal, signal.SIGKILL).result()
