"""Baccarat on the game model."""

from itertools import islice

from blackjack_lab.engines.baccarat import BaccaratSetup
from blackjack_models.baccarat import game
from blackjack_models.shoe import ListedCards, RandomCards
from blackjack_models.streams import Streams


def play(setup: BaccaratSetup) -> list[game.Coup]:
    listed = ListedCards(setup.cards.ranks if setup.cards else ())
    source = listed if setup.cards else RandomCards(Streams(setup.rng, setup.seed))
    played = list(islice(game.play(setup.decks, source, setup.bets), setup.coups))
    setup.check_list(played, listed.drawn)
    return played
