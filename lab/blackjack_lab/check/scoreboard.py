"""Plays games with a player beside its reference, and keeps account of every answer."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from blackjack_lab.check.moment import Fault, Moment, did
from blackjack_lab.exercise.driver import Driver
from blackjack_lab.exercise.games import Games
from blackjack_lab.exercise.hands import hand_tables
from blackjack_lab.exercise.question import Round
from blackjack_lab.exercise.seat import CompiledPlayer, Seat
from blackjack_lab.gates.machine import Values
from blackjack_models.hands import high_value
from blackjack_models.rules import Rules
from blackjack_models.signals import ANSWER_LIMIT, KING, MOST_NUM_HANDS, RANK_NAMES
from blackjack_tb.benches.stimulus import OPEN_TOTALS, total_bin
from blackjack_tb.protocol import FOULS, Answer

UP_CARDS = range(2, 12)
_REFERENCE = -1  # among the seats
_TOO_LATE = f"it gave no answer within {ANSWER_LIMIT} clocks"
_BOTH = "pHit and pStand were both high; set one low whenever you set the other"
_RULES_BROKEN = {
    Answer.SILENT_AT_BET: f"{_TOO_LATE}; the first question of a hand needs pStand and bet",
    Answer.SILENT_IN_PLAY: f"{_TOO_LATE}; every later question needs pHit or pStand",
    Answer.HIT_AT_BET: "pHit was high; the first question of a hand is the bet, answered by pStand",
    Answer.BOTH_AT_BET: _BOTH,
    Answer.BOTH_IN_PLAY: _BOTH,
}
_NEVER_BET = (
    "it bet 0 on every hand, so it never played. bet is read on the first clock that "
    "pStand is high (rule 2); is it set a clock late, or left at Z, or never set?"
)


@dataclass(frozen=True)
class Reference:
    """The player that `--like` names."""

    name: str
    player: CompiledPlayer


class Scoreboard:
    def __init__(self, rules: Rules, player: CompiledPlayer, like: Reference | None) -> None:
        self.rules, self.player, self.like = rules, player, like
        self.asked = self.compared = 0
        self.has_played = False
        self.bet_with_hands_left = np.zeros(MOST_NUM_HANDS + 1, bool)
        self._clocks = self._most_clocks = 0
        self._kinds = hand_tables(rules).examples
        self._seen = np.zeros((len(self._kinds), KING + 1, 2), bool)  # by kind, up-card and hit
        self._foul_counts: Counter[Answer] = Counter()
        self._first_fouls: dict[Answer, Fault] = {}
        self._first_bet: Moment | None = None
        self._first_difference: Fault | None = None

    def play(
        self, games: Games, seats: Sequence[Seat] = (), *, endless: bool = False
    ) -> Iterator[Round]:
        """`seats` are the player's own and then any twins of it. The reference's comes last."""
        seats = [*seats] or [Seat(self.player, games.lanes)]
        if self.like:
            seats.append(Seat(self.like.player, games.lanes))
        # Once the two have differed, the reference is in a game that it wouldn't have played.
        in_step = np.ones(games.lanes, bool)
        for asked in Driver(self.rules, games, seats, endless=endless).play():
            self._count(asked)
            self._note_fouls(games, asked)
            self._first_bet = self._first_bet or Moment.of(games, asked, 0)
            if self.like:
                in_step |= asked.starting
                in_step &= ~self._compare(games, asked, in_step)
            yield asked

    def add(self, later: "Scoreboard") -> None:
        self.asked += later.asked
        self.compared += later.compared
        self.has_played |= later.has_played
        self.bet_with_hands_left |= later.bet_with_hands_left
        self._clocks += later._clocks
        self._most_clocks = max(self._most_clocks, later._most_clocks)
        self._seen |= later._seen
        self._foul_counts += later._foul_counts
        self._first_fouls = later._first_fouls | self._first_fouls
        self._first_difference = self._first_difference or later._first_difference

    def _count(self, asked: Round) -> None:
        self.asked += int(np.count_nonzero(asked.asked))
        self.has_played |= bool(asked.stakes().any())
        self.bet_with_hands_left[asked.numHands[asked.betting]] = True
        clocks = asked.answers[0].clocks
        self._clocks += int(clocks.sum())
        self._most_clocks = max(self._most_clocks, int(clocks.max()))
        playing = np.flatnonzero(asked.asked & ~asked.betting)
        hits = asked.hits()[playing].astype(int)
        self._seen[asked.kind[playing], asked.dealerShow[playing], hits] = True

    def _note_fouls(self, games: Games, asked: Round) -> None:
        for lane in np.flatnonzero(asked.fouls()).tolist():
            kind = asked.answer(lane)
            self._foul_counts[kind] += 1
            if kind not in self._first_fouls:
                text = f"a foul (rule 6) {asked.question(lane)}: {_RULES_BROKEN[kind]}."
                self._first_fouls[kind] = Fault(text, Moment.of(games, asked, lane))

    def _compare(self, games: Games, asked: Round, in_step: Values) -> Values:
        self.compared += int(np.count_nonzero(asked.asked & in_step))
        differs: Values = asked.differs(_REFERENCE) & in_step
        if differs.any() and not self._first_difference:
            assert self.like
            name, lane = self.like.name, int(differs.argmax())
            text = (
                f"it is not like {name}: {asked.question(lane)}, it {did(asked, lane)}, "
                f"and {name} {did(asked, lane, _REFERENCE)}.{self._circumstances(asked, lane)}"
            )
            self._first_difference = Fault(text, Moment.of(games, asked, lane))
        return differs

    def _circumstances(self, asked: Round, lane: int) -> str:
        """The other inputs that either player reads."""
        assert self.like
        reads = {*self.player.reads, *self.like.player.reads}
        ports = {"numHands": asked.numHands}
        if not asked.betting[lane]:
            ports["balance"] = asked.balance
        for name, unseen in zip(RANK_NAMES.values(), asked.unseen, strict=True):
            ports[f"num{name}"] = unseen
        shown = [f"{name} = {values[lane]}" for name, values in ports.items() if name in reads]
        return f" At the time, {', '.join(shown)}." if shown else ""

    @property
    def has_fouled(self) -> bool:
        return bool(self._first_fouls)

    def fouls(self) -> Iterator[Fault]:
        for kind in filter(self._foul_counts.__contains__, FOULS):
            first, times = self._first_fouls[kind], self._foul_counts[kind]
            again = f" It did this {times:,} times." if times > 1 else ""
            yield Fault(first.text + again, first.moment)

    def no_bets(self) -> Iterator[Fault]:
        if self._first_bet and not self.has_played:
            yield Fault(_NEVER_BET, self._first_bet)

    def differences(self) -> Iterator[Fault]:
        if self._first_difference:
            yield self._first_difference

    def answer_clocks(self) -> tuple[float, int]:
        return self._clocks / self.asked, self._most_clocks

    def chart(self) -> dict[str, str]:
        """H, S, ? where it did both, and . where it was never asked."""
        letters = {(total, up): "." for total in OPEN_TOTALS for up in UP_CARDS}
        for kind, up_card, hit in np.argwhere(self._seen).tolist():
            cell, letter = (total_bin(self._kinds[kind]), high_value(up_card)), "SH"[hit]
            letters[cell] = letter if letters[cell] in (".", letter) else "?"
        return {total: "".join(letters[total, up] for up in UP_CARDS) for total in OPEN_TOTALS}
