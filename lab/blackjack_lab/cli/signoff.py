"""`blackjack signoff`."""

import json
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from blackjack_lab.cli import options

if TYPE_CHECKING:
    from blackjack_lab.signoff.run import Signoff


def signoff(
    quick: Annotated[
        bool, Option("--quick", help="A fixed sample of mutants, and the short proofs.")
    ] = False,
    seed: options.Seed = "1",
    as_json: options.Json = False,
) -> None:
    """Run mutants, proofs, and netlist, reset, randomness and Verilator checks."""
    number = options.parse_seed(seed)

    from blackjack_lab.cli.sim_report import progress_bar
    from blackjack_lab.signoff.page import signoff_page
    from blackjack_lab.signoff.run import sign_off
    from blackjack_tb.toolchain.cache import BUILD
    from blackjack_tb.toolchain.whole_file import write_whole

    page = BUILD / "signoff" / ("quick.html" if quick else "signoff.html")
    page.parent.mkdir(parents=True, exist_ok=True)
    page.unlink(missing_ok=True)  # or a run that stops would leave an earlier pass
    with progress_bar() as progress:
        result = sign_off(number, quick=quick, progress=progress)
    write_whole(page, signoff_page(result))
    if as_json:
        print(json.dumps(_as_json(result)))
    _show(result, f"Report: {page}", to_stderr=as_json)
    raise typer.Exit(1 if result.failures else 0)


def _as_json(result: "Signoff") -> dict[str, object]:
    from blackjack_lab.signoff.mutation import tally
    from blackjack_lab.signoff.run import PROOFS

    statuses = {
        section: [{"name": v.name, "status": "pass" if v.passed else "fail"} for v in verdicts]
        for section, verdicts in result.sections.items()
    }
    return {
        "seed": result.seed,
        "passed": not result.failures,
        "proofs": statuses.pop(PROOFS),
        "checks": [status for own in statuses.values() for status in own],
        "mutants": tally(result.trials),
        "survivors": [
            {"bench": trial.batch.bench, "line": trial.mutant.line, "change": trial.mutant.change}
            for trial in result.survivors
        ],
    }


def _show(result: "Signoff", footer: str, *, to_stderr: bool) -> None:
    from blackjack_lab import display
    from blackjack_lab.signoff.run import MUTATION

    def say(text: str, colour: str | None = None) -> None:
        display.say(text, colour, to_stderr=to_stderr)

    for section, verdicts in result.sections.items():
        passed = sum(verdict.passed for verdict in verdicts)
        say(f"{section:<17}{passed}/{len(verdicts)}", "green" if passed == len(verdicts) else "red")
    say(f"\n{result.sections[MUTATION][0].evidence}")
    for trial in result.survivors:
        say(f"  survived the {trial.batch.bench} bench: {trial.mutant.line}: {trial.mutant.change}")
    for verdict in result.failures:
        say(f"FAILED: {verdict.name}\n  {verdict.evidence}", "red")
    if not result.failures:
        kind = "quick sign-off" if result.quick else "sign-off"
        say(f"The {kind} passed (seed {result.seed}) in {result.seconds:.0f} s.", "green")
    say(footer)
