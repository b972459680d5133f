"""A VCD of the moment when something went wrong."""

from pathlib import Path

from vcd import VCDWriter

from blackjack_lab.importer.exercise import Decision, Exercise, Run
from blackjack_tb.job import CLOCK_NS

CLOCKS_BEFORE, CLOCKS_AFTER = 18, 3


def write_moment(path: Path, exercise: Exercise, run: Run, decision: Decision) -> None:
    """The seat's ports and the player's registers. `question` marks the one to look at."""
    circuit = exercise.circuit
    widths = {"clock": 1, "question": 1, **exercise.widths, "pHit": 1, "pStand": 1}
    widths["bet"] = exercise.rules.chip_bits
    widths |= {f"own_{name}": len(bits) for name, bits in circuit.registers.items()}
    first = max(decision.clocks.start - CLOCKS_BEFORE, 0)
    last = min(decision.clocks.stop + CLOCKS_AFTER, len(run.inputs))

    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w") as file, VCDWriter(file, timescale="1 ns", date="") as vcd:
        signals = {name: vcd.register_var("player", name, "wire", n) for name, n in widths.items()}
        for index, clock in enumerate(range(first, last)):
            said, bet = run.outputs[clock]
            values = {name: exercise.unpack(run.inputs[clock], name) for name in exercise.widths}
            values |= {f"own_{n}": v for n, v in circuit.register_values(run.states[clock]).items()}
            values |= {"pHit": said & 1, "pStand": said >> 1, "bet": bet}
            values |= {"clock": 1, "question": clock in decision.clocks}
            for name, value in values.items():
                vcd.change(signals[name], index * CLOCK_NS, value)
            vcd.change(signals["clock"], index * CLOCK_NS + CLOCK_NS // 2, 0)
