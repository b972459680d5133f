"""The controller's bench. `Surroundings` plays every other module, at random but by the rules."""

from collections import defaultdict
from random import Random
from typing import Any

import cocotb

from blackjack_models.hands import total
from blackjack_models.modules.controller import ControllerModel
from blackjack_models.modules.model import Pins
from blackjack_models.rules import CONSOLE, ECE552, ORIGINAL
from blackjack_models.signals import ANSWER_LIMIT, HOUSE, NOBODY, Ending
from blackjack_models.signals import ControllerState as State
from blackjack_tb.bench import SEEDS
from blackjack_tb.benches.stimulus import random_card
from blackjack_tb.coverage.points import Fsm
from blackjack_tb.design import Design
from blackjack_tb.job import current_job
from blackjack_tb.lockstep import Lockstep
from blackjack_tb.plan import Build, Plan, cross
from blackjack_tb.protocol import FOULS, Answer, ProtocolMonitor

FSM = Fsm(
    "state",
    {
        State.NEW_HAND: [State.BETS],
        State.BETS: [State.DEAL, State.GAME_OVER],
        State.DEAL: [State.SEATS_PLAY, State.HOUSE_PLAYS, State.GAME_OVER],
        State.SEATS_PLAY: [State.HOUSE_PLAYS, State.GAME_OVER],
        State.HOUSE_PLAYS: [State.RESULTS, State.GAME_OVER],
        State.RESULTS: [State.NEW_HAND, State.GAME_OVER],
        State.GAME_OVER: [],
    },
)
PLAN = Plan(
    builds={
        "hole_card": Build(Design.basic(ECE552, 6)),
        "no_hole_card": Build(Design.basic(ORIGINAL, 2)),
        "one_seat": Build(Design.basic(CONSOLE, 1)),
    },
    fsms=[FSM],
    bins={
        "answer": [answer.value for answer in Answer],
        "seat": cross(range(1, 7), ["bets", "sits out", "is broke", "hits", "stands", "fouls"]),
        "hand": ["answer on the last clock allowed", "turn ends at 21 or more", "nobody plays"],
    },
)


