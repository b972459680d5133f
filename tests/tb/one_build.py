"""`one_build.py BENCH BUILD TEST` is `blackjack sim BENCH`, with one test on one build."""

import sys
from functools import partial

from blackjack_lab.cli import app
from blackjack_tb import launch
from blackjack_tb.plan import plan_of

bench, build, test = sys.argv[1:]
# The workers import this file too.
launch.run_tests = partial(launch.run_tests, environment={"COCOTB_TEST_FILTER": test})

if __name__ == "__main__":
    builds = plan_of(bench).builds
    for other in builds.keys() - {build}:
        del builds[other]
    app(["sim", bench])
