"""The `model` engine: the game model in Python."""

from blackjack_lab.engines.game import GameSetup
from blackjack_models.record import GameRecord
from blackjack_models.streams import Streams


def play(setup: GameSetup) -> GameRecord:
    streams = Streams(setup.design.rng, setup.seed)
    game = setup.design.game(streams, setup.cards.ranks if setup.cards else None)
    record = setup.record(game.play())
    setup.check_list(record, game.cards_listed)
    return record
