"""The table's side of one seat, for the players' benches."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Any

from blackjack_models.chips import settle
from blackjack_models.hands import total
from blackjack_models.modules.model import Pins
from blackjack_models.modules.player import PlayerModel
from blackjack_models.rules import ECE552, Rules
from blackjack_models.signals import COUNT_NAMES, MOST_NUM_HANDS, RANK_NAMES, RANKS, Action
from blackjack_models.signals import PlayerState as State
from blackjack_models.strategies import House, Strategy
from blackjack_tb.benches.stimulus import OPEN_TOTALS, random_card, total_bin
from blackjack_tb.coverage.points import Fsm
from blackjack_tb.design import Design
from blackjack_tb.job import current_job
from blackjack_tb.lockstep import Lockstep
from blackjack_tb.plan import Build, cross, plan_of
from blackjack_tb.protocol import FOULS, ProtocolMonitor
from blackjack_tb.roster import parse_seats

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
SEAT_BINS: Mapping[str, Sequence[object]] = {
    "asked on": cross(OPEN_TOTALS, [f"against {name}" for name in RANK_NAMES.values()]),
    "result": [action.name for action in Action],
}
EIGHT_DECKS = replace(ECE552, decks=8)  # the widest counts, for the players that add them up


def alone(seat: str, rules: Rules = ECE552) -> Build:
    return Build(Design(rules, parse_seats(seat)))


def leaving_early(state: IntEnum) -> Fsm:
    """`SEAT_FSM`, for a player that the next hand may find still in this state."""
    also = [*SEAT_FSM.transitions[state], State.BET]
    return replace(SEAT_FSM, transitions={**SEAT_FSM.transitions, state: also})


@dataclass
class Played:
    bet: int
    cards: list[int] = field(default_factory=list)


class Dealer(Lockstep):
    """Serves a player by the seat protocol, with random waits and other people's cards between."""

    def __init__(self, dut: Any, seed: str = "fixed") -> None:
        job = current_job()
        rules, name = job.design.rules, job.bench.removesuffix("_player")
        self.house = name == "house"
        model: Callable[..., Strategy] = House if self.house else job.design.seat_of(name).model
        self.player = PlayerModel(lambda: model(rules))
        super().__init__(dut, plan_of(job.bench), self.player)
        self.rng = self.random(seed)
        self.chips = rules.starting_chips
        self.hurry = False  # leave out every wait that the protocol lets it
        self.shown: dict[str, int] = {}  # the inputs that stay put from clock to clock
        self.protocol = ProtocolMonitor()
        self.monitors.append(self._referee)

    def _referee(self, pins: Pins) -> None:
        # The house is dealt in on a bet of 0, which the monitor would take for sitting out.
        answer = self.protocol(Pins(**vars(pins) | {"bet": 1}) if self.house else pins)
        assert answer not in FOULS, f"the player fouled: {answer and answer.value}"

    async def tick(self, **inputs: int) -> Pins:
        return await self.clock(**self.shown, **inputs)

    def _wait(self) -> int:
        return 0 if self.hurry else self.rng.choice([0, 0, 1, 2, 3])

    async def idle(self, least: int = 0) -> None:
        """Clocks on which somebody else is served."""
        for _ in range(least + self._wait()):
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

    async def hand(
        self,
        planned: Sequence[int] = (),
        *,
        up_card: int | None = None,
        unseen: Sequence[int] | None = None,
        action: Action | None = None,
    ) -> Played:
        """One hand: the `planned` cards, then random ones. What isn't given is random too."""
        deck = iter(planned)
        await self.tick(cgNewHand=1)
        await self.idle()
        # The ports change at the last moment, so a player that reads them too early is caught.
        self.show(unseen, 0)
        played = Played((await self.ask()).bet)
        cards, stake = played.cards, min(played.bet, self.chips)
        await self.idle(least=1)
        if not stake and not self.house:
            return played

        for _ in range(2):
            await self.give(next(deck, 0) or random_card(self.rng), cards)
            await self.idle()
        up_card = up_card or self.rng.choice(RANKS)
        while total(cards) < 21:
            self.show(unseen, up_card)
            self.cover("asked on", f"{total_bin(cards)} against {RANK_NAMES[up_card]}")
            if (await self.ask()).pStand:
                break
            for _ in range(self._wait()):
                await self.tick(enable=1, balance=self.chips)
            await self.give(next(deck, 0) or random_card(self.rng), cards)
        await self.idle(least=1)

        if action is None:
            action = self.rng.choice(list(Action)) if total(cards) <= 21 else Action.LOSE
        self.cover("result", action.name)
        self.chips = settle(self.rules, self.chips, stake, action)
        await self.tick(enable=1, balanceRdy=1, action=action, balance=self.chips)
        return played

    def show(self, unseen: Sequence[int] | None, up_card: int) -> None:
        if unseen is None and self.rng.random() < 0.4:
            # Only a low rank and a high one, all but level, so that one card tips a decision.
            most = self.rules.cards_per_rank - 1
            count, unseen = self.rng.choice([most, self.rng.randrange(most)]), [0] * len(RANKS)
            for some in (RANKS[:6], RANKS[6:]):
                unseen[self.rng.choice(some) - 1] = count + self.rng.randrange(2)
        elif unseen is None:
            # Often with the high cards drained, which is when counting changes a decision.
            plenty = self.rng.choice([13, 13, 5, 4, 3, 2])
            limits = (self.rules.cards_per_rank if rank <= plenty else 1 for rank in RANKS)
            unseen = [self.rng.randint(0, limit) for limit in limits]
        self.shown = dict(zip(COUNT_NAMES, unseen, strict=True)) | {
            "dealerShow": up_card,
            "numHands": self.rng.randint(1, MOST_NUM_HANDS),
            "random": self.rng.getrandbits(8),
        }

    async def restart(self) -> None:
        await self.clock(reset=1)
        self.chips = self.rules.starting_chips

    async def hits_on(self, cards: Sequence[int], **shown: Any) -> bool:
        await self.restart()
        return len((await self.hand(cards, **shown)).cards) > len(cards)

    async def bets_after(self, actions: str) -> list[int]:
        """The bet in each of a run of hands, given their results as L, P, W and B."""
        return [(await self.hand(action=Action("LPWB".index(a)))).bet for a in actions]
