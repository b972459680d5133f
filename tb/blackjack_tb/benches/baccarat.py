"""The baccarat table's bench."""

from collections import deque
from collections.abc import Iterable
from itertools import islice, product
from typing import Any

import cocotb

from blackjack_models.baccarat import coup, game
from blackjack_models.baccarat.game import Coup
from blackjack_models.baccarat.signals import BET_BITS, COUP_BITS, RESULT_PORTS, Winner
from blackjack_models.baccarat.signals import BaccaratState as State
from blackjack_models.modules.baccarat import BaccaratModel
from blackjack_models.modules.model import Pins
from blackjack_models.shoe import RandomCards
from blackjack_models.signals import ACE, KING, SEED_BITS, TEN
from blackjack_models.streams import Streams
from blackjack_tb.bench import SEEDS
from blackjack_tb.benches.stimulus import ranks
from blackjack_tb.coverage.points import Fsm
from blackjack_tb.design import Design
from blackjack_tb.job import current_job, only_on
from blackjack_tb.lockstep import Lockstep
from blackjack_tb.plan import Build, Plan, cross

# The third-card rule as casinos print it, apart from both the hardware and the model. A row is
# Banker's total, a column the value of Player's third card, and the last that Player stood.
THIRDS = [*range(10), "none"]
TABLEAU = [
    "DDDDDDDDDD D",
    "DDDDDDDDDD D",
    "DDDDDDDDDD D",
    "DDDDDDDD-D D",
    "--DDDDDD-- D",
    "----DDDD-- D",
    "------DD-- -",
    "---------- -",
]
BIGGEST_BET = (1 << BET_BITS) - 1

PLAN = Plan(
    builds={
        "eight_decks": Build(Design()),
        "one_deck": Build(Design(rng="lcg", baccarat_decks=1), initialised=False),
    },
    fsms=[
        Fsm(
            "state",
            {
                State.NEW_COUP: [State.PLAYER_FIRST],
                State.PLAYER_FIRST: [State.BANKER_FIRST, State.GAME_OVER],
                State.BANKER_FIRST: [State.PLAYER_SECOND, State.GAME_OVER],
                State.PLAYER_SECOND: [State.BANKER_SECOND, State.GAME_OVER],
                State.BANKER_SECOND: [State.PLAYER_THIRD, State.GAME_OVER],
                State.PLAYER_THIRD: [State.BANKER_THIRD, State.RESULT, State.GAME_OVER],
                State.BANKER_THIRD: [State.RESULT, State.GAME_OVER],
                State.RESULT: [State.NEW_COUP, State.GAME_OVER],
                State.GAME_OVER: [],
            },
            resets=("reset", "globalReset"),
        )
    ],
    bins={
        "Banker's total and Player's third card": cross(range(8), THIRDS),
        "Player's total, with no natural": range(8),
        "natural": cross(["player", "banker"], [8, 9]),
        "bet and winner": cross((side.label for side in Winner), (won.label for won in Winner)),
        "commission": ["exact", "rounded down"],
        "shoe": ["refilled", "kept"],
    },
)


class BaccaratBench(Lockstep):
    def __init__(self, dut: Any) -> None:
        design = current_job().design
        self.table = BaccaratModel(design.baccarat_decks, design.rng)
        super().__init__(dut, PLAN, self.table)

    async def play(
        self, cards: Iterable[int] | None, bets: coup.Bets, *, limit: int = 0
    ) -> list[Coup]:
        """To the end of a game, from a list or at random."""
        listed = deque(cards or ())
        offered = {side.bet_port: bet for side, bet in bets.items()}
        coups = []
        betting = True
        while True:
            # The bets are withdrawn once they are read, so the table has to hold them.
            source = {"listEnable": cards is not None, "listCard": listed[0] if listed else 0}
            pins = await self.clock(**source, **(offered if betting else {}), coupLimit=limit)
            betting = pins.coupOver or (betting and not pins.cgNewHand)
            self.cover("shoe", "refilled" if pins.refill else "kept", pins.cgNewHand)
            if pins.listNext:
                listed.popleft()
            if pins.coupOver:
                coups.append(self.record(pins, bets))
            if pins.gameOver:
                return coups

    async def one_coup(self, cards: Iterable[int], bets: coup.Bets) -> Coup:
        await self.clock(reset=1)
        (played,) = await self.play(cards, bets, limit=1)
        return played

    def record(self, pins: Pins, bets: coup.Bets) -> Coup:
        played = Coup.from_ports([getattr(pins, name) for name in RESULT_PORTS])
        player, banker = coup.total(played.player[:2]), coup.total(played.banker[:2])
        self.cover("natural", f"player {player}", player >= 8)
        self.cover("natural", f"banker {banker}", banker >= 8)
        if max(player, banker) < 8:
            third = coup.total(played.player[2:]) if played.player[2:] else "none"
            self.cover("Banker's total and Player's third card", f"{banker} {third}")
            self.cover("Player's total, with no natural", player)
        for side, bet in bets.items():
            self.cover("bet and winner", f"{side.label} {played.winner.label}", bet)
            won = bet and side == played.winner == Winner.BANKER
            self.cover("commission", "rounded down" if bet % 20 else "exact", won)
        return played


