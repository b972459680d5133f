from pathlib import Path

import pytest

from blackjack_tb.regression import BENCHES, run_benches


@pytest.mark.parametrize("bench", BENCHES)
def test_bench(bench, root):
    (result,) = run_benches([bench], seed=1)
    assert not result.failures, result.explain(result.failures[0])
    assert [str(hole) for hole in result.coverage.holes()] == []
    assert result.seedless_hits == len(result.coverage.declared), "coverage depends on the seed"

    assert 10_000 < Path(f"waves/{bench}.vcd").stat().st_size < 4_000_000
    for made in (Path(f"waves/{bench}.gtkw"), *Path("waves/names").iterdir()):
        assert made.read_text() == (root / made).read_text(), f"run `make sim` and commit {made}"
