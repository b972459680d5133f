"""Checks the table's wiring: each part's model listens to the table's ports, on every clock.

The scoreboard judges the game, and so never looks at a port that the game doesn't need.
"""

from functools import partial
from typing import Any

from cocotb.triggers import ReadOnly, Timer

from blackjack_models.modules.banker import BankerModel
from blackjack_models.modules.card_counter import CardCounterModel
from blackjack_models.modules.card_generator import CardGeneratorModel
from blackjack_models.modules.controller import ControllerModel
from blackjack_models.modules.model import Model, Outputs, Pins
from blackjack_models.modules.player import PlayerModel
from blackjack_models.modules.score_keeper import ScoreKeeperModel
from blackjack_models.modules.self_test import SelfTestModel
from blackjack_models.signals import HOUSE
from blackjack_models.strategies import House
from blackjack_tb.bench import Bench, Mismatch, known_value, now
from blackjack_tb.job import CLOCK_NS
from blackjack_tb.roster import PLAYERS


class _Untimed:
    """A seat whose model can't say when it answers, so its own ports are believed."""

    def __init__(self, seat: Any) -> None:
        self.ports = {name: getattr(seat, name) for name in ("pHit", "pStand", "bet")}

    def step(self, pins: Pins) -> Outputs:
        return {name: known_value(name, port) for name, port in self.ports.items()}


class Parts:
    """Starts as a table does after a `globalReset` with seed 0."""

    def __init__(self, table: Bench) -> None:
        self.table, design = table, table.design
        rules, seats = design.rules, len(design.seats)
        self.tester = SelfTestModel(design.signature)
        self.house = PlayerModel(partial(House, rules))
        self.seats: list[Model] = [
            PlayerModel(partial(seat.model, rules))
            if seat.kind in PLAYERS.values()
            else _Untimed(getattr(table.dut.dut, f"seat{number}"))
            for number, seat in enumerate(design.seats, 1)
        ]
        self.banker = BankerModel(rules, seats)
        self.on_the_bus: list[Model] = [
            CardGeneratorModel(rules, design.rng),
            CardCounterModel(rules),
            ScoreKeeperModel(rules, seats),
            self.banker,
            ControllerModel(rules),
        ]

    def step(self, pins: Pins) -> Outputs:
        def but(**own: int) -> Pins:
            return Pins(**vars(pins) | own)

        test = self.tester.outputs(pins)
        testing, reset = test["testing"], pins.globalReset or pins.reset
        new_game = reset or test["restart"]
        inside = but(reset=new_game, listCard=test["bistCard"] if testing else pins.listCard)
        bus = {name: value for part in self.on_the_bus for name, value in part.step(inside).items()}
        self.tester.step(but(reset=reset, listNext=bus.get("listNext", 0)))

        answers = {HOUSE: self.house.step(but(reset=new_game, enable=pins.houseEnable, action=0))}
        for index, seat in enumerate(self.seats):
            enable, action = pins.enable >> index & 1, pins.action >> 2 * index & 3
            own = but(reset=new_game or testing, enable=enable, action=action)
            answers[index + 1] = seat.step(own) | {"seatAction": action}
        bus |= answers.get(pins.playerID, {}) | {"state": bus["state"]}

        if testing:
            bus |= {"enable": 0, "listNext": 0}
        if testing and pins.playerID != HOUSE:
            bus |= {"pHit": test["bistHit"], "pStand": test["bistStand"], "bet": test["bistBet"]}
        return bus | test | {"state": bus["state"], "cgBist": pins.listEnable or testing}

    async def follow(self) -> None:
        job = self.table.job
        ports = {name: getattr(self.table.dut, name) for name in job.inputs | job.outputs}
        while True:
            until_the_edge = (CLOCK_NS // 2 - 1 - now()) % CLOCK_NS or CLOCK_NS  # less a ns
            await Timer(until_the_edge, "ns")
            await ReadOnly()
            values = {name: known_value(name, port) for name, port in ports.items()}
            expected = self.step(Pins(**values))
            for name in job.outputs:
                if values[name] != (wanted := expected.get(name, 0)):
                    raise Mismatch(now(), f"{name} is {values[name]}, but the model has {wanted:d}")