@cocotb.test()
async def a_seed_deals_the_game_models_coups(dut: Any) -> None:
    async with BaccaratBench(dut) as bench:
        bets, design = {Winner.BANKER: 20}, bench.design
        await bench.clock(globalReset=1, seed=7)
        expected = game.play(design.baccarat_decks, RandomCards(Streams(design.rng, 7)), bets)
        assert await bench.play(None, bets, limit=50) == list(islice(expected, 50))


@only_on("eight_decks", "exported")
@cocotb.test()
async def every_cell_of_the_third_card_rule(dut: Any) -> None:
    async with BaccaratBench(dut) as bench:
        for banker, row in enumerate(TABLEAU):
            for column, cell in enumerate(row.replace(" ", "")):
                if THIRDS[column] == "none":
                    player, third = 6 + banker % 2, []
                else:
                    player, third = column % 6, [column or TEN + banker % 4]
                cards = [KING, TEN, player or TEN, banker or TEN, *third, ACE]
                played = await bench.one_coup(cards, {})
                assert (len(played.player), len(played.banker)) == (
                    2 + len(third),
                    2 + (cell == "D"),
                )


@cocotb.test()
async def a_natural_on_either_side_ends_the_coup(dut: Any) -> None:
    async with BaccaratBench(dut) as bench:
        for cards in ("8 2 K 3", "4 J 5 Q", "A 9 2 9", "10 A 10 8"):
            played = await bench.one_coup(ranks(f"{cards} 6 6"), {})
            assert played.player + played.banker == [*ranks(cards)[0::2], *ranks(cards)[1::2]]


@cocotb.test()
async def each_bet_is_paid_its_odds(dut: Any) -> None:
    async with BaccaratBench(dut) as bench:
        for cards, player, banker, tie, payout in (
            ("9 8 K K", 10, 20, 5, 20),
            ("8 9 K K", 10, 20, 5, 39),
            ("8 9 K K", 0, 19, 0, 37),
            ("8 9 K K", 0, 1, 0, 1),
            ("9 9 K K", 10, 20, 5, 75),
            ("9 9 K K", 0, 0, 500_000, 4_500_000),
            ("9 9 K K", BIGGEST_BET, BIGGEST_BET, BIGGEST_BET, 11 * BIGGEST_BET),
        ):
            bets = {Winner.PLAYER: player, Winner.BANKER: banker, Winner.TIE: tie}
            assert (await bench.one_coup(ranks(cards), bets)).payout == payout


@cocotb.test()
async def a_coup_that_runs_out_of_cards_is_not_counted(dut: Any) -> None:
    async with BaccaratBench(dut) as bench:
        six_cards = ranks("K Q 2 A 3 4")
        for length in range(7):
            await bench.clock(reset=1)
            coups = await bench.play(six_cards[:length], {})
            assert len(coups) == (await bench.clock()).coups == (length == 6)


@only_on("one_deck")
@cocotb.test()
async def a_card_that_the_shoe_lacks_ends_the_game(dut: Any) -> None:
    async with BaccaratBench(dut) as bench:
        assert len(await bench.play(ranks("9 9 9 9  8 8 9 8"), {})) == 1


@cocotb.test()
async def the_longest_games_end_at_their_limit(dut: Any) -> None:
    wins = {Winner.PLAYER: "9 8 K K", Winner.BANKER: "8 9 K K", Winner.TIE: "9 9 K K"}
    async with BaccaratBench(dut) as bench:
        for side, limit in product(Winner, (1 << COUP_BITS - 1, (1 << COUP_BITS) - 1)):
            await bench.clock(reset=1)
            await bench.settle()
            tally = getattr(dut, side.tally_port)
            dut.coups.value = tally.value = bench.table.won[side] = limit - 1  # spares us the rest
            assert len(await bench.play(ranks(wins[side]) * 2, {}, limit=limit)) == 1


@cocotb.test()
@cocotb.parametrize(seed=SEEDS)
async def random_games(dut: Any, seed: str) -> None:
    async with BaccaratBench(dut) as bench:
        rng = bench.random(seed)

        async def one_game() -> None:
            if rng.random() < 0.2:
                await bench.clock(globalReset=1, seed=rng.getrandbits(SEED_BITS))
            bets = {side: rng.getrandbits(rng.randint(0, BET_BITS)) for side in Winner}
            listed = [rng.randint(ACE, KING) for _ in range(rng.randint(0, 40))]
            await bench.play(rng.choice([None, listed]), bets, limit=rng.randint(1, 12))

        await bench.repeat(one_game, rng, clocks=1200, reset_every=40)
