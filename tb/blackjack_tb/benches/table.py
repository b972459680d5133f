"""The whole table's bench: every card, bet, result and balance against the game model."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import cocotb
from cocotb.triggers import ClockCycles, Timer

from blackjack_models import events as ev
from blackjack_models.game import Game
from blackjack_models.rules import CONSOLE, ECE552, ORIGINAL
from blackjack_models.signals import HOUSE, SEED_BITS, TALLY_NAMES, Action, Ending
from blackjack_models.signals import ControllerState as State
from blackjack_models.streams import Streams
from blackjack_tb.bench import SEEDS
from blackjack_tb.benches.controller import FSM
from blackjack_tb.benches.stimulus import TOTALS, ranks, total_bin
from blackjack_tb.design import Design
from blackjack_tb.job import only_on, simulator_has_x
from blackjack_tb.plan import Build, Plan, cross
from blackjack_tb.protocol import FOULS
from blackjack_tb.roster import parse_seats
from blackjack_tb.table_bench import TableBench
from blackjack_tb.table_parts import Parts
from blackjack_tb.wild_player import wild_seats

SLIDES_HAND = ranks("Q 3 A 2 9 8 J 4 J")


class WrongSignature(Design):
    """To its self-test, this table looks faulty."""

    @property
    def signature(self) -> int:
        return super().signature ^ 1


@dataclass(frozen=True)
class LateInTheGame(Design):
    """Its model starts with these banks and full tallies, as after more hands than we can play."""

    banks: tuple[int, ...] = ()

    def game(self, streams: Streams, cards: Sequence[int] | None = None) -> Game:
        game = super().game(streams, cards)
        full = (1 << self.rules.tally_bits) - 1
        game.hands_played = (self.rules.hands or full) - 3
        for seat, chips in zip(game.seats, self.banks, strict=True):
            seat.chips, seat.fouls = chips, full
            seat.results.update(dict.fromkeys(Action, full))
        return game


# One to six seats, and each preset with each generator.
PLAN = Plan(
    builds={
        "slides": Build(Design(ORIGINAL)),
        "all_in": Build(WrongSignature(ORIGINAL, parse_seats("basic:bet=1023"), "lcg")),
        "console": Build(Design(CONSOLE, wild_seats(3))),
        "uninitialised": Build(Design.basic(CONSOLE, 4, "lcg"), initialised=False),
        "five_seats": Build(Design(ECE552, wild_seats(4) + parse_seats("basic:bet=9"), "lcg")),
        "six_seats": Build(Design(ECE552, wild_seats(6))),
        "eight_decks": Build(Design.basic(replace(ECE552, decks=8), 1)),
    },
    fsms=[FSM],
    bins={
        "result at seat": cross(range(1, 7), [action.name for action in Action]),
        "total": TOTALS,
        "ended": [ending.name for ending in Ending if ending],
        "foul": [foul.value for foul in FOULS],
        "shoe": ["refilled", "kept", "a rank exhausted"],
        "seat": ["sits out", "bets all it has", "goes broke", "fills its bank"],
        "self-test": ["at power-up", "in the middle of a game"],
    },
)


class CoveredTable(TableBench):
    def __init__(self, dut: Any) -> None:
        super().__init__(dut, PLAN, self.observe)
        self.cards: dict[int, list[int]] = defaultdict(list)

    def observe(self, event: ev.Event) -> None:
        match event:
            case ev.Card():
                cards = self.cards[event.playerID]
                cards.append(event.card)
                if len(cards) >= 2:
                    self.cover("total", total_bin(cards))
            case ev.Choice():
                self.cover("shoe", "a rank exhausted", 0 in event.view.unseen)
            case ev.NewHand():
                self.cards.clear()
                self.cover("shoe", "refilled" if event.refill else "kept")
            case ev.Bet():
                self.cover("seat", "sits out", not event.stake and not event.foul)
                self.cover("seat", "bets all it has", event.stake == event.view.balance)
            case ev.Settlement():
                self.cover("result at seat", f"{event.playerID} {Action(event.action).name}")
                self.cover("seat", "goes broke", event.balance == 0)
                self.cover("seat", "fills its bank", event.balance == self.rules.most_chips)
            case ev.GameOver():
                self.cover("ended", Ending(event.ended).name)


@only_on("slides")
@cocotb.test()
async def the_slides_hand(dut: Any) -> None:
    async with CoveredTable(dut) as table:
        await table.power_up(0, SLIDES_HAND + ranks("A K 9 7 A 5 6"))
        await table.run(100, until="takeAction")
        assert table.cards == {1: [12, 3, 8], 2: [1, 2, 11, 4], HOUSE: [9, 11]}
        assert (dut.chips1.value, dut.chips2.value) == (128, 124)
        assert dut.num9.value == 15, "in 2005 the counter missed the house's first card"
        await table.play_out(100)


@only_on("uninitialised")
@cocotb.test()
async def one_reset_needs_no_initial_values(dut: Any) -> None:
    await Timer(1, "ns")
    if simulator_has_x():
        assert not dut.chips1.value.is_resolvable, "the initialisers are still there"
    async with CoveredTable(dut) as table:
        await table.power_up(1)
        await table.run(1000)
        assert dut.hands.value.to_unsigned() > 10


@only_on("slides")
@cocotb.test()
async def the_list_may_end_anywhere(dut: Any) -> None:
    async with CoveredTable(dut) as table:
        for length in range(len(SLIDES_HAND)):
            await table.power_up(0, SLIDES_HAND[:length])
            end = await table.play_out(100)
            assert (end.ended, end.standings[0].chips) == (Ending.CARDS, 127)
        await table.power_up(0, ranks("K K K K 2 2 2"))  # and while the house draws
        await table.play_out(100)


@only_on("all_in")
@cocotb.test()
async def a_full_or_empty_bank_ends_the_game(dut: Any) -> None:
    async with CoveredTable(dut) as table:
        await table.power_up(0, ranks("A K 9 9  A K 9 9  2 2"))
        end = await table.play_out(200)
        assert (end.ended, end.standings[0].chips) == (Ending.MAX_CHIPS, 1023)
        await table.power_up(0, ranks("K 7 9 9  2 2"))
        end = await table.play_out(200)
        assert (end.ended, end.standings[0].chips) == (Ending.BROKE, 0)


@only_on("console")
@cocotb.test()
async def the_house_is_dealt_when_every_seat_sits_out(dut: Any) -> None:
    async with CoveredTable(dut) as table:

        def nobody_bets(seed: int) -> bool:
            game = table.design.game(Streams(table.design.rng, seed))
            opening = islice(game.play(), 1 + len(table.seats))
            return not any(isinstance(event, ev.Bet) and event.stake for event in opening)

        await table.power_up(next(filter(nobody_bets, range(1000))))
        await table.run(1000, until="takeAction")
        assert list(table.cards) == [HOUSE]


@only_on("slides", "six_seats", "exported")
@cocotb.test()
async def a_whole_game(dut: Any) -> None:
    async with CoveredTable(dut) as table:
        await table.power_up(552)
        assert (await table.play_out(30_000)).ended == Ending.HANDS


@cocotb.test()
async def the_self_test_gives_its_verdict_and_leaves_a_new_game(dut: Any) -> None:
    async with CoveredTable(dut) as table:
        await table.power_up(2**SEED_BITS - 1)
        for when in ("at power-up", "in the middle of a game"):
            await table.self_test(passes=not isinstance(table.design, WrongSignature))
            table.cover("self-test", when)
            await table.run(60)
        assert table.latest


@only_on("slides", "exported")
@cocotb.test()
async def a_list_goes_on_after_a_reset_or_a_self_test(dut: Any) -> None:
    async with CoveredTable(dut) as table:
        await table.power_up(0, SLIDES_HAND * 12)
        await table.run(100, until="cgReady")
        for clocks in range(1, 12):
            await table.run(clocks)
            await table.reset()
        await table.self_test(passes=True)
        assert (await table.play_out(1000)).ended == Ending.CARDS


@only_on("all_in", "exported")
@cocotb.test()
async def a_reset_on_every_clock_of_a_hand(dut: Any) -> None:
    async with CoveredTable(dut) as table:
        await table.power_up(3)
        await table.run(100, until="cgReady")
        for clocks in list(range(24)) * 3:
            await table.reset()
            await table.run(clocks)
            await table.reset()
            assert dut.state.value == State.NEW_HAND


@only_on("console", "uninitialised", "five_seats", "six_seats")
@cocotb.test()
async def the_biggest_banks_and_tallies_reach_the_ports(dut: Any) -> None:
    async with CoveredTable(dut) as table:
        rich, others = table.rules.most_chips - 1, len(table.seats) - 1
        for seed, other in enumerate((rich, rich, rich, 0)):
            late = LateInTheGame(**vars(table.design), banks=(rich, *[other] * others))
            await table.power_up(seed, SLIDES_HAND * 4)
            table.scoreboard.design = late
            game = late.game(Streams(late.rng, seed))
            dut.dut.banker.hands.value = game.hands_played
            for seat in game.seats:
                getattr(dut.dut.banker, f"chips{seat.id}").value = seat.chips
                for name in (*TALLY_NAMES, "fouls"):
                    getattr(dut.dut.scoreKeeper, f"{name}{seat.id}").value = seat.fouls
            await table.play_out(10_000)


@only_on("slides", "console")
@cocotb.test()
async def every_port_shows_what_its_part_should(dut: Any) -> None:
    async with CoveredTable(dut) as table:
        await table.power_up(0)
        parts = Parts(table)
        cocotb.start_soon(parts.follow())
        await table.run(150)
        await table.self_test(passes=True)
        await table.power_up(0x5555_AAAA)
        await table.run(400)
        await table.reset()
        await table.power_up(0xAAAA_5555, SLIDES_HAND)
        await table.play_out(200)
        await table.run(3)

        # The scoreboard can't follow these banks, so they are left to the parts' models.
        for third in (1, 2):
            await table.power_up(third)
            for seat in table.seats:
                chips = parts.banker.chips[seat] = (1 << table.rules.chip_bits) * third // 3
                getattr(dut.dut.banker, f"chips{seat}").value = chips
            await ClockCycles(dut.clock, 120, rising=False)


@cocotb.test()
@cocotb.parametrize(seed=SEEDS)
async def random_games(dut: Any, seed: str) -> None:
    async with CoveredTable(dut) as table:
        rng = table.random(seed)
        await table.power_up(rng.getrandbits(SEED_BITS))
        for clocks in (rng.randrange(40), rng.randrange(200), rng.randrange(200), 3000):
            await table.reset()
            await table.run(clocks)
        await table.power_up(rng.getrandbits(SEED_BITS), tuple(rng.choices(range(1, 14), k=150)))
        await table.play_out(20_000)
