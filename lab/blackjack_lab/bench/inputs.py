"""Players and rules that nothing was tuned to, made from the seed."""

import re
from dataclasses import replace
from importlib.resources import files
from itertools import cycle, product
from random import Random

from blackjack_models.rules import ECE552, Rules

# So many chips that no seat goes broke, which would cut the work short.
_DEEP_POCKETS = {"starting_chips": 30_000, "most_chips": 65_535}
RULES_FILE = "".join(f"{key} = {chips}\n" for key, chips in _DEEP_POCKETS.items())

_FLAT_BETTORS = ("basic", "chart", "upcard", "counter", "improver")
_STARTERS_RULE = re.compile(r"[\w.]*total < 17")
_HIT_RULES = {
    ".v": "total < {} || (isSoft && total < {}) || (upCard > {} && total < {})",
    ".vhd": "total < {} or (soft and total < {}) or (upCard > {} and total < {})",
    ".py": "(self.hand.total < {}) | self.hand.soft & (self.hand.total < {})"
    " | (self.up_card(m) > {}) & (self.hand.total < {})",
}
SUFFIXES = tuple(_HIT_RULES)
_THRESHOLDS = list(product(range(11, 15), range(17, 21), range(3, 10), range(15, 19)))


def rules(hands: int) -> Rules:
    """Those of `RULES_FILE`."""
    return replace(ECE552, hands=hands, **_DEEP_POCKETS)  # type: ignore[arg-type]


def seats(seed: int) -> str:
    """Two built-in players, since the model seats no others."""
    random = Random(seed)
    return ",".join(f"{n}:bet={random.randint(1, 3)}" for n in random.sample(_FLAT_BETTORS, 2))


def players(seed: int, count: int, suffixes: tuple[str, ...] = SUFFIXES) -> dict[str, str]:
    """Each file's name and text: a starter with a rule for hitting that no other has."""
    sources = {}
    for numbers, suffix in zip(Random(seed).sample(_THRESHOLDS, count), cycle(suffixes)):
        starter = (files("blackjack_lab") / "starters" / f"player{suffix}").read_text()
        name = "hits_" + "_".join(map(str, numbers)) + suffix
        sources[name] = _STARTERS_RULE.sub(_HIT_RULES[suffix].format(*numbers), starter)
    return sources
