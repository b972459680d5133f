"""The table's side of one seat, for the players' benches."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from blackjack_models.chips import settle
from blackjack_models.hands import total
from blackjack_models.modules.model import Pins
from blackjack_models.modules.player import PlayerModel
from blackjack_models.signals import COUNT_NAMES, MOST_NUM_HANDS, RANKS, Action
from blackjack_models.signals import PlayerState as State
from blackjack_tb.benches.stimulus import random_card, total_bin
from blackjack_tb.coverage.points import Fsm
from blackjack_tb.lockstep import Lockstep
from blackjack_tb.plan import Plan
from blackjack_tb.protocol import FOULS, ProtocolMonitor

SEAT_FSM = Fsm(
    "state",
    {
        State.BET: [State.FIRST_CARD],
        State.FIRST_CARD: [State.SECOND_CARD],
        State.SECOND_CARD: [State.PLAY],
        State.PLAY: [State.SETTLE],
        State.SETTLE: [State.BET],
    },
)


class Dealer(Lockstep):
    """Serves a player by the seat protocol, with random waits and other people's cards between."""

    def __init__(self, dut: Any, plan: Plan, model: PlayerModel, seed: str = "fixed") -> None:
        super().__init__(dut, plan, model)
        self.rng: Random = self.random(seed)
        self.house = model.house
        self.chips = self.rules.starting_chips
        self.shown: dict[str, int] = {}  # the inputs that stay put from clock to clock
        self.protocol = ProtocolMonitor()
        self.monitors.append(self._referee)

    def _referee(self, pins: Pins) -> None:
        # The house is dealt in on a bet of 0, which the monitor would take for sitting out.
        answer = self.protocol(Pins(**vars(pins) | {"bet": 1}) if self.house else pins)
        assert answer not in FOULS, f"the player fouled: {answer and answer.value}"

    async def tick(self, **inputs: int) -> Pins:
        return await self.clock(**self.shown, **inputs)

    async def idle(self, least: int = 0) -> None:
        """Clocks on which somebody else is served."""
        for _ in range(least + self.rng.choice([0, 0, 1, 2])):
            card = self.rng.choice([0, random_card(self.rng)])
            theirs = {"action": self.rng.randrange(4), "balance": self.rng.randrange(2)}
            told = not card and self.rng.random() < 0.3
            await self.tick(issued=card > 0, card=card, balanceRdy=told, **theirs)

    async def ask(self) -> Pins:
        while True:
            pins = await self.tick(enable=1, balance=self.chips)
            if pins.pHit or pins.pStand:
                return pins

    async def give(self, card: int, cards: list[int]) -> None:
        await self.tick(enable=1, issued=1, card=card)
        cards.append(card)
        self.shown["random"] = self.rng.getrandbits(8)

    async def hand(
        self,
        planned: Sequence[int] = (),
        *,
        up_card: int | None = None,
        on_choice: Callable[[list[int], Pins], None] = lambda cards, pins: None,
    ) -> list[int]:
        """One hand: the `planned` cards, then random ones. Returns those that the player took."""
        deck = iter(planned)
        cards: list[int] = []
        await self.tick(cgNewHand=1)
        self.shown = self.random_view()
        await self.idle()
        stake = min((await self.ask()).bet, self.chips)
        await self.idle(least=1)
        if not stake and not self.house:
            return cards

        for _ in range(2):
            await self.give(next(deck, 0) or random_card(self.rng), cards)
            await self.idle()
        self.shown["dealerShow"] = up_card or self.rng.choice(RANKS)
        while total(cards) < 21:
            pins = await self.ask()
            on_choice(cards, pins)
            if pins.pStand:
                break
            for _ in range(self.rng.choice([0, 0, 1, 3])):
                await self.tick(enable=1, balance=self.chips)
            await self.give(next(deck, 0) or random_card(self.rng), cards)
        await self.idle(least=1)

        action = self.rng.choice(list(Action)) if total(cards) <= 21 else Action.LOSE
        self.chips = settle(self.rules, self.chips, stake, action)
        await self.tick(enable=1, balanceRdy=1, action=action, balance=self.chips)
        return cards

    def random_view(self) -> dict[str, int]:
        counts = {name: self.rng.randint(0, self.rules.cards_per_rank) for name in COUNT_NAMES}
        hands = self.rng.randint(1, MOST_NUM_HANDS)
        return counts | {"numHands": hands, "random": self.rng.getrandbits(8)}

    def cover_choice(self, cards: list[int], pins: Pins) -> None:
        self.cover("asked on", total_bin(cards))

    async def random_games(self, clocks: int) -> None:
        async def game() -> None:
            self.chips = self.rules.starting_chips
            for _ in range(30):
                if self.chips:
                    await self.hand(on_choice=self.cover_choice)

        await self.repeat(game, self.rng, clocks=clocks, reset_every=70)
