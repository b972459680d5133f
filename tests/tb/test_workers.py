import subprocess
import sys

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
