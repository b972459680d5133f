"""What the person can see, gathered from what the gateware says."""

import re
from collections import Counter
from dataclasses import dataclass, field

from blackjack_models.dialogue import ENDING_PHRASES, NEW_LINE, Phrase
from blackjack_models.signals import RANK_NAMES

YOU, HOUSE = (name.value.removesuffix(":") for name in (Phrase.YOU, Phrase.HOUSE))
_RANKS = {name: rank for rank, name in RANK_NAMES.items()}
_NAME = rf"({YOU}|{HOUSE}|Seat \d):"
_HAND = re.compile(rf"{_NAME}((?: (?:10|[2-9AJQK]))+) (?:\?|= (\d+))")
_BET = re.compile(rf"{_NAME} (bets \d+|sits out)")
_RESULT = re.compile(rf"{_NAME} (\w+), (\d+) chips")
_STANDING = re.compile(rf"{_NAME} (\d+) chips, rank (\d)")
_ENDINGS = {p.value.strip(): p for p in (*ENDING_PHRASES.values(), Phrase.LEFT, Phrase.RUINED)}


@dataclass
class Hand:
    cards: list[int] = field(default_factory=list)  # those that are face up
    total: int | None = None  # None while one is face down
    bet: str = ""
    result: str = ""
    chips: int | None = None  # after the result


@dataclass
class Sight:
    hands: dict[str, Hand] = field(default_factory=dict)  # by the gateware's names for players
    seen: Counter[int] = field(default_factory=Counter)  # face up since the last refill, by rank
    chips: int | None = None  # the person's
    question: Phrase | None = None
    prompt: str = ""
    ending: Phrase | None = None
    standings: list[tuple[str, int, int]] = field(default_factory=list)  # name, chips and rank

    @property
    def my_cards(self) -> list[int]:
        return self.hands[YOU].cards

    @property
    def up_card(self) -> int | None:
        """None if it was dealt before the person sat down."""
        return self.hands[HOUSE].cards[0] if HOUSE in self.hands else None

    def read(self, said: str) -> tuple[dict[str, Hand], list[str]]:
        """Take in all that led up to a question. Returns the table if its cards or results
        changed, as it was before any new hand began; and the lines that were about neither."""
        *lines, self.prompt = said.split(NEW_LINE)
        changed: dict[str, Hand] = {}
        others = []
        for line in lines:
            if self._about_cards(line):
                changed = self.hands
            elif not self._about_the_game(line):
                others.append(line)

        self.question = None
        for question in (Phrase.ASK_BET, Phrase.ASK_PLAY):
            pattern = re.escape(question.value).replace(r"\#", r"(\d+)")
            if found := re.search(f"{pattern}$", self.prompt):
                self.question, self.prompt = question, found[0]
                self.chips = int(found[1]) if question == Phrase.ASK_BET else self.chips
        return changed, others

    def _about_cards(self, line: str) -> bool:
        if found := _HAND.fullmatch(line):
            hand = self.hands.setdefault(found[1], Hand())
            cards = [_RANKS[name] for name in found[2].split()]
            self.seen.update(cards[len(hand.cards) :])
            hand.cards, hand.total = cards, int(found[3]) if found[3] else None
        elif found := _RESULT.fullmatch(line):
            hand = self.hands.setdefault(found[1], Hand())
            hand.result, hand.chips = found[2], int(found[3])
        return bool(found)

    def _about_the_game(self, line: str) -> bool:
        if not line:  # a blank line comes before each hand
            self.hands = {}
        elif line in (Phrase.SHUFFLED.value.strip(), Phrase.NEW_GAME.value.strip()):
            self.seen.clear()
            return line == Phrase.NEW_GAME.value.strip()
        elif found := _BET.fullmatch(line):
            self.hands[found[1]] = Hand(bet=found[2])
        elif found := _STANDING.fullmatch(line):
            self.standings.append((found[1], int(found[2]), int(found[3])))
            self.chips = int(found[2]) if found[1] == YOU else self.chips
        elif line in _ENDINGS:
            self.ending = _ENDINGS[line]
        else:
            return line == Phrase.INVITE.value.strip()
        return True
