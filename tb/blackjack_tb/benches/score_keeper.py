"""The score keeper's bench."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import product
from random import Random
from typing import Any

import cocotb

from blackjack_models import hands
from blackjack_models.hands import Cards
from blackjack_models.modules.model import Pins, by_seat
from blackjack_models.modules.score_keeper import ScoreKeeperModel
from blackjack_models.rules import CONSOLE, ECE552
from blackjack_models.signals import HOUSE, RANKS, TALLY_NAMES, Action
from blackjack_tb.bench import SEEDS
from blackjack_tb.benches.stimulus import (
    TOTALS,
    near_misses,
    random_card,
    ranks,
    total_bin,
    two_card_hands,
)
from blackjack_tb.design import Design
from blackjack_tb.job import current_job, only_on
from blackjack_tb.lockstep import Lockstep
from blackjack_tb.plan import Build, Plan, cross

KINDS = ("blackjack", "21", "under 21", "bust")
PLAN = Plan(
    builds={
        "console": Build(Design.basic(CONSOLE, 2)),
        "short_tallies": Build(Design.basic(replace(ECE552, hands=3), 6)),
    },
    bins={
        "result at seat": cross(range(1, 7), [action.name for action in Action] + ["sat out"]),
        "total": TOTALS,
        "seat against house": cross([f"{kind} against" for kind in KINDS], KINDS),
        "tally full": [*TALLY_NAMES, "fouls"],
        "rank": [*range(1, 7), "shared"],
        "house": ["spared its turn", "blackjack, then a hand without"],
    },
)


def kind_of(cards: Cards) -> str:
    if hands.is_blackjack(cards):
        return "blackjack"
    return "bust" if hands.is_bust(cards) else "21" if hands.total(cards) == 21 else "under 21"


class ScoreBench(Lockstep):
    def __init__(self, dut: Any, seed: str = "fixed") -> None:
        design = current_job().design
        self.keeper = ScoreKeeperModel(design.rules, len(design.seats))
        super().__init__(dut, PLAN, self.keeper)
        self.rng = self.random(seed)
        self.chips: dict[str, int] = {}
        self.house_had_blackjack = False

    async def tick(self, **inputs: int) -> Pins:
        return await self.clock(**self.chips, **inputs)

    async def hand(self, dealt: Mapping[int, Cards], *, fouls: float = 0) -> list[int]:
        """Deal these hands, their cards mixed up, and return the seats' actions."""
        await self.tick(cgNewHand=1)
        held: dict[int, list[int]] = {player: [] for player in dealt}
        turns = [player for player, cards in dealt.items() for _ in cards]
        for player in self.rng.sample(turns, len(turns)):
            cards = held[player]
            cards.append(dealt[player][len(cards)])
            await self.tick(playerID=player, issued=1, card=cards[-1])
            if len(cards) >= 2:
                self.cover("total", total_bin(cards))
                await self.tick(playerID=player, foul=self.rng.random() < fouls)

        pins = await self.tick(playerID=HOUSE, handOver=1)
        self.cover("house", "spared its turn", pins.skDone and pins.total < 21)
        pins = await self.tick(playerID=self.rng.randrange(8))
        actions = [pins.action >> 2 * (seat - 1) & 3 for seat in self.seats]
        for seat, action in zip(self.seats, actions, strict=True):
            self.cover(
                "result at seat", f"{seat} {Action(action).name if seat in dealt else 'sat out'}"
            )
            if seat in dealt:
                kinds = f"{kind_of(dealt[seat])} against {kind_of(dealt[HOUSE])}"
                self.cover("seat against house", kinds)
        blackjack = hands.is_blackjack(dealt[HOUSE])
        self.cover("house", "blackjack, then a hand without", self.house_had_blackjack > blackjack)
        self.house_had_blackjack = blackjack
        self.cover_statistics(pins)
        return actions

    def cover_statistics(self, pins: Pins) -> None:
        for name in (*TALLY_NAMES, "fouls"):
            self.cover(
                "tally full", name, getattr(pins, f"{name}1") == 2**self.rules.tally_bits - 1
            )
        places = [getattr(pins, f"rank{seat}") for seat in self.seats]
        self.cover("rank", places[0])
        self.cover("rank", "shared", len(set(places)) < len(places))


