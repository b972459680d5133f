"""The signature that a sound table gives in its self-test."""

from collections.abc import Iterator

from blackjack_models import constants as c
from blackjack_models.events import Card, Event, Settlement, View
from blackjack_models.game import Game
from blackjack_models.hands import Cards, total
from blackjack_models.rules import Rules
from blackjack_models.signals import ID_BITS
from blackjack_models.strategies import Strategy
from blackjack_models.streams import Streams


class StandIn(Strategy):
    def bet(self, view: View) -> int:
        return c.STAND_IN_BET

    def hits(self, cards: Cards, view: View) -> bool:
        return total(cards) < c.STAND_IN_STANDS_FROM


def _fold(signature: int, player: int, value: int) -> int:
    carry, shifted = divmod(2 * signature, 1 << c.SIGNATURE_BITS)
    word = (value << ID_BITS | player) % (1 << c.SIGNATURE_BITS)
    return shifted ^ carry * c.SIGNATURE_POLYNOMIAL ^ word


def fold_card(signature: int, player: int, card: int) -> int:
    return _fold(signature, player, card)


def fold_result(signature: int, player: int, action: int, balance: int) -> int:
    return _fold(signature, player, 4 * balance + action)


def self_test_game(rules: Rules, seats: int) -> Iterator[Event]:
    stand_ins = [StandIn(rules) for _ in range(seats)]
    return Game(rules, stand_ins, Streams("lfsr", 0), c.SELF_TEST_CARDS).play()


def expected_signature(rules: Rules, seats: int) -> int:
    signature = 0
    for event in self_test_game(rules, seats):
        match event:
            case Card(player, card):
                signature = fold_card(signature, player, card)
            case Settlement(player, _, action, balance):
                signature = fold_result(signature, player, action, balance)
    return signature
