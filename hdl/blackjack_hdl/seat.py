"""The ports of the seat protocol. docs/seat-protocol.md gives its rules."""

from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from blackjack_models.signals import CARD_BITS, COUNT_BITS, COUNT_NAMES, NUM_HANDS_BITS, RANDOM_BITS


class SeatSignature(wiring.Signature):
    """A player's side of a seat. Its `clock` is the `sync` domain's."""

    def __init__(self, *, chip_bits: int) -> None:
        super().__init__(
            {
                "reset": In(1),
                "cgNewHand": In(1),
                "enable": In(1),
                "issued": In(1),
                "card": In(CARD_BITS),
                "dealerShow": In(CARD_BITS),
                **dict.fromkeys(COUNT_NAMES, In(COUNT_BITS)),
                "numHands": In(NUM_HANDS_BITS),
                "random": In(RANDOM_BITS),
                "balance": In(chip_bits),
                "balanceRdy": In(1),
                "action": In(2),
                "bet": Out(chip_bits),
                "pHit": Out(1),
                "pStand": Out(1),
            }
        )
