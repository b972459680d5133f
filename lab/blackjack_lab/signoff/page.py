"""The sign-off's page."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import TypeVar

from blackjack_lab.signoff.mutation import tally
from blackjack_lab.signoff.run import MUTATION, Signoff
from blackjack_tb.mutation.campaign import Fate
from blackjack_tb.templating import render

T = TypeVar("T")


def signoff_page(signoff: Signoff) -> str:
    by_bench = _grouped(signoff.trials, lambda trial: trial.batch.bench)
    return render(
        "signoff.html",
        signoff=signoff,
        # One claim is often checked on many tables, each named after a colon.
        claims={
            name: _grouped(verdicts, lambda verdict: verdict.name.partition(":")[0])
            for name, verdicts in signoff.sections.items()
        },
        mutation=MUTATION,
        tallies={bench: tally(trials) for bench, trials in by_bench.items()}
        | {"all": tally(signoff.trials)},
        equivalent=[trial for trial in signoff.trials if trial.fate is Fate.EQUIVALENT],
    )


def _grouped(items: Iterable[T], key: Callable[[T], str]) -> dict[str, list[T]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups
