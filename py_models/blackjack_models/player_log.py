"""A seat's log, in the words of the 2005 `fileBasicPlayer`."""

from collections.abc import Iterator

from blackjack_models.hands import Cards, high_value, total


def hand_log(cards: Cards) -> Iterator[str]:
    """As in 2005, an ace arrives as 11 and is adjusted afterwards, and a bust hand "stands"."""
    yield f"receiving card1 = {cards[0]}"
    yield f"receiving card2 = {cards[1]}"
    for held in range(1, len(cards)):
        before, after = total(cards[:held]), total(cards[: held + 1])
        running = before + high_value(cards[held])
        if held == 1:
            yield f"initial total = {running}"
        else:
            yield f"hitting on {before}, card received = {cards[held]}"
            yield f"total = {running}"
        while running > after:
            running -= 10
            yield "adjusting total for Ace"
            yield f"total = {running}"
    yield f"standing on {total(cards)}"
