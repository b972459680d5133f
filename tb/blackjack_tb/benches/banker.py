"""The banker's bench."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product
from typing import Any

import cocotb

from blackjack_models.modules.banker import BankerModel
from blackjack_models.modules.model import Pins, pack
from blackjack_models.rules import CONSOLE, ECE552, OPEN_TALLY_LIMIT, ORIGINAL
from blackjack_models.signals import HOUSE, MOST_NUM_HANDS, Action, Ending
from blackjack_models.signals import BankerState as State
from blackjack_tb.bench import SEEDS
from blackjack_tb.benches.stimulus import near_misses
from blackjack_tb.coverage.points import Fsm
from blackjack_tb.design import Design
from blackjack_tb.job import current_job, only_on
from blackjack_tb.lockstep import Lockstep
from blackjack_tb.plan import Build, Plan, cross

ODD_RULES = replace(ECE552, blackjack_pays=Fraction(6, 5), most_chips=700, hands=130)
PLAN = Plan(
    builds={
        "original": Build(Design.basic(ORIGINAL, 2)),
        "console": Build(Design.basic(CONSOLE, 1)),
        "six_to_five": Build(Design.basic(ODD_RULES, 6)),
    },
    fsms=[Fsm("state", {State.OPEN: [State.PAID], State.PAID: [State.OPEN]})],
    bins={
        "result at seat": cross(range(1, 7), [action.name for action in Action]),
        "bet": ["none", "below the balance", "the balance", "above the balance"],
        "bank": ["broke", "full", "capped", "rounded down"],
        "ended": [ending.name for ending in Ending],
        "hands left": ["127 or more", "fewer", "the last"],
    },
)


class BankerBench(Lockstep):
    def __init__(self, dut: Any) -> None:
        design = current_job().design
        self.banker = BankerModel(design.rules, len(design.seats))
        super().__init__(dut, PLAN, self.banker)

    async def hand(self, bets: Sequence[int], actions: Sequence[int]) -> Pins:
        """One hand for the first seats. Returns the last clock."""
        await self.clock(cgNewHand=1)
        offers = [await self.offer(seat, bet) for seat, bet in enumerate(bets, 1)]
        await self.clock(playerID=HOUSE, action=pack(actions, 2) ^ 1)
        await self.clock(takeAction=1, action=pack(actions, 2))
        for seat, (offer, action) in enumerate(zip(offers, actions, strict=True), 1):
            if offer.stake:
                self.cover_result(seat, offer, Action(action), await self.clock(playerID=seat))
        pins = await self.clock()
        self.cover("ended", Ending(pins.ended).name)
        return pins

    async def offer(self, seat: int, bet: int) -> Pins:
        pins = await self.clock(playerID=seat, bet=bet, takeBet=bet > 0)
        size = "below the" if bet < pins.balance else "the" if bet == pins.balance else "above the"
        self.cover("bet", f"{size} balance" if bet else "none")
        left = {1: "the last", MOST_NUM_HANDS: "127 or more"}.get(pins.numHands, "fewer")
        self.cover("hands left", left)
        return pins

    def cover_result(self, seat: int, offer: Pins, action: Action, paid: Pins) -> None:
        self.cover("result at seat", f"{seat} {action.name}")
        self.cover("bank", "broke", paid.balance == 0)
        self.cover("bank", "full", paid.balance == self.rules.most_chips)
        gain = paid.balance - offer.balance
        self.cover("bank", "capped", action == Action.WIN and gain < offer.stake)
        owed = offer.stake * self.rules.blackjack_pays
        self.cover("bank", "rounded down", action == Action.BLACKJACK and 0 < owed - gain < 1)

    @property
    def all_in(self) -> int:
        return (1 << self.rules.chip_bits) - 1


@only_on("original")
@cocotb.test()
async def the_slides_hand(dut: Any) -> None:
    async with BankerBench(dut) as bench:
        pins = await bench.hand([1, 3], [Action.WIN, Action.LOSE])
        assert (pins.chips1, pins.chips2, pins.ended) == (128, 124, Ending.NONE)


@cocotb.test()
async def a_bank_stops_at_the_most_chips(dut: Any) -> None:
    async with BankerBench(dut) as bench:
        for _ in range(bench.rules.chip_bits):
            if (pins := await bench.hand([bench.all_in], [Action.WIN])).ended:
                break
        assert (pins.chips1, pins.ended) == (bench.rules.most_chips, Ending.MAX_CHIPS)


@cocotb.test()
async def broke_seats_end_the_game(dut: Any) -> None:
    async with BankerBench(dut) as bench:
        everyone = len(bench.seats)
        pins = await bench.hand([bench.all_in], [Action.LOSE])
        enough = bench.rules.ends_when_broke == "any" or everyone == 1
        assert (pins.chips1, pins.ended) == (0, Ending.BROKE if enough else Ending.NONE)
        pins = await bench.hand([bench.all_in] * everyone, [Action.LOSE] * everyone)
        assert pins.ended == Ending.BROKE


@only_on("original", "six_to_five", "exported")
@cocotb.test()
async def the_last_hand_ends_the_game(dut: Any) -> None:
    async with BankerBench(dut) as bench:
        assert bench.rules.hands
        endings = [(await bench.hand([1], [Action.PUSH])).ended for _ in range(bench.rules.hands)]
        assert endings == [Ending.NONE] * (bench.rules.hands - 1) + [Ending.HANDS]
        assert (await bench.hand([1], [Action.PUSH])).hands == bench.rules.hands


@only_on("console")
@cocotb.test()
async def with_no_limit_the_count_of_hands_stops_when_full(dut: Any) -> None:
    async with BankerBench(dut) as bench:
        for start in (250, OPEN_TALLY_LIMIT - 5):
            await bench.settle()
            dut.hands.value = bench.banker.hands = start  # spares us 65,000 hands
            for _ in range(8):
                pins = await bench.hand([1], [Action.PUSH])
        assert (pins.hands, pins.ended) == (OPEN_TALLY_LIMIT, Ending.NONE)


@cocotb.test()
async def a_bank_one_bit_from_full_or_empty_is_neither(dut: Any) -> None:
    async with BankerBench(dut) as bench:
        most, bits = bench.rules.most_chips, bench.rules.chip_bits
        banks = {chips for edge in (0, most, most + 1) for chips in near_misses(edge, bits)}
        for seat, chips in product(bench.seats, sorted(bank for bank in banks if bank <= most)):
            await bench.clock(reset=1)
            await bench.settle()
            for each in bench.seats:  # the others are broke, so that this seat decides the game
                held = chips if each == seat else 0
                getattr(dut, f"chips{each}").value = bench.banker.chips[each] = held
            for bet, action in ((0, Action.PUSH), (1, Action.WIN), (chips ^ 1, Action.WIN)):
                await bench.clock(playerID=seat, bet=bet, takeBet=1)
                await bench.clock(takeAction=1, action=pack([action] * len(bench.seats), 2))
            await bench.clock()


@cocotb.test()
async def an_empty_list_ends_the_game(dut: Any) -> None:
    async with BankerBench(dut) as bench:
        await bench.clock(cgEmpty=1)
        assert (await bench.hand([], [])).ended == Ending.CARDS


@only_on("six_to_five")
@cocotb.test()
async def every_seat_can_fill_its_bank(dut: Any) -> None:
    async with BankerBench(dut) as bench:
        while not (pins := await bench.hand([bench.all_in] * 6, [Action.WIN] * 6)).ended:
            pass
        assert {getattr(pins, f"chips{seat}") for seat in bench.seats} == {bench.rules.most_chips}


@cocotb.test()
@cocotb.parametrize(seed=SEEDS)
async def random_games(dut: Any, seed: str) -> None:
    async with BankerBench(dut) as bench:
        rng = bench.random(seed)

        def bet(chips: int) -> int:
            near = min(chips + rng.randint(-1, 1), bench.all_in)
            choices = [0, max(near, 0), rng.randint(0, bench.all_in), rng.randint(0, chips)]
            return rng.choices(choices, weights=[1, 1, 1, 7])[0]

        async def game() -> None:
            ended = Ending.NONE
            while not ended:
                bets = [bet(chips) for chips in bench.banker.chips.values()]
                ended = (await bench.hand(bets, rng.choices(list(Action), k=len(bets)))).ended

        await bench.repeat(game, rng, clocks=1200, reset_every=150)
