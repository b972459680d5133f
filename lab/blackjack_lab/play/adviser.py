"""The answer to `?`: what each choice is worth, from the cards that the person has seen."""

from collections import Counter

from blackjack_lab.play.sight import Sight
from blackjack_models.dialogue import Phrase
from blackjack_models.errors import InputError
from blackjack_models.odds.table import Odds, advise
from blackjack_models.rules import Rules

KEY = "?"
_GUESS = "That is under console rules. Give --rules if the board has others."


class Adviser:
    """A board doesn't say what its rules are, so `guessed` ones come with a warning."""

    def __init__(self, rules: Rules, *, guessed: bool = False) -> None:
        self.rules = rules
        self.guessed = guessed
        Odds(rules)  # the first solving is the slow one, so it is done before anybody waits

    def answer(self, sight: Sight) -> list[str]:
        try:
            lines = self._bet(sight) if sight.question == Phrase.ASK_BET else self._play(sight)
        except InputError as error:
            return [f"These cards can't come from this shoe: {error}. Are --rules right?"]
        return [*lines, _GUESS] if self.guessed else lines

    def _bet(self, sight: Sight) -> list[str]:
        edge = Odds(self.rules, [*sight.seen.elements()]).edge()
        return [f"With best play, the next hand is worth {edge:+.4f} for each chip bet."]

    def _play(self, sight: Sight) -> list[str]:
        if sight.up_card is None:
            return ["This hand was dealt before you sat down, so its odds aren't known."]
        others = sight.seen - Counter([*sight.my_cards, sight.up_card])
        advice = advise(self.rules, sight.my_cards, sight.up_card, [*others.elements()])
        best = "hit" if advice.hit > advice.stand else "stand"
        return [
            f"For each chip bet: hit {advice.hit:+.4f}, stand {advice.stand:+.4f}. Best: {best}."
        ]
