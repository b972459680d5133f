"""Mistakes that make no foul. Each shows when a copy of the player is treated differently."""

from collections.abc import Mapping

import numpy as np

from blackjack_lab.check.moment import Fault, Moment, did
from blackjack_lab.check.scoreboard import Scoreboard
from blackjack_lab.exercise.games import NO_LIMIT, random_games
from blackjack_lab.exercise.question import Round
from blackjack_lab.exercise.seat import CompiledPlayer, Inputs, Seat
from blackjack_lab.gates.machine import Values

LANES = 512
LONGEST_GAME = 250  # hands
HANDS_OF_THE_NEXT_GAME = 10
# The inputs that mean nothing unless these others are high.
VALID_WITH = {"balance": ("enable",), "action": ("enable", "balanceRdy")}


class _SeatWithoutJunk(Seat):
    """It sees 0 on one port whenever that port means nothing."""

    def __init__(self, player: CompiledPlayer, lanes: int, port: str) -> None:
        super().__init__(player, lanes)
        self.port = port

    def show(self, inputs: Inputs) -> None:
        valid = all(inputs[flag] for flag in VALID_WITH[self.port])
        super().show(inputs if valid else {**inputs, self.port: 0})


class _SeatFromPowerUp(Seat):
    """It is switched off and on again before each reset."""

    def __init__(self, player: CompiledPlayer, lanes: int) -> None:
        super().__init__(player, lanes)
        self.power_up = self.machine.state

    def clock(self, lanes: Values, inputs: Inputs, clocks: int = 1) -> None:
        if inputs["reset"]:
            chosen = np.packbits(lanes, bitorder="little")
            self.machine.state = self.power_up & chosen | self.machine.state & ~chosen
        super().clock(lanes, inputs, clocks)


def stray_influences(scoreboard: Scoreboard, registers: Mapping[str, list[int]]) -> list[Fault]:
    """Neither junk on a port nor an earlier game may change an answer.

    Half the lanes play a whole game and begin another. The rest are reset again and again.
    """
    rules, player, rng = scoreboard.rules, scoreboard.player, np.random.default_rng(3)
    games = random_games(rules, LANES, rows=16, first_seed=5 << 20)
    cut_short = rng.geometric(1 / 30, games.seed.shape)
    games = games.changed(most_questions=np.where(np.arange(LANES) % 2, cut_short, NO_LIMIT))
    games = games.in_company(rules, rng, most_seats=2)
    hands_left = LANES * (min(rules.hands or NO_LIMIT, LONGEST_GAME) + HANDS_OF_THE_NEXT_GAME)

    used, fresh = Seat(player, LANES), _SeatFromPowerUp(player, LANES)
    ports = [port for port in VALID_WITH if port in player.reads]
    seats = [used, fresh, *(_SeatWithoutJunk(player, LANES, port) for port in ports)]
    faults: dict[int, Fault] = {}  # the first of each twin
    for asked in scoreboard.play(games, seats, endless=True):
        for twin in range(1, len(seats)):
            if twin in faults or not asked.differs(twin).any():
                continue
            lane = int(asked.differs(twin).argmax())
            if seats[twin] is fresh:
                values, fresh_values = (seat.registers(registers, lane) for seat in (used, fresh))
                kept = [name for name in registers if values[name] != fresh_values[name]]
                text = _survives_reset(asked, lane, kept)
            else:
                text = _reads_junk(asked, lane, ports[twin - 2])
            faults[twin] = Fault(text, Moment.of(games, asked, lane))
        hands_left -= int(asked.betting.sum())
        if hands_left <= 0 or scoreboard.has_fouled:
            break
    return list(faults.values())


def _survives_reset(asked: Round, lane: int, kept: list[str]) -> str:
    suspects = f" (look at {', '.join(kept)})" if kept else ""
    return (
        f"some state survives reset{suspects}: {asked.question(lane)}, it {did(asked, lane)} if a "
        f"game came before, but {did(asked, lane, 1)} straight from power-up. "
        "Give each register a value at reset."
    )


def _reads_junk(asked: Round, lane: int, port: str) -> str:
    return (
        f"its answer {asked.question(lane)} depends on what {port} showed when it was not "
        f"this seat's. Read {port} only on a clock with {' and '.join(VALID_WITH[port])} high."
    )
