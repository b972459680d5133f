"""The rules of a table, and the presets."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from blackjack_models.errors import InputError, check_range, quote
from blackjack_models.signals import MOST_SEATS, RANKS, TEN

DEFAULT_SEATS = "basic,basic:bet=3"  # as on the slides

MOST_DECKS = 8
CHIP_LIMIT = 1_000_000_000
HAND_LIMIT = 1_000_000
PAYOUT_LIMIT = 100  # for either side of a payout such as 3:2
OPEN_TALLY_LIMIT = 65535  # where tallies stop in a game with no hand limit


@dataclass(frozen=True, kw_only=True)
class Rules:
    """One table's rules; the defaults are `ece552`. Raises `InputError` if they make no game."""

    decks: int = 4
    refill_after: int = 104  # cards drawn; 0 refills before every hand
    hole_card: bool = True
    house_hits_soft_17: bool = False
    house_always_draws: bool = True  # even when no seat is left to compare with
    blackjack_pays: Fraction = Fraction(2)  # rounded down
    blackjacks_push: bool = False  # when a seat and the house both have one
    starting_chips: int = 50
    most_chips: int = 1023
    hands: int | None = 100  # None for no limit
    ends_when_broke: Literal["all", "any"] = "all"

    def __post_init__(self) -> None:
        check_range("decks", self.decks, 1, MOST_DECKS)
        check_range("refill_after", self.refill_after, 0, 52 * MOST_DECKS)
        check_range("most_chips", self.most_chips, 2, CHIP_LIMIT)
        check_range("starting_chips", self.starting_chips, 1, CHIP_LIMIT)
        if self.hands is not None:
            check_range("hands", self.hands, 1, HAND_LIMIT)
        for flag in ("hole_card", "house_hits_soft_17", "house_always_draws", "blackjacks_push"):
            if not isinstance(getattr(self, flag), bool):
                raise InputError(f"{flag} must be true or false, not {quote(getattr(self, flag))}")
        for side in self.blackjack_pays.as_integer_ratio():
            check_range("each side of blackjack_pays", side, 1, PAYOUT_LIMIT)
        if self.ends_when_broke not in ("all", "any"):
            raise InputError(
                f"ends_when_broke must be 'all' or 'any', not {quote(self.ends_when_broke)}"
            )
        if self.starting_chips >= self.most_chips:
            raise InputError(
                f"starting_chips ({self.starting_chips}) must be below "
                f"most_chips ({self.most_chips}), which ends the game"
            )
        self.check_seats(1)

    @property
    def cards_per_rank(self) -> int:
        return 4 * self.decks

    @property
    def chip_bits(self) -> int:
        return self.most_chips.bit_length()

    @property
    def tally_bits(self) -> int:
        return (self.hands or OPEN_TALLY_LIMIT).bit_length()

    def check_seats(self, seats: int) -> None:
        """Refuse a table with too few or too many seats, or whose shoe could run dry."""
        if not 1 <= seats <= MOST_SEATS:
            raise InputError(f"a table has 1 to {MOST_SEATS} seats, not {seats}")
        shoe = [min(rank, TEN) for rank in RANKS for _ in range(self.cards_per_rank)]
        left = max(len(shoe) - max(self.refill_after - 1, 0), 0)
        worst_hand = 30 * seats + 26  # a seat can hit on 20, and the house on 16
        if sum(shoe[:left]) < worst_hand:
            raise InputError(
                f"the shoe could run dry: with decks = {self.decks} and refill_after = "
                f"{self.refill_after} a hand may start with {left} cards worth {sum(shoe[:left])}, "
                f"and {seats} seat(s) and the house can use {worst_hand}; "
                "lower refill_after or add decks"
            )


ECE552 = Rules()
ORIGINAL = replace(
    ECE552, refill_after=0, hole_card=False, starting_chips=127, ends_when_broke="any"
)
CONSOLE = Rules(
    decks=1,
    refill_after=0,
    house_always_draws=False,
    blackjack_pays=Fraction(3, 2),
    blackjacks_push=True,
    starting_chips=1000,
    most_chips=65535,
    hands=None,
)
PRESETS = {"ece552": ECE552, "original": ORIGINAL, "console": CONSOLE}
