"""The card generator's bench."""

from collections import Counter
from dataclasses import replace
from random import Random
from typing import Any

import cocotb
from cocotb.triggers import Timer

from blackjack_models.modules.card_generator import CardGeneratorModel
from blackjack_models.modules.model import Pins
from blackjack_models.rules import CONSOLE, ECE552
from blackjack_models.signals import KING, RANK_NAMES, RANKS, SEED_BITS, HoleState, StreamState
from blackjack_tb.bench import SEEDS
from blackjack_tb.coverage.points import Fsm
from blackjack_tb.design import Design
from blackjack_tb.job import current_job, only_on, simulator_has_x
from blackjack_tb.lockstep import Lockstep
from blackjack_tb.plan import Build, Plan, cross

PLAN = Plan(
    builds={
        "lfsr": Build(Design.basic(ECE552, 1, "lfsr")),
        "lcg": Build(Design.basic(CONSOLE, 1, "lcg")),
        "eight_decks": Build(Design.basic(replace(ECE552, decks=8, refill_after=20), 1, "lcg")),
        "uninitialised": Build(
            Design.basic(replace(ECE552, decks=3, refill_after=9), 1), initialised=False
        ),
    },
    fsms=[
        Fsm(
            "cgReady",
            {StreamState.MIXING: [StreamState.RUNNING], StreamState.RUNNING: []},
            resets=("globalReset",),
        ),
        Fsm(
            "holeDrawn",
            {HoleState.EMPTY: [HoleState.HELD], HoleState.HELD: [HoleState.EMPTY]},
            resets=("globalReset", "reset"),
        ),
    ],
    bins={
        "card": cross(["random", "listed", "shown"], RANK_NAMES.values()),
        "rank exhausted": list(RANK_NAMES.values()),
        "new hand": ["refill", "no refill", "one card short of a refill", "just due a refill"],
        "list stops at": ["its end", "no rank", "an exhausted rank"],
        "seed": ["zero", "all ones", "other"],
    },
)


class GeneratorBench(Lockstep):
    def __init__(self, dut: Any) -> None:
        design = current_job().design
        self.generator = CardGeneratorModel(design.rules, design.rng)
        super().__init__(dut, PLAN, self.generator)
        self.monitors.append(self.watch)
        self.last: Pins | None = None

    async def load(self, seed: int) -> None:
        await self.clock(globalReset=1, seed=seed)
        self.cover("seed", {0: "zero", 2**SEED_BITS - 1: "all ones"}.get(seed, "other"))
        await self.until_ready()

    async def until_ready(self) -> None:
        while not (await self.clock()).cgReady:
            pass

    async def draw(self, count: int) -> list[int]:
        """Random cards, with a clock between one and the request for the next."""
        cards: list[int] = []
        while len(cards) < count:
            await self.clock(cgIssue=1)
            if (pins := await self.clock()).issued:
                cards.append(pins.card)
        return cards

    async def new_hand(self) -> None:
        margin = self.generator.shoe.drawn - self.rules.refill_after
        pins = await self.clock(cgNewHand=1)
        self.cover("new hand", "refill" if pins.refill else "no refill")
        self.cover("new hand", "one card short of a refill", margin == -1)
        self.cover("new hand", "just due a refill", margin == 0 < self.rules.refill_after)

    def watch(self, pins: Pins) -> None:
        assert (pins.card in RANKS) == pins.issued, f"card is {pins.card}, issued is {pins.issued}"
        if pins.issued and self.last:
            source = "shown" if self.last.cgShow else "listed" if self.last.cgBist else "random"
            self.cover("card", f"{source} {RANK_NAMES[pins.card]}")
            exhausted = not self.generator.shoe.left[pins.card]
            self.cover("rank exhausted", RANK_NAMES[pins.card], exhausted)
        if pins.cgEmpty:
            why = "no rank" if pins.listCard > KING else "an exhausted rank"
            self.cover("list stops at", why if pins.listCard else "its end")
        self.last = pins


