"""A player that takes `reset` to be active low, and so is held in reset all game."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from blackjack_lab.exercise.seat import CompiledPlayer, Seat
from blackjack_lab.gates.machine import Values
from blackjack_lab.importer.source import PlayerError

LANES = 2048
CLOCKS_TO_SETTLE, CLOCKS_WATCHED = 8, 8  # `reset` may pass through a synchroniser first
MOST_NAMES = 6


def refuse_if_held_in_reset(
    file: Path, player: CompiledPlayer, registers: Mapping[str, list[int]]
) -> None:
    """Look for a flip-flop that has only one value while `reset` is low, but runs while high."""
    held = _varying(player, reset=1) & ~_varying(player, reset=0)
    nets = {net for net, is_held in zip(player.circuit.flip_flops, held, strict=True) if is_held}
    if nets:
        names = [name for name, bits in registers.items() if nets.intersection(bits)]
        held_names = ", ".join(names[:MOST_NAMES]) or "its registers"
        raise PlayerError(
            f"{file}: it is held in reset all game: {held_names} can't "
            "change while reset is low. The polarity is wrong: the seat's reset is active high, "
            "so reset the registers when it is 1, as in `if (reset)` or `if reset = '1'`"
        )


def _varying(player: CompiledPlayer, *, reset: int) -> Values:
    """Whether each flip-flop differs between lanes that have random states and random inputs."""
    rng, seat, everyone = np.random.default_rng(5), Seat(player, LANES), np.ones(LANES, bool)
    seat.machine.state = rng.integers(256, size=seat.machine.state.shape, dtype=np.uint8)
    varying = np.zeros(len(player.circuit.flip_flops), bool)
    for clock in range(CLOCKS_TO_SETTLE + CLOCKS_WATCHED):
        inputs = {
            name: rng.integers(1 << len(nets), size=LANES)
            for name, nets in player.circuit.inputs.items()
        }
        # In half the lanes no hand starts, which would clear the random state.
        inputs["cgNewHand"][::2] = 0
        seat.clock(everyone, {**inputs, "reset": reset})
        if clock >= CLOCKS_TO_SETTLE:
            bits = seat.flip_flops()
            varying |= bits.min(axis=1) != bits.max(axis=1)
    return varying
