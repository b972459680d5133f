"""`blackjack check`: tries a user's player, and reports in a student's terms."""

import hashlib
import re
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from blackjack_lab.check import habits, suites
from blackjack_lab.check.leftovers import leftover_answers
from blackjack_lab.check.moment import Fault, write_moment
from blackjack_lab.check.scoreboard import Reference, Scoreboard
from blackjack_lab.check.size import luts
from blackjack_lab.entrants import Entrant
from blackjack_lab.exercise.seat import CompiledPlayer
from blackjack_lab.gates.build import circuit_of
from blackjack_lab.importer import Imported
from blackjack_lab.importer.source import NotJudged, PlayerError
from blackjack_models.errors import InputError
from blackjack_models.rules import Rules
from blackjack_tb.toolchain.cache import BUILD

MOMENTS = BUILD / "check"


@dataclass
class Report:
    name: str
    problems: list[str] = field(default_factory=list)
    luts: int | None = None
    chart: dict[str, str] = field(default_factory=dict)  # by total, a letter for each up-card
    answer_clocks: tuple[float, int] | None = None  # the mean and the most; 1 is at once
    decisions: int = 0  # that were compared with the reference's, or else that were asked for
    judged: bool = True  # False if a fault of ours kept it from being tried

    @property
    def passed(self) -> bool:
        return not self.problems


def check_player(entrant: Entrant, rules: Rules, like: Reference | None) -> Report:
    return report_on(entrant, import_or_refuse(entrant, rules), rules, like)


def import_or_refuse(entrant: Entrant, rules: Rules) -> Imported | PlayerError:
    try:
        return entrant.imported(rules)
    except PlayerError as error:
        return error


def report_on(
    entrant: Entrant,
    imported: Imported | PlayerError,
    rules: Rules,
    like: Reference | None,
    *,
    helper: Executor | None = None,
) -> Report:
    """`helper` is an idle process, to share the work."""
    if isinstance(imported, PlayerError):
        return Report(entrant.name, imported.problems, judged=not isinstance(imported, NotJudged))
    with ThreadPoolExecutor() as pool:  # Yosys works on the size while the games are played
        size = pool.submit(luts, imported.circuit)
        report = try_player(entrant, imported, rules, like, helper)
        report.luts = size.result()
    return report


def reference(entrant: Entrant, rules: Rules) -> Reference:
    """The player that `--like` names. A faulty one would fail every sound player."""
    if entrant.file is None:
        hardware = entrant.seat(rules).hardware(rules)
        return Reference(entrant.name, CompiledPlayer(circuit_of(hardware, quick=True)))
    try:
        imported = entrant.imported(rules)
        problems = try_player(entrant, imported, rules, None).problems
    except PlayerError as error:
        problems = error.problems
    if problems:
        headline = f"--like {entrant.name} fails the check itself, so nothing was compared with it"
        raise InputError("\n  ".join([headline, *problems]))
    return Reference(entrant.name, CompiledPlayer(imported.circuit.for_engine()))


def try_player(
    entrant: Entrant,
    imported: Imported,
    rules: Rules,
    like: Reference | None,
    helper: Executor | None = None,
) -> Report:
    """All but its size."""
    assert entrant.file is not None
    circuit = imported.circuit
    player = CompiledPlayer(circuit.for_engine())
    report = Report(entrant.name, list(imported.flaws))

    found = list(leftover_answers(rules, player))  # it would also set off every other check
    if not found:
        scoreboard = Scoreboard(rules, player, like)
        found = _play_suites(scoreboard, circuit.registers, helper)
        report.decisions = scoreboard.compared if like else scoreboard.asked
        if scoreboard.has_played and not scoreboard.has_fouled:
            report.chart, report.answer_clocks = scoreboard.chart(), scoreboard.answer_clocks()

    for number, fault in enumerate(found, 1):
        vcd = MOMENTS / f"{_file_stem(entrant.file)}-{number}.vcd"
        write_moment(vcd, fault.moment, rules, player, circuit.registers)
        report.problems.append(f"{entrant.file}: {fault.text} See it: blackjack waves {vcd}")
    return report


def _play_suites(
    scoreboard: Scoreboard, registers: dict[str, list[int]], helper: Executor | None
) -> list[Fault]:
    """The simplest games come first, so that a fault's first example is an easy one."""
    rules, player = scoreboard.rules, scoreboard.player
    play_million = partial(suites.random_hands, rules, player, scoreboard.like)
    million = helper.submit(play_million).result if helper else play_million
    for suite in (suites.every_hand, suites.every_balance, suites.full_tables):
        suite(scoreboard)
        if scoreboard.has_fouled:
            return [*scoreboard.fouls()]
    strays = habits.stray_influences(scoreboard, registers)
    scoreboard.add(million())
    suites.every_count_of_hands(scoreboard)

    own_faults = [*scoreboard.fouls()] or [*scoreboard.no_bets(), *strays]
    return own_faults or [*scoreboard.differences()]  # a broken player differs everywhere


def _file_stem(file: Path) -> str:
    """Safe to paste into a shell, and different for every file."""
    digest = hashlib.sha256(bytes(file.resolve())).hexdigest()[:6]
    return f"{re.sub(r'[^A-Za-z0-9]+', '_', file.stem)[:40]}-{digest}"
