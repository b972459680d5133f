"""The moment when something went wrong, and its VCD."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
from vcd import VCDWriter

from blackjack_lab.exercise.driver import Driver
from blackjack_lab.exercise.games import Games
from blackjack_lab.exercise.question import Round
from blackjack_lab.exercise.seat import OUTPUTS, CompiledPlayer, Seat
from blackjack_lab.exercise.trace import RecordedSeat, Stretch
from blackjack_models.rules import Rules
from blackjack_tb.job import CLOCK_NS
from blackjack_tb.protocol import Answer
from blackjack_tb.toolchain.whole_file import whole_file

CLOCKS_BEFORE, CLOCKS_AFTER = 18, 3


@dataclass(frozen=True)
class Moment:
    """One question, as what it takes to play up to it again."""

    games: Games  # of one lane
    number: int  # of the round

    @classmethod
    def of(cls, games: Games, asked: Round, lane: int) -> "Moment":
        return cls(games.of_lanes([lane]), asked.number)


@dataclass(frozen=True)
class Fault:
    text: str
    moment: Moment


def did(asked: Round, lane: int, seat: int = 0) -> str:
    """What a seat did at a question, to go after its name."""
    answer = asked.answer(lane, seat)
    if answer is Answer.BET:
        return f"bets {asked.stakes(seat)[lane]}"
    return {Answer.HIT: "hits", Answer.STAND: "stands"}.get(answer, "fouls")


def write_moment(
    path: Path,
    moment: Moment,
    rules: Rules,
    player: CompiledPlayer,
    registers: Mapping[str, list[int]],
) -> None:
    """The seat's ports and the player's registers. `question` marks the one to look at."""
    ports = player.circuit.inputs | player.circuit.outputs
    widths = {"clock": 1, "question": 1} | {name: len(nets) for name, nets in ports.items()}
    widths |= {f"own_{name}": len(nets) for name, nets in registers.items()}
    clocks = _clocks_near(moment, rules, player, registers)

    with whole_file(path) as draft, draft.open("w") as file:
        with VCDWriter(file, timescale="1 ns", date="") as vcd:
            signals = {
                name: vcd.register_var("player", name, "wire", n) for name, n in widths.items()
            }
            for index, values in enumerate(clocks):
                for name, value in {**values, "clock": 1}.items():
                    vcd.change(signals[name], index * CLOCK_NS, value)
                vcd.change(signals["clock"], index * CLOCK_NS + CLOCK_NS // 2, 0)


def _clocks_near(
    moment: Moment, rules: Rules, player: CompiledPlayer, registers: Mapping[str, list[int]]
) -> Iterator[dict[str, int]]:
    trace, question = _play_again(moment, rules, player)
    seat, lane = Seat(player, 1), np.ones(1, bool)
    clock = 0
    for stretch in trace:
        inputs = dict(zip(player.circuit.inputs, stretch.inputs, strict=True))
        unshown = min(max(question.start - CLOCKS_BEFORE - clock, 0), stretch.clocks)
        seat.clock(lane, inputs, unshown)
        for shown in range(clock + unshown, clock + stretch.clocks):
            if shown == question.stop + CLOCKS_AFTER:
                return
            own = {f"own_{name}": value for name, value in seat.registers(registers, 0).items()}
            seat.clock(lane, inputs)
            outputs = {name: int(seat.machine[name][0]) for name in OUTPUTS}
            yield {**inputs, **own, **outputs, "question": shown in question}
        clock += stretch.clocks


def _play_again(
    moment: Moment, rules: Rules, player: CompiledPlayer
) -> tuple[Sequence[Stretch], range]:
    """The lane's clocks until the next question, and which of them are the moment's."""
    seat = RecordedSeat(player, 1, list(player.circuit.inputs))
    rounds = Driver(rules, moment.games, [seat], endless=True).play()
    list(islice(rounds, moment.number + 1))
    *earlier, question = seat.traces[0]
    start = sum(stretch.clocks for stretch in earlier)
    next(rounds)
    return seat.traces[0], range(start, start + question.clocks)
