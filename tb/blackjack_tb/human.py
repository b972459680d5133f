"""The `human` seat. It isn't on the roster, because only a board can ask a person."""

from blackjack_hdl.players.human import HumanPlayer
from blackjack_models.evening import Person
from blackjack_tb.roster import PlayerKind, Seat

HUMAN = Seat("human", PlayerKind(HumanPlayer, Person))
