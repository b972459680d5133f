"""Judges a mutation campaign."""

from collections import Counter
from collections.abc import Sequence

from blackjack_tb.mutation.campaign import Fate, Trial
from blackjack_tb.verdict import Verdict

LEAST_CAUGHT_PERCENT = 99  # of those that aren't proved equivalent
LEAST_MUTANTS = 1000


def tally(trials: Sequence[Trial]) -> dict[str, int]:
    fates = Counter(trial.fate for trial in trials)
    return {"total": len(trials)} | {fate.value: fates[fate] for fate in Fate}


def verdict(trials: Sequence[Trial], *, quick: bool) -> Verdict:
    total, caught, equivalent, survived = tally(trials).values()
    live = caught + survived
    enough = live > 0 and (quick or total >= LEAST_MUTANTS)
    evidence = (
        f"Of {total:,} mutants, {equivalent} are proved equivalent. The benches caught {caught:,} "
        f"of the other {live:,} ({caught / max(live, 1):.2%})."
    )
    scope = "A fixed sample from a few modules." if quick else "Every module that has a bench."
    return Verdict(
        f"The benches catch at least {LEAST_CAUGHT_PERCENT}% of mutants",
        enough and 100 * caught >= LEAST_CAUGHT_PERCENT * live,
        evidence,
        f"{scope} A mutant that hangs its bench, or whose proof runs out of time, is a survivor.",
    )
