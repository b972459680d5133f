"""Whatever the registers hold at power-up, one clock of `globalReset` gives the model's game.

X in Icarus stands for every value at once, but an `if` on X takes its `else`, which can hide a
fault. Random values on the gates have no such blind spot.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from amaranth import Signal

from blackjack_hdl.baccarat import BaccaratTable
from blackjack_hdl.export import Netlist
from blackjack_hdl.table import Table
from blackjack_lab.engines.baccarat import BaccaratSetup
from blackjack_lab.engines.baccarat import model as baccarat_model
from blackjack_lab.engines.many_games import LANES, CheckedTable, Mismatch, compare
from blackjack_lab.gates.build import build
from blackjack_lab.gates.machine import Machine, Program
from blackjack_lab.tournament.seeds import game_seeds
from blackjack_models.baccarat.game import Coup
from blackjack_models.baccarat.signals import RESULT_PORTS, Winner
from blackjack_models.rules import PRESETS
from blackjack_models.streams import GENERATORS
from blackjack_tb.design import Design, verilog_name, verilog_of
from blackjack_tb.job import CLOCK_NS
from blackjack_tb.roster import PLAYERS, parse_seats
from blackjack_tb.simulation import LIST_FILE, Simulation, strip_initialisers
from blackjack_tb.templating import render
from blackjack_tb.toolchain import tools
from blackjack_tb.trace import TraceReader
from blackjack_tb.verdict import Verdict

CLOCKS_A_COUP = 100  # several times the usual; a table that takes longer is stuck
BETS = {Winner.PLAYER: 7, Winner.BANKER: 30, Winner.TIE: 2}


def checks(seed: int, *, quick: bool) -> list[Callable[[], Verdict]]:
    if quick:
        small = Design(replace(PRESETS["ece552"], hands=5), parse_seats("martingale"))
        return [
            partial(table_from_x, "ece552", small, seed),
            partial(table_from_random, "ece552", small, seed, trials=LANES),
        ]

    found: list[Callable[[], Verdict]] = []
    everyone = parse_seats(",".join(PLAYERS))
    for half, rng in enumerate(GENERATORS):
        for turn, (preset, rules) in enumerate(PRESETS.items()):
            design = Design(replace(rules, hands=100), everyone[(half + turn) % 2 :: 2], rng)
            short = replace(design, rules=replace(rules, hands=25))
            found.append(partial(table_from_x, preset, design, seed))
            found.append(partial(table_from_random, preset, short, seed, trials=512))
        setup = BaccaratSetup(coups=100, rng=rng, seed=seed, bets=BETS)
        found.append(partial(baccarat_from_x, setup))
        found.append(partial(baccarat_from_random, setup, trials=512))
    return [*found, partial(a_missing_reset_is_caught, seed)]


def table_from_x(preset: str, design: Design, seed: int) -> Verdict:
    verdict = partial(Verdict, f"Reset from X: {preset}, {design.rng}", scope=_scope(design))
    table = _without_initial_values("table", design.table())
    folder = table.compile()
    reader = TraceReader(table.outputs, len(design.seats))
    try:
        with tools.stream(["vvp", "-n", "harness.vvp", f"+seed={seed:x}"], cwd=folder) as trace:
            hands = compare(design, seed, reader, trace)
            trace.read()
    except Mismatch as mismatch:
        return verdict(False, str(mismatch))
    return verdict(True, f"{hands} hands as the model's, and no X on any output after the reset")


def table_from_random(preset: str, design: Design, seed: int, *, trials: int) -> Verdict:
    name = f"Reset from random values: {preset}, {design.rng}"
    table = CheckedTable(design)
    machine = scrambled(table.program, trials, seed)
    try:
        hands = sum(table.play(machine, game_seeds(seed, range(1, trials + 1)).tolist()))
    except Mismatch as mismatch:
        return Verdict(name, False, str(mismatch), _scope(design))
    evidence = f"{_starts(table.program, trials)}: all {hands:,} hands as the model's"
    return Verdict(name, True, evidence, _scope(design))


def baccarat_from_x(setup: BaccaratSetup) -> Verdict:
    table = _without_initial_values("baccarat", BaccaratTable(decks=setup.decks, rng=setup.rng))
    sources = table.sources | {
        "dump.v": render(
            "baccarat_watch.v",
            outputs=table.outputs,
            limit_ns=setup.coups * CLOCKS_A_COUP * CLOCK_NS,
        ),
        "harness.v": render(
            "baccarat_harness.v",
            settings={name: table.inputs[name] for name in setup.ports},
            results=RESULT_PORTS,
            clock_ns=CLOCK_NS,
            list_file=LIST_FILE,
        ),
    }
    folder = replace(table, top="harness", sources=sources).compile()
    settings = (f"+{name}={value}" for name, value in setup.ports.items())
    lines = tools.run(["vvp", "-n", "harness.vvp", *settings], cwd=folder).splitlines()

    faults = [line.removeprefix("fault: ") for line in lines if line.startswith("fault: ")]
    rows = [line.split() for line in lines if len(line.split()) == len(RESULT_PORTS)]
    fault = faults[0] if faults else _coups_differ(setup, [list(map(int, row)) for row in rows])
    evidence = f"{setup.coups} coups as the model's, and no X on any output after the reset"
    name = f"Reset from X: baccarat, {setup.rng}"
    return Verdict(name, not fault, fault or evidence, f"{setup.decks} decks")


def baccarat_from_random(setup: BaccaratSetup, *, trials: int) -> Verdict:
    name = f"Reset from random values: baccarat, {setup.rng}"
    verdict = partial(Verdict, name, scope=f"{setup.decks} decks")
    program = build(BaccaratTable(decks=setup.decks, rng=setup.rng), quick=True)
    machine = scrambled(program, trials, setup.seed)
    seeds = game_seeds(setup.seed, range(1, trials + 1))
    for port, value in setup.ports.items():
        machine[port] = value
    machine["seed"] = seeds
    machine["globalReset"] = 1
    machine.run(1)
    machine["globalReset"] = 0

    played: list[list[list[int]]] = [[] for _ in seeds]
    for _ in range(setup.coups):
        over, *results = machine.trace(["coupOver", *RESULT_PORTS], CLOCKS_A_COUP)
        for clock, copy in zip(*over.nonzero(), strict=True):
            played[copy].append([int(port[clock, copy]) for port in results])
        if machine["gameOver"].all():
            break
    tallies = {side: machine[side.tally_port] for side in Winner}
    for copy, (seed, rows) in enumerate(zip(seeds.tolist(), played, strict=True)):
        if fault := _coups_differ(replace(setup, seed=seed), rows):
            return verdict(False, fault)
        for side, tally in tallies.items():
            if tally[copy] != (wins := sum(Coup.from_ports(row).winner == side for row in rows)):
                return verdict(
                    False, f"seed {seed}: {side.tally_port} is {tally[copy]}, not {wins}"
                )
    coups = trials * setup.coups
    return verdict(True, f"{_starts(program, trials)}: all {coups:,} coups as the model's")


@dataclass(frozen=True)
class Forgetful(Design):
    """A planted fault: `globalReset` doesn't clear seat 1's tally of wins."""

    def table(self) -> Table:
        table = super().table()
        table.scoreKeeper.wins1 = table.bus["wins1"] = Signal.like(table.wins1, reset_less=True)
        return table


def a_missing_reset_is_caught(seed: int) -> Verdict:
    design = Forgetful(replace(PRESETS["ece552"], hands=5), parse_seats("basic"))
    from_x = table_from_x("ece552", design, seed)
    from_random = table_from_random("ece552", design, seed, trials=LANES)
    return Verdict(
        "Both reset checks catch a register that has no reset",
        not from_x.passed and not from_random.passed,
        f"From X: {from_x.evidence}. From random values: {from_random.evidence}",
        "the register is wins1",
    )


def scrambled(program: Program, copies: int, seed: int) -> Machine:
    """Copies of a circuit, with every flip-flop of each at a value of its own."""
    machine = Machine(program, copies)
    random = np.random.default_rng(seed)
    for slot in _flip_flops(program):
        program.layout.inputs["flip-flop"] = [slot]  # for a moment, it is set as an input is
        machine["flip-flop"] = random.integers(2, size=copies)
        del program.layout.inputs["flip-flop"]
    return machine


def _flip_flops(program: Program) -> range:
    """Their slots lie between the inputs' and the outputs'."""
    layout = program.layout
    return range(max(map(max, layout.inputs.values())) + 1, min(map(min, layout.outputs.values())))


def _without_initial_values(module: str, component: Table | BaccaratTable) -> Simulation:
    netlist = Netlist.of(component, verilog_name(module))
    return Simulation.of(module, strip_initialisers(verilog_of(netlist)))


def _coups_differ(setup: BaccaratSetup, rows: Sequence[Sequence[int]]) -> str:
    """Where the table's `RESULT_PORTS` part from the model's game, or nothing."""
    for number, (row, due) in enumerate(zip(rows, baccarat_model.play(setup), strict=False), 1):
        if (coup := Coup.from_ports(row)) != due:
            return f"seed {setup.seed}, coup {number}: the table gave {coup}, but the model {due}"
    return "" if len(rows) == setup.coups else f"seed {setup.seed}: {len(rows)} coups were played"


def _starts(program: Program, trials: int) -> str:
    return f"{trials} random starts of {len(_flip_flops(program)):,} flip-flops"


def _scope(design: Design) -> str:
    return f"{', '.join(seat.name for seat in design.seats)}; {design.rules.hands} hands a game"
