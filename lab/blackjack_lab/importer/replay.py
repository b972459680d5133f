"""Compares a player's gates with its source's own simulation, answer by answer."""

import re
from collections.abc import Sequence
from functools import cache

from blackjack_lab.importer.circuit import Circuit
from blackjack_lab.importer.exercise import Exercise
from blackjack_lab.importer.ports import ANSWERS, Port
from blackjack_lab.importer.source import (
    ANSWERS_FILE,
    PLAYS_DIFFERENTLY,
    STIMULUS_FILE,
    PlayerError,
    Source,
)
from blackjack_tb.protocol import Answer


def compare_with_source(source: Source, top: str, ports: Sequence[Port], circuit: Circuit) -> None:
    """Raises `PlayerError` at a difference. Each output that was ever X is a flaw."""
    if source.simulator is None:
        return
    exercise = Exercise(circuit, source.rules)
    runs = list(exercise.runs())
    inputs = [port for port in ports if port.is_input]
    outputs = [port for port in ports if port.role in ANSWERS]

    @cache
    def line(packed: int) -> str:
        values = ((min(exercise.unpack(packed, p.role), p.most), p.width) for p in inputs)
        return "".join(f"{value:0{width}b}" for value, width in values) + "\n"

    wired = sum(exercise.mask(port.role) for port in inputs)
    stimulus = [line(packed & wired) for run in runs for packed in run.inputs]
    (source.work / STIMULUS_FILE).write_text("".join(stimulus))
    (source.work / ANSWERS_FILE).touch()
    source.simulate(top, ports)
    answers = (source.work / ANSWERS_FILE).read_text().splitlines()
    if len(answers) != len(stimulus):
        raise PlayerError(f"{source.file}: it ended its own simulation after {len(answers)} clocks")

    unknown: set[str] = set()
    most_bet = (1 << source.rules.chip_bits) - 1
    start = 0
    for run in runs:
        for decision in run.decisions:
            for clock in decision.clocks:
                said, bet = run.outputs[clock]
                gates = {"pHit": said & 1, "pStand": said >> 1}
                if decision.answer is Answer.BET and said:
                    gates["bet"] = bet
                for port, text in zip(outputs, answers[start + clock].split(), strict=True):
                    if port.role not in gates:
                        continue
                    if "x" in text.lower() and port.role not in unknown:
                        unknown.add(port.role)
                        flaw = (
                            f"{port.name} is X (unknown) {decision.question}; give it, and each "
                            "register that it depends on, a value at reset"
                        )
                        source.flaws.append(("", flaw))
                    if min(_value(text), most_bet) != gates[port.role]:
                        raise PlayerError(
                            f"{source.file}: {PLAYS_DIFFERENTLY}: {decision.question}, "
                            f"{port.name} is {_value(text)} in {source.simulator} but "
                            f"{gates[port.role]} as gates. Look for a register with no reset, or "
                            "a signal missing from a sensitivity list"
                        )
        start += len(run.inputs)


def _value(text: str) -> int:
    """A bit that isn't 1 reads as 0, and so does a negative integer."""
    if re.fullmatch(r"#-?\d+", text):
        return max(int(text[1:]), 0)
    return int(re.sub("[^1]", "0", text), 2)
