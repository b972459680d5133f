"""Tables made up at random, from all that a rules file and `--seats` can say."""

from contextlib import suppress
from fractions import Fraction
from random import Random

from blackjack_models.errors import InputError
from blackjack_models.rules import CHIP_LIMIT, MOST_DECKS, PAYOUT_LIMIT, Rules
from blackjack_models.signals import MOST_SEATS
from blackjack_models.streams import GENERATORS
from blackjack_tb.design import Design
from blackjack_tb.roster import PLAYERS, Seat, parse_seat

LONGEST_GAME = 2000


def random_design(random: Random) -> Design:
    count = random.randint(1, MOST_SEATS)
    while True:
        with suppress(InputError):  # the shoe could run dry
            rules = _rules(random)
            seats = tuple(_seat(random, rules) for _ in range(count))
            return Design(rules, seats, random.choice(list(GENERATORS)))


def _rules(random: Random) -> Rules:
    def toss() -> bool:
        return random.random() < 0.5

    decks = random.randint(1, MOST_DECKS)
    most_chips = _any_size(random, 2, CHIP_LIMIT if toss() else 2000)
    return Rules(
        decks=decks,
        refill_after=random.choice([0, *random.choices(range(52 * decks), k=3)]),
        hole_card=toss(),
        house_hits_soft_17=toss(),
        house_always_draws=toss(),
        blackjack_pays=Fraction(*(_any_size(random, 1, PAYOUT_LIMIT) for _ in range(2))),
        blackjacks_push=toss(),
        starting_chips=(random.randint(1, most_chips - 1) if toss() else (most_chips + 1) // 2),
        most_chips=most_chips,
        hands=_any_size(random, 1, LONGEST_GAME),
        ends_when_broke="all" if toss() else "any",
    )


def _seat(random: Random, rules: Rules) -> Seat:
    name = random.choice(list(PLAYERS))
    while True:
        keys = [key for key in PLAYERS[name].keys if random.random() < 0.5]
        most = random.choice([10, 100, rules.most_chips])
        with suppress(InputError):  # the player refuses those values
            return parse_seat(
                name + "".join(f":{key}={_any_size(random, 0, most)}" for key in keys)
            )


def _any_size(random: Random, low: int, high: int) -> int:
    """Each number of bits is as likely, and so, now and then, is the most that they hold."""
    most = min((1 << random.randint(low.bit_length(), high.bit_length())) - 1, high)
    return most if random.random() < 0.2 else random.randint(max(low, most // 2), most)