@only_on("uninitialised")
@cocotb.test()
async def one_reset_needs_no_initial_values(dut: Any) -> None:
    """The 2005 generator relied on initial values."""
    await Timer(1, "ns")
    if simulator_has_x():
        assert not dut.card.value.is_resolvable, "the initialisers are still there"
    async with GeneratorBench(dut) as bench:
        await bench.until_ready()
        await bench.draw(20)


@only_on("lcg", "uninitialised", "exported")
@cocotb.test()
async def a_whole_shoe_holds_each_card_once(dut: Any) -> None:
    """The 2005 generator could issue rank 0, and more of a rank than the shoe held."""
    async with GeneratorBench(dut) as bench:
        await bench.load(0)
        cards = await bench.draw(52 * bench.rules.decks)
        assert Counter(cards) == dict.fromkeys(RANKS, bench.rules.cards_per_rank)
        for _ in range(50):
            assert not (await bench.clock(cgIssue=1)).issued


@only_on("lcg")
@cocotb.test()
async def no_rank_is_favoured(dut: Any) -> None:
    """The 2005 generator folded 13 to 15 onto other ranks, which doubled their share."""
    async with GeneratorBench(dut) as bench:
        await bench.load(2**SEED_BITS - 1)
        seen: Counter[int] = Counter()
        for _ in range(200):
            await bench.new_hand()
            for _ in range(7):
                seen[(await bench.clock(cgIssue=1)).card] += 1
        del seen[0]
        mean = seen.total() / len(RANKS)
        chi_squared = sum((seen[rank] - mean) ** 2 / mean for rank in RANKS)
        assert chi_squared < 32.9  # 12 degrees of freedom, one chance in a thousand


@cocotb.test()
async def a_list_stops_at_what_the_shoe_cannot_give(dut: Any) -> None:
    async with GeneratorBench(dut) as bench:
        await bench.until_ready()
        for _ in range(bench.rules.cards_per_rank):
            assert (await bench.clock(cgIssue=1, cgBist=1, listCard=KING)).listNext
        for card in (KING, 0, 14, 15):
            assert (await bench.clock(cgIssue=1, cgBist=1, listCard=card)).cgEmpty


@cocotb.test()
async def the_refill_comes_exactly_when_due(dut: Any) -> None:
    async with GeneratorBench(dut) as bench:
        await bench.until_ready()
        for _ in range(bench.rules.refill_after + 1):
            await bench.new_hand()
            await bench.draw(1)
        assert bench.generator.shoe.drawn == 1


async def random_hand(bench: GeneratorBench, rng: Random) -> None:
    listed = rng.random() < 0.4
    await bench.new_hand()
    for _ in range(rng.randrange(12)):
        request = rng.choice(["cgIssue", "cgIssue", "cgHole", "cgShow", None])
        if request == "cgHole" and bench.generator.hole:
            request = "cgShow"
        inputs = {"cgBist": listed, "listCard": rng.randrange(16), "seed": rng.getrandbits(32)}
        await bench.clock(**inputs, **({request: 1} if request else {}))


@cocotb.test()
@cocotb.parametrize(seed=SEEDS)
async def random_requests(dut: Any, seed: str) -> None:
    async with GeneratorBench(dut) as bench:
        rng = bench.random(seed)

        async def game() -> None:
            if rng.random() < 0.3:
                await bench.clock(globalReset=1, seed=rng.getrandbits(SEED_BITS))
            if rng.random() < 0.3:
                await bench.load(rng.getrandbits(SEED_BITS))
            await bench.until_ready()
            for _ in range(rng.randrange(60)):
                await random_hand(bench, rng)
            if rng.random() < 0.5:
                await bench.load(rng.getrandbits(SEED_BITS))

        await bench.repeat(game, rng, clocks=1200, reset_every=200)
