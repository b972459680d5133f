"""A built-in player's model, as a policy whose exact edge can be worked out."""

from blackjack_models.errors import InputError
from blackjack_models.events import View
from blackjack_models.hands import Cards
from blackjack_models.odds.table import Policy
from blackjack_models.strategies import Flat, Strategy


def fixed_play(name: str, strategy: Strategy) -> tuple[int, Policy]:
    """Its bet and its policy. Raises `InputError` if either depends on earlier hands."""

    def refusal(reason: str) -> InputError:
        return InputError(
            f"{name} has no one edge: {reason}; measure it with `blackjack tournament`"
        )

    def policy(cards: Cards, up_card: int) -> bool:
        # A view of the up-card alone, so that a player that looks at more gives itself away.
        view = View.__new__(View)
        view.dealerShow = up_card
        try:
            return bool(strategy.hits(cards, view))
        except AttributeError as error:
            raise refusal("its play depends on the cards that it has counted") from error

    if not isinstance(strategy, Flat):
        raise refusal("it doesn't bet flat")
    if not strategy.flat_bet:
        raise InputError(f"{name} has no edge: it sits every hand out")
    return strategy.flat_bet, policy
