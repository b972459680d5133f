import pytest

from blackjack_models.baccarat.signals import Winner
from blackjack_models.odds import baccarat


def test_eight_decks():
    chances = baccarat.chances(8)
    known = {Winner.BANKER: 0.458597423, Winner.PLAYER: 0.446246609, Winner.TIE: 0.095155968}
    assert {won: float(chance) for won, chance in chances.items()} == pytest.approx(known, abs=1e-9)

    player, banker, tie = chances.values()
    assert baccarat.edges(chances) == {
        Winner.PLAYER: player - banker,
        Winner.BANKER: banker * 19 / 20 - player,
        Winner.TIE: 8 * tie - player - banker,
    }


def test_the_chances_of_one_deck_add_up():
    assert sum(baccarat.chances(1).values()) == 1
