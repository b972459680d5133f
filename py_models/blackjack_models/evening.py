"""The board's model: all that it says from power-up, given what a person has done so far."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from blackjack_models import chips
from blackjack_models import dialogue as d
from blackjack_models.dialogue import Phrase
from blackjack_models.events import Bet, Card, Event, GameOver, NewHand, Settlement, View
from blackjack_models.game import Game
from blackjack_models.hands import Cards, total
from blackjack_models.signals import HOUSE, NOBODY, Action, Ending
from blackjack_models.strategies import Strategy

NOISE = "\0"  # among keys, a byte that was damaged or missed


@dataclass(frozen=True)
class Answer:
    """Keys that end with Enter; or any keys, and then a button."""

    keys: str = ""
    button: Phrase | None = None  # `HIT_BUTTON` or `STAND_BUTTON`


class _Unanswered(Exception):
    """The board has asked a question that the person hasn't answered yet."""


class _Left(Exception):
    """The person has bet 0."""


class Person(Strategy):
    """Asks at the table of an `Evening`."""

    evening: "Evening"

    def bet(self, view: View) -> int:
        while True:
            line = self.evening.ask(Phrase.ASK_BET, view.balance)
            if re.fullmatch("-[0-9]*", line):
                self.evening.say(Phrase.NEGATIVE)
            elif not line.isdigit():
                self.evening.say(Phrase.NOT_A_BET)
            elif int(line) > view.balance:
                self.evening.say(Phrase.TOO_MANY)
            elif int(line) == 0:
                raise _Left
            else:
                self.evening.result = None
                return int(line)

    def hits(self, cards: Cards, view: View) -> bool:
        while True:
            line = self.evening.ask(Phrase.ASK_PLAY, total(cards)).lower()
            if line and ("hit".startswith(line) or "stand".startswith(line)):
                return line[0] == "h"
            self.evening.say(Phrase.NOT_A_PLAY)


class Evening:
    """Game after game from `new_game`, which is given what is left of `cards`."""

    def __init__(
        self,
        new_game: Callable[[Sequence[int] | None], Game],
        answers: Iterable[Answer],
        cards: Sequence[int] | None = None,
    ) -> None:
        self.text = ""
        self.said: list[Phrase] = []  # the last is the question that is open
        self.turns: dict[int, str] = {}  # by place in the text, the LED that is lit for a name
        self.result: Action | None = None  # the one that the LEDs show
        self._answers = iter(answers)
        self.say(Phrase.PASSED)
        with suppress(_Unanswered):
            while True:
                self.say(Phrase.INVITE)
                # A key that could begin a bet is missing from the line that follows.
                self._missed = any(key in d.BET_KEYS for key in self._next_answer().keys)
                game = new_game(cards)
                self._play(game)
                cards = cards and cards[game.cards_listed :]

    @property
    def leds(self) -> set[str]:
        """Those that are lit while the open question waits."""
        lit = {
            "ledPassed": True,
            "ledYou": self.said[-1] != Phrase.INVITE,
            "ledWon": self.result in (Action.WIN, Action.BLACKJACK, Action.PUSH),
            "ledLost": self.result in (Action.LOSE, Action.PUSH),
        }
        return {led for led, on in lit.items() if on}

    def say(self, phrase: Phrase, number: int = 0) -> None:
        self.said.append(phrase)
        self.text += phrase.text(number)

    def ask(self, question: Phrase, number: int) -> str:
        """The first line that arrives whole, or the word on a button."""
        while True:
            self.say(question, number)
            answer = self._next_answer()
            line = self._type(answer.keys)
            if answer.button:
                self.say(answer.button)
                return answer.button.value.strip()
            if line is not None:
                return line.strip()
            self.say(Phrase.GARBLED)

    def _next_answer(self) -> Answer:
        if (answer := next(self._answers, None)) is None:
            raise _Unanswered
        return answer

    def _type(self, keys: str) -> str | None:
        line, whole, self._missed = "", not self._missed, False
        for key in keys.replace(d.NEW_LINE, "\n"):
            if key in d.NEW_LINE:
                self.text += d.NEW_LINE
            elif key in d.ERASE_KEYS:
                self.text += d.RUB_OUT if line else ""
                line = line[:-1]
            elif " " <= key <= "~" and len(line) < d.LINE_LIMIT:
                self.text += key
                line += key
            else:
                whole = False
        return line if whole else None

    def _play(self, game: Game) -> None:
        self._person = NOBODY
        for seat in game.seats:
            if isinstance(seat.strategy, Person):
                self._person, seat.strategy.evening = seat.id, self
        self.result = None
        self.say(Phrase.NEW_GAME)
        try:
            self.say(self._until_the_end(game))
        except _Left:
            self.say(Phrase.LEFT)

        ranks = chips.ranks([seat.chips for seat in game.seats])
        for seat, rank in zip(game.seats, ranks, strict=True):
            self._name(seat.id, turn=False)
            self.say(Phrase.CHIPS, seat.chips)
            self.say(Phrase.RANK, rank)

    def _until_the_end(self, game: Game) -> Phrase:
        for event in game.play():
            between_hands = isinstance(event, NewHand | GameOver)
            if between_hands and self._person and not game.seats[self._person - 1].chips:
                return Phrase.RUINED
            if isinstance(event, GameOver):
                return d.ENDING_PHRASES[Ending(event.ended)]
            if self._person:
                self._tell(game, event)
        raise AssertionError("every game ends with GameOver")

    def _tell(self, game: Game, event: Event) -> None:
        match event:
            case NewHand(refill):
                self.say(Phrase.SHUFFLED if refill else Phrase.NEW_HAND)
            case Bet(player, stake) if player != self._person:
                self._name(player)
                self.say(Phrase.BETS if stake else Phrase.SITS_OUT, stake)
            case Card(player):
                cards = game.house if player == HOUSE else game.seats[player - 1].cards
                if player == HOUSE or len(cards) > 1:
                    self._name(player)
                    for rank in cards:
                        self.say(d.CARD_PHRASES[rank], rank)
                    face_down = len(cards) == 1 and game.rules.hole_card
                    self.say(Phrase.FACE_DOWN if face_down else Phrase.TOTAL, total(cards))
            case Settlement(player, _, action, balance):
                self._name(player)
                self.say(d.RESULT_PHRASES[Action(action)], balance)
                if player == self._person:
                    self.result = Action(action)

    def _name(self, player: int, *, turn: bool = True) -> None:
        names = {self._person: (Phrase.YOU, "ledYou"), HOUSE: (Phrase.HOUSE, "ledHouse")}
        name, led = names.get(player, (Phrase.SEAT, "ledSeats"))
        self.say(name, player)
        if turn:
            self.turns[len(self.text) - 1] = led
