"""A table that keeps each seat's score, and many games played on it at once."""

from dataclasses import dataclass
from threading import Event

import numpy as np
from amaranth import Module, Signal
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out
from numpy.typing import NDArray

from blackjack_hdl.ports import of_seats, per_seat
from blackjack_lab.gates.build import build
from blackjack_lab.gates.machine import Machine
from blackjack_models.signals import SEED_BITS
from blackjack_tb.design import Design

Seeds = NDArray[np.uint64]
Scores = NDArray[np.float64]  # by figure, seat and game; whole numbers, ready to be multiplied
FIGURES = ("chips", "hands", "staked", "fouls", "played")
CHIPS, HANDS, STAKED, FOULS, PLAYED = range(len(FIGURES))

_SLICE = 4096  # clocks between two chances to stop
_SHORTEST_HAND = 4  # no hand takes fewer clocks
_MOST_POINTS = 100  # in the path of a game's chips


class ScoredTable(wiring.Component):
    """Plays one game from `seed`.

    A seat's `hands` are those that it began with chips, and it `played` those that it bet on.
    """

    def __init__(self, design: Design) -> None:
        rules, self.seats = design.rules, len(design.seats)
        assert rules.hands is not None
        self.table = design.table()
        super().__init__(
            {
                "globalReset": In(1),
                "seed": In(SEED_BITS),
                "gameOver": Out(1),
                **per_seat("chips", Out(rules.chip_bits), self.seats),
                **per_seat("hands", Out(rules.tally_bits), self.seats),
                **per_seat("staked", Out(range(rules.hands * rules.most_chips + 1)), self.seats),
                **per_seat("fouls", Out(rules.tally_bits), self.seats),
                **per_seat("played", Out(rules.tally_bits), self.seats),
            }
        )

    def elaborate(self, platform: object) -> Module:
        m = Module()
        m.submodules.table = table = self.table
        m.d.comb += [table.globalReset.eq(self.globalReset), table.seed.eq(self.seed)]
        shown = [f"{name}{n + 1}" for name in ("chips", "fouls") for n in range(self.seats)]
        m.d.comb += [getattr(self, name).eq(getattr(table, name)) for name in ("gameOver", *shown)]

        scores = zip(*(of_seats(self, name) for name in ("hands", "staked", "played")), strict=True)
        for index, (hands, staked, played) in enumerate(scores):
            bets = table.takeBet & (table.playerID == index + 1)
            stake = Signal.like(table.stake)
            with m.If(bets):
                m.d.comb += stake.eq(table.stake)
            m.d.sync += [
                hands.eq(hands + (table.takeAction & table.solvent[index])),
                staked.eq(staked + stake),
                played.eq(played + bets),
            ]
        return m


class Stopped(Exception):
    """The games were given up half way."""


@dataclass(frozen=True)
class Paths:
    """Each seat's chips as some games went on."""

    hands: list[int]  # played so far
    chips: NDArray[np.int64]  # by seat, entry of `hands`, and game


class Table:
    """A design on the gates. Each game starts from power-up, so none depends on another."""

    def __init__(self, design: Design, lanes: int | None = None) -> None:
        self.design = design
        self._program = build(ScoredTable(design), lanes)
        self._seats = range(1, len(design.seats) + 1)

    def play(self, seeds: Seeds, stop: Event | None = None) -> Scores:
        machine = self._start(seeds)
        while not machine["gameOver"].all():
            if stop and stop.is_set():
                raise Stopped
            machine.run(_SLICE, until="gameOver")
        return np.array([[machine[f"{name}{n}"] for n in self._seats] for name in FIGURES], float)

    def follow(self, seeds: Seeds) -> Paths:
        """Chips after each hand, or every so many of a long game. A game that ends keeps them."""
        rules = self.design.rules
        assert rules.hands is not None
        step = -(-rules.hands // _MOST_POINTS)
        marks = [*range(0, rules.hands, step), rules.hands]
        paths = np.zeros((len(self._seats), len(marks), len(seeds)), np.int64)
        names = [f"{name}{n}" for n in self._seats for name in ("hands", "chips")]
        games = np.arange(len(seeds))

        machine = self._start(seeds)
        while not machine["gameOver"].all():
            seen = machine.trace(names, 16, every=step * _SHORTEST_HAND)
            for path, hands, chips in zip(paths, seen[::2], seen[1::2], strict=True):
                for mark, held in zip((hands + step - 1) // step, chips, strict=True):
                    path[mark, games] = held
        for path, seat in zip(paths, self._seats, strict=True):
            over = np.array(marks)[:, None] >= machine[f"hands{seat}"]
            np.copyto(path, machine[f"chips{seat}"].astype(np.int64), where=over)
        return Paths(marks, paths)

    def _start(self, seeds: Seeds) -> Machine:
        machine = Machine(self._program, len(seeds))
        machine["seed"] = seeds
        machine["globalReset"] = 1
        machine.run(1)
        machine["globalReset"] = 0
        return machine
