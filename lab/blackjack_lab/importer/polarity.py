"""A player that takes `reset` to be active low, and so is held in reset all game."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from blackjack_lab.exercise.seat import CompiledPlayer, Seat
from blackjack_lab.gates.machine import Values
from blackjack_lab.importer.source import PlayerError

LANES = 1024
CLOCKS_TO_SETTLE, CLOCKS_WATCHED = 5, 5  # `reset` may pass through a synchroniser first
MOST_NAMES = 6


def refuse_if_held_in_reset(
    file: Path, player: CompiledPlayer, registers: Mapping[str, list[int]]
) -> None:
    """Look for a flip-flop that is stuck while `reset` is low, but works while it is high."""
    rng = np.random.default_rng(5)
    seat, twin = Seat(player, LANES), Seat(player, LANES)
    for each in (seat, twin):
        each.machine.state = rng.integers(256, size=each.machine.state.shape, dtype=np.uint8)
    random_state = seat.machine.state

    # One that only holds its value during a reset, or only follows an input, isn't working.
    high, twins = (_watch(each, reset=1) for each in (seat, twin))
    changes, remembers = (high != high[0]).any(axis=(0, 2)), (high != twins).any(axis=(0, 2))
    # Some values come up only near the reset state, such as a wide counter's being small.
    after_reset = _watch(seat, reset=0)
    seat.machine.state = random_state
    low = np.concatenate([after_reset, _watch(seat, reset=0)])
    stuck = low.min(axis=(0, 2)) == low.max(axis=(0, 2))

    held = stuck & changes & remembers
    nets = {net for net, is_held in zip(player.circuit.flip_flops, held, strict=True) if is_held}
    if nets:
        names = [name for name, bits in registers.items() if nets.intersection(bits)]
        held_names = ", ".join(names[:MOST_NAMES]) or "its registers"
        raise PlayerError(
            f"{file}: it is held in reset all game: {held_names} can't "
            "change while reset is low. The polarity is wrong: the seat's reset is active high, "
            "so reset the registers when it is 1, as in `if (reset)` or `if reset = '1'`"
        )


def _watch(seat: Seat, *, reset: int) -> Values:
    """Its flip-flops by clock, flip-flop and lane, under random inputs that are always the same."""
    rng, everyone = np.random.default_rng(6), np.ones(LANES, bool)
    watched = []
    for clock in range(CLOCKS_TO_SETTLE + CLOCKS_WATCHED):
        ports = seat.player.circuit.inputs.items()
        inputs = {name: rng.integers(1 << len(nets), size=LANES) for name, nets in ports}
        inputs["cgNewHand"][::2] = 0  # in half the lanes, as it would clear the random state
        seat.clock(everyone, {**inputs, "reset": reset})
        if clock >= CLOCKS_TO_SETTLE:
            watched.append(seat.flip_flops())
    return np.array(watched)
