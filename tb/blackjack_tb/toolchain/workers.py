"""A pool of processes, one to a core."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress

from blackjack_tb.toolchain.errors import ToolError


def _start_worker() -> None:
    def outlive_nobody() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()  # it was killed, and couldn't stop us itself
        os.killpg(0, signal.SIGKILL)

    os.setpgrp()
    threading.Thread(target=outlive_nobody, daemon=True).start()


@contextmanager
def worker_pool(jobs: int) -> Iterator[ProcessPoolExecutor]:
    """For so many jobs. If the block ends early, the workers and their programs are stopped."""
    count = min(os.cpu_count() or 1, jobs)
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start_worker)

    # Each worker leads a process group, so Ctrl-C reaches only us. Until it does, it ignores it.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    for _ in range(count):
        pool.submit(int)
    signal.signal(signal.SIGINT, handler)

    try:
        yield pool
    except BaseException as error:
        for worker in set(multiprocessing.active_children()) - others:
            with suppress(ProcessLookupError, PermissionError):
                assert worker.pid
                os.killpg(worker.pid, signal.SIGKILL)
            worker.kill()
        if isinstance(error, BrokenProcessPool):
            raise ToolError("one of our processes was killed; is memory running out?") from None
        raise
    finally:
        pool.shutdown(cancel_futures=True)