@cocotb.test()
async def a_house_blackjack_lasts_one_hand(dut: Any) -> None:
    """The 2005 score keeper never cleared its flag, which spoilt every later hand."""
    async with ScoreBench(dut) as bench:
        assert (await bench.hand({1: ranks("7 7 7"), HOUSE: ranks("A K")}))[0] == Action.LOSE
        assert (await bench.hand({1: ranks("K Q"), HOUSE: ranks("9 K")}))[0] == Action.WIN


@cocotb.test()
async def action_has_no_bits_for_the_house(dut: Any) -> None:
    """In 2005 it had two, which nothing needed."""
    assert len(dut.action) == 2 * len(current_job().design.seats)


@cocotb.test()
async def every_kind_of_hand_meets_every_other(dut: Any) -> None:
    examples = [ranks(text) for text in ("A J", "7 7 7", "10 A A", "K Q 2")]
    async with ScoreBench(dut) as bench:
        for house in examples:
            for cards in examples:
                await bench.hand(dict.fromkeys(bench.seats[:2], cards) | {HOUSE: house}, fouls=0.5)


@only_on("console", "exported")
@cocotb.test()
async def every_total(dut: Any) -> None:
    async with ScoreBench(dut) as bench:
        for pair in two_card_hands():
            await bench.hand({1: pair, HOUSE: (10, 8)})
        for card in RANKS:
            await bench.hand({1: (10, 10, card), HOUSE: (10, 8)})


@only_on("short_tallies")
@cocotb.test()
async def every_result_and_rank_at_every_seat(dut: Any) -> None:
    results = [ranks(text) for text in ("K 7", "K 8", "K 9", "K A")]
    async with ScoreBench(dut) as bench:
        for turn in range(16):
            bench.chips = by_seat("chips", ((seat + turn) % 6 for seat in bench.seats))
            dealt = dict.fromkeys(bench.seats, results[turn % 4]) | {HOUSE: ranks("K 8")}
            assert await bench.hand(dealt, fouls=1) == [turn % 4] * 6


@cocotb.test()
async def a_tally_stops_only_when_every_bit_is_set(dut: Any) -> None:
    async with ScoreBench(dut) as bench:
        bits = bench.rules.tally_bits
        for start in near_misses((1 << bits) - 1, bits):
            await bench.settle()
            for name, seat in product((*TALLY_NAMES, "fouls"), bench.seats):
                getattr(dut, f"{name}{seat}").value = bench.keeper.counts[name, seat] = start
            for cards in ("K 7", "K 8", "K 9", "K A"):
                dealt = dict.fromkeys(bench.seats, ranks(cards)) | {HOUSE: ranks("K 8")}
                await bench.hand(dealt, fouls=1)
            await bench.clock()
        assert (await bench.clock(reset=1)).blackjacks2 == 1 << bits - 1
        await bench.clock()


@cocotb.test()
async def one_bit_can_decide_a_rank(dut: Any) -> None:
    async with ScoreBench(dut) as bench:
        bits = bench.rules.chip_bits
        for bit in [*range(bits)] * 12:
            chips = bench.rng.getrandbits(bits)
            banks = bench.rng.choices([chips, chips ^ 1 << bit, chips ^ 1], k=len(bench.seats))
            await bench.clock(**by_seat("chips", banks))


def random_cards(rng: Random) -> list[int]:
    cards = [random_card(rng), random_card(rng)]
    goal = rng.choice([4, 17, 17, 19, 21])
    while hands.total(cards) < goal:
        cards.append(random_card(rng))
    return cards


@cocotb.test()
@cocotb.parametrize(seed=SEEDS)
async def random_games(dut: Any, seed: str) -> None:
    async with ScoreBench(dut, seed) as bench:
        rng = bench.rng

        async def game() -> None:
            for player in range(HOUSE + 1):  # a reset has emptied every hand
                await bench.tick(playerID=player)
            for _ in range(40):
                pool = [rng.getrandbits(bench.rules.chip_bits) for _ in range(8)]
                bench.chips = by_seat("chips", rng.choices(pool, k=len(bench.seats)))
                playing = [seat for seat in bench.seats if rng.random() < 0.8]
                await bench.hand({p: random_cards(rng) for p in (*playing, HOUSE)}, fouls=0.1)

        await bench.repeat(game, rng, clocks=2000, reset_every=700)
