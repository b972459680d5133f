"""What Verilator says: of the benches, of the toggling of the ports, and of the export's style."""

from collections.abc import Sequence

from blackjack_lab.signoff import toggles
from blackjack_models.rules import ECE552, PRESETS
from blackjack_tb import lint
from blackjack_tb.design import MODULES, Design, elaborate, verilog_name, verilog_of
from blackjack_tb.job import VERILATOR
from blackjack_tb.regression import BENCHES, BenchResult, Progress, run_benches
from blackjack_tb.roster import parse_seats
from blackjack_tb.toolchain import installer
from blackjack_tb.toolchain.cache import scratch
from blackjack_tb.toolchain.errors import ToolError
from blackjack_tb.verdict import Verdict

MOST_FINDINGS_SHOWN = 20
EXPORTS = {name: Design(rules) for name, rules in PRESETS.items()} | {
    "six seats and the LCG": Design(
        ECE552, parse_seats("martingale,spread,counter,watcher,streak,shark"), "lcg"
    )
}


def verdicts(seed: int, progress: Progress) -> list[Verdict]:
    if problem := installer.too_old("verilator"):
        raise ToolError(problem)
    runs = {
        each: run_benches(BENCHES, each, simulator=VERILATOR, progress=progress)
        for each in dict.fromkeys((toggles.SEED, seed))
    }
    return [
        bench_verdict([result for results in runs.values() for result in results]),
        toggles.toggle_verdict({result.name: result.toggles for result in runs[toggles.SEED]}),
        lint_verdict(progress),
    ]


def bench_verdict(results: Sequence[BenchResult]) -> Verdict:
    problems = []
    for result in results:
        if result.failures:
            problems.append(result.explain(result.failures[0]))
        else:
            problems += [f"{result.name}: {hole}" for hole in result.coverage.holes()]
    seeds = sorted({result.seed for result in results})
    evidence = (
        f"{sum(len(result.cases) for result in results)} tests of "
        f"{len({result.name for result in results})} benches passed under Verilator "
        f"{installer.version('verilator')}, with 100% coverage"
    )
    scope = (
        f"Seed {' and '.join(map(str, seeds))}. Verilator has no X, so a register that Icarus "
        "starts at X starts at random."
    )
    name = "The benches pass under a second simulator"
    return Verdict(name, not problems, "\n".join(problems) or evidence, scope)


def lint_verdict(progress: Progress) -> Verdict:
    problems: list[str] = []
    unwaived: set[lint.Finding] = set()
    with scratch() as work:
        (work / lint.WAIVER_FILE).write_text(lint.waiver_file())
        for done, (label, design) in enumerate(EXPORTS.items(), 1):
            for module in MODULES:
                file = work / f"{verilog_name(module)}.v"
                file.write_text("\n" + verilog_of(elaborate(module, design)))  # for the header
                problems += [f"{label}: {finding}" for finding in lint.lint(file, waived=True)]
                unwaived |= set(lint.lint(file, waived=False))
            progress(done, len(EXPORTS), f"lint, {label}")
    for waiver in lint.WAIVERS:
        problems += [f"the waiver of {p} is no longer needed" for p in waiver.unneeded(unwaived)]

    if len(problems) > MOST_FINDINGS_SHOWN:
        problems[MOST_FINDINGS_SHOWN:] = [f"and {len(problems) - MOST_FINDINGS_SHOWN} more"]
    evidence = (
        f"no warning from `verilator --lint-only -Wall` in {len(MODULES) * len(EXPORTS)} files, "
        f"with the {len(lint.WAIVERS)} waivers that `blackjack export --waivers` writes"
    )
    scope = [f"Every module, exported for each of: {', '.join(EXPORTS)}.", *map(str, lint.WAIVERS)]
    name = "The export passes Verilator's lint"
    return Verdict(name, not problems, "\n".join(problems) or evidence, "\n".join(scope))
