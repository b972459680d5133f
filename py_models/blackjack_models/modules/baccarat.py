"""The baccarat table's model: the rules of a coup, given the card generator's timing."""

from collections import Counter
from collections.abc import Iterator
from itertools import repeat

from blackjack_models.baccarat import coup
from blackjack_models.baccarat.game import shoe_rules
from blackjack_models.baccarat.signals import BaccaratState as State
from blackjack_models.baccarat.signals import Winner
from blackjack_models.modules.card_generator import CardGeneratorModel
from blackjack_models.modules.model import Outputs, Pins, by_seat


class BaccaratModel:
    def __init__(self, decks: int, rng: str) -> None:
        self.generator = CardGeneratorModel(shoe_rules(decks), rng)
        self.pins = Pins()
        self.reset()

    def reset(self) -> None:
        self.player: list[int] = []
        self.banker: list[int] = []
        self.won: Counter[Winner] = Counter()
        self.rest = self.script()

    def step(self, pins: Pins) -> Outputs:
        self.pins = pins
        outputs = self.registers() | next(self.rest)
        requests = {"cgIssue": outputs.pop("cgIssue", 0), "cgNewHand": "cgNewHand" in outputs}
        answers = self.generator.step(
            Pins(**vars(pins), **requests, cgBist=pins.listEnable, cgHole=0, cgShow=0)
        )
        if pins.reset or pins.globalReset:
            self.reset()
        elif answers.get("cgEmpty"):
            self.rest = self.game_over()
        return outputs | {n: answers.get(n, 0) for n in ("refill", "issued", "card", "listNext")}

    def registers(self) -> Outputs:
        """What the clocks before this one have left."""
        return {
            **by_seat("playerCard", self.player),
            **by_seat("bankerCard", self.banker),
            "playerTotal": coup.total(self.player),
            "bankerTotal": coup.total(self.banker),
            "coups": self.won.total(),
            **{winner.tally_port: count for winner, count in self.won.items()},
        }

    def script(self) -> Iterator[Outputs]:
        last = False
        while not last:
            while self.generator.mixing:
                yield {"state": State.NEW_COUP}
            bets = {side: getattr(self.pins, side.bet_port) for side in Winner}
            self.player, self.banker = [], []
            player, banker = self.player, self.banker
            yield {"state": State.NEW_COUP, "cgNewHand": 1}

            yield from self.deal(State.PLAYER_FIRST, player)
            yield from self.deal(State.BANKER_FIRST, banker)
            yield from self.deal(State.PLAYER_SECOND, player)
            yield from self.deal(State.BANKER_SECOND, banker)
            yield from self.deal(State.PLAYER_THIRD, player, coup.player_draws(player, banker))
            if not coup.is_natural(player, banker):
                yield from self.deal(State.BANKER_THIRD, banker, coup.banker_draws(player, banker))

            winner = coup.winner(player, banker)
            self.won[winner] += 1
            last = self.won.total() == self.pins.coupLimit
            payout = coup.payout(bets, winner)
            yield {"state": State.RESULT, "coupOver": 1, "winner": winner, "payout": payout}
        yield from self.game_over()

    def deal(self, state: State, hand: list[int], draws: bool = True) -> Iterator[Outputs]:
        if draws:
            while not self.generator.card:
                yield {"state": state, "cgIssue": 1}
            hand.append(self.generator.card)
        yield {"state": state}

    def game_over(self) -> Iterator[Outputs]:
        return repeat({"state": State.GAME_OVER, "gameOver": 1})
