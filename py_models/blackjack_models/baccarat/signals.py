"""The baccarat table's numbers and encodings, shared by the hardware and the models."""

from enum import IntEnum
from fractions import Fraction

DEFAULT_DECKS = 8
REFILL_AFTER_PER_DECK = 26  # half the shoe

MOST_BET = 1_000_000
BET_BITS = MOST_BET.bit_length()
PAYOUT_BITS = BET_BITS + 4  # a tie returns nine stakes, and the other two
COUP_BITS = 20


class Winner(IntEnum):
    """How a coup came out, and so what can be bet on."""

    PLAYER = 1
    BANKER = 2
    TIE = 3

    @property
    def label(self) -> str:
        return self.name.lower()

    @property
    def bet_port(self) -> str:
        return f"bet{self.name.title()}"

    @property
    def tally_port(self) -> str:
        return f"{self.label}Coups"


PAYS = {Winner.PLAYER: Fraction(1), Winner.BANKER: Fraction(19, 20), Winner.TIE: Fraction(8)}
CARD_PORTS = tuple(f"{side}Card{place}" for side in ("player", "banker") for place in (1, 2, 3))
RESULT_PORTS = (*CARD_PORTS, "winner", "payout")  # all that there is to say of a coup


class BaccaratState(IntEnum):
    NEW_COUP = 0  # takes the bets, once the card generator is ready
    PLAYER_FIRST = 1  # this and the next three deal the opening cards
    BANKER_FIRST = 2
    PLAYER_SECOND = 3
    BANKER_SECOND = 4
    PLAYER_THIRD = 5  # a natural ends the coup; otherwise Player draws or stands
    BANKER_THIRD = 6  # Banker draws or stands
    RESULT = 7  # names the winner and pays
    GAME_OVER = 8  # waits for a reset
