"""The baccarat game model, which has no clock, and the record that every engine returns."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from blackjack_models.baccarat import coup
from blackjack_models.baccarat.signals import REFILL_AFTER_PER_DECK, Winner
from blackjack_models.rules import Rules
from blackjack_models.shoe import ListedCards, OutOfCards, RandomCards, Shoe


@dataclass(slots=True)
class Coup:
    player: list[int]
    banker: list[int]
    winner: Winner
    payout: int  # the chips that came back, stakes included

    @classmethod
    def from_ports(cls, values: Sequence[int]) -> "Coup":
        """From the table's `RESULT_PORTS`, where a card that wasn't drawn is 0."""
        *cards, winner, payout = values
        player, banker = (list(filter(None, side)) for side in (cards[:3], cards[3:]))
        return cls(player, banker, Winner(winner), payout)


def shoe_rules(decks: int) -> Rules:
    """Baccarat's shoe, in the terms that the shoe's model knows."""
    return Rules(decks=decks, refill_after=REFILL_AFTER_PER_DECK * decks)


def play(decks: int, source: RandomCards | ListedCards, bets: coup.Bets) -> Iterator[Coup]:
    """Coups for as long as there are cards. One that can't be finished isn't given."""
    shoe = Shoe(shoe_rules(decks))
    with suppress(OutOfCards):
        while True:
            if shoe.refill_due:
                shoe.refill()
            dealt = [source.draw(shoe) for _ in range(4)]
            player, banker = dealt[0::2], dealt[1::2]
            if coup.player_draws(player, banker):
                player.append(source.draw(shoe))
            if coup.banker_draws(player, banker):
                banker.append(source.draw(shoe))
            winner = coup.winner(player, banker)
            yield Coup(player, banker, winner, coup.payout(bets, winner))
