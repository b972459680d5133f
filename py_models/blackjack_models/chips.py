"""How chips move, and when the game ends."""

from collections.abc import Sequence

from blackjack_models.rules import Rules
from blackjack_models.signals import MOST_NUM_HANDS, Action, Ending


def winnings(rules: Rules, stake: int, action: int) -> int:
    match action:
        case Action.LOSE:
            return -stake
        case Action.WIN:
            return stake
        case Action.BLACKJACK:
            return int(stake * rules.blackjack_pays)
    return 0


def settle(rules: Rules, chips: int, stake: int, action: int) -> int:
    """A seat's chips after a hand."""
    return min(chips + winnings(rules, stake, action), rules.most_chips)


def ending(rules: Rules, chips: Sequence[int], hands_played: int) -> Ending:
    if rules.most_chips in chips:
        return Ending.MAX_CHIPS
    if chips.count(0) >= (1 if rules.ends_when_broke == "any" else len(chips)):
        return Ending.BROKE
    if hands_played == rules.hands:
        return Ending.HANDS
    return Ending.NONE


def ranks(chips: Sequence[int]) -> tuple[int, ...]:
    """Equal chips share a rank: 1, 1, 3."""
    best_first = sorted(chips, reverse=True)
    return tuple(best_first.index(mine) + 1 for mine in chips)


def hands_left(rules: Rules, hands_played: int) -> int:
    """What `numHands` shows."""
    if rules.hands is None:
        return MOST_NUM_HANDS
    return min(rules.hands - hands_played, MOST_NUM_HANDS)


def tally(rules: Rules, count: int) -> int:
    """What a tally shows after `count` events."""
    return min(count, (1 << rules.tally_bits) - 1)