class Surroundings:
    def __init__(self, bench: Lockstep, rng: Random) -> None:
        self.bench = bench
        self.rng = rng
        self.slips = 0.06  # the chance of a wrong answer
        self.shortage = 0.01  # the chance that the list has no card
        self.forget()

    def forget(self) -> None:
        self.monitor = ProtocolMonitor()
        self.cards: dict[int, list[int]] = defaultdict(list)
        self.card = self.hole = 0
        self.silent = self.waited = 0  # question clocks still to go unanswered, and those gone

    async def game(self) -> None:
        self.forget()
        for _ in range(self.rng.randrange(3)):
            await self.bench.clock(cgReady=0)
        while not (await self.clock()).gameOver:
            pass
        await self.clock()

    async def question_in(self, state: State, silence: int) -> Pins:
        """Play up to a seat's question in this state, keep silent, and return its last clock."""
        while not self.waited or self.bench.read("state") != state:
            self.silent = self.silent or self.rng.randrange(2)
            if (await self.clock()).gameOver:
                await self.bench.clock(reset=1)
                self.forget()
        self.silent = silence - self.waited
        while self.waited:
            pins = await self.clock()
        return pins

    async def clock(self) -> Pins:
        rng, bench = self.rng, self.bench
        await bench.settle()
        player, state = bench.read("playerID"), bench.read("state")
        inputs = {
            "cgReady": 1,
            "issued": self.card > 0,
            "holeDrawn": self.hole > 0,
            "skDone": total(self.cards[player]) >= 21,
            "solvent": rng.getrandbits(len(bench.seats)) | rng.getrandbits(len(bench.seats)),
            "ended": rng.choice(list(Ending)) if rng.random() < 0.2 else Ending.NONE,
            **self.answer(state),
        }
        if rng.random() < self.shortage:
            # `cgEmpty` answers a request on the same clock, so first see if there will be one.
            bench.drive(inputs)
            await bench.settle()
            inputs["cgEmpty"] = bench.read("cgIssue") | bench.read("cgHole")
        pins = await bench.clock(**inputs)

        pins.card = self.card
        pins.balanceRdy = state == State.RESULTS and player != NOBODY
        self.watch(pins, self.monitor(pins))
        self.deal(pins)
        return pins

    def answer(self, state: int) -> dict[str, int]:
        """What the seats say. They say it on every clock, asked or not."""
        if self.silent:
            return {}
        hit = state != State.BETS and self.rng.random() < 0.55
        stand = not hit
        if self.rng.random() < self.slips:
            hit, stand = True, self.rng.random() < 0.5
        bet = self.rng.choice([0, 1, 1 << self.rng.randrange(self.bench.rules.chip_bits)])
        return {"pHit": hit, "pStand": stand, "bet": bet if self.rng.random() < 0.5 else 1}

    def deal(self, pins: Pins) -> None:
        if pins.issued:
            self.cards[pins.playerID].append(self.card)
        if pins.cgNewHand:
            self.cards.clear()
        found = not pins.cgEmpty and self.rng.random() < 0.7
        self.card = random_card(self.rng) if pins.cgIssue and found else 0
        if pins.cgHole and found:
            self.hole = random_card(self.rng)
        if pins.cgShow:
            self.card, self.hole = self.hole, 0

    def watch(self, pins: Pins, answer: Answer | None) -> None:
        cover = self.bench.cover
        if answer is Answer.PENDING or pins.houseEnable:
            self.silent = max(self.silent - 1, 0)
            self.waited += answer is Answer.PENDING
        elif answer:
            assert pins.foul == (answer in FOULS), f"foul is {pins.foul} after {answer.value}"
            in_time = self.waited == ANSWER_LIMIT - 1 and not pins.foul
            cover("hand", "answer on the last clock allowed", in_time)
            did = {Answer.HIT: "hits", Answer.STAND: "stands"}.get(answer, "fouls")
            if answer is Answer.BET:
                did = "bets" if pins.bet else "sits out"
            cover("seat", f"{pins.playerID} {did}")
            self.silent, self.waited = self.rng.choice([0, 0, 0, 1, 3]), 0
        if answer:
            cover("answer", answer.value)

        if pins.cgNewHand:
            for seat in self.bench.seats:
                cover("seat", f"{seat} is broke", not pins.solvent >> seat - 1 & 1)
        cover("hand", "turn ends at 21 or more", pins.state == State.SEATS_PLAY and not pins.enable)
        cover("hand", "nobody plays", pins.state == State.RESULTS and pins.playerID == HOUSE)


def controller_bench(dut: Any) -> Lockstep:
    return Lockstep(dut, PLAN, ControllerModel(current_job().design.rules))


@cocotb.test()
async def a_seat_has_255_clocks_to_answer(dut: Any) -> None:
    async with controller_bench(dut) as bench:
        table = Surroundings(bench, bench.random("fixed"))
        table.slips = table.shortage = 0
        for state in (State.BETS, State.SEATS_PLAY):
            for silence in (ANSWER_LIMIT - 1, ANSWER_LIMIT):
                pins = await table.question_in(state, silence)
                assert pins.foul == (silence == ANSWER_LIMIT)


@cocotb.test()
async def inputs_that_it_did_not_ask_for_are_ignored(dut: Any) -> None:
    async with controller_bench(dut) as bench:
        rng = bench.random("fixed")
        chances = {"reset": 0.01, "cgEmpty": 0.002, "ended": 0.1, "pHit": 0.2, "skDone": 0.3}
        pins = await bench.clock()
        for _ in range(3000):
            inputs = bench.noise(rng, **chances)
            inputs["reset"] |= pins.gameOver and rng.random() < 0.3
            if (pins.enable or pins.houseEnable) and not (pins.pHit or pins.pStand):
                inputs["skDone"] = 0  # a hand can't fill in the middle of a question
            await bench.settle()
            inputs["cgEmpty"] &= bench.read("state") != State.NEW_HAND
            if bench.read("state") == State.DEAL:  # where it does count on the generator
                inputs["issued"] &= pins.cgIssue
                inputs["holeDrawn"] &= pins.cgHole
            pins = await bench.clock(**inputs)


@cocotb.test()
@cocotb.parametrize(seed=SEEDS)
async def random_games(dut: Any, seed: str) -> None:
    async with controller_bench(dut) as bench:
        rng = bench.random(seed)
        await bench.repeat(Surroundings(bench, rng).game, rng, clocks=3000, reset_every=150)
