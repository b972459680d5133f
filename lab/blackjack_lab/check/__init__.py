"""`blackjack check`: tries a user's player, and reports in a student's terms."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from blackjack_lab.check import faults
from blackjack_lab.check.moment import write_moment
from blackjack_lab.entrants import Entrant
from blackjack_lab.importer import import_player
from blackjack_lab.importer.exercise import Exercise, Run
from blackjack_lab.importer.hardware import GatePlayer
from blackjack_lab.importer.source import PlayerError
from blackjack_lab.synth.yosys import ice40_luts
from blackjack_models.errors import InputError
from blackjack_models.hands import high_value
from blackjack_models.rules import Rules
from blackjack_tb.benches.stimulus import OPEN_TOTALS, total_bin
from blackjack_tb.protocol import Answer
from blackjack_tb.toolchain.cache import BUILD

MOMENTS = BUILD / "check"
UP_CARDS = range(2, 12)


@dataclass
class Report:
    name: str
    problems: list[str] = field(default_factory=list)
    luts: int | None = None
    chart: dict[str, str] = field(default_factory=dict)  # by total, a letter for each up-card
    answer_clocks: tuple[float, int] | None = None  # the mean and the most; 1 is at once
    decisions: int = 0

    @property
    def passed(self) -> bool:
        return not self.problems


def check_player(entrant: Entrant, rules: Rules, like: faults.Reference | None) -> Report:
    try:
        report, exercise, _ = try_player(entrant, rules, like)
    except PlayerError as error:
        return Report(entrant.name, error.problems)
    report.luts = ice40_luts(GatePlayer(exercise.circuit, rules)).logic
    return report


def reference(entrant: Entrant, rules: Rules) -> faults.Reference:
    """The player that `--like` names. A faulty one would fail every sound player."""
    if entrant.file is None:
        return faults.Reference.modelled(entrant.seat(rules), rules)
    try:
        report, _, runs = try_player(entrant, rules, None)
        problems = report.problems
    except PlayerError as error:
        problems = error.problems
    if problems:
        headline = f"--like {entrant.name} fails the check itself, so nothing was compared with it"
        raise InputError("\n  ".join([headline, *problems]))
    return faults.Reference(entrant.name, {run.trial.number: run.decisions for run in runs})


def try_player(
    entrant: Entrant, rules: Rules, like: faults.Reference | None
) -> tuple[Report, Exercise, list[Run]]:
    """All but its size. Raises `PlayerError` if it can't play at all."""
    assert entrant.file is not None
    player = import_player(entrant.file, rules)
    exercise = Exercise(player.circuit, rules)
    runs = list(exercise.runs())
    found = [
        *faults.leftover_answers(exercise, runs),
        *faults.fouls(runs),
        *faults.no_bets(runs),
        *faults.use_of_junk(exercise, runs),
        *faults.surviving_state(exercise, runs),
    ]
    if like and not found:  # a broken player differs everywhere, which says nothing
        found += faults.differences(like, runs)

    report = Report(entrant.name, list(player.flaws))
    for number, fault in enumerate(found, 1):
        vcd = MOMENTS / f"{_file_stem(entrant.file)}-{number}.vcd"
        write_moment(vcd, exercise, fault.run, fault.decision)
        report.problems.append(f"{entrant.file}: {fault.text} See it: blackjack waves {vcd}")

    waits = [len(decision.clocks) for run in runs for decision in run.decisions]
    report.decisions = len(waits)
    if not any(fault.breaks_protocol for fault in found):
        report.chart = _chart(runs)
        report.answer_clocks = (sum(waits) / len(waits), max(waits))
    return report, exercise, runs


def _file_stem(file: Path) -> str:
    """Safe to paste into a shell, and different for every file."""
    digest = hashlib.sha256(bytes(file.resolve())).hexdigest()[:6]
    return f"{re.sub(r'[^A-Za-z0-9]+', '_', file.stem)[:40]}-{digest}"


def _chart(runs: Sequence[Run]) -> dict[str, str]:
    """H, S, ? where it did both, and . where it was never asked."""
    seen: dict[tuple[str, int], set[str]] = defaultdict(set)
    for decision in (decision for run in runs for decision in run.decisions):
        if cards := decision.question.cards:
            cell = total_bin(cards), high_value(decision.question.view.dealerShow)
            seen[cell].add("H" if decision.answer is Answer.HIT else "S")

    def letter(answers: set[str]) -> str:
        return "?" if len(answers) > 1 else min(answers, default=".")

    return {total: "".join(letter(seen[total, up]) for up in UP_CARDS) for total in OPEN_TOTALS}
