"""Baccarat on the synthesised table: one game coup by coup, or a thousand tables' tallies."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
from amaranth import Module
from amaranth.lib import wiring
from amaranth.lib.wiring import In

from blackjack_hdl.baccarat import BaccaratTable
from blackjack_lab.engines import card_window
from blackjack_lab.engines.baccarat import BaccaratSetup
from blackjack_lab.gates.build import build
from blackjack_lab.gates.machine import Machine
from blackjack_lab.tournament.seeds import game_seeds
from blackjack_models.baccarat.game import Coup
from blackjack_models.baccarat.signals import RESULT_PORTS, Winner

STRIDE = 2 * card_window.CARDS  # clocks between two visits from Python; a card takes two
TABLES = 1024


class Exposed(wiring.Component):
    """The table with only some of its ports, so that synthesis prunes what they don't need."""

    def __init__(self, decks: int, rng: str, ports: Iterable[str]) -> None:
        self.table = BaccaratTable(decks=decks, rng=rng)
        self.ports = {name: self.table.signature.members[name] for name in ("globalReset", *ports)}
        super().__init__({**self.ports, "window": card_window.PORT})

    def elaborate(self, platform: object) -> Module:
        m = Module()
        m.submodules.table = table = self.table
        for name, member in self.ports.items():
            inner, outer = getattr(table, name), getattr(self, name)
            m.d.comb += inner.eq(outer) if member.flow == In else outer.eq(inner)
        card_window.feed(m, table, self.window)
        return m


def play(setup: BaccaratSetup) -> list[Coup]:
    shown = ("coupOver", "listNext", *RESULT_PORTS)
    table = Exposed(setup.decks, setup.rng, [*setup.ports, *shown, "gameOver"])
    machine = Machine(build(table, lanes=64))
    for name, value in setup.ports.items():
        machine[name] = value
    _reset(machine)

    played: list[Coup] = []
    listed = 0
    while not machine["gameOver"][0]:
        if setup.cards:
            machine["window"] = card_window.contents(setup.cards, listed)
        over, taken, *results = (port[:, 0] for port in machine.trace(shown, STRIDE))
        played += map(Coup.from_ports, np.transpose(results)[over == 1].tolist())
        listed += int(taken.sum())
    setup.check_list(played, listed)
    return played


def tally(coups: int, *, decks: int, rng: str, seed: int) -> Counter[Winner]:
    """Who won so many coups, shared among tables that each have a seed of their own."""
    tallies = [side.tally_port for side in Winner]
    tables = min(coups, TABLES)
    machine = Machine(
        build(Exposed(decks, rng, ["seed", "coupLimit", *tallies, "gameOver"])), tables
    )
    machine["seed"] = game_seeds(seed, range(1, tables + 1))
    machine["coupLimit"] = np.array([len(range(table, coups, tables)) for table in range(tables)])
    _reset(machine)
    while not machine["gameOver"].all():
        machine.run(100_000, until="gameOver")  # a while at a time, so that Ctrl-C is heard
    return Counter({side: int(machine[side.tally_port].sum()) for side in Winner})


def _reset(machine: Machine) -> None:
    machine["globalReset"] = 1
    machine.run(1)
    machine["globalReset"] = 0
